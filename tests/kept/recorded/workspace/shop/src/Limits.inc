const
  MaximumLines = 99;
{$IFDEF RELEASE}
  MaximumTotal = 1000;
{$ENDIF}
