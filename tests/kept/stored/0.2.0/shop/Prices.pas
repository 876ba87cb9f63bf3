unit Prices;
interface
type
  TPrice = class
    Net: Currency; // Größe
  end;
const Tax = 19;
implementation

end.
