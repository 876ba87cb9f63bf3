program Till;

{$APPTYPE CONSOLE}

var
  I: Integer;

begin
  Write('0123456789');
  for I := 1 to ParamCount do
    Write('[', ParamStr(I), ']');
  ExitCode := 3;
end.
