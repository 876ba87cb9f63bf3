const
  MaximumLines = 98;
{$IFDEF RELEASE}
  MaximumTotal = 1000;
{$ENDIF}
