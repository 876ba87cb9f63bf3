serve: {paths: [shop/Shop.dproj]}
steps:
  open:
    file_open: {file: src/Labels.pas, line: 6, column: 3}
    gives:
      file: "<root>/shop/src/Labels.pas"
      opened: true
      activated: false
      source_editor_available: true
      line: 6
      column: 3
  read:
    file_read: {file: src/Labels.pas, start_line: 8, end_line: 8}
    gives:
      file: "<root>/shop/src/Labels.pas"
      content: "  Width = 12;\r\n"
      source: "editor_buffer"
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
  an unsaved edit:
    file_edit: {file: src/Labels.pas, expected_sha256: $sha256, edits: [{old_text: "12", new_text: "14"}], save: false}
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
  the disk is as it was:
    disk: shop/src/Labels.pas
    gives:
      bytes: "unit Labels;\r\n\r\ninterface\r\n\r\nconst\r\n  SizeLabel = 'Größe \u0080';\r\n  NetLabel = 'Net';\r\n  Width = 12;\r\n\r\nimplementation\r\n\r\nend.\r\n"
  a restart:
    restart: {paths: [shop/Shop.dproj]}
  the buffer is still there:
    file_read: {file: src/Labels.pas, start_line: 8, end_line: 8}
    gives:
      file: "<root>/shop/src/Labels.pas"
      content: "  Width = 14;\r\n"
      source: "editor_buffer"
      modified: true
      encoding: "ansi"
      code_page: 1252
      line_ending: "crlf"
      sha256: "b1cca55164a520f219e19c805e3459ee038435e2d334756c1a6aef317cee55bf"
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
  open files:
    open_files_list: {}
    gives:
      files: ["<root>/shop/src/Labels.pas"]
      unsaved_files: ["<root>/shop/src/Labels.pas"]
  open files as a resource:
    resource: dai://buffers
    gives:
      buffers:
      - {"file": "<root>/shop/src/Labels.pas", "uri": "dai://buffer/<root>/shop/src/Labels.pas", "modified": true}
  the text as a resource:
    resource: dai://buffer/<root>/shop/src/Labels.pas
    gives:
      text: "unit Labels;\r\n\r\ninterface\r\n\r\nconst\r\n  SizeLabel = 'Größe €';\r\n  NetLabel = 'Net';\r\n  Width = 14;\r\n\r\nimplementation\r\n\r\nend.\r\n"
  closing would lose it:
    file_close: {file: src/Labels.pas}
    gives:
      refused: "unsaved_changes"
  discard:
    file_close: {file: src/Labels.pas, discard: true}
    gives:
      file: "<root>/shop/src/Labels.pas"
      closed: true
      closed_entire_module: true
      entry_id: 2
  undo brings it back:
    edit_undo: {}
    gives:
      undone: 2
      entry_id: 3
      files: ["<root>/shop/src/Labels.pas"]
      diff: "--- a/src/Labels.pas\n+++ b/src/Labels.pas\n@@ -5,7 +5,7 @@\n const\n   SizeLabel = 'Größe €';\n   NetLabel = 'Net';\n-  Width = 12;\n+  Width = 14;\n \n implementation\n \n"
      diff_truncated: false
  saving another version:
    file_save: {file: src/Labels.pas, expected_sha256: "0000000000000000000000000000000000000000000000000000000000000000"}
    gives:
      refused: "hash_conflict"
  save:
    file_save: {file: src/Labels.pas, expected_sha256: $sha256}
    gives:
      file: "<root>/shop/src/Labels.pas"
      saved: true
      changed: true
      sha256: "b1cca55164a520f219e19c805e3459ee038435e2d334756c1a6aef317cee55bf"
      entry_id: 4
  the disk has it:
    disk: shop/src/Labels.pas
    gives:
      bytes: "unit Labels;\r\n\r\ninterface\r\n\r\nconst\r\n  SizeLabel = 'Größe \u0080';\r\n  NetLabel = 'Net';\r\n  Width = 14;\r\n\r\nimplementation\r\n\r\nend.\r\n"
  another unsaved edit:
    file_edit: {file: src/Labels.pas, expected_sha256: $sha256, edits: [{old_text: "14", new_text: "16"}], save: false}
    gives:
      file: "<root>/shop/src/Labels.pas"
      target: "editor_buffer"
      changed: true
      saved: false
      sha256: "a06f4d95d7e7719b91e05f995f6ac931e4bf2f6c3f576db7c2c6a6806b37b7a8"
      encoding: "ansi"
      original_encoding: "ansi"
      line_ending: "crlf"
      original_line_ending: "crlf"
      indentation_normalized: false
      edit_count: 1
      diff: "--- a/src/Labels.pas\n+++ b/src/Labels.pas\n@@ -5,7 +5,7 @@\n const\n   SizeLabel = 'Größe €';\n   NetLabel = 'Net';\n-  Width = 14;\n+  Width = 16;\n \n implementation\n \n"
      diff_truncated: false
      entry_id: 5
      form_problems: null
  another program writes the file:
    put: [shop/src/Labels.pas, "unit Labels; interface implementation end."]
  saving would overwrite that:
    file_save: {file: src/Labels.pas}
    gives:
      refused: "disk_changed"
  a closed file has nothing to save:
    file_save: {file: src/Prices.pas}
    gives:
      refused: "file_not_open"
