unit Prices;

interface

const
  { € 😀 } TaxPercent = 19;

type
  TCents = Int64;
  TState = (stOpen, stPaid);

  TPrice = class
  private
    FNet: TCents;
  protected
    function Tax: TCents; virtual;
  public
    /// <summary>What the customer pays.</summary>
    function Total: TCents;
  published
    property Net: TCents read FNet write FNet;
  end;

function Halved(Amount: TCents): TCents;

implementation

function TPrice.Tax: TCents;
begin
  { 😀 ä } Result := FNet * TaxPercent div 100;
end;

function TPrice.Total: TCents;
begin
  Result := Net + Tax;
end;

function Halved(Amount: TCents): TCents;
begin
	Result := Amount div 2;
end;

end.
