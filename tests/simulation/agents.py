"""The agents: they send requests, repeat them, lose them, and learn from the outcomes."""

import json
from functools import partial
from pathlib import Path

from domain.journal import EntryState
from tests.simulation.clients import Client, Request
from tests.simulation.wishes import CHANGES, WRITE, Wishes

_UNSEEN = ("job", "no_reply", "outcome_unknown", "cancelled")
_FAULTS = ("internal_error", "invalid_argument", "ide_error")
_REOPENED = "Main.dfm loaded"
"""A fair refusal: the user opened the form again just as it was closed for a change."""


class Agents:
    def __init__(self, world, chance, guard, watch, loop, note):
        self._world, self._chance, self._guard, self._loop, self._note = world, chance, guard, loop, note
        self._chats, self._wholes = watch.chats, watch.wholes
        client = partial(Client, world=world, loop=loop, on_outcome=self._outcome)
        self.clients = [client("ann"), client("dee", has_chat=False)]
        self.clients += [client("bob", is_classic=True), client("cy", is_classic=True, elicits=False)]
        self._wishes = Wishes(world, chance)
        self._lost = {}
        self._reader = None
        """Whoever has just read a file is the likeliest to change it."""

    def asks(self, kind, step):
        goes_on = kind in CHANGES and self._reader and self._chance.random() < 0.7
        return self._send(self._wishes.make(kind, self._reader if goes_on else self._chance.choice(self.clients), step))

    def retries(self, step):
        last = self._chance.choice(self.clients).last
        return last and self._send(Request(last.client, last.tool, last.arguments, last.needs, last.reach, last.trace))

    def disconnects(self, step):
        connected = [request for request in self._guard.live if request.connections]
        if not connected:
            return None
        self._lose(request := self._chance.choice(connected))
        request.connections[0].cancel()
        return f"{request.name} from {request.tool}"

    def begins_anew(self, step):
        client = self._chance.choice([one for one in self.clients if one.is_classic])
        self._loop.create_task(client.begin())
        return client.name

    def note_readers(self, step):
        for reading in (one for one in self._guard.live if one.tool == "file_read" and one.reach):
            reading.client.looked[reading.reach[0]] = step

    def retire(self):
        """A lost request is over once its tasks are, unless the journal still has to settle what it began."""
        over = [one for one in self._guard.live if one.was_lost and all(task.done() for task in one.tasks)]
        over = [one for one in over if not one.connections]
        if over and not self._world.product.journal().in_state(EntryState.PENDING):
            self._guard.live = [one for one in self._guard.live if one not in over]

    def _send(self, request):
        request.name = request.client.name
        # Repeating a call may join the work that it began before.
        request = self._lost.get(_identity(request), request)
        self._guard.admit(request)
        self._chats.note_sent(request)
        request.client.send(request)
        long = ("content", "source", "edits", "expected_sha256")
        shown = (name if name in long else f"{name}={value}" for name, value in request.arguments.items())
        return " ".join([request.name, request.tool, *shown])

    def _lose(self, request):
        request.was_lost, request.client.last = True, request
        self._lost[_identity(request)] = request

    def _outcome(self, request, result):
        self._guard.check_revealed(request, result)
        if result and "inputRequests" in result:
            return
        text, value = (result["content"][0]["text"], result.get("structuredContent")) if result else ("no_reply", None)
        code = text.partition(":")[0] if value is None else "job" if "job_id" in value else "ok"
        self._note(f"outcome {request.tool} {code}", f"{request.name} {'' if value else text}")
        assert code not in _FAULTS or _REOPENED in text, text
        if code in _UNSEEN:
            self._lose(request)
        elif code == "ok":
            self._succeeded(request, value)
        elif code.startswith(("permission", "ide")):
            request.client.last = request
        elif code == "hash_conflict" and request.tool in ("file_edit", "file_write"):
            request.client.seen.pop(request.reach[0], None)
        if not request.was_lost:
            self._guard.live.remove(request)

    def _succeeded(self, request, value):
        found = [(WRITE, Path(file).parent.name) for file in value["files"]] if request.reach is None else []
        self._guard.check_success(request, [*request.needs, *found])
        self._chats.check_success(request, value)
        self._wholes.check_success(request, value)
        client, file = request.client, Path(value.get("file") or "")
        # Repeating a call that succeeded shows whether a `once` was used up.
        client.last = request if self._chance.random() < 0.2 else None
        if value.get("entry_id"):
            self._wishes.entries.append(value["entry_id"])
        if request.tool == "file_read":
            self._reader = client
            client.seen.pop(file, None)
            client.seen[file] = value["content"], value["sha256"]
        if request.tool == "unit_create" and file not in self._world.units and len(self._world.units) < 5:
            self._world.units.append(file)


def _identity(request):
    return request.name, request.tool, json.dumps(request.arguments)
