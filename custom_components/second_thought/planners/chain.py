"""Built-in sentences first, then the model. A failure never falls back to guessing."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ..consent.candidate import Candidate, Refusal, Step
from ..home.catalogue import Catalogue
from ..languages import Language
from .bounds import unknown_name, within_bounds
from .model import Failure
from .model_planner import ModelPlanner
from .prompt import build_prompt
from .reading import Reading
from .sentences import SentencePlanner
from .shortlist import Shortlister

type Suggestion = Candidate | Failure
type Spawn = Callable[[Coroutine[Any, Any, Suggestion]], asyncio.Task[Suggestion]]


@dataclass(slots=True)
class PlanningJob:
    """The planning of one utterance, finished or under way."""

    text: str
    language: Language
    catalogue: Catalogue
    reading: Reading
    suggestion: Suggestion | None = None
    task: asyncio.Task[Suggestion] | None = None

    def abandon(self) -> None:
        """Cancel the model call."""
        if self.task is not None:
            self.task.cancel()

    def result(self) -> Suggestion | None:
        """Return the suggestion, or None if it is unfinished or abandoned."""
        if self.task is not None and self.task.done() and not self.task.cancelled():
            return self.task.result()
        return self.suggestion


def _refusal(reading: Reading) -> Refusal:
    """Answer "don't set a timer" as a negation, even if the rest was not understood."""
    return Refusal.NEGATED if reading.why_not_act is Refusal.NEGATED else Refusal.NOT_UNDERSTOOD


class PlannerChain:
    """Turns text into a Candidate, by the first planner that can."""

    def __init__(
        self,
        planners: Mapping[str, SentencePlanner],
        model_planner: ModelPlanner | None,
        owner_instructions: str,
        spawn: Spawn,
    ) -> None:
        """Without a model, only the built-in sentences are understood."""
        self._planners = planners
        self._model_planner = model_planner
        self._owner_instructions = owner_instructions
        self._spawn = spawn
        self._shortlister = Shortlister()

    def read(
        self, text: str, language: Language, catalogue: Catalogue, incomplete: Step | None
    ) -> PlanningJob:
        """Try the built-in sentences. If that leaves no suggestion, `consult` is next."""
        reading = self._best_reading(text, language, catalogue, incomplete)
        job = PlanningJob(text, language, catalogue, reading, reading.candidate)
        if reading.candidate is None:
            obstacle = self._model_planner.obstacle() if self._model_planner else None
            if reading.unknown_name and (obstacle or self._model_planner is None):
                job.suggestion = unknown_name(reading.unknown_name)
            elif self._model_planner is None:
                job.suggestion = Candidate.declined(_refusal(reading))
            else:
                job.suggestion = obstacle
        return job

    def _best_reading(
        self, text: str, language: Language, catalogue: Catalogue, incomplete: Step | None
    ) -> Reading:
        """Use the language that knows most of the words, so that no "don't" is missed."""
        own = self._planners[language.code].read(text, catalogue, incomplete)
        if own.candidate or not own.unknown_letters:
            return own
        others = (
            planner.read(text, catalogue, incomplete)
            for code, planner in self._planners.items()
            if code != language.code
        )
        return min((own, *others), key=lambda reading: reading.unknown_letters)

    def consult(
        self,
        job: PlanningJob,
        request_id: str,
        room_id: str | None,
        history: Iterable[tuple[str, Candidate]],
    ) -> None:
        """Start the model on a job that needs it and has not had it."""
        if self._model_planner is None or job.suggestion or job.task:
            return
        job.suggestion = self._model_planner.obstacle()
        if job.suggestion is None:
            job.task = self._spawn(
                self._async_suggest(self._model_planner, job, request_id, room_id, tuple(history))
            )

    async def _async_suggest(
        self,
        model_planner: ModelPlanner,
        job: PlanningJob,
        request_id: str,
        room_id: str | None,
        history: Iterable[tuple[str, Candidate]],
    ) -> Suggestion:
        rooms, things = await self._shortlister.async_pick(job.catalogue, job.text, room_id)
        # Meanwhile another request may have made the day's last call.
        if obstacle := model_planner.obstacle():
            return obstacle
        prompt = build_prompt(
            job.text,
            language=job.language.name,
            catalogue=job.catalogue,
            room_id=room_id,
            history=history,
            owner_instructions=self._owner_instructions,
            rooms=rooms,
            things=things,
        )
        suggestion = await model_planner.async_suggest(prompt, request_id)
        if isinstance(suggestion, Failure):
            return suggestion

        def speaks_of_home(answer: str) -> bool:
            return any(planner.is_claim(answer) for planner in self._planners.values()) or (
                self._best_reading(answer, job.language, job.catalogue, None).about_home
            )

        return within_bounds(suggestion, job.text, job.reading, speaks_of_home)
