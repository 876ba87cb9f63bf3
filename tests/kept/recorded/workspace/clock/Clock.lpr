program Clock;

{$mode objfpc}

uses
  SysUtils;

begin
  Writeln('Größe');
end.
