serve: {paths: [shop/Shop.dproj]}
steps:
  read:
    file_read: {file: src/Labels.pas}
    gives:
      file: "<root>/shop/src/Labels.pas"
      content: "unit Labels;\r\n\r\ninterface\r\n\r\nconst\r\n  SizeLabel = 'Größe €';\r\n  NetLabel = 'Net';\r\n  Width = 12;\r\n\r\n"
      source: "disk"
      modified: false
      encoding: "ansi"
      code_page: 1252
      line_ending: "crlf"
      sha256: "bb500f86adb3959795e2b12c62e2c02c0e9cf16398d3a1cf69deb3db7b9406fe"
      sha256_scope: "complete_content"
      interfaces_only: true
      implementation_omitted: true
      content_complete: false
      truncated: false
      view_characters: 100
      original_characters: 124
      start_line: 1
      end_line: 9
      total_lines: 12
      next_line: 10
      read_only_reference: false
  two edits, one with LF for CRLF:
    file_edit: {file: src/Labels.pas, expected_sha256: $sha256, save: true, edits: [{old_text: Größe, new_text: Maß}, {old_text: "12;\n", new_text: "12;\n  Height = 3;\n"}]}
    gives:
      file: "<root>/shop/src/Labels.pas"
      target: "disk"
      changed: true
      saved: true
      sha256: "a040316a5c076fbd8c86e691ccf10b1353a418c885f2ba06268f2c46db2b866c"
      encoding: "ansi"
      original_encoding: "ansi"
      line_ending: "crlf"
      original_line_ending: "crlf"
      indentation_normalized: false
      edit_count: 2
      diff: "--- a/src/Labels.pas\n+++ b/src/Labels.pas\n@@ -3,9 +3,10 @@\n interface\n \n const\n-  SizeLabel = 'Größe €';\n+  SizeLabel = 'Maß €';\n   NetLabel = 'Net';\n   Width = 12;\n+  Height = 3;\n \n implementation\n \n"
      diff_truncated: false
      entry_id: 1
      form_problems: null
  the file stays ANSI:
    disk: shop/src/Labels.pas
    gives:
      bytes: "unit Labels;\r\n\r\ninterface\r\n\r\nconst\r\n  SizeLabel = 'Maß \u0080';\r\n  NetLabel = 'Net';\r\n  Width = 12;\r\n  Height = 3;\r\n\r\nimplementation\r\n\r\nend.\r\n"
  an old hash:
    file_edit: {file: src/Labels.pas, expected_sha256: "0000000000000000000000000000000000000000000000000000000000000000", save: true, edits: [{old_text: "12", new_text: "13"}]}
    gives:
      refused: "hash_conflict"
  no match:
    file_edit: {file: src/Labels.pas, expected_sha256: $sha256, save: true, edits: [{old_text: width, new_text: Wide}]}
    gives:
      refused: "no_match"
  two matches:
    file_edit: {file: src/Labels.pas, expected_sha256: $sha256, save: true, edits: [{old_text: Net, new_text: Gross}]}
    gives:
      refused: "ambiguous_match"
  edits that overlap:
    file_edit: {file: src/Labels.pas, expected_sha256: $sha256, save: true, edits: [{old_text: "Width = ", new_text: "W = "}, {old_text: "= 12", new_text: "= 1"}]}
    gives:
      refused: "overlapping_edits"
  a unit that loses its end:
    file_edit: {file: src/Labels.pas, expected_sha256: $sha256, save: true, edits: [{old_text: end., new_text: ""}]}
    gives:
      refused: "broken_unit"
  an edit that changes nothing:
    file_edit: {file: src/Labels.pas, expected_sha256: $sha256, save: true, edits: [{old_text: "12", new_text: "12"}]}
    gives:
      file: "<root>/shop/src/Labels.pas"
      target: "disk"
      changed: false
      saved: true
      sha256: "a040316a5c076fbd8c86e691ccf10b1353a418c885f2ba06268f2c46db2b866c"
      encoding: "ansi"
      original_encoding: "ansi"
      line_ending: "crlf"
      original_line_ending: "crlf"
      indentation_normalized: false
      edit_count: 1
      diff: ""
      diff_truncated: false
      entry_id: null
      form_problems: null
  a new unit:
    file_write: {file: new/Stock.pas, content: "unit Stock;\r\ninterface\r\nconst Name = 'ä';\r\nimplementation\r\nend.\r\n", save: true}
    gives:
      file: "<root>/shop/new/Stock.pas"
      target: "disk"
      changed: true
      saved: true
      sha256: "6108dba328344643d54507da1c7ed9bcfdef0c7f29b1627a96bb6f4cd93d93ea"
      encoding: "utf-8-bom"
      original_encoding: null
      line_ending: "crlf"
      original_line_ending: null
      indentation_normalized: false
      edit_count: 1
      diff: ""
      diff_truncated: false
      entry_id: 2
      form_problems: null
  it has a BOM:
    disk: shop/new/Stock.pas
    gives:
      bytes: "ï»¿unit Stock;\r\ninterface\r\nconst Name = 'Ã¤';\r\nimplementation\r\nend.\r\n"
  a new text file:
    file_write: {file: data/list.txt, content: "ä\nb\n", save: true}
    gives:
      file: "<root>/shop/data/list.txt"
      target: "disk"
      changed: true
      saved: true
      sha256: "cfc1676b4d2518c9a7dfb7ea5f2c7ff7b03cb9d7e0f98eff2a4b4054e2b47d02"
      encoding: "utf-8"
      original_encoding: null
      line_ending: "lf"
      original_line_ending: null
      indentation_normalized: false
      edit_count: 1
      diff: ""
      diff_truncated: false
      entry_id: 3
      form_problems: null
  it has none, and keeps LF:
    disk: shop/data/list.txt
    gives:
      bytes: "Ã¤\nb\n"
  a whole text is replaced:
    file_write: {file: data/list.txt, expected_sha256: $sha256, content: "ä\r\nc\r\n", save: true}
    gives:
      file: "<root>/shop/data/list.txt"
      target: "disk"
      changed: true
      saved: true
      sha256: "05bc66ec1f721f06ba2bd67e4afbe0cd2ce852520a69588afaacff56de90c2bf"
      encoding: "utf-8"
      original_encoding: "utf-8"
      line_ending: "lf"
      original_line_ending: "lf"
      indentation_normalized: false
      edit_count: 1
      diff: "--- a/data/list.txt\n+++ b/data/list.txt\n@@ -1,2 +1,2 @@\n ä\n-b\n+c\n"
      diff_truncated: false
      entry_id: 4
      form_problems: null
  history, newest first:
    edit_history: {}
    gives:
      entries:
      - {"entry_id": 4, "time": "<time>", "tool": "file_write", "client": "dai call", "state": "done", "files": ["<root>/shop/data/list.txt"], "saved": true, "undoes": null}
      - {"entry_id": 3, "time": "<time>", "tool": "file_write", "client": "dai call", "state": "done", "files": ["<root>/shop/data/list.txt"], "saved": true, "undoes": null}
      - {"entry_id": 2, "time": "<time>", "tool": "file_write", "client": "dai call", "state": "done", "files": ["<root>/shop/new/Stock.pas"], "saved": true, "undoes": null}
      - {"entry_id": 1, "time": "<time>", "tool": "file_edit", "client": "dai call", "state": "done", "files": ["<root>/shop/src/Labels.pas"], "saved": true, "undoes": null}
      diff: null
      truncated: false
      next_offset: null
  a page of one file's history:
    edit_history: {file: data/list.txt, maximum_entries: 1, offset: 1}
    gives:
      entries:
      - {"entry_id": 3, "time": "<time>", "tool": "file_write", "client": "dai call", "state": "done", "files": ["<root>/shop/data/list.txt"], "saved": true, "undoes": null}
      diff: null
      truncated: false
      next_offset: null
  one entry's diff:
    edit_history: {entry_id: 1}
    gives:
      entries:
      - {"entry_id": 1, "time": "<time>", "tool": "file_edit", "client": "dai call", "state": "done", "files": ["<root>/shop/src/Labels.pas"], "saved": true, "undoes": null}
      diff: "--- a/src/Labels.pas\n+++ b/src/Labels.pas\n@@ -3,9 +3,10 @@\n interface\n \n const\n-  SizeLabel = 'Größe €';\n+  SizeLabel = 'Maß €';\n   NetLabel = 'Net';\n   Width = 12;\n+  Height = 3;\n \n implementation\n \n"
      truncated: false
      next_offset: null
  an entry whose file has changed since:
    edit_undo: {entry_id: 3}
    gives:
      refused: "undo_conflict"
  an unknown entry:
    edit_undo: {entry_id: 99}
    gives:
      refused: "not_found"
  undo takes the newest change:
    edit_undo: {}
    gives:
      undone: 4
      entry_id: 5
      files: ["<root>/shop/data/list.txt"]
      diff: "--- a/data/list.txt\n+++ b/data/list.txt\n@@ -1,2 +1,2 @@\n ä\n-c\n+b\n"
      diff_truncated: false
  undo by id:
    edit_undo: {entry_id: 2}
    gives:
      undone: 2
      entry_id: 6
      files: ["<root>/shop/new/Stock.pas"]
      diff: "--- a/new/Stock.pas\n+++ /dev/null\n@@ -1,5 +0,0 @@\n-unit Stock;\n-interface\n-const Name = 'ä';\n-implementation\n-end.\n"
      diff_truncated: false
  the new unit is gone:
    disk: shop/new/Stock.pas
    gives:
      bytes: null
  an undo is undone:
    edit_undo: {entry_id: $entry_id}
    gives:
      undone: 6
      entry_id: 7
      files: ["<root>/shop/new/Stock.pas"]
      diff: "--- /dev/null\n+++ b/new/Stock.pas\n@@ -0,0 +1,5 @@\n+unit Stock;\n+interface\n+const Name = 'ä';\n+implementation\n+end.\n"
      diff_truncated: false
  history after the undos:
    edit_history: {maximum_entries: 6}
    gives:
      entries:
      - {"entry_id": 7, "time": "<time>", "tool": "edit_undo", "client": "dai call", "state": "done", "files": ["<root>/shop/new/Stock.pas"], "saved": true, "undoes": 6}
      - {"entry_id": 6, "time": "<time>", "tool": "edit_undo", "client": "dai call", "state": "undone", "files": ["<root>/shop/new/Stock.pas"], "saved": true, "undoes": 2}
      - {"entry_id": 5, "time": "<time>", "tool": "edit_undo", "client": "dai call", "state": "done", "files": ["<root>/shop/data/list.txt"], "saved": true, "undoes": 4}
      - {"entry_id": 4, "time": "<time>", "tool": "file_write", "client": "dai call", "state": "undone", "files": ["<root>/shop/data/list.txt"], "saved": true, "undoes": null}
      - {"entry_id": 3, "time": "<time>", "tool": "file_write", "client": "dai call", "state": "done", "files": ["<root>/shop/data/list.txt"], "saved": true, "undoes": null}
      - {"entry_id": 2, "time": "<time>", "tool": "file_write", "client": "dai call", "state": "done", "files": ["<root>/shop/new/Stock.pas"], "saved": true, "undoes": null}
      diff: null
      truncated: true
      next_offset: 6
  read UTF-16:
    file_read: {file: data/wide.txt}
    gives:
      file: "<root>/shop/data/wide.txt"
      content: "Wide Größe\r\n"
      source: "disk"
      modified: false
      encoding: "utf-16le-bom"
      code_page: 1200
      line_ending: "crlf"
      sha256: "b8faae0ff4d09e2620544587de37a4bc6cd8e4c2477ac79f31539eeba037a6e5"
      sha256_scope: "complete_content"
      interfaces_only: true
      implementation_omitted: false
      content_complete: true
      truncated: false
      view_characters: 12
      original_characters: 12
      start_line: 1
      end_line: 1
      total_lines: 1
      next_line: null
      read_only_reference: false
  edit UTF-16:
    file_edit: {file: data/wide.txt, expected_sha256: $sha256, save: true, edits: [{old_text: Wide, new_text: 😀}]}
    gives:
      file: "<root>/shop/data/wide.txt"
      target: "disk"
      changed: true
      saved: true
      sha256: "92b2a7c827fbda1af6717afb60ebb8a8f82fe4b8895968a080602a3724365c03"
      encoding: "utf-16le-bom"
      original_encoding: "utf-16le-bom"
      line_ending: "crlf"
      original_line_ending: "crlf"
      indentation_normalized: false
      edit_count: 1
      diff: "--- a/data/wide.txt\n+++ b/data/wide.txt\n@@ -1,1 +1,1 @@\n-Wide Größe\n+😀 Größe\n"
      diff_truncated: false
      entry_id: 8
      form_problems: null
  it stays UTF-16:
    disk: shop/data/wide.txt
    gives:
      bytes: "ÿþ=Ø\u0000Þ \u0000G\u0000r\u0000ö\u0000ß\u0000e\u0000\r\u0000\n\u0000"
  read a form:
    file_read: {file: Main.dfm, start_line: 26, end_line: 28}
    gives:
      file: "<root>/shop/Main.dfm"
      content: "      Caption = 'Pay'\r\n      TabOrder = 0\r\n      OnClick = ListClick\r\n"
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
      view_characters: 70
      original_characters: 693
      start_line: 26
      end_line: 28
      total_lines: 38
      next_line: 29
      read_only_reference: false
  a form's strings get character codes, and its new problems are listed:
    file_edit: {file: Main.dfm, expected_sha256: $sha256, save: true, edits: [{old_text: "'Pay'", new_text: "'Zählen'"}, {old_text: ListClick, new_text: LostClick}]}
    gives:
      file: "<root>/shop/Main.dfm"
      target: "disk"
      changed: true
      saved: true
      sha256: "c759e437e56c8e9e982d5644bed7efdb0ed536aa9e8e61d10e4affadb208552f"
      encoding: "ansi"
      original_encoding: "ansi"
      line_ending: "crlf"
      original_line_ending: "crlf"
      indentation_normalized: false
      edit_count: 2
      diff: "--- a/Main.dfm\n+++ b/Main.dfm\n@@ -23,9 +23,9 @@\n       Top = 16\n       Width = 75\n       Height = 25\n-      Caption = 'Pay'\n+      Caption = 'Z'#228'hlen'\n       TabOrder = 0\n-      OnClick = ListClick\n+      OnClick = LostClick\n     end\n     object NameEdit: TEdit\n       Left = 60\n"
      diff_truncated: false
      entry_id: 9
      form_problems:
      - {"file": "<root>/shop/Main.dfm", "line": 28, "code": "missing_handler", "near": ["ListClick"]}
  DAI's folder in the project:
    file_write: {file: .dai/note.txt, content: a, save: true}
    gives:
      refused: "read_only"
  outside the project:
    file_write: {file: <root>/Elsewhere.pas, content: a, save: true}
    gives:
      refused: "outside_workspace"
