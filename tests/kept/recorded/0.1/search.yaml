serve: {paths: [Shop.groupproj], references: [<root>/library]}
steps:
  columns count UTF-16 units from 1:
    source_search: {query: taxpercent, scope: group, interfaces_only: false, file_patterns: ["*.pas"]}
    gives:
      matches:
      - {"file": "<root>/shop/src/Prices.pas", "line": 6, "column": 12, "excerpt": "  { € 😀 } TaxPercent = 19;", "excerpt_column": 1, "excerpt_truncated": false, "source": "disk", "root": "<root>/shop", "read_only_reference": false}
      - {"file": "<root>/shop/src/Prices.pas", "line": 30, "column": 29, "excerpt": "  { 😀 ä } Result := FNet * TaxPercent div 100;", "excerpt_column": 1, "excerpt_truncated": false, "source": "disk", "root": "<root>/shop", "read_only_reference": false}
      truncated: false
      limit_reason: ""
      next_offset: null
      errors: []
      errors_truncated: false
      files_scanned: 4
      files_skipped: 0
      snapshot_files_skipped: 0
      implementation_files_omitted: 0
      interfaces_only: false
      use_regex: false
      filename_regex: ""
      scope: "group"
      directory: null
      roots: ["<root>/shop", "<root>/till"]
      elapsed_ms: "<int>"
      preparation_ms: "<int>"
      preparation_truncated: false
  interfaces alone:
    source_search: {query: TaxPercent, scope: project, interfaces_only: true, file_patterns: ["*.pas"]}
    gives:
      matches:
      - {"file": "<root>/shop/src/Prices.pas", "line": 6, "column": 12, "excerpt": "  { € 😀 } TaxPercent = 19;", "excerpt_column": 1, "excerpt_truncated": false, "source": "disk", "root": "<root>/shop", "read_only_reference": false}
      truncated: false
      limit_reason: ""
      next_offset: null
      errors: []
      errors_truncated: false
      files_scanned: 4
      files_skipped: 0
      snapshot_files_skipped: 0
      implementation_files_omitted: 4
      interfaces_only: true
      use_regex: false
      filename_regex: ""
      scope: "project"
      directory: null
      roots: ["<root>/shop"]
      elapsed_ms: "<int>"
      preparation_ms: "<int>"
      preparation_truncated: false
  with case:
    source_search: {query: taxpercent, case_sensitive: true, scope: project, interfaces_only: false, file_patterns: ["*.pas"]}
    gives:
      matches: []
      truncated: false
      limit_reason: ""
      next_offset: null
      errors: []
      errors_truncated: false
      files_scanned: 4
      files_skipped: 0
      snapshot_files_skipped: 0
      implementation_files_omitted: 0
      interfaces_only: false
      use_regex: false
      filename_regex: ""
      scope: "project"
      directory: null
      roots: ["<root>/shop"]
      elapsed_ms: "<int>"
      preparation_ms: "<int>"
      preparation_truncated: false
  whole words, in the order of files and lines:
    source_search: {query: Tax, whole_word: true, scope: project, interfaces_only: false, file_patterns: ["*.pas"]}
    gives:
      matches:
      - {"file": "<root>/shop/src/Prices.pas", "line": 16, "column": 14, "excerpt": "    function Tax: TCents; virtual;", "excerpt_column": 1, "excerpt_truncated": false, "source": "disk", "root": "<root>/shop", "read_only_reference": false}
      - {"file": "<root>/shop/src/Prices.pas", "line": 28, "column": 17, "excerpt": "function TPrice.Tax: TCents;", "excerpt_column": 1, "excerpt_truncated": false, "source": "disk", "root": "<root>/shop", "read_only_reference": false}
      - {"file": "<root>/shop/src/Prices.pas", "line": 35, "column": 19, "excerpt": "  Result := Net + Tax;", "excerpt_column": 1, "excerpt_truncated": false, "source": "disk", "root": "<root>/shop", "read_only_reference": false}
      - {"file": "<root>/shop/src/Shapes.pas", "line": 13, "column": 14, "excerpt": "    function Tax: TCents; override;", "excerpt_column": 1, "excerpt_truncated": false, "source": "disk", "root": "<root>/shop", "read_only_reference": false}
      - {"file": "<root>/shop/src/Shapes.pas", "line": 20, "column": 21, "excerpt": "function TFreePrice.Tax: TCents;", "excerpt_column": 1, "excerpt_truncated": false, "source": "disk", "root": "<root>/shop", "read_only_reference": false}
      truncated: false
      limit_reason: ""
      next_offset: null
      errors: []
      errors_truncated: false
      files_scanned: 4
      files_skipped: 0
      snapshot_files_skipped: 0
      implementation_files_omitted: 0
      interfaces_only: false
      use_regex: false
      filename_regex: ""
      scope: "project"
      directory: null
      roots: ["<root>/shop"]
      elapsed_ms: "<int>"
      preparation_ms: "<int>"
      preparation_truncated: false
  a page:
    source_search: {query: Tax, maximum_results: 2, offset: 1, scope: project, interfaces_only: false, file_patterns: ["*.pas"]}
    ignore: [files_scanned]
    gives:
      matches:
      - {"file": "<root>/shop/src/Prices.pas", "line": 16, "column": 14, "excerpt": "    function Tax: TCents; virtual;", "excerpt_column": 1, "excerpt_truncated": false, "source": "disk", "root": "<root>/shop", "read_only_reference": false}
      - {"file": "<root>/shop/src/Prices.pas", "line": 28, "column": 17, "excerpt": "function TPrice.Tax: TCents;", "excerpt_column": 1, "excerpt_truncated": false, "source": "disk", "root": "<root>/shop", "read_only_reference": false}
      truncated: true
      limit_reason: "maximum_results"
      next_offset: 3
      errors: []
      errors_truncated: false
      files_skipped: 0
      snapshot_files_skipped: 0
      implementation_files_omitted: 0
      interfaces_only: false
      use_regex: false
      filename_regex: ""
      scope: "project"
      directory: null
      roots: ["<root>/shop"]
      elapsed_ms: "<int>"
      preparation_ms: "<int>"
      preparation_truncated: false
  a regex with line ends:
    source_search: {query: '(?m)^begin\n.*Net \+', use_regex: true, scope: project, interfaces_only: false, file_patterns: ["*.pas"]}
    gives:
      matches:
      - {"file": "<root>/shop/src/Prices.pas", "line": 34, "column": 1, "excerpt": "begin", "excerpt_column": 1, "excerpt_truncated": false, "source": "disk", "root": "<root>/shop", "read_only_reference": false}
      truncated: false
      limit_reason: ""
      next_offset: null
      errors: []
      errors_truncated: false
      files_scanned: 4
      files_skipped: 0
      snapshot_files_skipped: 0
      implementation_files_omitted: 0
      interfaces_only: false
      use_regex: true
      filename_regex: ""
      scope: "project"
      directory: null
      roots: ["<root>/shop"]
      elapsed_ms: "<int>"
      preparation_ms: "<int>"
      preparation_truncated: false
  a query is no regex unless the call says so:
    source_search: {query: Net + Tax, scope: project, interfaces_only: false, file_patterns: ["*.pas"]}
    gives:
      matches:
      - {"file": "<root>/shop/src/Prices.pas", "line": 35, "column": 13, "excerpt": "  Result := Net + Tax;", "excerpt_column": 1, "excerpt_truncated": false, "source": "disk", "root": "<root>/shop", "read_only_reference": false}
      truncated: false
      limit_reason: ""
      next_offset: null
      errors: []
      errors_truncated: false
      files_scanned: 4
      files_skipped: 0
      snapshot_files_skipped: 0
      implementation_files_omitted: 0
      interfaces_only: false
      use_regex: false
      filename_regex: ""
      scope: "project"
      directory: null
      roots: ["<root>/shop"]
      elapsed_ms: "<int>"
      preparation_ms: "<int>"
      preparation_truncated: false
  in an ANSI file:
    source_search: {query: GRÖßE €, scope: project, interfaces_only: false, file_patterns: ["*.pas"]}
    gives:
      matches:
      - {"file": "<root>/shop/src/Labels.pas", "line": 6, "column": 16, "excerpt": "  SizeLabel = 'Größe €';", "excerpt_column": 1, "excerpt_truncated": false, "source": "disk", "root": "<root>/shop", "read_only_reference": false}
      truncated: false
      limit_reason: ""
      next_offset: null
      errors: []
      errors_truncated: false
      files_scanned: 4
      files_skipped: 0
      snapshot_files_skipped: 0
      implementation_files_omitted: 0
      interfaces_only: false
      use_regex: false
      filename_regex: ""
      scope: "project"
      directory: null
      roots: ["<root>/shop"]
      elapsed_ms: "<int>"
      preparation_ms: "<int>"
      preparation_truncated: false
  two matches in a line of another kind of file:
    source_search: {query: two, scope: project, directory: data, interfaces_only: false, file_patterns: [notes.*]}
    gives:
      matches:
      - {"file": "<root>/shop/data/notes.txt", "line": 2, "column": 1, "excerpt": "two 😀 two", "excerpt_column": 1, "excerpt_truncated": false, "source": "disk", "root": "<root>/shop/data", "read_only_reference": false}
      - {"file": "<root>/shop/data/notes.txt", "line": 2, "column": 8, "excerpt": "two 😀 two", "excerpt_column": 1, "excerpt_truncated": false, "source": "disk", "root": "<root>/shop/data", "read_only_reference": false}
      truncated: false
      limit_reason: ""
      next_offset: null
      errors: []
      errors_truncated: false
      files_scanned: 1
      files_skipped: 0
      snapshot_files_skipped: 0
      implementation_files_omitted: 0
      interfaces_only: false
      use_regex: false
      filename_regex: ""
      scope: "project"
      directory: "<root>/shop/data"
      roots: ["<root>/shop/data"]
      elapsed_ms: "<int>"
      preparation_ms: "<int>"
      preparation_truncated: false
  in the references:
    source_search: {query: Shared, scope: references, interfaces_only: true, file_patterns: ["*.pas"]}
    gives:
      matches:
      - {"file": "<root>/library/Lib.pas", "line": 5, "column": 10, "excerpt": "function Shared: Integer;", "excerpt_column": 1, "excerpt_truncated": false, "source": "disk", "root": "<root>/library", "read_only_reference": true}
      truncated: false
      limit_reason: ""
      next_offset: null
      errors: []
      errors_truncated: false
      files_scanned: 1
      files_skipped: 0
      snapshot_files_skipped: 0
      implementation_files_omitted: 1
      interfaces_only: true
      use_regex: false
      filename_regex: ""
      scope: "references"
      directory: null
      roots: ["<root>/library"]
      elapsed_ms: "<int>"
      preparation_ms: "<int>"
      preparation_truncated: false
  in another project:
    source_search: {query: ParamCount, project: Till, scope: project, interfaces_only: false, file_patterns: ["*.dpr"]}
    gives:
      matches:
      - {"file": "<root>/till/Till.dpr", "line": 10, "column": 17, "excerpt": "  for I := 1 to ParamCount do", "excerpt_column": 1, "excerpt_truncated": false, "source": "disk", "root": "<root>/till", "read_only_reference": false}
      truncated: false
      limit_reason: ""
      next_offset: null
      errors: []
      errors_truncated: false
      files_scanned: 1
      files_skipped: 0
      snapshot_files_skipped: 0
      implementation_files_omitted: 0
      interfaces_only: false
      use_regex: false
      filename_regex: ""
      scope: "project"
      directory: null
      roots: ["<root>/till"]
      elapsed_ms: "<int>"
      preparation_ms: "<int>"
      preparation_truncated: false
  a bad regex:
    source_search: {query: (, use_regex: true}
    gives:
      refused: "invalid_regex"
  the hash:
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
  a buffer:
    file_open: {file: src/Labels.pas}
    gives:
      file: "<root>/shop/src/Labels.pas"
      opened: true
      activated: false
      source_editor_available: true
      line: null
      column: null
  an unsaved change:
    file_edit: {file: src/Labels.pas, expected_sha256: $sha256, edits: [{old_text: "'Net'", new_text: "'Netto'"}], save: false}
    gives:
      file: "<root>/shop/src/Labels.pas"
      target: "editor_buffer"
      changed: true
      saved: false
      sha256: "cd4e5a39818d263b292cf18a1728d476102e31a1ecaeffa7d87ed2510a08cec8"
      encoding: "ansi"
      original_encoding: "ansi"
      line_ending: "crlf"
      original_line_ending: "crlf"
      indentation_normalized: false
      edit_count: 1
      diff: "--- a/src/Labels.pas\n+++ b/src/Labels.pas\n@@ -4,7 +4,7 @@\n \n const\n   SizeLabel = 'Größe €';\n-  NetLabel = 'Net';\n+  NetLabel = 'Netto';\n   Width = 12;\n \n implementation\n"
      diff_truncated: false
      entry_id: 1
      form_problems: null
  a buffer takes its file's place:
    source_search: {query: Netto, scope: project, interfaces_only: false, file_patterns: ["*.pas"]}
    gives:
      matches:
      - {"file": "<root>/shop/src/Labels.pas", "line": 7, "column": 15, "excerpt": "  NetLabel = 'Netto';", "excerpt_column": 1, "excerpt_truncated": false, "source": "editor_buffer", "root": "<root>/shop", "read_only_reference": false}
      truncated: false
      limit_reason: ""
      next_offset: null
      errors: []
      errors_truncated: false
      files_scanned: 4
      files_skipped: 0
      snapshot_files_skipped: 0
      implementation_files_omitted: 0
      interfaces_only: false
      use_regex: false
      filename_regex: ""
      scope: "project"
      directory: null
      roots: ["<root>/shop"]
      elapsed_ms: "<int>"
      preparation_ms: "<int>"
      preparation_truncated: false
