program Shop;
uses
  Prices in 'Prices.pas',
  Stock in 'Stock.pas',
  Till in 'Till.pas';
begin
  Writeln(Boxes);
end.
