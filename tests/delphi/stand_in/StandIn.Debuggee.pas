{ The program under the debugger, which does what the script says. Behind one that was started here stands a real
  process that does nothing, so that Windows has an exit code for it. }
unit StandIn.Debuggee;

{$I Dai.inc}

interface

uses
  ToolsAPI, Dai.Host, StandIn.Rules, StandIn.Threads;

type
  TDebuggee = class(TInterfacedObject, IOTAProcess)
  private
    FHandle: THandle;
    FNotifiers: TNotifiers;
    procedure RequireAlive;
  public
    Id: LongWord;
    Executable: string;
    DetachOnReset: Boolean;
    { Each holds one reference for being here. }
    Threads: array[0..1] of TDebuggedThread;
    procedure Become(NewState: TOTAProcessState);
    procedure Finish(Exits: Boolean; Code: Cardinal);
    function AddNotifier(const Notifier: IOTAProcessNotifier): Integer;
    procedure RemoveNotifier(Index: Integer);
    function GetCurrentThread: IOTAThread;
    function GetThreadCount: Integer;
    function GetThread(Index: Integer): IOTAThread;
    function GetProcessId: LongWord;
    function GetOSProcessId: LongWord;
    function GetExeName: string;
    function GetProcessState: TOTAProcessState;
    procedure Pause;
    procedure Run(RunMode: TOTARunMode);
    procedure Detach;
    procedure Terminate;
  end;

var
  { It holds one reference for being here. }
  Debuggee: TDebuggee;
  DebuggerNotifiers: TNotifiers;
  Events: TDaiStrings;
  Motions: TDaiStrings;

{ AttachedId is 0 for a new process. }
procedure StartDebuggee(const Executable: string; AttachedId: LongWord);

implementation

uses
  Windows, SysUtils, Dai.Text;

const
  Idling = 'idle-until-the-end-of';

procedure Log(const Event: string);
begin
  Events := Events + [Event + ': ' + ChangeFileExt(ExtractFileName(Debuggee.Executable), string(''))];
end;

function StartIdling: TProcessInformation;
var
  Startup: TStartupInfoW;
  Command: string;
begin
  Startup := Default(TStartupInfoW);
  Startup.cb := SizeOf(Startup);
  Command := '"' + string(ParamStr(0)) + '" ' + Idling + ' ' + Decimal(GetCurrentProcessId);
  if not CreateProcessW(nil, PChar(Command), nil, nil, False, DETACHED_PROCESS, nil, nil, @Startup, @Result) then
    RaiseLastOSError;
  CloseHandle(Result.hThread);
end;

procedure StartDebuggee(const Executable: string; AttachedId: LongWord);
var
  Started: TProcessInformation;
  Notifier: IInterface;
  I: Integer;
begin
  if Debuggee <> nil then
    raise Exception.Create('The stand-in debugs one program at a time.');
  Started := Default(TProcessInformation);
  Started.dwProcessId := AttachedId;
  Started.dwThreadId := AttachedId + 1;
  if AttachedId = 0 then
    Started := StartIdling;
  Debuggee := TDebuggee.Create;
  Debuggee._AddRef;
  Debuggee.Executable := Executable;
  Debuggee.FHandle := Started.hProcess;
  State := psNothing;
  Place.Header := 'Main';
  Place.FileName := '';
  Place.Line := 0;
  Events := nil;
  Log('Process Start');
  { It has neither an id nor a thread yet. }
  for Notifier in Copy(DebuggerNotifiers.Items) do
    if Notifier <> nil then
      (Notifier as IOTADebuggerNotifier).ProcessCreated(Debuggee);
  Debuggee.Id := Started.dwProcessId;
  for I := 0 to 1 do
  begin
    Debuggee.Threads[I] := TDebuggedThread.Create;
    (Debuggee.Threads[I] as IInterface)._AddRef;
    Debuggee.Threads[I].Id := Started.dwThreadId + Cardinal(I);
    Debuggee.Threads[I].IsMain := I = 0;
    for Notifier in Copy(Debuggee.FNotifiers.Items) do
      if Notifier <> nil then
        (Notifier as IOTAProcessNotifier).ThreadCreated(Debuggee.Threads[I]);
  end;
  { As the debugger does for each module that loads. }
  Debuggee.Become(psStopped);
  Debuggee.Become(psRunning);
