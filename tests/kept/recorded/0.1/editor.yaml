serve: {paths: [Shop.groupproj], ide: fake}
steps:
  the user types:
    user: [type, src/Labels.pas, "12", "13"]
  status:
    ide_status: {}
    ignore: [indexes]
    gives:
      name: "DAI"
      display_name: "Delphi AI"
      version: "<str>"
      enabled: true
      active: true
      backend: "fake"
      ide_state: "ready"
      ide_name: "Fake IDE"
      ide_version: null
      ide_architecture: "Win32"
      ide_process_id: null
      ide_executable: null
      ide_registry_key: null
      package_file: null
      port: "<int>"
      configured_port: 0
      server_name: "dai"
      launcher_server: "dai_start"
      connection_scope: "shared"
      own_workspace: false
      project_group: "<root>/Shop.groupproj"
      active_project: "<root>/shop/Shop.dproj"
      unsaved_files: ["<root>/shop/src/Labels.pas"]
      parked_files: []
      activity: "idle"
      thread_id: "test"
      transport_session_id: null
      permissions: {"reference_read": "always", "ide_options": "always", "project_read": "always", "project_write": "always", "compile": "always", "execute": "always"}
      lifecycle_control: {"allowed": true, "reason": "enabled", "scope": "windows_user"}
  typing that the chat has not read:
    file_write: {file: src/Labels.pas, content: "unit Labels; interface implementation end."}
    gives:
      refused: "hash_conflict"
  a read has it:
    file_read: {file: src/Labels.pas, start_line: 8, end_line: 8}
    gives:
      file: "<root>/shop/src/Labels.pas"
      content: "  Width = 13;\r\n"
      source: "editor_buffer"
      modified: true
      encoding: "ide-buffer"
      code_page: null
      line_ending: "crlf"
      sha256: "44870a4c4dafcdbd3cf68a4a87daee733cb3145f34ef56cc60e75916ba17e569"
      sha256_scope: "complete_content"
      interfaces_only: false
      implementation_omitted: false
      content_complete: false
      truncated: false
      view_characters: 15
      original_characters: 124
      start_line: 8
      end_line: 8
      total_lines: 12
      next_line: 9
      read_only_reference: false
  an edit stays in the IDE's buffer:
    file_edit: {file: src/Labels.pas, expected_sha256: $sha256, edits: [{old_text: "13", new_text: "14"}]}
    gives:
      file: "<root>/shop/src/Labels.pas"
      target: "editor_buffer"
      changed: true
      saved: false
      sha256: "b1cca55164a520f219e19c805e3459ee038435e2d334756c1a6aef317cee55bf"
      encoding: "ide-buffer"
      original_encoding: "ide-buffer"
      line_ending: "crlf"
      original_line_ending: "crlf"
      indentation_normalized: false
      edit_count: 1
      diff: "--- a/src/Labels.pas\n+++ b/src/Labels.pas\n@@ -5,7 +5,7 @@\n const\n   SizeLabel = 'Größe €';\n   NetLabel = 'Net';\n-  Width = 13;\n+  Width = 14;\n \n implementation\n \n"
      diff_truncated: false
      entry_id: 1
      form_problems: null
  the disk is as it was:
    disk: shop/src/Labels.pas
    gives:
      bytes: "unit Labels;\r\n\r\ninterface\r\n\r\nconst\r\n  SizeLabel = 'Größe \u0080';\r\n  NetLabel = 'Net';\r\n  Width = 12;\r\n\r\nimplementation\r\n\r\nend.\r\n"
  the user types on:
    user: [type, src/Labels.pas, "14", "15"]
  undo would lose that:
    edit_undo: {}
    gives:
      refused: "undo_conflict"
  save:
    file_save: {file: src/Labels.pas}
    gives:
      file: "<root>/shop/src/Labels.pas"
      saved: true
      changed: true
      sha256: "79a159a44d9cccdc8f7e1e227bd5a5a9f02479c98bda88904ea576bb03c0dbed"
      entry_id: 2
  close:
    file_close: {file: src/Labels.pas}
    gives:
      file: "<root>/shop/src/Labels.pas"
      closed: true
      closed_entire_module: true
      entry_id: null
  show a place:
    file_activate: {file: src/Prices.pas, line: 30, column: 29}
    gives:
      file: "<root>/shop/src/Prices.pas"
      opened: true
      activated: true
      source_editor_available: true
      line: 30
      column: 29
  Code Insight has an answer:
    user: [insight_finds, src/Prices.pas, 6, 12]
  its character counts from 0:
    code_definition: {file: src/Prices.pas, line: 30, character: 28}
    gives:
      file: "<root>/shop/src/Prices.pas"
      success: true
      found: true
      timed_out: false
      provider_name: "Scripted"
      provider_id: "fake"
      request_id: null
      input_line: 30
      input_character: 28
      definition_file: "<root>/shop/src/Prices.pas"
      definition_line: 6
      definition_character: 11
  the IDE shows an error:
    user: [sees_error, src/Prices.pas, 30, 5, Undeclared]
  its place:
    file_diagnostics: {file: src/Prices.pas}
    gives:
      file: "<root>/shop/src/Prices.pas"
      file_loaded_in_ide: true
      provider_available: true
      source: "ide"
      diagnostics_api: "script"
      diagnostics_freshness: "unknown"
      count: 1
      diagnostics:
      - {"severity": "error", "severity_code": 1, "start": {"line": 30, "character": 4}, "end": {"line": null, "character": null}}
  AI providers:
    ide_ai_status: {}
    gives:
      supported: true
      available: false
      providers: []
      network_request_sent: false
  the designer:
    form_show_designer: {file: Main.pas}
    gives:
      file: "<root>/shop/Main.dfm"
      shown: true
  a component in the designer:
    form_component_create: {file: Main.pas, class_name: TButton, parent: Panel, x: 1, y: 2}
    gives:
      file: "<root>/shop/Main.dfm"
      modified: true
      saved: false
      verified: true
      source_declaration_verified: false
      entry_id: null
      component: {"name": "Button1", "class_name": "TButton", "parent": "Panel", "visual": true, "inherited": false, "properties": null}
      selection: ["Button1"]
  an option waits in the IDE:
    project_option_set: {configuration: Release, platform: "", name: DCC_Optimize, value: "false"}
    gives:
      project: "<root>/shop/Shop.dproj"
      configuration: {"key": "Cfg_2", "name": "Release", "platform": null, "parent": "Base"}
      previous: {"name": "DCC_Optimize", "effective_value": null, "has_local_value": false, "local_value": null, "inherited_value": null, "merged": false, "origin": "default_or_unset", "origin_configuration": null, "source_resolution": "default_or_unset", "provenance_scope": null, "sources": []}
      option: {"name": "DCC_Optimize", "effective_value": "false", "has_local_value": true, "local_value": "false", "inherited_value": null, "merged": false, "origin": "local", "origin_configuration": "Cfg_2", "source_resolution": "local", "provenance_scope": "configuration", "sources": [{"configuration": "Cfg_2", "value": "false", "merged": false, "scope": "configuration", "option_set": null}]}
      changed: true
      modified: true
      saved: false
      entry_id: null
      merge_mode: "preserve"
      merge_mode_applied: true
      removed: null
  a package that is not installed:
    package_is_installed: {file: <root>/library/Tools32.bpl}
    gives:
      file: "<root>/library/Tools32.bpl"
      project: null
      configuration: null
      platform: null
      installed: false
      registered: false
      enabled: false
      loaded: false
      operation: null
      succeeded: null
  a package of the other architecture:
    package_install: {file: <root>/library/Tools64.bpl}
    gives:
      refused: "invalid_argument"
  install:
    package_install: {file: <root>/library/Tools32.bpl}
    gives:
      file: "<root>/library/Tools32.bpl"
      project: null
      configuration: null
      platform: null
      installed: true
      registered: true
      enabled: true
      loaded: true
      operation: "install"
      succeeded: true
  uninstall:
    package_uninstall: {file: <root>/library/Tools32.bpl}
    gives:
      file: "<root>/library/Tools32.bpl"
      project: null
      configuration: null
      platform: null
      installed: false
      registered: false
      enabled: false
      loaded: false
      operation: "uninstall"
      succeeded: true
  the user will agree:
    user: [press, Remove]
  a project leaves the group:
    project_remove: {project: Till}
    gives:
      project: "<root>/till/Till.dpr"
      removed: true
      entry_id: null
  the options dialog:
    options_open: {option: DCC_Define}
    ignore: [status, dialog_opened, page_selected, option_focused, focus_owned_by_ide, focus_verified, configuration, platform]
    gives:
      request_id: "<str>"
      scope: "project"
      project: "<root>/shop/Shop.dproj"
      rollback_error: null
  the user closes it:
    user: [close_options]
