object MainForm: TMainForm
  Left = 0
  Top = 0
  Caption = 'Gr'#246#223'e'
  ClientHeight = 200
  ClientWidth = 300
  object Note: TLabel
    Left = 280
    Top = 150
    Width = 60
    Height = 15
    Caption = 'Note'
    FocusControl = NameEdit
  end
  object Panel: TPanel
    Left = 10
    Top = 20
    Width = 200
    Height = 100
    TabOrder = 0
    object PayButton: TButton
      Left = 8
      Top = 16
      Width = 75
      Height = 25
      Caption = 'Pay'
      TabOrder = 0
      OnClick = ListClick
    end
    object NameEdit: TEdit
      Left = 60
      Top = 30
      Width = 121
      Height = 23
      TabOrder = 1
    end
  end
end
