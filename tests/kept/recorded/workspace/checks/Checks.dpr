program Checks;

{$APPTYPE CONSOLE}

uses
  FPCUnit, TestRegistry, ConsoleTestRunner, SysUtils;

type
  TSumTests = class(TTestCase)
  published
    procedure Adds;
    procedure Subtracts;
    procedure Fails;
    procedure Raises;
  end;

procedure TSumTests.Adds;
begin
  CheckEquals(2, 1 + 1);
end;

procedure TSumTests.Subtracts;
begin
  CheckEquals(0, 1 - 1);
end;

procedure TSumTests.Fails;
begin
  CheckEquals(3, 1 + 1);
end;

procedure TSumTests.Raises;
begin
  raise Exception.Create('No sum');
end;

begin
  RegisterTest(TSumTests);
  with TTestRunner.Create(nil) do
  begin
    Initialize;
    Run;
  end;
end.
