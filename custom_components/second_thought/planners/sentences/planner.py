"""From text to a Reading."""

from contextlib import suppress
from dataclasses import replace
import re
from typing import NamedTuple

from ...actions import WRITING_ACTIONS, acts_at_once
from ...actions.declarations import Amounts
from ...actions.errors import IncoherentError
from ...actions.light import SET_LIGHT
from ...consent.candidate import Candidate, Kind, Refusal, Scope, Step, Target
from ...home.catalogue import Catalogue
from ...languages import Language
from ..reading import Continuation, Ending, Reading
from . import home_topic, refusals, sentence_type
from .continuations import continuation_of, with_implied_target
from .corrections import corrected
from .disambiguation import disambiguate
from .endings import ending_of, ending_of_answer
from .exactness import is_exact
from .fragments import filled
from .lexicon import lexicon_of
from .operations import ForbiddenError
from .partial_names import with_partial_names
from .request import request_in
from .timer_list_guard import is_asked, why_not_act
from .tokeniser import Tokeniser
from .tokens import MOST_TOKENS, Role, Tokens, roles_of, values_of
from .unknown_names import unknown_name
from .utterance import Utterance
from .whole_sentences import WHOLE_SENTENCE_ACTIONS, whole_sentences_of

_LONGEST_KEY = 1000  # A few characters fold to many.


class _Match(NamedTuple):
    candidate: Candidate | None = None
    is_exact: bool = False


