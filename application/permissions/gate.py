"""The permission check that stands before every tool."""

import asyncio
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import PurePath
from typing import Protocol

from attrs import evolve, frozen

from application.languages import Languages
from application.permissions.admission import Admission
from application.permissions.desk import Desk
from application.permissions.dialog import DialogAsker
from application.permissions.elicitation import ElicitationAsker
from application.permissions.records import PermissionRecords
from application.permissions.refusals import refusal, taken_away, unaskable
from application.ports.client import Caller, ClientChannel
from application.ports.ide import Capability, EventKind, IdeEvent, IdeLink
from application.sharing import SharedLooks
from application.waiting import PATIENCE, OpenQuestions
from domain.errors import Code, DaiError
from domain.permissions.grants import Grants, Occasion
from domain.permissions.levels import STORED_LEVELS, Answer, Group, Level, Need, Question
from domain.permissions.policy import StoredPermissions, effective_level

_Key = tuple[str | None, str, tuple[Need, ...]]
"""A question's chat, call and needs."""


class Asker(Protocol):
    async def ask(self, question: Question) -> Answer:
        """Waits for as long as the user takes. Cancelling withdraws the question."""


@frozen
class Petition:
    """A call, as far as permissions care."""

    caller: Caller
    fingerprint: Callable[[], str]
    """Of the tool and its arguments. Most calls never need it."""
    allowed: frozenset[Group]
    """The groups granted for this run."""


