# Both sides of the numbers that the docs state.
serve: {paths: [shop/Shop.dproj]}
steps:
  controls that overlap, or are cut off, by 2 and by 3 pixels:
    put: [shop/Edge.dfm, "object Edge: TEdge\n  ClientWidth = 100\n  ClientHeight = 100\n  object A: TButton\n    Left = 0\n    Top = 0\n    Width = 52\n    Height = 20\n  end\n  object B: TButton\n    Left = 50\n    Top = 0\n    Width = 52\n    Height = 20\n  end\n  object C: TButton\n    Left = 0\n    Top = 50\n    Width = 53\n    Height = 20\n  end\n  object D: TButton\n    Left = 50\n    Top = 50\n    Width = 53\n    Height = 20\n  end\nend\n"]
  only more than 2 pixels count:
    form_sketch: {file: Edge.dfm}
    gives:
      file: "<root>/shop/Edge.dfm"
      framework: "VCL"
      width: 100
      height: 100
      scale: 2
      overlaps:
      - {"controls": ["C", "D"], "bounds": [50, 50, 3, 20]}
      clipped:
      - {"name": "D", "by": "Edge", "pixels": {"right": 3}}
      controls:
      - {"name": "A", "class_name": "TButton", "parent": "Edge", "bounds": [0, 0, 52, 20]}
      - {"name": "B", "class_name": "TButton", "parent": "Edge", "bounds": [50, 0, 52, 20]}
      - {"name": "C", "class_name": "TButton", "parent": "Edge", "bounds": [0, 50, 53, 20]}
      - {"name": "D", "class_name": "TButton", "parent": "Edge", "bounds": [50, 50, 53, 20]}
      count: 4
      truncated: false
      next_offset: null
      hidden: []
      other_pages: []
      not_visual: []
  a page of controls:
    form_sketch: {file: Edge.dfm, maximum_results: 1, offset: 1}
    ignore: [overlaps, clipped]
    gives:
      file: "<root>/shop/Edge.dfm"
      framework: "VCL"
      width: 100
      height: 100
      scale: 2
      controls:
      - {"name": "B", "class_name": "TButton", "parent": "Edge", "bounds": [50, 0, 52, 20]}
      count: 4
      truncated: true
      next_offset: 2
      hidden: []
      other_pages: []
      not_visual: []
  a limit that the text just meets:
    file_read: {file: data/notes.txt, maximum_characters: 22}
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
  a limit inside a surrogate pair:
    file_read: {file: data/notes.txt, maximum_characters: 11}
    gives:
      file: "<root>/shop/data/notes.txt"
      content: "one ä\ntwo "
      source: "disk"
      modified: false
      encoding: "utf-8"
      code_page: 65001
      line_ending: "lf"
      sha256: "b41707324a0e69f1ef7bbb146abe922deef12b6f5a13b829e68f5cc358792d6e"
      sha256_scope: "complete_content"
      interfaces_only: true
      implementation_omitted: false
      content_complete: false
      truncated: true
      view_characters: 22
      original_characters: 22
      start_line: 1
      end_line: 2
      total_lines: 3
      next_line: 2
      read_only_reference: false
  a page that is just full:
    code_references: {name: TaxPercent, maximum_results: 2}
    gives:
      symbol: "TaxPercent"
      kind: "constant"
      references:
      - {"file": "<root>/shop/src/Prices.pas", "line": 6, "character": 11, "certainty": "certain", "role": "declaration", "text": "{ € 😀 } TaxPercent = 19;", "inactive": false}
      - {"file": "<root>/shop/src/Prices.pas", "line": 30, "character": 28, "certainty": "certain", "role": "use", "text": "{ 😀 ä } Result := FNet * TaxPercent div 100;", "inactive": false}
      count: 2
      possible_count: 0
      truncated: false
      next_offset: null
  a search that just meets its limit:
    source_search: {query: TaxPercent, maximum_results: 2, scope: project, interfaces_only: false, file_patterns: ["*.pas"]}
    ignore: [files_scanned]
    gives:
      matches:
      - {"file": "<root>/shop/src/Prices.pas", "line": 6, "column": 12, "excerpt": "  { € 😀 } TaxPercent = 19;", "excerpt_column": 1, "excerpt_truncated": false, "source": "disk", "root": "<root>/shop", "read_only_reference": false}
      - {"file": "<root>/shop/src/Prices.pas", "line": 30, "column": 29, "excerpt": "  { 😀 ä } Result := FNet * TaxPercent div 100;", "excerpt_column": 1, "excerpt_truncated": false, "source": "disk", "root": "<root>/shop", "read_only_reference": false}
      truncated: false
      limit_reason: ""
      next_offset: null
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
  a search that runs out of files:
    source_search: {query: TaxPercent, maximum_files: 1, scope: project, interfaces_only: false, file_patterns: ["*.pas"]}
    gives:
      matches: []
      truncated: true
      limit_reason: "maximum_files"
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
      roots: ["<root>/shop"]
      elapsed_ms: "<int>"
      preparation_ms: "<int>"
      preparation_truncated: false
  a page of components:
    form_designer_inspect: {file: Main.pas, maximum_results: 1, offset: 4}
    gives:
      file: "<root>/shop/Main.dfm"
      module_file: "<root>/shop/Main.pas"
      root_name: "MainForm"
      root_type: "TMainForm"
      modified: false
      string_values_maximum_characters: 4096
      components:
      - {"name": "NameEdit", "class_name": "TEdit", "parent": "Panel", "visual": true, "inherited": false, "properties": {"Left": "60", "Top": "30", "Width": "121", "Height": "23", "TabOrder": "1"}}
      components_truncated: false
      next_offset: null
      selection: []
  a page of properties:
    form_component_properties: {file: Main.pas, component: Panel, maximum_results: 2, offset: 1}
    ignore: [count]
    gives:
      file: "<root>/shop/Main.dfm"
      component: {"name": "Panel", "class_name": "TPanel", "parent": "MainForm", "visual": true, "inherited": false, "properties": null}
      properties:
      - {"name": "Left", "value": "10", "type_name": "Integer", "kind": "integer", "writable": true, "choices": []}
      - {"name": "Top", "value": "20", "type_name": "Integer", "kind": "integer", "writable": true, "choices": []}
      truncated: true
      next_offset: 3
