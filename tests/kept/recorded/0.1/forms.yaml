serve: {paths: [shop/Shop.dproj]}
steps:
  components:
    form_designer_inspect: {file: Main.pas}
    gives:
      file: "<root>/shop/Main.dfm"
      module_file: "<root>/shop/Main.pas"
      root_name: "MainForm"
      root_type: "TMainForm"
      modified: false
      string_values_maximum_characters: 4096
      components:
      - {"name": "MainForm", "class_name": "TMainForm", "parent": null, "visual": true, "inherited": false, "properties": {"Left": "0", "Top": "0", "Caption": "Größe", "ClientHeight": "200", "ClientWidth": "300"}}
      - {"name": "Note", "class_name": "TLabel", "parent": "MainForm", "visual": true, "inherited": false, "properties": {"Left": "280", "Top": "150", "Width": "60", "Height": "15", "Caption": "Note", "FocusControl": "NameEdit"}}
      - {"name": "Panel", "class_name": "TPanel", "parent": "MainForm", "visual": true, "inherited": false, "properties": {"Left": "10", "Top": "20", "Width": "200", "Height": "100", "TabOrder": "0"}}
      - {"name": "PayButton", "class_name": "TButton", "parent": "Panel", "visual": true, "inherited": false, "properties": {"Left": "8", "Top": "16", "Width": "75", "Height": "25", "Caption": "Pay", "TabOrder": "0", "OnClick": "ListClick"}}
      - {"name": "NameEdit", "class_name": "TEdit", "parent": "Panel", "visual": true, "inherited": false, "properties": {"Left": "60", "Top": "30", "Width": "121", "Height": "23", "TabOrder": "1"}}
      components_truncated: false
      next_offset: null
      selection: []
  by parent:
    form_components_search: {file: Main.dfm, parent: Panel, query: edit}
    gives:
      file: "<root>/shop/Main.dfm"
      components:
      - {"name": "NameEdit", "class_name": "TEdit", "parent": "Panel", "visual": true, "inherited": false, "properties": null}
      matched_components: 1
      components_truncated: false
  properties:
    form_component_properties: {file: Main.pas, component: PayButton, properties: [Caption, Left, OnClick]}
    gives:
      file: "<root>/shop/Main.dfm"
      component: {"name": "PayButton", "class_name": "TButton", "parent": "Panel", "visual": true, "inherited": false, "properties": null}
      properties:
      - {"name": "Caption", "value": "Pay", "type_name": null, "kind": "string", "writable": null, "choices": []}
      - {"name": "Left", "value": "8", "type_name": "Integer", "kind": "integer", "writable": true, "choices": []}
      - {"name": "OnClick", "value": "ListClick", "type_name": null, "kind": "event", "writable": null, "choices": []}
      count: 3
      truncated: false
      next_offset: null
  an unknown component:
    form_component_properties: {file: Main.pas, component: Nothing}
    gives:
      refused: "not_found"
  bounds, overlaps and clipping:
    form_sketch: {file: Main.pas}
    gives:
      file: "<root>/shop/Main.dfm"
      framework: "VCL"
      width: 300
      height: 200
      scale: 2
      overlaps:
      - {"controls": ["PayButton", "NameEdit"], "bounds": [70, 50, 23, 11]}
      clipped:
      - {"name": "Note", "by": "MainForm", "pixels": {"right": 40}}
      controls:
      - {"name": "Note", "class_name": "TLabel", "parent": "MainForm", "bounds": [280, 150, 60, 15]}
      - {"name": "Panel", "class_name": "TPanel", "parent": "MainForm", "bounds": [10, 20, 200, 100]}
      - {"name": "PayButton", "class_name": "TButton", "parent": "Panel", "bounds": [18, 36, 75, 25]}
      - {"name": "NameEdit", "class_name": "TEdit", "parent": "Panel", "bounds": [70, 50, 121, 23]}
      count: 4
      truncated: false
      next_offset: null
      hidden: []
      other_pages: []
      not_visual: []
  no problem:
    form_check: {file: Main.pas}
    gives:
      file: "<root>/shop/Main.dfm"
      problems: []
      count: 0
      truncated: false
      next_offset: null
  the palette:
    form_palette_list: {query: TButton, maximum_results: 1}
    ignore: [total_examined, matched_count, truncated]
    gives:
      components:
      - {"class_name": "TButton", "category": "Standard", "unit_name": "Vcl.StdCtrls", "package": null, "available": null}
      count: 1
      query: "TButton"
      category: ""
      include_unavailable: false
      maximum_results: 1
  select a container:
    form_components_select: {file: Main.pas, components: [Panel]}
    gives:
      file: "<root>/shop/Main.dfm"
      selection: ["Panel"]
  a new component goes into the selected container:
    form_component_create: {file: Main.pas, class_name: TButton}
    ignore: [saved, modified]
    gives:
      file: "<root>/shop/Main.dfm"
      verified: false
      source_declaration_verified: true
      entry_id: 1
      component: {"name": "Button1", "class_name": "TButton", "parent": "Panel", "visual": true, "inherited": false, "properties": null}
      selection: ["Button1"]
  one at a given place:
    form_component_create: {file: Main.pas, class_name: TCheckBox, name: Gift, parent_mode: root, x: 5, y: 170, width: 90, height: 17}
    ignore: [saved, modified]
    gives:
      file: "<root>/shop/Main.dfm"
      verified: false
      source_declaration_verified: true
      entry_id: 2
      component: {"name": "Gift", "class_name": "TCheckBox", "parent": "MainForm", "visual": true, "inherited": false, "properties": null}
      selection: ["Gift"]
  a name that is taken:
    form_component_create: {file: Main.pas, class_name: TButton, name: Gift}
    gives:
      refused: "already_exists"
  a caption:
    form_component_set_property: {file: Main.pas, component: Gift, property: Caption, value: Für 😀}
    ignore: [saved, modified]
    gives:
      file: "<root>/shop/Main.dfm"
      verified: false
      source_declaration_verified: true
      entry_id: 3
      component: {"name": "Gift", "class_name": "TCheckBox", "parent": "MainForm", "visual": true, "inherited": false, "properties": null}
      property: {"name": "Caption", "value": "Für 😀", "type_name": null, "kind": "string", "writable": null, "choices": []}
      handlers_with_old_name: []
  what a move leaves out stays:
    form_component_move: {file: Main.pas, component: PayButton, y: 60}
    ignore: [saved, modified]
    gives:
      file: "<root>/shop/Main.dfm"
      verified: true
      source_declaration_verified: true
      entry_id: 4
      component: {"name": "PayButton", "class_name": "TButton", "parent": "Panel", "visual": true, "inherited": false, "properties": null}
      parent_changed: false
      changed: true
      properties: {"Left": "8", "Top": "60", "Width": "75", "Height": "25"}
      x: 8.0
      y: 60.0
  a handler:
    form_event_handler_create: {file: Main.pas, component: Gift, event: OnClick}
    ignore: [saved, modified]
    gives:
      file: "<root>/shop/Main.dfm"
      verified: false
      source_declaration_verified: true
      entry_id: 5
      component: "Gift"
      event: "OnClick"
      method: "GiftClick"
      created: true
      unit_file: "<root>/shop/Main.pas"
      line: 32
      end_line: 35
      sha256: "6da72357a4f9a7e5e03d2ec3c58f6ea71d5a32a27868e86b1765f88b76b4533a"
  delete, with a reference:
    form_component_delete: {file: Main.pas, component: NameEdit}
    ignore: [saved, modified]
    gives:
      file: "<root>/shop/Main.dfm"
      verified: true
      source_declaration_verified: true
      entry_id: 6
      component: {"name": "NameEdit", "class_name": "TEdit", "parent": "Panel", "visual": true, "inherited": false, "properties": null}
      deleted: true
  as text:
    form_show_as_text: {file: Main.pas}
    gives:
      file: "<root>/shop/Main.dfm"
      text_mode_requested: true
      source_editor_available: true
  save:
    project_save: {}
    ignore: [files, entry_id, saved]
    gives:
      project: "<root>/shop/Shop.dproj"
  the form:
    disk: shop/Main.dfm
    gives:
      bytes: "object MainForm: TMainForm\r\n  Left = 0\r\n  Top = 0\r\n  Caption = 'Gr'#246#223'e'\r\n  ClientHeight = 200\r\n  ClientWidth = 300\r\n  object Note: TLabel\r\n    Left = 280\r\n    Top = 150\r\n    Width = 60\r\n    Height = 15\r\n    Caption = 'Note'\r\n  end\r\n  object Panel: TPanel\r\n    Left = 10\r\n    Top = 20\r\n    Width = 200\r\n    Height = 100\r\n    TabOrder = 0\r\n    object PayButton: TButton\r\n      Left = 8\r\n      Top = 60\r\n      Width = 75\r\n      Height = 25\r\n      Caption = 'Pay'\r\n      TabOrder = 0\r\n      OnClick = ListClick\r\n    end\r\n    object Button1: TButton\r\n      Left = 8\r\n      Top = 61\r\n      Width = 75\r\n      Height = 25\r\n      Caption = 'Button1'\r\n    end\r\n  end\r\n  object Gift: TCheckBox\r\n    Left = 5\r\n    Top = 170\r\n    Width = 90\r\n    Height = 17\r\n    Caption = 'F'#252'r '#55357#56832\r\n    OnClick = GiftClick\r\n  end\r\nend\r\n"
  the unit:
    disk: shop/Main.pas
    gives:
      bytes: "unit Main;\r\n\r\ninterface\r\n\r\nuses\r\n  Classes, Controls, Forms, StdCtrls, ExtCtrls;\r\n\r\ntype\r\n  TMainForm = class(TForm)\r\n    Panel: TPanel;\r\n    PayButton: TButton;\r\n    Note: TLabel;\r\n    Button1: TButton;\r\n    Gift: TCheckBox;\r\n    procedure ListClick(Sender: TObject);\r\n    procedure GiftClick(Sender: TObject);\r\n  end;\r\n\r\nvar\r\n  MainForm: TMainForm;\r\n\r\nimplementation\r\n\r\n{$R *.dfm}\r\n\r\nprocedure TMainForm.ListClick(Sender: TObject);\r\nbegin\r\n  NameEdit.Text := 'Paid';\r\nend;\r\n\r\nprocedure TMainForm.GiftClick(Sender: TObject);\r\nbegin\r\n\r\nend;\r\n\r\nend.\r\n"
  a unit:
    put: [shop/Odd.pas, "unit Odd;\r\ninterface\r\nuses Forms, StdCtrls;\r\ntype\r\n  TOddForm = class(TForm)\r\n    Lost: TButton;\r\n  end;\r\nimplementation\r\n{$R *.dfm}\r\nend.\r\n"]
  a form that does not fit it:
    put: [shop/Odd.dfm, "object OddForm: TOddForm\r\n  object Last: TButton\r\n    OnClick = Gone\r\n  end\r\nend\r\n"]
  problems with their lines:
    form_check: {file: Odd.dfm}
    gives:
      file: "<root>/shop/Odd.dfm"
      problems:
      - {"file": "<root>/shop/Odd.dfm", "line": 2, "code": "missing_field", "near": []}
      - {"file": "<root>/shop/Odd.dfm", "line": 3, "code": "missing_handler", "near": []}
      - {"file": "<root>/shop/Odd.pas", "line": 6, "code": "missing_component", "near": []}
      count: 3
      truncated: false
      next_offset: null
  a form with a syntax error:
    put: [shop/Odd.dfm, "object OddForm: TOddForm\r\n  Left = = 1\r\n"]
  it cannot be read:
    form_designer_inspect: {file: Odd.dfm}
    gives:
      refused: "invalid_form"
