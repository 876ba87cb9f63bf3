# A page that ends with the last item is not truncated.
serve: {paths: [shop/Shop.dproj]}
steps:
  properties:
    form_component_properties: {file: Main.pas, component: Panel, properties: [Left, Top], maximum_results: 1, offset: 1}
    gives:
      file: "<root>/shop/Main.dfm"
      component: {"name": "Panel", "class_name": "TPanel", "parent": "MainForm", "visual": true, "inherited": false, "properties": null}
      properties:
      - {"name": "Top", "value": "20", "type_name": "Integer", "kind": "integer", "writable": true, "choices": []}
      count: 2
      truncated: false
      next_offset: null
  controls:
    form_sketch: {file: Main.pas, maximum_results: 1, offset: 3}
    ignore: [overlaps, clipped]
    gives:
      file: "<root>/shop/Main.dfm"
      framework: "VCL"
      width: 300
      height: 200
      scale: 2
      controls:
      - {"name": "NameEdit", "class_name": "TEdit", "parent": "Panel", "bounds": [70, 50, 121, 23]}
      count: 4
      truncated: false
      next_offset: null
      hidden: []
      other_pages: []
      not_visual: []
  found components:
    form_components_search: {file: Main.pas, class_name: TEdit, maximum_results: 1}
    gives:
      file: "<root>/shop/Main.dfm"
      components:
      - {"name": "NameEdit", "class_name": "TEdit", "parent": "Panel", "visual": true, "inherited": false, "properties": null}
      matched_components: 1
      components_truncated: false
  declarations:
    code_outline: {file: src/Limits.inc, maximum_results: 2, brief: true}
    gives:
      file: "<root>/shop/src/Limits.inc"
      unit: "Shapes"
      uses: ["Prices"]
      implementation_line: null
      declarations: []
      brief: ["2 constant MaximumLines", "4 constant MaximumTotal inactive"]
      count: 2
      truncated: false
      next_offset: null
  options:
    project_options_read: {names: [DCC_Define, DCC_CodePage], maximum_options: 1, offset: 1}
    gives:
      project: "<root>/shop/Shop.dproj"
      configuration: {"key": "Cfg_1_Win32", "name": "Debug", "platform": "Win32", "parent": "Cfg_1"}
      options:
      - {"name": "DCC_CodePage", "effective_value": "1252", "has_local_value": false, "local_value": null, "inherited_value": "1252", "merged": false, "origin": "inherited", "origin_configuration": "Base", "source_resolution": "single_explicit_source", "provenance_scope": "configuration", "sources": [{"configuration": "Base", "value": "1252", "merged": false, "scope": "configuration", "option_set": null}]}
      option_count: 2
      truncated: false
      next_offset: null
      enumeration_scope: "requested_names"
  members:
    project_context: {maximum_files: 6, include_compiler_options: false}
    gives:
      project: "<root>/shop/Shop.dproj"
      name: "Shop"
      directory: "<root>/shop"
      main_source: "<root>/shop/Shop.dpr"
      personality: "Delphi.Personality.12"
      project_type: "Application"
      application_type: "Application"
      framework_type: "VCL"
      configuration: "Debug"
      platform: "Win32"
      target_name: "Shop.exe"
      target_file: "<root>/shop/Win32/Debug/Shop.exe"
      project_guid: "<str>"
      configurations: ["Debug", "Release"]
      supported_platforms: ["Win32", "Win64"]
      module_count: 4
      active_build_configuration: "Debug"
      compiler_options: null
      files: ["<root>/shop/Shop.dpr", "<root>/shop/Main.pas", "<root>/shop/Main.dfm", "<root>/shop/src/Prices.pas", "<root>/shop/src/Labels.pas", "<root>/shop/src/Shapes.pas"]
      file_count: 6
      files_truncated: false
  a change:
    file_write: {file: New.txt, content: a, save: true}
    gives:
      file: "<root>/shop/New.txt"
      target: "disk"
      changed: true
      saved: true
      sha256: "ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb"
      encoding: "utf-8"
      original_encoding: null
      line_ending: "none"
      original_line_ending: null
      indentation_normalized: false
      edit_count: 1
      diff: ""
      diff_truncated: false
      entry_id: 1
      form_problems: null
  history:
    edit_history: {maximum_entries: 1}
    gives:
      entries:
      - {"entry_id": 1, "time": "<time>", "tool": "file_write", "client": "dai call", "state": "done", "files": ["<root>/shop/New.txt"], "saved": true, "undoes": null}
      diff: null
      truncated: false
      next_offset: null
