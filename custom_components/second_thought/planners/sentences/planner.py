"""From text to a Reading."""

from contextlib import suppress
from dataclasses import replace

from ...consent.candidate import Action, Candidate, Refusal, Step
from ...consent.wire import MAX_STEPS
from ...home.catalogue import Catalogue
from ...languages import Language
from ..reading import Ending, Reading
from . import cues
from .answers import filled
from .clauses import split_clauses
from .corrections import corrected
from .endings import ending_of
from .errands import Errands
from .frame import Frame
from .lexicon import Lexicon
from .operations import ForbiddenError, step_for
from .partial_names import with_partial_names
from .questions import question_for
from .rereading import reread
from .targets import targets_of
from .tokeniser import Tokeniser
from .tokens import (
    NAMES,
    OPERATIONS,
    IncoherentError,
    Role,
    Token,
    Tokens,
    aims,
    roles_of,
    values_of,
)
from .utterance import Utterance

_LONGEST_KEY = 1000  # A few characters fold to many.
_MOST_TOKENS = 80
_LONGEST_UNKNOWN_NAME = 30
_ERRANDS = frozenset(
    {
        Action.GET_TIME,
        Action.GET_DATE,
        Action.GET_WEATHER,
        Action.TIMER,
        Action.ADD_TO_LIST,
    }
)


class SentencePlanner:
    """Understands one language. It keeps nothing about a home between calls."""

    def __init__(self, language: Language) -> None:
        """Prepare the language. This blocks, so run it in an executor."""
        self._lexicon = Lexicon(language)
        self._errands = Errands(language, self._lexicon.templates)
        self._head_last = self._lexicon.head_last

    def read(self, text: str, catalogue: Catalogue, incomplete: Step | None = None) -> Reading:
        """Read an utterance, which may answer a question about `incomplete`."""
        said = Utterance(text)
        if len(said.key) > _LONGEST_KEY:
            return Reading(about_home=True)
        heard = Tokeniser(said, self._lexicon, catalogue).tokens()
        tokens = self._settled(heard, said, catalogue)
        roles = roles_of(tokens)
        reading = Reading(
            about_home=cues.is_about_home(heard),
            is_question=cues.is_question(tokens),
            names_part_of_home=cues.names_part_of_home(tokens),
            has_exception=Role.EXCEPT in roles,
            mentions=frozenset(map(Action, values_of(heard, Role.MENTION))),
        )
        if incomplete and (answer := self._answer(incomplete, tokens, said, catalogue)):
            return replace(reading, candidate=answer, answers_question=True, is_question=False)
        if candidate := self._candidate(tokens, said, catalogue):
            action = candidate.steps[0].action
            reading = replace(
                reading,
                candidate=candidate,
                about_home=action not in _ERRANDS,
                is_question=reading.is_question and action not in _ERRANDS,
            )
        elif name := self._unknown_name(tokens, said, catalogue):
            reading = replace(reading, unknown_name=name, names_part_of_home=True)
        ending = ending_of(heard, candidate)
        if reading.mentions and ending is Ending.COMPLETE and candidate is None:
            ending = Ending.INVITES_MORE
        return replace(reading, ending=ending)

    def _settled(self, heard: Tokens, said: Utterance, home: Catalogue) -> Tokens:
        if len(heard) > _MOST_TOKENS:
            return heard
        return with_partial_names(reread(heard, head_last=self._head_last), said, home)

    def _answer(
        self, step: Step, tokens: Tokens, said: Utterance, home: Catalogue
    ) -> Candidate | None:
        try:
            words = corrected(tokens)
            return Candidate((filled(step, words, said, home, head_last=self._head_last),))
        except IncoherentError, ForbiddenError:
            return None

    def _candidate(self, tokens: Tokens, said: Utterance, home: Catalogue) -> Candidate | None:
        def tokenise(text: str) -> Tokens:
            return Tokeniser(Utterance(text), self._lexicon, home).tokens()

        refusal = cues.refusal(tokens)
        if refusal is not Refusal.RETRACTED and (
            errand := self._errands.read(said, home, tokenise)
        ):
            return Candidate((errand,))
        if refusal:
            return Candidate.declined(refusal)
        with suppress(IncoherentError):
            return self._request(tokens, home)
        if Role.THING in roles_of(tokens):
            # An entity's name may have hidden plain words: "set bedroom temperature".
            plain = Tokeniser(said, self._lexicon, home, things=False).tokens()
            with suppress(IncoherentError):
                if not cues.refusal(plain):
                    return self._request(reread(plain, head_last=self._head_last), home)
        return None

    def _request(self, tokens: Tokens, home: Catalogue) -> Candidate:
        if len(tokens) > _MOST_TOKENS or Role.UNKNOWN in roles_of(tokens):
            raise IncoherentError
        words = corrected(tokens)
        is_question = cues.is_question(tokens)
        steps: list[Step] = []
        for clause in split_clauses(words, head_last=self._head_last):
            for target in targets_of(clause, home):
                try:
                    step = (
                        question_for(clause.words, target)
                        if is_question
                        else step_for(Frame(clause.words, head_last=self._head_last), target)
                    )
                except ForbiddenError:
                    return Candidate.declined(Refusal.FORBIDDEN)
                if step not in steps:
                    steps.append(step)
        if not 0 < len(steps) <= MAX_STEPS:
            raise IncoherentError
        return Candidate(tuple(steps))

    def _unknown_name(self, tokens: Tokens, said: Utterance, home: Catalogue) -> str | None:
        """Return the one word that keeps a command from being clear, if it is a name."""
        unknown = [token for token in tokens if Role.UNKNOWN in token]
        suspects = unknown or [token for token in tokens if Role.CALLED in token]
        if len(suspects) != 1:
            return None
        (word,) = suspects
        if word.end - word.start > _LONGEST_UNKNOWN_NAME:
            return None
        if unknown and not self._stands_as_name(tokens, word):
            return None
        stand_in = word.read_as({Role.ROOM: "?"})
        rest = [stand_in if token is word else token for token in tokens]
        if not roles_of(rest) & (OPERATIONS - {Role.NUMBER, Role.DEGREE}):
            return None
        try:
            self._request([t for t in rest if t is stand_in or not t.among(NAMES)], home)
        except IncoherentError:
            return None
        return said.written(word.start, word.end)

    def _stands_as_name(self, tokens: Tokens, word: Token) -> bool:
        at = tokens.index(word)
        before, after = roles_of(tokens[max(0, at - 1) : at]), roles_of(tokens[at + 1 : at + 2])
        marker = after if self._head_last else before
        if Role.KIND in after or (Role.LINK in marker and Role.TO not in marker):
            return True
        return not aims(tokens) and Role.POWER in roles_of(tokens)
