"""What the debugger's primitives make of the Open Tools API. tests/contract has what every IDE must do."""

import pytest

from tests.support.projects import INVOICES, MONEY, put

LEDGER = "Ledger.dproj"


class Program:
    """The stand-in's, running."""

    def __init__(self, pipe):
        self._pipe = pipe
        self.id = self.process["process_id"]
        self.main, self.worker = (thread["thread_id"] for thread in self.process["threads"])

    @property
    def process(self):
        return self._pipe.call("debugger.state")["processes"][0]

    @property
    def halt(self):
        last = self._pipe.call("debugger.state")["last_halt"]
        return last and (last["number"], last["cause"])

    def move(self, motion):
        return self._pipe.call("debugger.move", process_id=self.id, motion=motion)

    def stack(self, **changes):
        target = {"process_id": self.id, "thread_id": self.main, "maximum_frames": 9}
        return self._pipe.call("debugger.stack", **target | changes)

    def evaluate(self, expression, **changes):
        query = {"process_id": self.id, "thread_id": self.main, "side_effects": "none", "maximum_characters": 99}
        method = "debugger.modify" if "value" in changes else "debugger.evaluate"
        return self._pipe.call(method, expression=expression, **query | changes)

    def later(self, deferred):
        return self._pipe.call("debugger.evaluation", ticket=deferred["ticket"])


@pytest.fixture
def program(pipe):
    assert pipe.call("program.run", project=LEDGER) == {}
    return Program(pipe)


@pytest.fixture
def stopped(program, user):
    user.program_stops(INVOICES, 46, "Ledger.TLine.Amount(3, 'a + b')", Quantity="3", Faces="😀😀😀😀", **{"(1)": "1"})
    return program


def test_only_the_stops_that_a_user_sees_are_counted(program, pipe, user, project):
    user.debug("fail_condition")
    assert program.halt is None
    user.program_stops(INVOICES, 46)
    user.program_stops(INVOICES, 46)
    user.program_stops(INVOICES, 47, cause="step")
    assert program.halt == (3, "step")

    for run in ("running", "at rest"):
        user.debug("evaluate_watch", run)
    assert program.halt == (3, "step")
    user.debug("stop_with_watch", "running", project / INVOICES, 50, "Main", "Haltepunkt", "", "")
    user.debug("stop_with_watch", "at rest", project / INVOICES, 51, "Main", "Haltepunkt", "", "")
    assert program.halt == (5, "breakpoint")

    for motion in ("step_into", "step_over", "step_out", "pause", "continue", "pause"):
        assert program.move(motion) == {}
    assert (program.halt, user.debug("motions")) == ((9, "pause"), ["into", "over", "until return", "run"])
    user.program_exits(0xC0000005)
    last = pipe.call("debugger.state")["last_halt"]
    assert (last["number"], last["cause"], last["exit_code"]) == (10, "exited", 0xC0000005)
    assert program.move("continue") == program.stack() == program.evaluate("X") == "not_found"


def test_in_another_language_a_breakpoint_is_known_by_its_place(program, pipe, user, project):
    made = pipe.call("breakpoints.set", file=INVOICES, line=46, enabled=True, condition="", pass_count=0)
    assert made["valid_in_current_process"] is True
    for line, cause in ((45, "unknown"), (46, "breakpoint")):
        user.debug("stop", project / INVOICES, line, "Main", "Point d'arrêt", "", "")
        assert program.halt[1] == cause
    user.debug("detach")
    assert program.halt == (3, "detached")


def test_in_another_language_a_step_that_meets_a_breakpoint_is_not_called_complete(program, pipe, user, project):
    for line, condition in ((46, ""), (47, "Quantity > 1")):
        pipe.call("breakpoints.set", file=INVOICES, line=line, enabled=True, condition=condition, pass_count=0)
    user.debug("stop", project / INVOICES, 44, "Main", "Inconnu", "", "")
    for cause in ("step", "breakpoint", "unknown"):
        assert program.move("step_over") == {}
        assert program.halt[1] == cause


def test_an_exception_is_told_while_the_ide_announces_it(program, pipe, user):
    user.ide.do("modal", True)
    user.program_stops(MONEY, 20, exception=("EGröße", "It's '. Process bad"))
    last = pipe.call("debugger.state")["last_halt"]
    assert (last["cause"], last["thread_id"]) == ("exception", program.main)
    assert (last["exception_class"], last["message"]) == ("EGröße", "It's '. Process bad")
    assert (program.process["state"], program.stack()["frames"][0]["line"]) == ("exception", 20)
    assert pipe.call("debugger.move", patience=300, process_id=program.id, motion="continue") == "busy"


def test_a_stack_is_read_only_while_the_debugger_gives_it(stopped, user):
    assert [frame["function"] for frame in stopped.stack()["frames"]] == ["Ledger.TLine.Amount", "Start"]
    blocked = stopped.stack(thread_id=stopped.worker, maximum_frames=1)
    assert (blocked["total"], [frame["function"] for frame in blocked["frames"]]) == (2, ["KERNELBASE.Sleep"])
    assert [(each["state"], each["current"], each["name"], each["line"]) for each in stopped.process["threads"]] == [
        ("stopped", True, None, 46),
        ("blocked", False, "Worker", None),
    ]
    for state, access in enumerate(("inaccessible", "wait"), 1):
        user.debug("stack_access", state)
        assert stopped.stack() == {"access": access, "total": 0, "frames": []}
    assert stopped.stack(thread_id=1) == "not_found"
    stopped.move("continue")
    assert stopped.stack() == stopped.move("step_over") == stopped.evaluate("Quantity") == "not_stopped"


