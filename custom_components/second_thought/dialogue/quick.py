"""Send a quick change with no read-back, put it back, and obey a bare "stop"."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from homeassistant.util.ulid import ulid_now

from ..actions import DEVICE_ACTIONS
from ..actions.errors import RequestError
from ..actions.shared import UNDO
from ..consent.candidate import Step
from ..consent.events import Ruling, Window
from ..consent.outcome import Outcome
from ..consent.plan import Plan
from ..consent.policy import Terms
from ..consent.proposal import Basis, Ids, Proposal, Speaker
from ..consent.quick import QUICK_WINDOW, QuickPolicy, names_its_targets
from ..execution import clock
from ..home.catalogue import Thing
from ..home.registry import Home
from ..home.resolve import Resolution, resolve, resolve_halt
from ..home.view import HomeView
from ..planners.reading import Reading
from .commits import Committer
from .messages import Channel, Reply, Watched
from .proposer import Proposer
from .turn import Turn


class QuickChanges:
    """Whatever is not plainly quick is left to be read back."""

    def __init__(
        self, policy: QuickPolicy, home: Home, proposer: Proposer, committer: Committer
    ) -> None:
        """Serve one entry."""
        self._policy = policy
        self._home = home
        self._proposer = proposer
        self._committer = committer

    def is_on_for(self, speaker: Speaker) -> bool:
        """Return whether any kind is quick where this speaker is."""
        return bool(self._policy.kinds_for(speaker))

    async def async_expects(self, reading: Reading, speaker: Speaker) -> bool:
        """Tell the listener whether a request looks quick, so that it watches the window."""
        if not (steps := self._exact_steps(reading, speaker)):
            return False
        view = await self._home.async_view(speaker)
        with suppress(RequestError):
            return self._is_quick(steps, resolve(steps, view, (), None).plan, view, speaker)
        return False

    async def async_send(
        self, turn: Turn, reading: Reading, resolution: Resolution, view: HomeView, revision: int
    ) -> Reply | None:
        """Carry out a request if it is quick."""
        speaker, watched = turn.request.speaker, turn.watched
        if turn.request.channel is not Channel.TYPED and watched is None:
            return None
        # A short read-back is itself a request, if it is echoed or repeated in doubt.
        if turn.dropped and set(turn.dropped.plan.entity_ids) & set(resolution.plan.entity_ids):
            return None
        steps = self._exact_steps(reading, speaker)
        if not (steps and self._is_quick(steps, resolution.plan, view, speaker)):
            return None
        return await self._async_commit(turn, resolution, Basis.REQUEST, revision, watched)

    async def async_put_back(self, turn: Turn, done: Outcome | None, revision: int) -> Reply | None:
        """Reverse a quick change. Return None if it changed nothing that is known."""
        view = await self._home.async_view(turn.request.speaker)
        try:
            resolution = resolve([Step(UNDO)], view, (), done)
        except RequestError:
            return None
        if not resolution.plan.changes:
            return turn.all_left_out(resolution.left_out)
        sent = await self._async_commit(turn, resolution, Basis.PUT_BACK, revision)
        return sent or self._proposer.offer(turn, resolution.plan, revision)

    async def async_halt(
        self, turn: Turn, revision: int, *, just_changed: Sequence[str] | None = None
    ) -> Reply | None:
        """Stop what moves, or else what plays, in the speaker's room. Return None if nothing does.

        After a quick change, "stop" is about what that set moving, wherever it is.
        """
        request = turn.request
        view = await self._home.async_view(request.speaker)
        things = view.catalogue.things
        if just_changed is not None:
            nearby: Sequence[Thing] = [things[each] for each in just_changed if each in things]
        else:
            room = view.catalogue.rooms.get(view.room_id or "")
            nearby = view.catalogue.within(room) if room else ()
        kinds = self._policy.kinds_for(request.speaker)
        quick = [t for t in nearby if t.kind in kinds and t.id not in self._policy.excluded]
        resolution = resolve_halt(quick, view, only_motion=just_changed is not None)
        if not resolution.plan.changes:
            return None
        sent = None
        was_listened_to = request.channel is Channel.TYPED or request.heard is not None
        if was_listened_to and self._policy.allows(resolution.plan, request.speaker, view.facts_of):
            sent = await self._async_commit(turn, resolution, Basis.HALT, revision)
        return sent or self._proposer.offer(turn, resolution.plan, revision)

    def _exact_steps(self, reading: Reading, speaker: Speaker) -> Sequence[Step]:
        """Return a request's steps, if each word was matched and it stands by itself."""
        if not (self.is_on_for(speaker) and reading.is_exact and reading.candidate):
            return ()
        steps = reading.candidate.steps
        are_changes = all(step.action in DEVICE_ACTIONS and step.action != UNDO for step in steps)
        stands_alone = not (reading.answers_question or reading.continuation)
        return steps if are_changes and stands_alone and names_its_targets(steps) else ()

    def _is_quick(
        self, steps: Sequence[Step], plan: Plan, view: HomeView, speaker: Speaker
    ) -> bool:
        def means_its_bearer(name: str) -> bool:
            """Fail for a whole name that was resolved to something else, which only holds it."""
            bearers = view.catalogue.called(name, Thing)
            return not bearers or any(t.is_group or t.id in plan.entity_ids for t in bearers)

        return (
            bool(plan.changes)
            and all(means_its_bearer(step.target.name) for step in steps if step.target.name)
            and self._policy.allows(plan, speaker, view.facts_of)
        )

    async def _async_commit(
        self,
        turn: Turn,
        resolution: Resolution,
        basis: Basis,
        revision: int,
        watched: Watched | None = None,
    ) -> Reply | None:
        """Return None if the session wants the plan read back."""
        watched = watched or Watched(Window(), turn.arrived_at, Ids(ulid_now(), ulid_now()))
        request, conversation = turn.request, turn.conversation
        proposal = Proposal(
            id=watched.ids.proposal,
            request_id=request.request_id,
            plan=resolution.plan,
            speaker=request.speaker,
            terms=Terms(window=QUICK_WINDOW),
            made_at=clock.now(),
            basis=basis,
        )
        decision = conversation.session.quick_plan_made(
            proposal, watched.ids.permit, revision, watched.window, watched.closed_at
        )
        if decision.ruling is not Ruling.COMMIT:
            return turn.superseded() if decision.ruling is Ruling.SUPERSEDED else None
        conversation.memory.note(proposal)
        reply = await asyncio.shield(self._committer.start(turn, proposal))
        left_out = turn.wording.left_out(resolution.left_out)
        return replace(reply, text=turn.wording.sentences((reply.text, left_out)))
