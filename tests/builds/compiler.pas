{ Plays MSBuild, dcc32 or a built program. It does what the lines of the file "does" beside it say, and adds its
  arguments to the file "calls". }
program compiler;

{$MODE OBJFPC}{$H+}

uses
  SysUtils, Classes;

var
  Home: string;

procedure Append(const Name: string; const Data: RawByteString);
var
  Stream: TFileStream;
begin
  if FileExists(Name) then
    Stream := TFileStream.Create(Name, fmOpenWrite or fmShareDenyNone)
  else
    Stream := TFileStream.Create(Name, fmCreate or fmShareDenyNone);
  Stream.Seek(0, soEnd);
  Stream.WriteBuffer(Pointer(Data)^, Length(Data));
  Stream.Free;
end;

function Content(const Name: string): RawByteString;
var
  Stream: TFileStream;
begin
  Stream := TFileStream.Create(Name, fmOpenRead or fmShareDenyNone);
  SetLength(Result, Stream.Size);
  Stream.ReadBuffer(Pointer(Result)^, Length(Result));
  Stream.Free;
end;

procedure Print(const Data: RawByteString);
begin
  THandleStream.Create(StdOutputHandle).WriteBuffer(Pointer(Data)^, Length(Data));
end;

procedure Obey(const Verb, What: string);
var
  Index: Integer;
begin
  case Verb of
    'print': Print(Content(Home + What));
    'say': Print(What + #13#10);
    'write':
      begin
        ForceDirectories(ExtractFileDir(ExpandFileName(What)));
        Append(What, 'built');
      end;
    'need':
      if not FileExists(What) then
      begin
        Print('Fatal: F2613 Unit not found.'#13#10);
        Halt(1);
      end;
    'environment':
      for Index := 1 to GetEnvironmentVariableCount do
        Print(GetEnvironmentString(Index) + #13#10);
    'response': Append(Home + 'response', Content(Copy(ParamStr(1), 2, MaxInt)));
    'report': Append(Copy(ParamStr(2), Length('--xmlfile:') + 1, MaxInt), Content(Home + What));
    'read':
      begin
        while not Eof(Input) do
          ReadLn;
        Print('end of input'#13#10);
      end;
    'await':
      while not FileExists(Home + What) do
        Sleep(10);
    'child': ExecuteProcess(ParamStr(0), ['--child']);
    'exit': Halt(StrToInt(What));
  end;
end;

var
  Script: TStringList;
  Line: string;
  Index: Integer;
begin
  Home := ExtractFilePath(ParamStr(0));
  if ParamStr(1) = '--child' then
  begin
    Append(Home + 'child', IntToStr(GetProcessID));
    Sleep(120000);
    Exit;
  end;
  Line := '';
  for Index := 1 to ParamCount do
    Line := Line + ParamStr(Index) + #9;
  Append(Home + 'calls', Line + #10);
  Script := TStringList.Create;
  Script.LoadFromFile(Home + 'does');
  for Line in Script do
  begin
    Index := Pos(' ', Line + ' ');
    Obey(Copy(Line, 1, Index - 1), Copy(Line, Index + 1, MaxInt));
  end;
end.
