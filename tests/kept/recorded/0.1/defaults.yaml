# Calls that leave to DAI what is saved, how it is encoded, and where it searches.
serve: {paths: [shop/Shop.dproj], references: [<root>/library]}
steps:
  a search with a query alone:
    source_search: {query: Half}
    gives:
      matches:
      - {"file": "<root>/shop/src/Prices.pas", "line": 24, "column": 10, "excerpt": "function Half(Amount: TCents): TCents;", "excerpt_column": 1, "excerpt_truncated": false, "source": "disk", "root": "<root>/shop", "read_only_reference": false}
      truncated: false
      limit_reason: ""
      next_offset: null
      errors: []
      errors_truncated: false
      files_scanned: 7
      files_skipped: 0
      snapshot_files_skipped: 0
      implementation_files_omitted: 5
      interfaces_only: true
      use_regex: false
      filename_regex: ""
      scope: "all"
      directory: null
      roots: ["<root>/shop", "<root>/shop/src", "<root>/library"]
      elapsed_ms: "<int>"
      preparation_ms: "<int>"
      preparation_truncated: false
  read a unit:
    file_read: {file: src/Labels.pas, start_line: 8, end_line: 8}
    gives:
      file: "<root>/shop/src/Labels.pas"
      content: "  Width = 12;\r\n"
      source: "disk"
      modified: false
      encoding: "ansi"
      code_page: 1252
      line_ending: "crlf"
      sha256: "bb500f86adb3959795e2b12c62e2c02c0e9cf16398d3a1cf69deb3db7b9406fe"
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
  open it:
    file_open: {file: src/Labels.pas}
    gives:
      file: "<root>/shop/src/Labels.pas"
      opened: true
      activated: false
      source_editor_available: true
      line: null
      column: null
  an edit of an open file:
    file_edit: {file: src/Labels.pas, expected_sha256: $sha256, edits: [{old_text: "12", new_text: "14"}]}
    gives:
      file: "<root>/shop/src/Labels.pas"
      target: "editor_buffer"
      changed: true
      saved: false
      sha256: "b1cca55164a520f219e19c805e3459ee038435e2d334756c1a6aef317cee55bf"
      encoding: "ansi"
      original_encoding: "ansi"
      line_ending: "crlf"
      original_line_ending: "crlf"
      indentation_normalized: false
      edit_count: 1
      diff: "--- a/src/Labels.pas\n+++ b/src/Labels.pas\n@@ -5,7 +5,7 @@\n const\n   SizeLabel = 'Größe €';\n   NetLabel = 'Net';\n-  Width = 12;\n+  Width = 14;\n \n implementation\n \n"
      diff_truncated: false
      entry_id: 1
      form_problems: null
  a character that the code page lacks:
    file_edit: {file: src/Labels.pas, expected_sha256: $sha256, edits: [{old_text: "'Net'", new_text: "'Net →'"}], save: true}
    gives:
      file: "<root>/shop/src/Labels.pas"
      target: "editor_buffer"
      changed: true
      saved: true
      sha256: "27557e7c5a7ffd5aeeecadf98fb49af3fd0364965939288de6d42e0825dce186"
      encoding: "utf-8-bom"
      original_encoding: "ansi"
      line_ending: "crlf"
      original_line_ending: "crlf"
      indentation_normalized: false
      edit_count: 1
      diff: "--- a/src/Labels.pas\n+++ b/src/Labels.pas\n@@ -4,7 +4,7 @@\n \n const\n   SizeLabel = 'Größe €';\n-  NetLabel = 'Net';\n+  NetLabel = 'Net →';\n   Width = 14;\n \n implementation\n"
      diff_truncated: false
      entry_id: 2
      form_problems: null
  the unit's bytes:
    disk: shop/src/Labels.pas
    gives:
      bytes: "ï»¿unit Labels;\r\n\r\ninterface\r\n\r\nconst\r\n  SizeLabel = 'GrÃ¶Ã\u009fe â\u0082¬';\r\n  NetLabel = 'Net â\u0086\u0092';\r\n  Width = 14;\r\n\r\nimplementation\r\n\r\nend.\r\n"
  read a closed file:
    file_read: {file: data/notes.txt}
    gives:
      file: "<root>/shop/data/notes.txt"
      content: "one ä\ntwo 😀 two\nthree"
      source: "disk"
      modified: false
      encoding: "utf-8"
      code_page: 65001
      line_ending: "lf"
      sha256: "b41707324a0e69f1ef7bbb146abe922deef12b6f5a13b829e68f5cc358792d6e"
      sha256_scope: "complete_content"
      interfaces_only: true
      implementation_omitted: false
      content_complete: true
      truncated: false
      view_characters: 22
      original_characters: 22
      start_line: 1
      end_line: 3
      total_lines: 3
      next_line: null
      read_only_reference: false
  an edit of a closed file:
    file_edit: {file: data/notes.txt, expected_sha256: $sha256, edits: [{old_text: three, new_text: four}]}
    gives:
      refused: "file_not_open"
  a write over a file that was never read:
    file_write: {file: src/Limits.inc, content: "const A = 1;\r\n", save: true}
    gives:
      file: "<root>/shop/src/Limits.inc"
      target: "disk"
      changed: true
      saved: true
      sha256: "70b2fbb4e8524540adb59d14240981fbe6fe12d032e96146033419effee21979"
      encoding: "ansi"
      original_encoding: "ansi"
      line_ending: "crlf"
      original_line_ending: "crlf"
      indentation_normalized: false
      edit_count: 1
      diff: "--- a/src/Limits.inc\n+++ b/src/Limits.inc\n@@ -1,5 +1,1 @@\n-const\n-  MaximumLines = 99;\n-{$IFDEF RELEASE}\n-  MaximumTotal = 1000;\n-{$ENDIF}\n+const A = 1;\n"
      diff_truncated: false
      entry_id: 3
      form_problems: null
  read a unit with a tab:
    file_read: {file: src/Prices.pas, start_line: 40, end_line: 40}
    gives:
      file: "<root>/shop/src/Prices.pas"
      content: "\tResult := Amount div 2;\r\n"
      source: "disk"
      modified: false
      encoding: "utf-8-bom"
      code_page: 65001
      line_ending: "crlf"
      sha256: "e84e3dd40e2609542c1a227d91c165d75b2ce1cc8bae534afd8ff2821167ce20"
      sha256_scope: "complete_content"
      interfaces_only: false
      implementation_omitted: false
      content_complete: false
      truncated: false
      view_characters: 26
      original_characters: 695
      start_line: 40
      end_line: 40
      total_lines: 43
      next_line: 41
      read_only_reference: false
  a line with a tab below one with a tab:
    file_edit: {file: src/Prices.pas, expected_sha256: $sha256, edits: [{old_text: "div 2;", new_text: "div 2;\n\tInc(Result);"}], save: true}
    ignore: [entry_id]
    gives:
      file: "<root>/shop/src/Prices.pas"
      target: "disk"
      changed: true
      saved: true
      sha256: "238f017536f22745cfd14ad03ee4d1af7bcb330abaa842708fbf258d914d852b"
      encoding: "utf-8-bom"
      original_encoding: "utf-8-bom"
      line_ending: "crlf"
      original_line_ending: "crlf"
      indentation_normalized: true
      edit_count: 1
      diff: "--- a/src/Prices.pas\n+++ b/src/Prices.pas\n@@ -38,6 +38,7 @@\n function Half(Amount: TCents): TCents;\n begin\n \tResult := Amount div 2;\n+  Inc(Result);\n end;\n \n end.\n"
      diff_truncated: false
      form_problems: null
  a chat that has changed nothing:
    chat: other
  its undo:
    edit_undo: {}
    ignore: [undone, entry_id]
    gives:
      files: ["<root>/shop/src/Prices.pas"]
      diff: "--- a/src/Prices.pas\n+++ b/src/Prices.pas\n@@ -38,7 +38,6 @@\n function Half(Amount: TCents): TCents;\n begin\n \tResult := Amount div 2;\n-  Inc(Result);\n end;\n \n end.\n"
      diff_truncated: false
  an option:
    project_option_set: {configuration: Release, platform: "", name: DCC_Optimize, value: "false"}
    ignore: [entry_id, previous, option]
    gives:
      project: "<root>/shop/Shop.dproj"
      configuration: {"key": "Cfg_2", "name": "Release", "platform": null, "parent": "Base"}
      changed: true
      modified: true
      saved: false
      merge_mode: "preserve"
      merge_mode_applied: true
      removed: null
  a component:
    form_component_create: {file: Main.pas, class_name: TButton}
    ignore: [entry_id]
    gives:
      file: "<root>/shop/Main.dfm"
      modified: true
      saved: false
      verified: false
      source_declaration_verified: true
      component: {"name": "Button1", "class_name": "TButton", "parent": "MainForm", "visual": true, "inherited": false, "properties": null}
      selection: ["Button1"]
  a Lazarus project:
    restart: {paths: [clock/Clock.lpi]}
  a unit in it:
    unit_create: {file: Hands.pas, source: "unit Hands;\ninterface\nconst Name = 'Größe';\nimplementation\nend.\n"}
    ignore: [entry_id]
    gives:
      project: "<root>/clock/Clock.lpi"
      file: "<root>/clock/Hands.pas"
      saved: true
      created: true
  that unit's bytes:
    disk: clock/Hands.pas
    gives:
      bytes: "ï»¿unit Hands;\ninterface\nconst Name = 'GrÃ¶Ã\u009fe';\nimplementation\nend.\n"
