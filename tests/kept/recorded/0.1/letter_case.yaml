# Pascal's names, and those of projects and options, mean the same in any letter case.
serve: {paths: [shop/Shop.dproj]}
steps:
  a project:
    project_files_list: {project: SHOP, maximum_count: 1}
    gives:
      files: ["<root>/shop/Shop.dpr"]
      truncated: true
      next_offset: 1
  a symbol:
    symbol_read: {name: prices.HALF}
    gives:
      name: "Prices.Half"
      kind: "function"
      declarations:
      - {"file": "<root>/shop/src/Prices.pas", "line": 24, "end_line": 24, "text": "function Half(Amount: TCents): TCents;", "sha256": "e84e3dd40e2609542c1a227d91c165d75b2ce1cc8bae534afd8ff2821167ce20", "inactive": false}
      implementations:
      - {"file": "<root>/shop/src/Prices.pas", "line": 38, "end_line": 41, "text": "function Half(Amount: TCents): TCents;\nbegin\n\tResult := Amount div 2;\nend;", "sha256": "e84e3dd40e2609542c1a227d91c165d75b2ce1cc8bae534afd8ff2821167ce20", "inactive": false}
      truncated: false
  a symbol's references:
    code_references: {name: taxPERCENT, maximum_results: 1}
    gives:
      symbol: "TaxPercent"
      kind: "constant"
      references:
      - {"file": "<root>/shop/src/Prices.pas", "line": 6, "character": 11, "certainty": "certain", "role": "declaration", "text": "{ € 😀 } TaxPercent = 19;", "inactive": false}
      count: 2
      possible_count: 0
      truncated: true
      next_offset: 1
  an option, its configuration and its platform:
    project_options_read: {configuration: RELEASE, platform: win64, names: [dcc_define]}
    gives:
      project: "<root>/shop/Shop.dproj"
      configuration: {"key": "Cfg_2_Win64", "name": "Release", "platform": "Win64", "parent": "Cfg_2"}
      options:
      - {"name": "DCC_Define", "effective_value": "RELEASE", "has_local_value": false, "local_value": null, "inherited_value": "RELEASE", "merged": true, "origin": "inherited", "origin_configuration": "Cfg_2", "source_resolution": "single_explicit_source", "provenance_scope": "configuration", "sources": [{"configuration": "Cfg_2", "value": "RELEASE", "merged": true, "scope": "configuration", "option_set": null}]}
      option_count: 1
      truncated: false
      next_offset: null
      enumeration_scope: "requested_names"
  a parent and a class:
    form_components_search: {file: Main.pas, parent: PANEL, class_name: tedit}
    gives:
      file: "<root>/shop/Main.dfm"
      components:
      - {"name": "NameEdit", "class_name": "TEdit", "parent": "Panel", "visual": true, "inherited": false, "properties": null}
      matched_components: 1
      components_truncated: false
  a component and a property:
    form_component_properties: {file: Main.pas, component: paybutton, properties: [CAPTION]}
    gives:
      file: "<root>/shop/Main.dfm"
      component: {"name": "PayButton", "class_name": "TButton", "parent": "Panel", "visual": true, "inherited": false, "properties": null}
      properties:
      - {"name": "Caption", "value": "Pay", "type_name": null, "kind": "string", "writable": null, "choices": []}
      count: 1
      truncated: false
      next_offset: null
  a component's name is taken:
    form_component_create: {file: Main.pas, class_name: TButton, name: PAYBUTTON}
    gives:
      refused: "already_exists"
  a unit's name is taken:
    unit_create: {file: other/PRICES.pas}
    gives:
      refused: "already_exists"
  a form's name is taken:
    form_unit_create: {file: Second.pas, form_name: MAINFORM}
    gives:
      refused: "already_exists"
  an ancestor:
    form_unit_create: {file: Child.pas, form_name: ChildForm, ancestor_name: tmainform}
    gives:
      project: "<root>/shop/Shop.dproj"
      file: "<root>/shop/Child.pas"
      saved: true
      entry_id: 1
      created: true
      form_file: "<root>/shop/Child.dfm"
      form_name: "ChildForm"
      ancestor: "tmainform"
  a group file:
    put: [ALL.GROUPPROJ, '<Project><ItemGroup><Projects Include="till\Till.dpr"/></ItemGroup></Project>']
  its suffix:
    project_open: {file: <root>/ALL.GROUPPROJ}
    ignore: [status, phase, finished, opened, already_open, sdk_pending, replaced_group, project_group_file]
    gives:
      request_id: "<str>"
      file: "<root>/ALL.GROUPPROJ"
      close_others: false
      save_prompts_possible: false
      timeout_cancels: false
      deduplicated: false
  it is open:
    project_open: {request_id: $request_id}
    until: {finished: true}
    gives:
      request_id: "<str>"
      status: "completed"
      phase: null
      finished: true
      file: "<root>/ALL.GROUPPROJ"
      close_others: false
      opened: true
      already_open: false
      replaced_group: true
      project_group_file: "<root>/ALL.GROUPPROJ"
      sdk_pending: false
      save_prompts_possible: false
      timeout_cancels: false
      deduplicated: false
