serve: {paths: [shop/Shop.dproj]}
steps:
  a preview, with an override:
    code_rename: {name: TPrice.Tax, new_name: Duty}
    gives:
      symbol: "TPrice.Tax"
      kind: "function"
      new_name: "Duty"
      applied: false
      preview_id: "<str>"
      files: ["<root>/shop/src/Prices.pas", "<root>/shop/src/Shapes.pas"]
      edit_count: 5
      diff: "--- a/src/Prices.pas\n+++ b/src/Prices.pas\n@@ -13,7 +13,7 @@\n   private\n     FNet: TCents;\n   protected\n-    function Tax: TCents; virtual;\n+    function Duty: TCents; virtual;\n   public\n     /// <summary>What the customer pays.</summary>\n     function Total: TCents;\n@@ -25,14 +25,14 @@\n \n implementation\n \n-function TPrice.Tax: TCents;\n+function TPrice.Duty: TCents;\n begin\n   { 😀 ä } Result := FNet * TaxPercent div 100;\n end;\n \n function TPrice.Total: TCents;\n begin\n-  Result := Net + Tax;\n+  Result := Net + Duty;\n end;\n \n function Half(Amount: TCents): TCents;\n--- a/src/Shapes.pas\n+++ b/src/Shapes.pas\n@@ -10,14 +10,14 @@\n type\n   TFreePrice = class(TPrice)\n   protected\n-    function Tax: TCents; override;\n+    function Duty: TCents; override;\n   end;\n \n function Sum(Price: TPrice; Other: Variant): TCents;\n \n implementation\n \n-function TFreePrice.Tax: TCents;\n+function TFreePrice.Duty: TCents;\n begin\n   Result := 0;\n end;\n"
      diff_truncated: false
      undecided: []
      undecided_count: 0
      handlers_with_old_name: []
      unsaved_files: []
      entry_id: null
  another change than the preview's:
    code_rename: {name: TPrice.Tax, new_name: Toll, apply: true, preview_id: $preview_id}
    gives:
      refused: "hash_conflict"
  apply:
    code_rename: {name: TPrice.Tax, new_name: Duty, apply: true, preview_id: $preview_id}
    gives:
      symbol: "TPrice.Tax"
      kind: "function"
      new_name: "Duty"
      applied: true
      preview_id: "<str>"
      files: ["<root>/shop/src/Prices.pas", "<root>/shop/src/Shapes.pas"]
      edit_count: 5
      diff: "--- a/src/Prices.pas\n+++ b/src/Prices.pas\n@@ -13,7 +13,7 @@\n   private\n     FNet: TCents;\n   protected\n-    function Tax: TCents; virtual;\n+    function Duty: TCents; virtual;\n   public\n     /// <summary>What the customer pays.</summary>\n     function Total: TCents;\n@@ -25,14 +25,14 @@\n \n implementation\n \n-function TPrice.Tax: TCents;\n+function TPrice.Duty: TCents;\n begin\n   { 😀 ä } Result := FNet * TaxPercent div 100;\n end;\n \n function TPrice.Total: TCents;\n begin\n-  Result := Net + Tax;\n+  Result := Net + Duty;\n end;\n \n function Half(Amount: TCents): TCents;\n--- a/src/Shapes.pas\n+++ b/src/Shapes.pas\n@@ -10,14 +10,14 @@\n type\n   TFreePrice = class(TPrice)\n   protected\n-    function Tax: TCents; override;\n+    function Duty: TCents; override;\n   end;\n \n function Sum(Price: TPrice; Other: Variant): TCents;\n \n implementation\n \n-function TFreePrice.Tax: TCents;\n+function TFreePrice.Duty: TCents;\n begin\n   Result := 0;\n end;\n"
      diff_truncated: false
      undecided: []
      undecided_count: 0
      handlers_with_old_name: []
      unsaved_files: []
      entry_id: 1
  closed files change on disk:
    disk: shop/src/Shapes.pas
    gives:
      bytes: "unit Shapes;\r\n\r\ninterface\r\n\r\nuses\r\n  Prices;\r\n\r\n{$I Limits.inc}\r\n\r\ntype\r\n  TFreePrice = class(TPrice)\r\n  protected\r\n    function Duty: TCents; override;\r\n  end;\r\n\r\nfunction Sum(Price: TPrice; Other: Variant): TCents;\r\n\r\nimplementation\r\n\r\nfunction TFreePrice.Duty: TCents;\r\nbegin\r\n  Result := 0;\r\nend;\r\n\r\nfunction Sum(Price: TPrice; Other: Variant): TCents;\r\nbegin\r\n  Result := Price.Total + Other.Total;\r\n{$IFDEF RELEASE}\r\n  Result := Half(Price.Total);\r\n{$ENDIF}\r\nend;\r\n\r\nend.\r\n"
  one undo takes all back:
    edit_undo: {}
    gives:
      undone: 1
      entry_id: 2
      files: ["<root>/shop/src/Prices.pas", "<root>/shop/src/Shapes.pas"]
      diff: "--- a/src/Prices.pas\n+++ b/src/Prices.pas\n@@ -13,7 +13,7 @@\n   private\n     FNet: TCents;\n   protected\n-    function Duty: TCents; virtual;\n+    function Tax: TCents; virtual;\n   public\n     /// <summary>What the customer pays.</summary>\n     function Total: TCents;\n@@ -25,14 +25,14 @@\n \n implementation\n \n-function TPrice.Duty: TCents;\n+function TPrice.Tax: TCents;\n begin\n   { 😀 ä } Result := FNet * TaxPercent div 100;\n end;\n \n function TPrice.Total: TCents;\n begin\n-  Result := Net + Duty;\n+  Result := Net + Tax;\n end;\n \n function Half(Amount: TCents): TCents;\n--- a/src/Shapes.pas\n+++ b/src/Shapes.pas\n@@ -10,14 +10,14 @@\n type\n   TFreePrice = class(TPrice)\n   protected\n-    function Duty: TCents; override;\n+    function Tax: TCents; override;\n   end;\n \n function Sum(Price: TPrice; Other: Variant): TCents;\n \n implementation\n \n-function TFreePrice.Duty: TCents;\n+function TFreePrice.Tax: TCents;\n begin\n   Result := 0;\n end;\n"
      diff_truncated: false
  a possible hit is undecided:
    code_rename: {name: TPrice.Total, new_name: Gross, apply: true}
    gives:
      refused: "ambiguous_match"
  it is left out:
    code_rename: {name: TPrice.Total, new_name: Gross, exclude: ["*"]}
    gives:
      symbol: "TPrice.Total"
      kind: "function"
      new_name: "Gross"
      applied: false
      preview_id: "<str>"
      files: ["<root>/shop/src/Prices.pas", "<root>/shop/src/Shapes.pas"]
      edit_count: 4
      diff: "--- a/src/Prices.pas\n+++ b/src/Prices.pas\n@@ -16,7 +16,7 @@\n     function Tax: TCents; virtual;\n   public\n     /// <summary>What the customer pays.</summary>\n-    function Total: TCents;\n+    function Gross: TCents;\n   published\n     property Net: TCents read FNet write FNet;\n   end;\n@@ -30,7 +30,7 @@\n   { 😀 ä } Result := FNet * TaxPercent div 100;\n end;\n \n-function TPrice.Total: TCents;\n+function TPrice.Gross: TCents;\n begin\n   Result := Net + Tax;\n end;\n--- a/src/Shapes.pas\n+++ b/src/Shapes.pas\n@@ -24,9 +24,9 @@\n \n function Sum(Price: TPrice; Other: Variant): TCents;\n begin\n-  Result := Price.Total + Other.Total;\n+  Result := Price.Gross + Other.Total;\n {$IFDEF RELEASE}\n-  Result := Half(Price.Total);\n+  Result := Half(Price.Gross);\n {$ENDIF}\n end;\n \n"
      diff_truncated: false
      undecided: []
      undecided_count: 0
      handlers_with_old_name: []
      unsaved_files: []
      entry_id: null
  it is taken in:
    code_rename: {name: TPrice.Total, new_name: Gross, include: ["*"]}
    gives:
      symbol: "TPrice.Total"
      kind: "function"
      new_name: "Gross"
      applied: false
      preview_id: "<str>"
      files: ["<root>/shop/src/Prices.pas", "<root>/shop/src/Shapes.pas"]
      edit_count: 5
      diff: "--- a/src/Prices.pas\n+++ b/src/Prices.pas\n@@ -16,7 +16,7 @@\n     function Tax: TCents; virtual;\n   public\n     /// <summary>What the customer pays.</summary>\n-    function Total: TCents;\n+    function Gross: TCents;\n   published\n     property Net: TCents read FNet write FNet;\n   end;\n@@ -30,7 +30,7 @@\n   { 😀 ä } Result := FNet * TaxPercent div 100;\n end;\n \n-function TPrice.Total: TCents;\n+function TPrice.Gross: TCents;\n begin\n   Result := Net + Tax;\n end;\n--- a/src/Shapes.pas\n+++ b/src/Shapes.pas\n@@ -24,9 +24,9 @@\n \n function Sum(Price: TPrice; Other: Variant): TCents;\n begin\n-  Result := Price.Total + Other.Total;\n+  Result := Price.Gross + Other.Gross;\n {$IFDEF RELEASE}\n-  Result := Half(Price.Total);\n+  Result := Half(Price.Gross);\n {$ENDIF}\n end;\n \n"
      diff_truncated: false
      undecided: []
      undecided_count: 0
      handlers_with_old_name: []
      unsaved_files: []
      entry_id: null
  a name that is taken:
    code_rename: {name: TPrice.Tax, new_name: Net, apply: true}
    gives:
      refused: "name_clash"
  no identifier:
    code_rename: {name: TPrice.Tax, new_name: begin}
    gives:
      refused: "invalid_argument"
  a parameter, by position:
    code_rename: {file: src/Prices.pas, line: 40, character: 11, new_name: Whole}
    gives:
      symbol: "Half.Amount"
      kind: "parameter"
      new_name: "Whole"
      applied: false
      preview_id: "<str>"
      files: ["<root>/shop/src/Prices.pas"]
      edit_count: 3
      diff: "--- a/src/Prices.pas\n+++ b/src/Prices.pas\n@@ -21,7 +21,7 @@\n     property Net: TCents read FNet write FNet;\n   end;\n \n-function Half(Amount: TCents): TCents;\n+function Half(Whole: TCents): TCents;\n \n implementation\n \n@@ -35,9 +35,9 @@\n   Result := Net + Tax;\n end;\n \n-function Half(Amount: TCents): TCents;\n+function Half(Whole: TCents): TCents;\n begin\n-\tResult := Amount div 2;\n+\tResult := Whole div 2;\n end;\n \n end.\n"
      diff_truncated: false
      undecided: []
      undecided_count: 0
      handlers_with_old_name: []
      unsaved_files: []
      entry_id: null
  a handler, in its unit and its form:
    code_rename: {name: TMainForm.ListClick, new_name: PayButtonClick, apply: true}
    gives:
      symbol: "TMainForm.ListClick"
      kind: "procedure"
      new_name: "PayButtonClick"
      applied: true
      preview_id: "<str>"
      files: ["<root>/shop/Main.dfm", "<root>/shop/Main.pas"]
      edit_count: 3
      diff: "--- a/Main.dfm\n+++ b/Main.dfm\n@@ -25,7 +25,7 @@\n       Height = 25\n       Caption = 'Pay'\n       TabOrder = 0\n-      OnClick = ListClick\n+      OnClick = PayButtonClick\n     end\n     object NameEdit: TEdit\n       Left = 60\n--- a/Main.pas\n+++ b/Main.pas\n@@ -11,7 +11,7 @@\n     PayButton: TButton;\n     NameEdit: TEdit;\n     Note: TLabel;\n-    procedure ListClick(Sender: TObject);\n+    procedure PayButtonClick(Sender: TObject);\n   end;\n \n var\n@@ -21,7 +21,7 @@\n \n {$R *.dfm}\n \n-procedure TMainForm.ListClick(Sender: TObject);\n+procedure TMainForm.PayButtonClick(Sender: TObject);\n begin\n   NameEdit.Text := 'Paid';\n end;\n"
      diff_truncated: false
      undecided: []
      undecided_count: 0
      handlers_with_old_name: []
      unsaved_files: []
      entry_id: 3
  a component's handlers keep their names:
    code_rename: {name: TMainForm.PayButton, new_name: BuyButton, apply: true, save: true}
    gives:
      symbol: "TMainForm.PayButton"
      kind: "field"
      new_name: "BuyButton"
      applied: true
      preview_id: "<str>"
      files: ["<root>/shop/Main.dfm", "<root>/shop/Main.pas"]
      edit_count: 2
      diff: "--- a/Main.dfm\n+++ b/Main.dfm\n@@ -18,7 +18,7 @@\n     Width = 200\n     Height = 100\n     TabOrder = 0\n-    object PayButton: TButton\n+    object BuyButton: TButton\n       Left = 8\n       Top = 16\n       Width = 75\n--- a/Main.pas\n+++ b/Main.pas\n@@ -8,7 +8,7 @@\n type\n   TMainForm = class(TForm)\n     Panel: TPanel;\n-    PayButton: TButton;\n+    BuyButton: TButton;\n     NameEdit: TEdit;\n     Note: TLabel;\n     procedure PayButtonClick(Sender: TObject);\n"
      diff_truncated: false
      undecided: []
      undecided_count: 0
      handlers_with_old_name: ["TMainForm.PayButtonClick"]
      unsaved_files: []
      entry_id: 4
