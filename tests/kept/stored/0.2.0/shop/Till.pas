unit Till;
interface
const Drawers = 1;
implementation

end.
