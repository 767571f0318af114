"""Built-in sentences first, then the model. A failure never falls back to guessing."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ..consent.candidate import Candidate, Refusal, Step
from ..home.catalogue import Catalogue
from ..languages import Language
from .adviser import Adviser
from .bounds import unknown_name, within_bounds
from .model import Failure
from .prompt import build_prompt
from .reading import Reading
from .sentences import SentencePlanner
from .shortlist import Shortlister

type Suggestion = Candidate | Failure
type Spawn = Callable[[Coroutine[Any, Any, Suggestion]], asyncio.Task[Suggestion]]


@dataclass(slots=True)
class Thought:
    """The planning of one utterance, finished or under way."""

    text: str
    language: Language
    catalogue: Catalogue
    reading: Reading
    suggestion: Suggestion | None = None
    task: asyncio.Task[Suggestion] | None = None

    def abandon(self) -> None:
        """Hang up on the model."""
        if self.task is not None:
            self.task.cancel()

    def result(self) -> Suggestion | None:
        """Return the suggestion, or None if it is unfinished or abandoned."""
        if self.task is not None and self.task.done() and not self.task.cancelled():
            return self.task.result()
        return self.suggestion


def _refusal(reading: Reading) -> Refusal:
    """Agree to leave a timer or a list be, even if the rest was not understood."""
    return Refusal.NEGATED if reading.misgiving is Refusal.NEGATED else Refusal.NOT_UNDERSTOOD


class Understanding:
    """Turns text into a Candidate."""

    def __init__(
        self,
        planners: Mapping[str, SentencePlanner],
        adviser: Adviser | None,
        owner_instructions: str,
        spawn: Spawn,
    ) -> None:
        """Without an adviser, only the built-in sentences are understood."""
        self._planners = planners
        self._adviser = adviser
        self._owner_instructions = owner_instructions
        self._spawn = spawn
        self._shortlister = Shortlister()

    def read(
        self, text: str, language: Language, catalogue: Catalogue, incomplete: Step | None
    ) -> Thought:
        """Try the built-in sentences. If that leaves no suggestion, `consult` is next."""
        reading = self._best_reading(text, language, catalogue, incomplete)
        thought = Thought(text, language, catalogue, reading, reading.candidate)
        if reading.candidate is None:
            obstacle = self._adviser.obstacle() if self._adviser else None
            if reading.unknown_name and (obstacle or self._adviser is None):
                thought.suggestion = unknown_name(reading.unknown_name)
            elif self._adviser is None:
                thought.suggestion = Candidate.declined(_refusal(reading))
            else:
                thought.suggestion = obstacle
        return thought

    def _best_reading(
        self, text: str, language: Language, catalogue: Catalogue, incomplete: Step | None
    ) -> Reading:
        """People type in another language than the pipeline's, and its "don't" must bind too."""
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
        thought: Thought,
        request_id: str,
        room_id: str | None,
        history: Iterable[tuple[str, Candidate]],
    ) -> None:
        """Start the model on a thought that needs it and has not had it."""
        if self._adviser is None or thought.suggestion or thought.task:
            return
        thought.suggestion = self._adviser.obstacle()
        if thought.suggestion is None:
            thought.task = self._spawn(
                self._async_suggest(self._adviser, thought, request_id, room_id, tuple(history))
            )

    async def _async_suggest(
        self,
        adviser: Adviser,
        thought: Thought,
        request_id: str,
        room_id: str | None,
        history: Iterable[tuple[str, Candidate]],
    ) -> Suggestion:
        rooms, things = await self._shortlister.async_pick(thought.catalogue, thought.text, room_id)
        # Meanwhile another request may have made the day's last call.
        if obstacle := adviser.obstacle():
            return obstacle
        prompt = build_prompt(
            thought.text,
            language=thought.language.name,
            catalogue=thought.catalogue,
            room_id=room_id,
            history=history,
            owner_instructions=self._owner_instructions,
            rooms=rooms,
            things=things,
        )
        suggestion = await adviser.async_suggest(prompt, request_id)
        if isinstance(suggestion, Failure):
            return suggestion

        def speaks_of_home(answer: str) -> bool:
            return any(planner.is_claim(answer) for planner in self._planners.values()) or (
                self._best_reading(answer, thought.language, thought.catalogue, None).about_home
            )

        return within_bounds(suggestion, thought.text, thought.reading, speaks_of_home)
