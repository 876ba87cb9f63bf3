program Shop;

uses
  Forms,
  Main in 'Main.pas' {MainForm},
  Prices in 'src\Prices.pas',
  Labels in 'src\Labels.pas',
  Shapes in 'src\Shapes.pas';

begin
  Application.CreateForm(TMainForm, MainForm);
  Application.Run;
end.
