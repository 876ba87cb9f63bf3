unit Labels;

interface

const
  SizeLabel = 'Größe €';
  NetLabel = 'Net';
  Width = 12;

implementation

end.
