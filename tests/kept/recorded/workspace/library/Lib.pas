unit Lib;

interface

function Shared: Integer;

implementation

function Shared: Integer;
begin
  Result := 1;
end;

end.
