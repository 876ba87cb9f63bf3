serve: {paths: [shop/Shop.dproj]}
steps:
  outline:
    code_outline: {file: src/Prices.pas}
    gives:
      file: "<root>/shop/src/Prices.pas"
      unit: "Prices"
      uses: []
      implementation_line: 26
      declarations:
      - {"name": "TaxPercent", "kind": "constant", "line": 6, "end_line": 6, "section": "interface", "signature": "TaxPercent = 19;", "body": false, "inactive": false}
      - {"name": "TCents", "kind": "type", "line": 9, "end_line": 9, "section": "interface", "signature": "TCents = Int64;", "body": false, "inactive": false}
      - {"name": "TState", "kind": "type", "line": 10, "end_line": 10, "section": "interface", "signature": "TState = (stOpen, stPaid);", "body": false, "inactive": false}
      - {"name": "TPrice", "kind": "class", "line": 12, "end_line": 22, "section": "interface", "signature": "TPrice = class", "body": false, "inactive": false}
      - {"name": "TPrice.FNet", "kind": "field", "line": 14, "end_line": 14, "section": "private", "signature": "FNet: TCents;", "body": false, "inactive": false}
      - {"name": "TPrice.Tax", "kind": "function", "line": 16, "end_line": 16, "section": "protected", "signature": "function Tax: TCents; virtual;", "body": false, "inactive": false}
      - {"name": "TPrice.Total", "kind": "function", "line": 19, "end_line": 19, "section": "public", "signature": "function Total: TCents;", "body": false, "inactive": false}
      - {"name": "TPrice.Net", "kind": "property", "line": 21, "end_line": 21, "section": "published", "signature": "property Net: TCents read FNet write FNet;", "body": false, "inactive": false}
      - {"name": "Half", "kind": "function", "line": 24, "end_line": 24, "section": "interface", "signature": "function Half(Amount: TCents): TCents;", "body": false, "inactive": false}
      - {"name": "TPrice.Tax", "kind": "function", "line": 28, "end_line": 31, "section": "implementation", "signature": "function TPrice.Tax: TCents;", "body": true, "inactive": false}
      - {"name": "TPrice.Total", "kind": "function", "line": 33, "end_line": 36, "section": "implementation", "signature": "function TPrice.Total: TCents;", "body": true, "inactive": false}
      - {"name": "Half", "kind": "function", "line": 38, "end_line": 41, "section": "implementation", "signature": "function Half(Amount: TCents): TCents;", "body": true, "inactive": false}
      brief: null
      count: 12
      truncated: false
      next_offset: null
  a brief outline without members:
    code_outline: {file: src/Shapes.pas, brief: true, members: false}
    gives:
      file: "<root>/shop/src/Shapes.pas"
      unit: "Shapes"
      uses: ["Prices"]
      implementation_line: 18
      declarations: []
      brief: ["11-14 class TFreePrice", "16 function Sum", "20-23 function TFreePrice.Tax body", "25-31 function Sum body"]
      count: 4
      truncated: false
      next_offset: null
  a page of an outline:
    code_outline: {file: src/Limits.inc, maximum_results: 1, offset: 1}
    gives:
      file: "<root>/shop/src/Limits.inc"
      unit: "Shapes"
      uses: ["Prices"]
      implementation_line: null
      declarations:
      - {"name": "MaximumTotal", "kind": "constant", "line": 4, "end_line": 4, "section": "interface", "signature": "MaximumTotal = 1000;", "body": false, "inactive": true}
      brief: null
      count: 2
      truncated: false
      next_offset: null
  a method with its body:
    symbol_read: {name: TPrice.Total}
    gives:
      name: "Prices.TPrice.Total"
      kind: "function"
      declarations:
      - {"file": "<root>/shop/src/Prices.pas", "line": 18, "end_line": 19, "text": "    /// <summary>What the customer pays.</summary>\n    function Total: TCents;", "sha256": "e84e3dd40e2609542c1a227d91c165d75b2ce1cc8bae534afd8ff2821167ce20", "inactive": false}
      implementations:
      - {"file": "<root>/shop/src/Prices.pas", "line": 33, "end_line": 36, "text": "function TPrice.Total: TCents;\nbegin\n  Result := Net + Tax;\nend;", "sha256": "e84e3dd40e2609542c1a227d91c165d75b2ce1cc8bae534afd8ff2821167ce20", "inactive": false}
      truncated: false
  a name that two members have:
    symbol_read: {name: Tax}
    gives:
      refused: "ambiguous_match"
  an unknown name:
    symbol_read: {name: Nothing}
    gives:
      refused: "not_found"
  a cut declaration:
    symbol_read: {name: Prices.TPrice, maximum_characters: 100}
    gives:
      name: "Prices.TPrice"
      kind: "class"
      declarations:
      - {"file": "<root>/shop/src/Prices.pas", "line": 12, "end_line": 22, "text": "  TPrice = class\n  private\n    FNet: TCents;\n  protected\n    function Tax: TCents; virtual;\n  public", "sha256": "e84e3dd40e2609542c1a227d91c165d75b2ce1cc8bae534afd8ff2821167ce20", "inactive": false}
      implementations: []
      truncated: true
  characters count UTF-16 units from 0:
    code_references: {name: TaxPercent}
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
  by the position of a name's first character:
    code_references: {file: src/Prices.pas, line: 30, character: 28}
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
  certain, possible and inactive:
    code_references: {name: TPrice.Total}
    gives:
      symbol: "TPrice.Total"
      kind: "function"
      references:
      - {"file": "<root>/shop/src/Prices.pas", "line": 19, "character": 13, "certainty": "certain", "role": "declaration", "text": "function Total: TCents;", "inactive": false}
      - {"file": "<root>/shop/src/Prices.pas", "line": 33, "character": 16, "certainty": "certain", "role": "implementation", "text": "function TPrice.Total: TCents;", "inactive": false}
      - {"file": "<root>/shop/src/Shapes.pas", "line": 27, "character": 18, "certainty": "certain", "role": "use", "text": "Result := Price.Total + Other.Total;", "inactive": false}
      - {"file": "<root>/shop/src/Shapes.pas", "line": 27, "character": 32, "certainty": "possible", "role": "use", "text": "Result := Price.Total + Other.Total;", "inactive": false}
      - {"file": "<root>/shop/src/Shapes.pas", "line": 29, "character": 23, "certainty": "certain", "role": "use", "text": "Result := Half(Price.Total);", "inactive": true}
      count: 5
      possible_count: 1
      truncated: false
      next_offset: null
  a page of references:
    code_references: {name: TPrice.Total, maximum_results: 2, offset: 1}
    gives:
      symbol: "TPrice.Total"
      kind: "function"
      references:
      - {"file": "<root>/shop/src/Prices.pas", "line": 33, "character": 16, "certainty": "certain", "role": "implementation", "text": "function TPrice.Total: TCents;", "inactive": false}
      - {"file": "<root>/shop/src/Shapes.pas", "line": 27, "character": 18, "certainty": "certain", "role": "use", "text": "Result := Price.Total + Other.Total;", "inactive": false}
      count: 5
      possible_count: 1
      truncated: true
      next_offset: 3
  in forms:
    code_references: {name: TMainForm.NameEdit}
    gives:
      symbol: "TMainForm.NameEdit"
      kind: "field"
      references:
      - {"file": "<root>/shop/Main.dfm", "line": 13, "character": 19, "certainty": "certain", "role": "form", "text": "FocusControl = NameEdit", "inactive": false}
      - {"file": "<root>/shop/Main.dfm", "line": 30, "character": 11, "certainty": "certain", "role": "form", "text": "object NameEdit: TEdit", "inactive": false}
      - {"file": "<root>/shop/Main.pas", "line": 12, "character": 4, "certainty": "certain", "role": "declaration", "text": "NameEdit: TEdit;", "inactive": false}
      - {"file": "<root>/shop/Main.pas", "line": 26, "character": 2, "certainty": "certain", "role": "use", "text": "NameEdit.Text := 'Paid';", "inactive": false}
      count: 4
      possible_count: 0
      truncated: false
      next_offset: null
  a definition from a name's first character:
    code_definition: {file: src/Prices.pas, line: 30, character: 28}
    gives:
      file: "<root>/shop/src/Prices.pas"
      success: true
      found: true
      timed_out: false
      provider_name: "DAI's parser"
      provider_id: "dai"
      request_id: null
      input_line: 30
      input_character: 28
      definition_file: "<root>/shop/src/Prices.pas"
      definition_line: 6
      definition_character: 11
  none from the character before it:
    code_definition: {file: src/Prices.pas, line: 30, character: 27}
    gives:
      file: "<root>/shop/src/Prices.pas"
      success: false
      found: false
      timed_out: false
      provider_name: "DAI's parser"
      provider_id: "dai"
      request_id: null
      input_line: 30
      input_character: 27
      definition_file: null
      definition_line: null
      definition_character: null
  a definition in another unit:
    code_definition: {file: src/Shapes.pas, line: 27, character: 18}
    gives:
      file: "<root>/shop/src/Shapes.pas"
      success: true
      found: true
      timed_out: false
      provider_name: "DAI's parser"
      provider_id: "dai"
      request_id: null
      input_line: 27
      input_character: 18
      definition_file: "<root>/shop/src/Prices.pas"
      definition_line: 19
      definition_character: 13
  a hover from a name's first column:
    code_hover: {file: src/Prices.pas, line: 30, column: 29}
    gives:
      file: "<root>/shop/src/Prices.pas"
      success: true
      found: true
      timed_out: false
      provider_name: "DAI's parser"
      provider_id: "dai"
      request_id: null
      input_line: 30
      input_column: 29
      content: "TaxPercent = 19;\nconstant Prices.TaxPercent, <root>/shop/src/Prices.pas:6"
      content_kind: "declaration"
      may_contain_html: false
      requires_open_editor: false
  none from the column before it:
    code_hover: {file: src/Prices.pas, line: 30, column: 28}
    gives:
      file: "<root>/shop/src/Prices.pas"
      success: false
      found: false
      timed_out: false
      provider_name: "DAI's parser"
      provider_id: "dai"
      request_id: null
      input_line: 30
      input_column: 28
      content: null
      content_kind: "declaration"
      may_contain_html: false
      requires_open_editor: false
  a tab counts as one:
    code_hover: {file: src/Prices.pas, line: 40, column: 12}
    gives:
      file: "<root>/shop/src/Prices.pas"
      success: true
      found: true
      timed_out: false
      provider_name: "DAI's parser"
      provider_id: "dai"
      request_id: null
      input_line: 40
      input_column: 12
      content: "Amount: TCents\nparameter Prices.Half.Amount, <root>/shop/src/Prices.pas:38"
      content_kind: "declaration"
      may_contain_html: false
      requires_open_editor: false
  providers:
    code_insight_status: {file: src/Prices.pas}
    gives:
      file: "<root>/shop/src/Prices.pas"
      available: true
      transport: "built_in"
      raw_lsp_connection: false
      current_provider_id: "dai"
      manager_count: 1
      managers:
      - {"name": "DAI's parser", "id": "dai", "enabled": true, "handles_file": true, "ready": true, "operations": ["definition", "hover", "diagnostics"]}
  no syntax error:
    file_diagnostics: {file: src/Prices.pas}
    gives:
      file: "<root>/shop/src/Prices.pas"
      file_loaded_in_ide: false
      provider_available: true
      source: "parser"
      diagnostics_api: "syntax"
      diagnostics_freshness: "current"
      count: 0
      diagnostics: []
  a broken unit:
    put: [shop/Broken.pas, "unit Broken;\r\ninterface\r\nconst A = ;\r\nimplementation\r\nend.\r\n"]
  a syntax error's place:
    file_diagnostics: {file: Broken.pas}
    gives:
      file: "<root>/shop/Broken.pas"
      file_loaded_in_ide: false
      provider_available: true
      source: "parser"
      diagnostics_api: "syntax"
      diagnostics_freshness: "current"
      count: 1
      diagnostics:
      - {"severity": "error", "severity_code": 1, "start": {"line": 3, "character": 10}, "end": {"line": 3, "character": 10}}
