unit Stock;
interface
const Shelves = 3;
implementation

end.