def test_the_evaluator_gets_the_query_and_assigns_only_what_can_be_modified(stopped, user):
    found = stopped.evaluate("Quantity", side_effects="properties", format_specifiers="x", file=MONEY, line=7)
    assert (found["text"], found["address"], found["size"], found["value"]) == ("3", "0x7ff612340000", 4, 3)
    assert stopped.evaluate("Faces", side_effects="all", maximum_characters=2)["text"] == "😀😀😀"
    refused = stopped.evaluate("(1)", value="2", side_effects="all")
    assert (refused["verdict"], refused["can_modify"], refused["modify_attempted"]) == ("ok", False, False)
    assert stopped.evaluate("Quantity", value="-5")["value"] == -5
    for bad in ({"format_specifiers": "ö"}, {"line": 7}, {"maximum_characters": 65537}, {"value": "1\0"}):
        assert stopped.evaluate("Quantity", **bad) == "bad_request"
    assert user.debug("evaluator_calls") == [
        "Quantity properties x Ledger.Money.pas 7",
        "Faces all 0",
        "(1) none 0",
        "Quantity none 0",
    ]


def test_a_deferred_result_comes_with_the_debug_events_and_is_no_stop(stopped, pipe, user):
    user.defers_evaluations(2)
    first = stopped.evaluate("Faces", side_effects="all", maximum_characters=1)
    assert first["verdict"] == stopped.later(first)["verdict"] == "deferred"
    assert {stopped.evaluate("X", thread_id=each)["verdict"] for each in (stopped.main, stopped.worker)} == {"busy"}
    assert (stopped.process["state"], stopped.stack()["access"]) == ("stopped", "wait")
    user.debug("ready_result")
    assert (stopped.later(first)["text"], stopped.halt) == ("😀😀", (1, "breakpoint"))

    second = stopped.evaluate("Nothing")
    user.evaluation_ends()
    user.debug("evaluate_watch", "running")
    assert (stopped.later(second)["verdict"], stopped.later(second)["return_code"]) == ("error", 1)
    assert (stopped.later(first)["verdict"], stopped.later({"ticket": 999})) == ("ok", "not_found")


def test_the_package_unloads_with_a_result_due_and_finds_the_program_again(load, user):
    with load() as pipe:
        pipe.call("program.run", project=LEDGER)
        user.program_stops(INVOICES, 46, Quantity="3")
        user.defers_evaluations()
        assert Program(pipe).evaluate("Quantity", value="7")["verdict"] == "deferred"
        user.ide.do("unload_package")
    user.evaluation_ends()
    with load() as pipe:
        program = Program(pipe)
        assert (program.halt, program.evaluate("Quantity")["text"]) == ((1, "breakpoint"), "3")


def test_the_debugger_attaches_to_another_process_only(pipe, user):
    def attach(process_id):
        return pipe.call("debugger.attach", process_id=process_id, pause=True, detach_on_reset=True, remote_host="")

    own, other = (each["process_id"] for each in pipe.call("debugger.system_processes", remote_host="")["processes"])
    assert [attach(each) for each in (own, 7, other, other)] == ["unsupported", "not_found", {}, "already_running"]
    assert Program(pipe).halt == (1, "pause")
    pipe.call("program.stop")

    assert pipe.call("debugger.load", executable="bin/app", arguments="", remote_host="") == "bad_request"
    assert pipe.call("debugger.load", executable="bin/app", arguments='"ö" b', remote_host="Profile") == {}
    assert user.debug("launch") == ["bin/app", '"ö" b', "Profile"]


def test_a_command_needs_the_editor_as_it_was_read(pipe, user, project):
    def invoke(action, **changes):
        return pipe.call("debugger.invoke", action=action, expected=cursor | changes)

    assert pipe.call("editor.cursor")["file"] is None
    put(project / "Wide.pas", "\ufeffunit Wide;\r\n\t'漢ö' + Total\r\nend.\r\n")
    user.select("Wide.pas", "Total", rectangular=True)
    cursor = pipe.call("editor.cursor")
    assert [cursor[name] for name in ("offset", "selection_start", "selection_end", "rectangular")] == [
        23,
        23,
        28,
        True,
    ]
    changes = {"file": str(project / MONEY), "data": "", "offset": 0, "selection_end": None, "rectangular": False}
    assert {invoke("add_watch", **{name: value}) for name, value in changes.items()} == {"conflict"}
    assert invoke("evaluate_modify") == invoke("inspect_at_cursor") == "not_stopped"
    pipe.call("program.run", project=LEDGER)
    user.program_stops(INVOICES, 46)
    actions = ["add_watch", "watch_at_cursor", "evaluate_modify", "inspect_at_cursor"]
    assert ([*map(invoke, actions)], user.debugger_actions) == ([{}] * 4, actions)

    user.debug("move_right", 9)
    assert pipe.call("editor.cursor")["offset"] == 28
    put(project / "Main.pas", "unit Main;\r\n")
    user.open(put(project / "Main.dfm", "object Main: TMain\r\nend\r\n").with_suffix(".pas"))
    user.open("Main.dfm")
    assert (pipe.call("editor.cursor")["file"], invoke("add_watch")) == (None, "conflict")
