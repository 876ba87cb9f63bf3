serve: {paths: [Shop.groupproj], ide: fake}
steps:
  no build yet:
    build_diagnostics: {}
    gives:
      refused: "not_found"
  the next build fails:
    user: [build_ends, false, "Compiling Shop.dproj", "[dcc32 Hint] Prices.pas(40): H2077 Value assigned is never used", "[dcc32 Warning] Shapes.pas(22): W1035 Return value might be undefined", "[dcc32 Fehler] Labels.pas(6): E2003 Undeklarierter Bezeichner: 'Größe'", "[dcc32 Error] Prices.pas(30,12): E2029 ';' expected"]
  errors come first:
    project_compile: {}
    gives:
      project: "<root>/shop/Shop.dproj"
      mode: "make"
      succeeded: false
      compiler: "Fake IDE (in the IDE)"
      configuration: "Debug"
      platform: "Win32"
      target: "<root>/shop/Win32/Debug/Shop.exe"
      exit_code: null
      timed_out: false
      duration_ms: "<int>"
      saved_files: []
      error_count: 2
      warning_count: 1
      hint_count: 1
      diagnostics:
      - {"severity": "error", "code": "E2003", "file": "<root>/shop/src/Labels.pas", "line": 6, "column": null, "message": "Undeklarierter Bezeichner: 'Größe'", "source_line": "  SizeLabel = 'Größe €';"}
      - {"severity": "error", "code": "E2029", "file": "<root>/shop/src/Prices.pas", "line": 30, "column": 12, "message": "';' expected", "source_line": "  { 😀 ä } Result := FNet * TaxPercent div 100;"}
      - {"severity": "warning", "code": "W1035", "file": "<root>/shop/src/Shapes.pas", "line": 22, "column": null, "message": "Return value might be undefined", "source_line": "  Result := 0;"}
      - {"severity": "hint", "code": "H2077", "file": "<root>/shop/src/Prices.pas", "line": 40, "column": null, "message": "Value assigned is never used", "source_line": "\tResult := Amount div 2;"}
      truncated: false
      next_offset: null
      output: null
  one severity:
    build_diagnostics: {severity: warning}
    gives:
      project: "<root>/shop/Shop.dproj"
      mode: "make"
      succeeded: false
      compiler: "Fake IDE (in the IDE)"
      configuration: "Debug"
      platform: "Win32"
      target: "<root>/shop/Win32/Debug/Shop.exe"
      exit_code: null
      timed_out: false
      duration_ms: "<int>"
      saved_files: []
      error_count: 2
      warning_count: 1
      hint_count: 1
      diagnostics:
      - {"severity": "warning", "code": "W1035", "file": "<root>/shop/src/Shapes.pas", "line": 22, "column": null, "message": "Return value might be undefined", "source_line": "  Result := 0;"}
      truncated: false
      next_offset: null
      output: null
  a page:
    build_diagnostics: {offset: 1, maximum_results: 2}
    gives:
      project: "<root>/shop/Shop.dproj"
      mode: "make"
      succeeded: false
      compiler: "Fake IDE (in the IDE)"
      configuration: "Debug"
      platform: "Win32"
      target: "<root>/shop/Win32/Debug/Shop.exe"
      exit_code: null
      timed_out: false
      duration_ms: "<int>"
      saved_files: []
      error_count: 2
      warning_count: 1
      hint_count: 1
      diagnostics:
      - {"severity": "error", "code": "E2029", "file": "<root>/shop/src/Prices.pas", "line": 30, "column": 12, "message": "';' expected", "source_line": "  { 😀 ä } Result := FNet * TaxPercent div 100;"}
      - {"severity": "warning", "code": "W1035", "file": "<root>/shop/src/Shapes.pas", "line": 22, "column": null, "message": "Return value might be undefined", "source_line": "  Result := 0;"}
      truncated: true
      next_offset: 3
      output: null
  the last build as a resource:
    resource: dai://build
    gives:
      build: {"project": "<root>/shop/Shop.dproj", "mode": "make", "succeeded": false, "compiler": "Fake IDE (in the IDE)", "configuration": "Debug", "platform": "Win32", "target": "<root>/shop/Win32/Debug/Shop.exe", "exit_code": null, "timed_out": false, "duration_ms": "<int>", "saved_files": [], "error_count": 2, "warning_count": 1, "hint_count": 1, "diagnostics": [{"severity": "error", "code": "E2003", "file": "<root>/shop/src/Labels.pas", "line": 6, "column": null, "message": "Undeklarierter Bezeichner: 'Größe'", "source_line": "  SizeLabel = 'Größe €';"}, {"severity": "error", "code": "E2029", "file": "<root>/shop/src/Prices.pas", "line": 30, "column": 12, "message": "';' expected", "source_line": "  { 😀 ä } Result := FNet * TaxPercent div 100;"}, {"severity": "warning", "code": "W1035", "file": "<root>/shop/src/Shapes.pas", "line": 22, "column": null, "message": "Return value might be undefined", "source_line": "  Result := 0;"}, {"severity": "hint", "code": "H2077", "file": "<root>/shop/src/Prices.pas", "line": 40, "column": null, "message": "Value assigned is never used", "source_line": "\tResult := Amount div 2;"}], "truncated": false, "next_offset": null, "output": null}
  the log's newest lines, oldest first:
    ide_logs_read: {last_count: 2}
    gives:
      source: "build"
      backend: "fake"
      available: true
      success: true
      messages:
      - {"index": 3, "text": "[dcc32 Fehler] Labels.pas(6): E2003 Undeklarierter Bezeichner: 'Größe'", "text_length": 70, "text_truncated": false}
      - {"index": 4, "text": "[dcc32 Error] Prices.pas(30,12): E2029 ';' expected", "text_length": 51, "text_truncated": false}
      total_count: 5
      returned_count: 2
      truncated: true
      text_truncated: false
      timed_out: false
      order: "chronological"
      index_base: 0
      last_count: 2
      requested_index: null
      maximum_characters: 20000
  lines of the log count from 0:
    ide_logs_read: {index: 0, maximum_characters: 9}
    gives:
      source: "build"
      backend: "fake"
      available: true
      success: true
      messages:
      - {"index": 0, "text": "Compiling", "text_length": 20, "text_truncated": true}
      total_count: 5
      returned_count: 1
      truncated: false
      text_truncated: true
      timed_out: false
      order: "chronological"
      index_base: 0
      last_count: 50
      requested_index: 0
      maximum_characters: 9
  a full build for another platform:
    project_compile: {configuration: Release, platform: Win64, full_build: true}
    gives:
      project: "<root>/shop/Shop.dproj"
      mode: "build"
      succeeded: true
      compiler: "Fake IDE (in the IDE)"
      configuration: "Release"
      platform: "Win64"
      target: "<root>/shop/Win64/Release/Shop.exe"
      exit_code: null
      timed_out: false
      duration_ms: "<int>"
      saved_files: []
      error_count: 0
      warning_count: 0
      hint_count: 0
      diagnostics: []
      truncated: false
      next_offset: null
      output: null
  dependencies come first:
    project_group_compile: {}
    gives:
      mode: "make"
      succeeded: true
      projects:
      - {"project": "<root>/till/Till.dpr", "succeeded": true, "compiler": "Fake IDE (in the IDE)", "error_count": 0, "warning_count": 0, "hint_count": 0}
      - {"project": "<root>/shop/Shop.dproj", "succeeded": true, "compiler": "Fake IDE (in the IDE)", "error_count": 0, "warning_count": 0, "hint_count": 0}
      not_built: []
      saved_files: []
      failure: null
  the next build fails too:
    user: [build_ends, false, "[dcc32 Fatal Error] Till.dpr(3): F2613 Unit 'Gone' not found."]
  a group stops at its first failure:
    project_group_compile: {}
    gives:
      mode: "make"
      succeeded: false
      projects:
      - {"project": "<root>/till/Till.dpr", "succeeded": false, "compiler": "Fake IDE (in the IDE)", "error_count": 1, "warning_count": 0, "hint_count": 0}
      not_built: ["<root>/shop/Shop.dproj"]
      saved_files: []
      failure: {"project": "<root>/till/Till.dpr", "mode": "make", "succeeded": false, "compiler": "Fake IDE (in the IDE)", "configuration": null, "platform": null, "target": null, "exit_code": null, "timed_out": false, "duration_ms": "<int>", "saved_files": [], "error_count": 1, "warning_count": 0, "hint_count": 0, "diagnostics": [{"severity": "error", "code": "F2613", "file": "<root>/till/Till.dpr", "line": 3, "column": null, "message": "Unit 'Gone' not found.", "source_line": "{$APPTYPE CONSOLE}"}], "truncated": false, "next_offset": null, "output": null}
  run:
    project_run: {wait_ms: 0}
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
  it runs once:
    project_run: {build_first: false}
    gives:
      refused: "already_running"
  stop:
    project_stop: {}
    gives:
      debugger: true
      stopped: true
  nothing is left to stop:
    project_stop: {}
    gives:
      debugger: true
      stopped: false
  the event log:
    ide_logs_read: {source: events}
    gives:
      source: "events"
      backend: "fake"
      available: true
      success: true
      messages:
      - {"index": 0, "text": "Process Start: Shop", "text_length": 19, "text_truncated": false}
      - {"index": 1, "text": "Process Exit: Shop", "text_length": 18, "text_truncated": false}
      total_count: 2
      returned_count: 2
      truncated: false
      text_truncated: false
      timed_out: false
      order: "chronological"
      index_base: 0
      last_count: 50
      requested_index: null
      maximum_characters: 20000
