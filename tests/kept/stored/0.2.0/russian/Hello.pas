unit Hello;
interface
const Hello = 'Привет';
implementation

end.
