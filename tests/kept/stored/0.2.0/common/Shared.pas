unit Shared;
interface

implementation

end.
