unit Main;

interface

uses
  Classes, Controls, Forms, StdCtrls, ExtCtrls;

type
  TMainForm = class(TForm)
    Panel: TPanel;
    PayButton: TButton;
    NameEdit: TEdit;
    Note: TLabel;
    procedure ListClick(Sender: TObject);
  end;

var
  MainForm: TMainForm;

implementation

{$R *.dfm}

procedure TMainForm.ListClick(Sender: TObject);
begin
  NameEdit.Text := 'Paid';
end;

end.
