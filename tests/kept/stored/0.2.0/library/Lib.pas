unit Lib;
interface

implementation

end.
