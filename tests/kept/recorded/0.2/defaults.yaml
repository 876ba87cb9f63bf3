# What calls do when they leave it to DAI what is saved, how it is encoded, and where it searches.
serve: {paths: [Shop.groupproj], references: [<root>/library]}
steps:
  a query alone finds uses in bodies:
    source_search: {query: Half}
    gives:
      matches:
      - {"file": "<root>/shop/src/Prices.pas", "line": 24, "column": 10, "excerpt": "function Half(Amount: TCents): TCents;", "excerpt_column": 1, "excerpt_truncated": false, "form_string": null, "source": "disk", "root": "<root>/shop", "read_only_reference": false}
      - {"file": "<root>/shop/src/Prices.pas", "line": 38, "column": 10, "excerpt": "function Half(Amount: TCents): TCents;", "excerpt_column": 1, "excerpt_truncated": false, "form_string": null, "source": "disk", "root": "<root>/shop", "read_only_reference": false}
      - {"file": "<root>/shop/src/Shapes.pas", "line": 29, "column": 13, "excerpt": "  Result := Half(Price.Total);", "excerpt_column": 1, "excerpt_truncated": false, "form_string": null, "source": "disk", "root": "<root>/shop", "read_only_reference": false}
      truncated: false
      limit_reason: ""
      next_offset: null
      errors: []
      errors_truncated: false
      files_scanned: 8
      files_skipped: 0
      snapshot_files_skipped: 0
      implementation_files_omitted: 0
      interfaces_only: false
      use_regex: false
      filename_regex: ""
      scope: "group"
      directory: null
      roots: ["<root>/shop", "<root>/shop/src", "<root>/till"]
      elapsed_ms: "<int>"
      preparation_ms: "<int>"
      preparation_truncated: false
  and captions in forms:
    source_search: {query: "'Pay'"}
    gives:
      matches:
      - {"file": "<root>/shop/Main.dfm", "line": 26, "column": 17, "excerpt": "      Caption = 'Pay'", "excerpt_column": 1, "excerpt_truncated": false, "form_string": null, "source": "disk", "root": "<root>/shop", "read_only_reference": false}
      truncated: false
      limit_reason: ""
      next_offset: null
      errors: []
      errors_truncated: false
      files_scanned: 8
      files_skipped: 0
      snapshot_files_skipped: 0
      implementation_files_omitted: 0
      interfaces_only: false
      use_regex: false
      filename_regex: ""
      scope: "group"
      directory: null
      roots: ["<root>/shop", "<root>/shop/src", "<root>/till"]
      elapsed_ms: "<int>"
      preparation_ms: "<int>"
      preparation_truncated: false
  references count only if the projects have nothing:
    source_search: {query: Shared}
    gives:
      matches:
      - {"file": "<root>/library/Lib.pas", "line": 5, "column": 10, "excerpt": "function Shared: Integer;", "excerpt_column": 1, "excerpt_truncated": false, "form_string": null, "source": "disk", "root": "<root>/library", "read_only_reference": true}
      truncated: false
      limit_reason: ""
      next_offset: null
      errors: []
      errors_truncated: false
      files_scanned: 9
      files_skipped: 0
      snapshot_files_skipped: 0
      implementation_files_omitted: 1
      interfaces_only: true
      use_regex: false
      filename_regex: ""
      scope: "all"
      directory: null
      roots: ["<root>/shop", "<root>/shop/src", "<root>/till", "<root>/library"]
      elapsed_ms: "<int>"
      preparation_ms: "<int>"
      preparation_truncated: false
  a part of a unit:
    file_read: {file: src/Labels.pas, start_line: 8, end_line: 8}
    gives:
      file: "<root>/shop/src/Labels.pas"
      content: "  Width = 12;\r\n"
      source: "disk"
      modified: false
      encoding: "ansi"
      code_page: 1252
      encoding_basis: "project_file"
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
  its hash does not replace the whole:
    file_write: {file: src/Labels.pas, expected_sha256: $sha256, content: "unit Labels; interface implementation end."}
    gives:
      refused: "hash_conflict"
  a character that the code page lacks:
    file_edit: {file: src/Labels.pas, expected_sha256: $sha256, edits: [{old_text: "'Net'", new_text: "'Net →'"}]}
    gives:
      refused: "encoding_conflict"
  an edit of a closed file:
    file_edit: {file: src/Labels.pas, expected_sha256: $sha256, edits: [{old_text: "12", new_text: "14"}]}
    gives:
      file: "<root>/shop/src/Labels.pas"
      target: "disk"
      changed: true
      saved: true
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
  it is on disk:
    disk: shop/src/Labels.pas
    gives:
      bytes: "unit Labels;\r\n\r\ninterface\r\n\r\nconst\r\n  SizeLabel = 'Größe \u0080';\r\n  NetLabel = 'Net';\r\n  Width = 14;\r\n\r\nimplementation\r\n\r\nend.\r\n"
  an unsaved edit of a closed file:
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
      entry_id: 2
      form_problems: null
  another chat:
    chat: other
  it does not save that edit:
    file_save: {file: src/Labels.pas}
    gives:
      refused: "unsaved_changes"
  it has nothing to undo:
    edit_undo: {}
    gives:
      refused: "not_found"
  a whole read:
    file_read: {file: data/notes.txt}
    gives:
      file: "<root>/shop/data/notes.txt"
      content: "one ä\ntwo 😀 two\nthree"
      source: "disk"
      modified: false
      encoding: "utf-8"
      code_page: 65001
      encoding_basis: "content"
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
  what was read whole is replaced without a hash:
    file_write: {file: data/notes.txt, content: "one\n"}
    gives:
      file: "<root>/shop/data/notes.txt"
      target: "disk"
      changed: true
      saved: true
      sha256: "2c8b08da5ce60398e1f19af0e5dccc744df274b826abe585eaba68c525434806"
      encoding: "utf-8"
      original_encoding: "utf-8"
      line_ending: "lf"
      original_line_ending: "lf"
      indentation_normalized: false
      edit_count: 1
      diff: "--- a/data/notes.txt\n+++ b/data/notes.txt\n@@ -1,3 +1,1 @@\n-one ä\n-two 😀 two\n-three\n\\ No newline at end of file\n+one\n"
      diff_truncated: false
      entry_id: 3
      form_problems: null
  a unit in GBK:
    put: [till/Hello.pas, "unit Hello;\r\ninterface\r\n// 这个单元向用户问好，并且显示今天的日期和时间\r\nconst Old = '你好';\r\nimplementation\r\nend.\r\n", gbk]
  its page is assumed:
    file_read: {file: <root>/till/Hello.pas, start_line: 4, end_line: 4}
    gives:
      file: "<root>/till/Hello.pas"
      content: "const Old = 'ÄãºÃ';\r\n"
      source: "disk"
      modified: false
      encoding: "ansi"
      code_page: 1252
      encoding_basis: "assumed"
      line_ending: "crlf"
      sha256: "a210ff38f0af94b210fb31fd30b159ab5d113e532f071e1ceb946fbd364f80f4"
      sha256_scope: "complete_content"
      interfaces_only: false
      implementation_omitted: false
      content_complete: false
      truncated: false
      view_characters: 21
      original_characters: 116
      start_line: 4
      end_line: 4
      total_lines: 6
      next_line: 5
      read_only_reference: false
  no text is added while that is in doubt:
    file_edit: {file: <root>/till/Hello.pas, expected_sha256: $sha256, edits: [{old_text: Old, new_text: Grüße}]}
    gives:
      refused: "ambiguous_encoding"
  the project gets its page:
    project_configure: {project: Till, code_page: 936}
    gives:
      project: "<root>/till/Till.dpr"
      code_page: 936
      previous_code_page: null
      effective_code_page: 936
      decided_by: "project_setting"
  the unit reads right:
    file_read: {file: <root>/till/Hello.pas, start_line: 4, end_line: 4}
    gives:
      file: "<root>/till/Hello.pas"
      content: "const Old = '你好';\r\n"
      source: "disk"
      modified: false
      encoding: "ansi"
      code_page: 936
      encoding_basis: "project_setting"
      line_ending: "crlf"
      sha256: "8ab2e053ea0639479bed4ef1c8b349755e34c52184f59464d9b2ac6b4aaed11d"
      sha256_scope: "complete_content"
      interfaces_only: false
      implementation_omitted: false
      content_complete: false
      truncated: false
      view_characters: 19
      original_characters: 92
      start_line: 4
      end_line: 4
      total_lines: 6
      next_line: 5
      read_only_reference: false
  and is changed in that page:
    file_edit: {file: <root>/till/Hello.pas, expected_sha256: $sha256, edits: [{old_text: 你好, new_text: 再见}]}
    gives:
      file: "<root>/till/Hello.pas"
      target: "disk"
      changed: true
      saved: true
      sha256: "132cf577c59f4029f6efa6c6828bd32b8827babcbd853ad7580d6c27b646c95c"
      encoding: "ansi"
      original_encoding: "ansi"
      line_ending: "crlf"
      original_line_ending: "crlf"
      indentation_normalized: false
      edit_count: 1
      diff: "--- a/../till/Hello.pas\n+++ b/../till/Hello.pas\n@@ -1,6 +1,6 @@\n unit Hello;\n interface\n // 这个单元向用户问好，并且显示今天的日期和时间\n-const Old = '你好';\n+const Old = '再见';\n implementation\n end.\n"
      diff_truncated: false
      entry_id: 4
      form_problems: null
  its bytes:
    disk: till/Hello.pas
    gives:
      bytes: "unit Hello;\r\ninterface\r\n// Õâ¸öµ¥ÔªÏòÓÃ»§ÎÊºÃ£¬²¢ÇÒÏÔÊ¾½ñÌìµÄÈÕÆÚºÍÊ±¼ä\r\nconst Old = 'ÔÙ¼û';\r\nimplementation\r\nend.\r\n"
  a secret:
    put: [shop/.env, PASSWORD=Zyzzyva]
  version control's file:
    put: [shop/.git/config, Zyzzyva]
  a search finds neither:
    source_search: {query: Zyzzyva, scope: project, file_patterns: ["*"], filename_regex: env|config}
    gives:
      matches: []
      truncated: false
      limit_reason: ""
      next_offset: null
      errors: []
      errors_truncated: false
      files_scanned: 0
      files_skipped: 0
      snapshot_files_skipped: 0
      implementation_files_omitted: 0
      interfaces_only: false
      use_regex: false
      filename_regex: "env|config"
      scope: "project"
      directory: null
      roots: ["<root>/shop"]
      elapsed_ms: "<int>"
      preparation_ms: "<int>"
      preparation_truncated: false
  a secret takes its own question:
    file_read: {file: .env}
    gives:
      refused: "permission_denied"
  version control's folder is not read:
    file_read: {file: .git/config}
    gives:
      refused: "outside_workspace"
