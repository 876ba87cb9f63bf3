# Time limits are in milliseconds, and an IDE that cannot act says why.
serve: {paths: [shop/Shop.dproj], ide: fake}
steps:
  the next build is slow:
    user: [build_ends, true, {after: 30}]
  a build's time limit:
    project_compile: {timeout_ms: 1000}
    gives:
      project: "<root>/shop/Shop.dproj"
      mode: "make"
      succeeded: false
      compiler: "Fake IDE (in the IDE)"
      configuration: "Debug"
      platform: "Win32"
      target: "<root>/shop/Win32/Debug/Shop.exe"
      exit_code: null
      timed_out: true
      duration_ms: "<int>"
      saved_files: []
      error_count: 0
      warning_count: 0
      hint_count: 0
      diagnostics: []
      truncated: false
      next_offset: null
      output: ""
  Code Insight stalls:
    user: [insight_stalls]
  a definition's time limit:
    code_definition: {file: src/Prices.pas, line: 30, character: 28, timeout_ms: 100}
    gives:
      file: "<root>/shop/src/Prices.pas"
      success: false
      found: false
      timed_out: true
      provider_name: null
      provider_id: null
      request_id: null
      input_line: 30
      input_character: 28
      definition_file: null
      definition_line: null
      definition_character: null
  run:
    project_run: {build_first: false, wait_ms: 0}
    gives:
      project: "<root>/shop/Shop.dproj"
      debugger: true
      started: true
      executable: "<root>/shop/Win32/Debug/Shop.exe"
      process_id: null
      running: null
      exit_code: null
      output: null
      output_truncated: false
      saved_files: []
      build: null
  the time limit of a wait:
    debugger_wait: {timeout_ms: 100}
    gives:
      state: "running"
      file: null
      line: null
      exception_class: null
      exit_code: null
      process_id: 4000
      thread_id: null
      frames: []
      total_frames: 0
      locals: null
      locals_truncated: false
      timed_out: true
  stop:
    project_stop: {}
    gives:
      debugger: true
      stopped: true
  a line without a column:
    file_activate: {file: src/Prices.pas, line: 30}
    gives:
      file: "<root>/shop/src/Prices.pas"
      opened: true
      activated: true
      source_editor_available: true
      line: 30
      column: 1
  the cursor is at the line's start:
    cursor: src/Prices.pas
    gives:
      line: 30
      column: 1
  a line and a column:
    file_open: {file: src/Prices.pas, line: 6, column: 12}
    gives:
      file: "<root>/shop/src/Prices.pas"
      opened: true
      activated: false
      source_editor_available: true
      line: 6
      column: 12
  the cursor is there:
    cursor: src/Prices.pas
    gives:
      line: 6
      column: 12
  read a form:
    file_read: {file: Main.dfm, start_line: 1, end_line: 1}
    gives:
      file: "<root>/shop/Main.dfm"
      content: "object MainForm: TMainForm\r\n"
      source: "disk"
      modified: false
      encoding: "ansi"
      code_page: 1252
      line_ending: "crlf"
      sha256: "9e86bd647c07282dcb54c4fd203185fb4056a9ba92302d55d08cd9de9f185e25"
      sha256_scope: "complete_content"
      interfaces_only: false
      implementation_omitted: false
      content_complete: false
      truncated: false
      view_characters: 28
      original_characters: 693
      start_line: 1
      end_line: 1
      total_lines: 38
      next_line: 2
      read_only_reference: false
  a form in an IDE needs a text buffer:
    file_edit: {file: Main.dfm, expected_sha256: $sha256, edits: [{old_text: "'Pay'", new_text: "'Buy'"}], save: true}
    gives:
      refused: "no_text_buffer"
  the IDE shows a dialog:
    user: [opens_modal, Confirm, "Reload?", "Yes", "No"]
  it is not closed behind that:
    ide_window_control: {action: close}
    gives:
      refused: "ide_busy"
  nor does it build:
    project_compile: {}
    gives:
      refused: "ide_busy"
  no IDE is on the pipe:
    restart: {paths: [shop/Shop.dproj], ide: pipe, patience: 0.1}
  it cannot be reached:
    file_open: {file: Main.pas}
    gives:
      refused: "ide_unreachable"
