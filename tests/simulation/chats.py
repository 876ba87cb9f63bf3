"""The checks that keep chats apart, and that a headless change is on disk unless its caller said otherwise."""

from tests.simulation.wishes import SAVING_TOOLS


class Chats:
    def __init__(self, world, guard):
        self._world, self._guard = world, guard
        self._unsaved = {}
        """The chat of each change that was to stay in a headless buffer, by the change's trace."""
        self._awaited, self._on_disk = set(), set()

    def note_sent(self, request):
        if request.trace is None or not self._world.is_headless or request.trace in self._on_disk:
            return
        self._awaited.add(request.trace)
        if request.arguments.get("save") is False:
            self._unsaved[request.trace] = request.name

    def check_files(self, changed, before):
        """`before` holds the buffers as they were."""
        for file in changed:
            saved = self._world.disk.saved.get(file, b"")
            for trace in sorted(trace for trace in self._awaited if trace in saved):
                self._awaited.remove(trace)
                self._on_disk.add(trace)
                self._check_saver(trace, file)
            # Text that was discarded or undone comes back only by an undo that names its entry, which anyone may do.
            for trace in [trace for trace in self._unsaved if trace in before.get(file, b"")]:
                if trace not in self._world.buffers.get(file, b""):
                    del self._unsaved[trace]

    def check_success(self, request, result):
        if request.tool == "edit_undo" and "entry_id" not in request.arguments:
            maker = self._world.product.journal().entry(result["undone"]).author.client
            assert maker == request.name, f"{request.name} undid a change of {maker} without naming it"
        is_meant_for_disk = self._world.is_headless and request.arguments.get("save") is not False
        if request.trace and is_meant_for_disk and result.get("entry_id"):
            assert request.trace in self._on_disk, f"{request.tool} returned before its change was on disk"

    def _check_saver(self, trace, file):
        if chat := self._unsaved.pop(trace, None):
            causes = [request for request in self._guard.causes("changed", file) if request.tool in SAVING_TOOLS]
            savers = [request.name for request in causes if request.arguments.get("save") is not False]
            assert chat in savers, f"{trace.decode()} was {chat}'s to save, and was saved by one of {savers}"