class SentencePlanner:
    """Understands one language. It keeps nothing about a home between calls."""

    def __init__(self, language: Language) -> None:
        """Prepare the language. The first planner of a language blocks, so use an executor."""
        self._lexicon = lexicon_of(language)
        self._whole_sentences = whole_sentences_of(language)
        self._head_last = language.grammar.head_last
        self._claim = re.compile(language.speech.claim, re.IGNORECASE)

    def is_claim(self, answer: str) -> bool:
        """Return whether a model's answer says that it has acted."""
        return bool(self._claim.search(answer.replace("’", "'")))

    def read(self, text: str, catalogue: Catalogue, incomplete: Step | None = None) -> Reading:
        """Read an utterance, which may answer a question about `incomplete`."""
        said = Utterance(text)
        if len(said.key) > _LONGEST_KEY:
            return Reading(about_home=True)
        heard = Tokeniser(said, self._lexicon, catalogue).tokens()
        tokens = self._disambiguated(heard, said, catalogue)
        facts = Reading(
            about_home=home_topic.is_about_home(heard),
            is_question=sentence_type.only_asks(tokens),
            names_part_of_home=home_topic.names_part_of_home(tokens),
            is_deferred=refusals.is_deferred(tokens),
            has_exception=Role.EXCEPT in roles_of(tokens),
            mentions=frozenset(values_of(heard, Role.MENTION)),
            why_not_act=self._why_not_act(text, heard),
            ruled_out=self._whole_sentences.ruled_out(text),
            amounts=_amounts(heard),
            purpose=_purpose(heard),
            unknown_letters=sum(t.end - t.start for t in heard if Role.UNKNOWN in t),
        )
        if incomplete and (answer := self._answer(incomplete, tokens, said, catalogue)):
            return replace(
                facts,
                candidate=answer,
                ending=ending_of_answer(heard, answer),
                answers_question=True,
                is_question=False,
            )
        if (continuation := continuation_of(tokens)) is Continuation.REPEATS:
            more = Candidate((Step(SET_LIGHT, Target(scope=Scope.LAST)),))
            return replace(
                facts, candidate=more, ending=Ending.INVITES_MORE, continuation=continuation
            )
        tokens = with_implied_target(tokens, head_last=self._head_last)
        candidate, exact = self._match(heard, tokens, said, catalogue)
        ending = ending_of(heard, candidate, head_last=self._head_last)
        if candidate and candidate.steps[0].action in WHOLE_SENTENCE_ACTIONS:
            mentions = {candidate.steps[0].action} & WRITING_ACTIONS
            return Reading(candidate, ending, mentions=facts.mentions | mentions, is_exact=exact)
        if candidate:
            return replace(
                facts,
                candidate=candidate,
                ending=ending,
                about_home=True,
                continuation=continuation,
                is_exact=exact and continuation is None,
            )
        if word := unknown_name(tokens, catalogue, head_last=self._head_last):
            name = said.written(word.start, word.end)
            facts = replace(facts, unknown_name=name, about_home=True, names_part_of_home=True)
            if word.end == len(said.key) and ending is Ending.COMPLETE:
                ending = Ending.MAY_CONTINUE  # "Turn off the living", perhaps "room".
        if facts.mentions and ending is Ending.COMPLETE:
            ending = Ending.INVITES_MORE
        return replace(facts, ending=ending)

    def _why_not_act(self, text: str, heard: Tokens) -> Refusal | None:
        if Role.MENTION not in roles_of(heard):
            return None
        doubt = Refusal.NOT_UNDERSTOOD if self._whole_sentences.is_no_order(text) else None
        return why_not_act(heard, head_last=self._head_last) or doubt

    def _disambiguated(self, heard: Tokens, said: Utterance, home: Catalogue) -> Tokens:
        if len(heard) > MOST_TOKENS:
            return heard
        return with_partial_names(disambiguate(heard, head_last=self._head_last), said, home)

    def _answer(
        self, step: Step, tokens: Tokens, said: Utterance, home: Catalogue
    ) -> Candidate | None:
        if len(tokens) <= MOST_TOKENS:
            with suppress(IncoherentError, ForbiddenError):
                words = corrected(tokens)
                return Candidate(filled(step, words, said, home, head_last=self._head_last))
        return None

    def _match(self, heard: Tokens, tokens: Tokens, said: Utterance, home: Catalogue) -> _Match:
        def tokenise(text: str) -> Tokens:
            return Tokeniser(Utterance(text), self._lexicon, home).tokens()

        def with_things() -> _Match | None:
            return self._request(said, heard, tokens, home)

        if step := self._whole_sentences.read(said, home, tokenise):
            if acts_at_once(step) and is_asked(tokens, head_last=self._head_last):
                return _Match()
            whole = _Match(Candidate((step,)), Role.CORRECTION not in roles_of(heard))
            # A sensor may be called "Outside Temperature" and have no device class.
            is_name = step.target.kind is Kind.TEMPERATURE and Role.THING in roles_of(tokens)
            return (with_things() if is_name else None) or whole
        if refusal := refusals.refusal(tokens):
            return _Match(Candidate.declined(refusal))
        roles = roles_of(tokens)
        if Role.THING not in roles or len(tokens) > MOST_TOKENS:
            return with_things() or _Match()
        # A name may hide plain words: "set bedroom temperature", "every kitchen light".
        if Role.ALL in roles and Role.EXCEPT not in roles:
            return self._without_things(said, home) or with_things() or _Match()
        return with_things() or self._without_things(said, home) or _Match()

    def _without_things(self, said: Utterance, home: Catalogue) -> _Match | None:
        heard = Tokeniser(said, self._lexicon, home, things=False).tokens()
        if len(heard) > MOST_TOKENS:
            return None
        return self._request(said, heard, disambiguate(heard, head_last=self._head_last), home)

    def _request(
        self, said: Utterance, heard: Tokens, tokens: Tokens, home: Catalogue
    ) -> _Match | None:
        try:
            candidate = request_in(tokens, home, head_last=self._head_last)
        except IncoherentError:
            return None
        orders = self._lexicon.plain_orders
        return _Match(candidate, is_exact(said, heard, tokens, candidate, orders))


def _amounts(tokens: Tokens) -> Amounts:
    scales = values_of(tokens, Role.SCALE)
    return Amounts(
        numbers=frozenset(map(float, values_of(tokens, Role.NUMBER))),
        scale=scales.pop() if len(scales) == 1 else None,
        has_percent="percent" in values_of(tokens, Role.UNIT),
    )


def _purpose(tokens: Tokens) -> str | None:
    """Find "the heating" and "the heat up", and not "this heat is unbearable"."""
    modes = values_of(tokens, Role.MODE)
    is_purpose = modes in ({"heat"}, {"cool"}) and any(
        Role.PURPOSE in token and Role.MODE in token for token in tokens
    )
    is_heat_up = modes == {"heat"} and Role.DIRECTION in roles_of(tokens)
    return modes.pop() if is_purpose or is_heat_up else None
