{ Why a program has stopped or ended. The Open Tools API tells little of it, so this also reads what the IDE shows the
  user, and asks Windows. }
unit Dai.Delphi.Causes;

{$I ..\core\Dai.inc}

interface

uses
  ToolsAPI,
  Dai.Host.Debugger;

{ For a stop that is no exception. Expected is what the plug-in has asked for, or hcUnknown. }
function CauseOfStop(const Thread: IOTAThread; Expected: TDaiCause): TDaiCause;
{ Fills in the class and message, if the event log ends with them. }
procedure NameException(var Stop: TDaiHalt);
{ A handle that keeps the exit code. 0 unless this machine has that process with that thread: it may be a remote one. }
function HoldProcess(ProcessId, ThreadId: Cardinal): THandle;
{ Unknown while it runs. }
function ExitCodeOf(Process: THandle): TDaiNumber;
procedure ReleaseProcess(var Process: THandle);

implementation

uses
  {$IFDEF FPC}Windows, SysUtils{$ELSE}Winapi.Windows, System.SysUtils{$ENDIF},
  Dai.Host,
  Dai.Text,
  Dai.Delphi.Breakpoints,
  Dai.Delphi.EventLog;

function HoldThread(Access: Cardinal; Inherit: LongBool; ThreadId: Cardinal): THandle; stdcall;
  external 'kernel32.dll' name 'OpenThread';
function OwnerOfThread(Thread: THandle): Cardinal; stdcall; external 'kernel32.dll' name 'GetProcessIdOfThread';

function CauseOfStop(const Thread: IOTAThread; Expected: TDaiCause): TDaiCause;
var
  Status: string;
  Breakpoint: IOTABreakpoint;
begin
  Result := Expected;
  if (Thread = nil) or (Expected = hcPause) then
    Exit;
  { The Status column of the Threads window, in an English or German IDE. }
  Status := Thread.Status;
  if (Status = 'Breakpoint') or (Status = 'Haltepunkt') then
    Exit(hcBreakpoint);
  if (Status = 'Stepped') or (Pos('Schrittweise', Status) = 1) then
    Exit(hcStep);
  Breakpoint := BreakpointAt(Thread.CurrentFile, Integer(Thread.CurrentLine));
  if (Breakpoint = nil) or not Breakpoint.Enabled then
    Exit;
  { A breakpoint can cut a step short. If it has a condition or a pass count, the step may just as well have ended there. }
  if (Expected = hcStep) and ((Breakpoint.Expression <> '') or (Breakpoint.PassCount > 0)) then
    Result := hcUnknown
  else if Expected in [hcUnknown, hcStep] then
    Result := hcBreakpoint;
end;

{ "First chance exception at $76B3B5B2. Exception class EFoo with message 'It's bad'. Process Demo.exe (4711)" }
function ReadException(Line: string; const BeforeClass, BeforeText, AfterText: string; var Stop: TDaiHalt): Boolean;
var
  Ending: string;
  First, Last: Integer;
begin
  Ending := '(' + Decimal(Stop.ProcessId) + ')';
  First := Pos(BeforeClass, Line);
  Result := (First > 0) and (Copy(Line, Length(Line) - Length(Ending) + 1, MaxInt) = Ending);
  if not Result then
    Exit;
  Delete(Line, 1, First + Length(BeforeClass) - 1);
  First := Pos(BeforeText, Line);
  Last := Length(Line);
  while (Last > 0) and (Copy(Line, Last, Length(AfterText)) <> AfterText) do
    Dec(Last);
  Result := (First > 0) and (Last >= First + Length(BeforeText));
  if not Result then
    Exit;
  Stop.ExceptionClass := Copy(Line, 1, First - 1);
  Stop.Text := Copy(Line, First + Length(BeforeText), Last - First - Length(BeforeText));
end;

procedure NameException(var Stop: TDaiHalt);
var
  Lines: TDaiStrings;
  Line: string;
begin
  Lines := ReadEventLog.Lines;
  if Length(Lines) = 0 then
    Exit;
  Line := Trim(Lines[High(Lines)]);
  if not ReadException(Line, 'Exception class ', ' with message ''', '''. Process ', Stop) then
    ReadException(Line, 'Exception-Klasse ', ' mit Meldung ''', '''. Prozess ', Stop);
end;

function HoldProcess(ProcessId, ThreadId: Cardinal): THandle;
const
  QueryThread = $0800;
  QueryProcess = $1000;
var
  Thread: THandle;
begin
  Result := 0;
  Thread := HoldThread(QueryThread, False, ThreadId);
  if Thread = 0 then
    Exit;
  if OwnerOfThread(Thread) = ProcessId then
    Result := OpenProcess(QueryProcess, False, ProcessId);
  CloseHandle(Thread);
end;

function ExitCodeOf(Process: THandle): TDaiNumber;
var
  Code: DWORD;
begin
  Result := Default(TDaiNumber);
  Code := 0;
  if (Process <> 0) and GetExitCodeProcess(Process, Code) and (Code <> STILL_ACTIVE) then
    Result := Known(Code);
end;

procedure ReleaseProcess(var Process: THandle);
begin
  if Process <> 0 then
    CloseHandle(Process);
  Process := 0;
end;

end.