class PermissionGate:
    def __init__(
        self,
        records: PermissionRecords,
        link: IdeLink,
        languages: Languages,
        patience: float = PATIENCE,
        clock: Callable[[], float] = time.monotonic,
        own_settings: PurePath | None = None,
    ) -> None:
        """`own_settings` is the file of a server that stands alone, which `dai permissions` does not reach."""
        self._own_settings = own_settings
        self._asking: list[ClientChannel] = []
        self._records = records
        self._link = link
        self._languages = languages
        self._clock = clock
        self._grants = Grants()
        self._resets = 0
        self._looks = SharedLooks[StoredPermissions]()
        self._open = OpenQuestions[_Key, None](patience)
        self.desk = Desk()
        self._at_desk = OpenQuestions[_Key, None](patience)

    async def levels(self, petition: Petition, needs: Iterable[Need]) -> dict[Need, Level]:
        needs = list(needs)
        stored = await self._stored(needs)
        occasion = partial(self._occasion, petition)
        return {need: effective_level(need, stored, petition.allowed, self._grants, occasion) for need in needs}

    async def admit(self, petition: Petition, question: Question, related: Sequence[Need] = ()) -> Admission | None:
        """Returns an admission if the call may run now, and None after an answer: time has passed, so look again.

        `related` are the outside folders of the projects concerned. The call can do without them, but if it has to
        ask anyway, the one question names and settles them too.
        """
        resets = self._resets
        levels = await self.levels(petition, (*question.needs, *related))
        if all(level is Level.ALWAYS for level in levels.values()):
            return Admission(levels, resets)
        open_needs = [need for need in question.needs if levels[need] is Level.ASK]
        refused = next((need for need in question.needs if levels[need].refuses), None)
        if refused or not open_needs:
            self._grants.use_up(levels, self._occasion(petition))
            if refused:
                raise refusal(refused, levels[refused], self._own_settings)
            return Admission({need: level for need, level in levels.items() if level.allows}, resets)
        if not any(need.secret for need in open_needs):
            asked = {need.plain for need in open_needs}
            open_needs += [need for need in related if levels[need] is Level.ASK and need.plain in asked]
        self._asking.append(petition.caller.channel)
        try:
            await self._await_answer(petition, evolve(question, needs=tuple(dict.fromkeys(open_needs))))
        except DaiError as error:
            raise DaiError(error.code, " ".join([*await self.problems(open_needs), error.message])) from None
        finally:
            self._asking.remove(petition.caller.channel)
        return None

    async def confirm(self, petition: Petition, admissions: Iterable[Admission]) -> None:
        """Raises if the owner has since taken away anything that these admissions allowed. It asks nothing."""
        for admission in admissions:
            if lost := admission.lost(await self.levels(petition, admission.levels), self._resets):
                raise taken_away(lost)

    async def withdraw_settled(self) -> None:
        """Takes those questions off the page that the stored levels now answer. Their calls look again."""
        settled = set()
        for needs in {one.question.needs for one in self.desk.look(False)}:
            levels = set((await self.levels(Petition(Caller(), str, frozenset()), needs)).values())
            if Level.NEVER in levels or levels == {Level.ALWAYS}:
                settled.add(needs)
        self._at_desk.withdraw(lambda key: key[2] in settled)

    def is_asking_for(self, channel: ClientChannel) -> bool:
        return channel in self._asking

    async def problems(self, needs: Iterable[Need]) -> list[str]:
        needs = list(needs)
        stored = await self._stored(needs)
        found = {need.project: problem for need in needs if (problem := stored.problem(need))}
        return [f"The permission file of {project} needs mending: {problem}." for project, problem in found.items()]

    def on_ide_event(self, event: IdeEvent) -> None:
        if event.kind is EventKind.GROUP_CLOSED:
            self._end_sessions()
        elif event.kind is EventKind.PROJECT_CLOSED and event.file:
            project = self._records.real(event.file)
            self._grants.drop_project(project)
            self._withdraw(lambda key: any(need.project == project for need in key[2]))

    def reset_sessions(self) -> None:
        """Takes every chat's grants away, also from the calls that still wait to use them."""
        self._resets += 1
        self._end_sessions()

    def _end_sessions(self) -> None:
        self._grants.drop_all()
        self._withdraw(lambda key: True)

    def chat_ended(self, chat: str) -> None:
        self._grants.drop_chat(chat)

    def _withdraw(self, unwanted: Callable[[_Key], bool]) -> None:
        self._open.withdraw(unwanted)
        self._at_desk.withdraw(unwanted)

    async def _stored(self, needs: list[Need]) -> StoredPermissions:
        projects = frozenset(need.project for need in needs if need.project)
        known = None if projects else self._records.unchanged_global()
        return known or await self._looks.join(projects, lambda: asyncio.to_thread(self._records.load, projects))

    async def _await_answer(self, petition: Petition, question: Question) -> None:
        key = (petition.caller.chat, petition.fingerprint(), question.needs)
        if asker := await self._asker(petition.caller):
            try:
                await self._ask_directly(asker, key, petition, question)
                return
            except DaiError as error:
                # Then nobody saw the question, which is left to the control page.
                if error.code is not Code.UNSUPPORTED:
                    raise
        ask = partial(self._ask, self.desk, petition, question)
        if not self.desk.is_watched:
            if self._own_settings is None:
                self._at_desk.leave(key, ask)
            raise unaskable(question, self._own_settings)
        _require_answer(await self._at_desk.wait(key, ask))

    async def _ask_directly(self, asker: Asker, key: _Key, petition: Petition, question: Question) -> None:
        if isinstance(asker, ElicitationAsker) and petition.caller.channel.is_patient:
            # No request is open meanwhile, so there is no client to give up on it.
            await self._ask(asker, petition, question)
        else:
            _require_answer(await self._open.wait(key, partial(self._ask, asker, petition, question)))

    async def _asker(self, caller: Caller) -> Asker | None:
        wording = await self._languages.wording()
        for ide in (await self._link.ides())[:1]:
            if Capability.DIALOGS in ide.identity.capabilities:
                return DialogAsker(ide, wording)
        return ElicitationAsker(caller.channel, wording) if caller.supports("elicitation") else None

    async def _ask(self, asker: Asker, petition: Petition, question: Question) -> None:
        answer = question.fitted(await asker.ask(question))
        await self._record(question.needs, answer, petition)
        if asker is self.desk and answer.level not in (Level.ONCE, Level.DENY):
            # Calls that this settles too look again. After the turn, so that this question ends as answered.
            chat, needs = petition.caller.chat, set(question.needs)
            asyncio.get_running_loop().call_soon(
                self._at_desk.withdraw,
                lambda key: needs.issuperset(key[2]) and (answer.level in STORED_LEVELS or key[0] == (chat or "")),
            )

    async def _record(self, needs: tuple[Need, ...], answer: Answer, petition: Petition) -> None:
        if answer.level in STORED_LEVELS:
            for need in needs if answer.globally else ():
                self._grants.drop_need(need.plain)
            # In one piece, so that withdrawing the question cannot lose a part of the answer.
            await asyncio.to_thread(self._records.store_answer, needs, answer)
            return
        # The project gets a grant too, as its own `ask` hides a global one and is not for a chat to remove.
        for need in (*needs, *(Need(need.group) for need in needs if answer.globally)):
            self._grants.record(need, answer.level, self._occasion(petition))

    def _occasion(self, petition: Petition) -> Occasion:
        return Occasion(petition.caller.chat, petition.fingerprint(), self._clock())


def _require_answer(task: "asyncio.Task[None]") -> None:
    """Raises if the question is still open, or failed. One that was withdrawn makes its call look again."""
    if not task.done():
        raise DaiError(
            Code.PERMISSION_PENDING,
            "The user has not answered yet, and nothing was done. Tell them that a question from DAI is "
            "waiting, then repeat this exact call.",
        )
    if not task.cancelled():
        task.result()
