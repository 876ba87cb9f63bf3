unit Rtl;
interface
type TRtl = class end;
implementation

end.
