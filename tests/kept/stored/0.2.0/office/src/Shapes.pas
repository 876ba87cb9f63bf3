unit Shapes;

interface

uses
  Prices;

{$I Limits.inc}

type
  TFreePrice = class(TPrice)
  protected
    function Tax: TCents; override;
  end;

function Sum(Price: TPrice; Other: Variant): TCents;

implementation

function TFreePrice.Tax: TCents;
begin
  Result := 0;
end;

function Sum(Price: TPrice; Other: Variant): TCents;
begin
  Result := Price.Total + Other.Total;
{$IFDEF RELEASE}
  Result := Halved(Price.Total);
{$ENDIF}
end;

end.