end;

procedure TDebuggee.Become(NewState: TOTAProcessState);
var
  Notifier: IInterface;
begin
  State := NewState;
  case State of
    psRunning: Threads[0].Tell(nrRunning);
    psStopped: Threads[0].Tell(nrStopped);
    psException: Threads[0].Tell(nrException);
    psFault: Threads[0].Tell(nrFault);
  end;
  for Notifier in Copy(DebuggerNotifiers.Items) do
    if Notifier <> nil then
      (Notifier as IOTADebuggerNotifier90).ProcessStateChanged(Self);
end;

procedure TDebuggee.Finish(Exits: Boolean; Code: Cardinal);
var
  Thread: TDebuggedThread;
  Notifier: IInterface;
begin
  RequireAlive;
  if Exits and (FHandle <> 0) and TerminateProcess(FHandle, Code) then
    WaitForSingleObject(FHandle, INFINITE);
  if Exits then
    Become(psTerminated);
  Log('Process Exit');
  Deferred.Thread := nil;
  for Thread in Threads do
    for Notifier in Copy(FNotifiers.Items) do
      if Notifier <> nil then
        (Notifier as IOTAProcessNotifier).ThreadDestroyed(Thread);
  for Notifier in Copy(DebuggerNotifiers.Items) do
    if Notifier <> nil then
      (Notifier as IOTADebuggerNotifier).ProcessDestroyed(Self);
  for Thread in Threads do
  begin
    Thread.Ended := True;
    (Thread as IInterface)._Release;
  end;
  CloseHandle(FHandle);
  Debuggee := nil;
  _Release;
end;

procedure TDebuggee.RequireAlive;
begin
  OnMainThread;
  Require(Debuggee = Self, 'a process that has ended');
end;

procedure TDebuggee.Pause;
begin
  RequireAlive;
  Require(not IsStopped, 'pausing a process that is stopped');
  Place.Status := 'Unknown';
  Become(psStopping);
  Become(psStopped);
end;

procedure TDebuggee.Run(RunMode: TOTARunMode);
const
  Names: array[TOTARunMode] of string = ('run', 'into', 'over', 'until return');
begin
  RequireAlive;
  Require(IsStopped, 'resuming a process that runs');
  Motions := Motions + [Names[RunMode]];
  Become(psRunning);
  if RunMode = ormRun then
    Exit;
  Inc(Place.Line, Ord(Place.Line > 0));
  { A test has made the IDE French by stopping with this status. }
  if Place.Status <> 'Inconnu' then
    Place.Status := 'Stepped';
  Become(psStopped);
end;

function TDebuggee.GetThreadCount: Integer;
begin
  RequireAlive;
  Result := Ord(Threads[0] <> nil) + Ord(Threads[1] <> nil);
end;

function TDebuggee.AddNotifier(const Notifier: IOTAProcessNotifier): Integer;
begin
  Result := FNotifiers.Add(Notifier);
end;

procedure TDebuggee.RemoveNotifier(Index: Integer); begin RequireAlive; FNotifiers.Remove(Index); end;
function TDebuggee.GetCurrentThread: IOTAThread; begin Result := GetThread(0); end;
function TDebuggee.GetThread(Index: Integer): IOTAThread; begin RequireAlive; Result := Threads[Index]; end;
function TDebuggee.GetProcessId: LongWord; begin RequireAlive; Result := 1; end;
function TDebuggee.GetOSProcessId: LongWord; begin RequireAlive; Result := Id; end;
function TDebuggee.GetExeName: string; begin RequireAlive; Result := Executable; end;
function TDebuggee.GetProcessState: TOTAProcessState; begin RequireAlive; Result := State; end;
procedure TDebuggee.Detach; begin Finish(False, 0); end;
procedure TDebuggee.Terminate; begin Finish(not DetachOnReset, 0); end;

procedure RunDebuggee;
begin
  Debuggee.Become(psRunning);
end;

initialization
  RunForEvaluator := RunDebuggee;
  if ParamStr(1) = Idling then
  begin
    WaitForSingleObject(OpenProcess(SYNCHRONIZE, False, StrToInt(AnsiString(ParamStr(2)))), INFINITE);
    ExitProcess(0);
  end;
end.
