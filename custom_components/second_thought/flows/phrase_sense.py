"""Tell whether a phrase already says something: a request, a question or a negation."""

from collections.abc import Sequence
from enum import StrEnum

from ..home.catalogue import Catalogue
from ..languages import Language
from ..planners.sentences import SentencePlanner
from ..planners.sentences.lexicon import lexicon_of
from ..planners.sentences.patterns import Patterns
from ..planners.sentences.tokeniser import Tokeniser
from ..planners.sentences.tokens import OPERATIONS, TARGETS, Role, Token, Tokens, roles_of
from ..planners.sentences.utterance import Utterance

_NEEDS_NO_VERB = frozenset({Role.ASPECT, Role.MENTION, Role.REMARK}) | TARGETS - {Role.ALL}
_ASKS = frozenset({Role.QUESTION, Role.INQUIRY})
_ENDINGS = frozenset({Role.FINAL, Role.PAUSE, Role.FILLER})


class Sense(StrEnum):
    """What keeps a phrase from being a mere answer, by the key of its message."""

    REQUEST = "phrase_request"
    QUESTION = "phrase_question"
    NEGATION = "phrase_negation"


class PhraseReader:
    """Reads a phrase in every language, as the agent would read it in this home."""

    def __init__(self, languages: Sequence[Language], home: Catalogue) -> None:
        """Prepare the languages. This blocks, so run it in an executor."""
        self._grammars = [(SentencePlanner(each), lexicon_of(each)) for each in languages]
        self._home = home
        unfit = [each.grammar.unfit_phrases for each in languages]
        self._negations = Patterns(line for each in unfit for line in each.negations)
        self._questions = Patterns(line for each in unfit for line in each.questions)

    def sense(self, phrase: str, *, confirms: bool) -> Sense | None:
        """Return what a phrase says, if it says anything."""
        if self._negations.found_in(phrase):
            return Sense.NEGATION
        if self._questions.found_in(phrase):
            return Sense.QUESTION
        for planner, lexicon in self._grammars:
            tokens = Tokeniser(Utterance(phrase), lexicon, self._home).tokens()
            if any(_negates(token, tokens[at + 1 :]) for at, token in enumerate(tokens)):
                return Sense.NEGATION
            if _asks(tokens, head_last=lexicon.grammar.head_last):
                return Sense.QUESTION
            if planner.read(phrase, self._home).candidate or _requests(tokens, confirms=confirms):
                return Sense.REQUEST
            if confirms and Role.CANCEL in roles_of(tokens):
                return Sense.NEGATION
        return None


def _negates(token: Token, rest: Tokens) -> bool:
    """Find "not" and 「ないで」. A single letter counts only as an ending: 「必ず実行」."""
    is_letter = token.end - token.start == 1
    return Role.NEGATION in token and not (is_letter and _has_words(rest))


def _asks(tokens: Tokens, *, head_last: bool) -> bool:
    """Where questions are made by an ending, only an ending counts: 「おまかせ」 has none."""
    if Role.QUESTION_MARK in roles_of(tokens):
        return True
    if not head_last:
        return any(token.among(_ASKS) for token in tokens[:1])
    return any(
        token.among(_ASKS) and not (Role.FINAL in token and _has_words(tokens[at + 1 :]))
        for at, token in enumerate(tokens)
    )


def _requests(tokens: Tokens, *, confirms: bool) -> bool:
    """Find what a model could make a request of, though the grammar cannot."""
    if any(token.among(_NEEDS_NO_VERB) for token in tokens):
        return True
    settings = [
        token
        for token in tokens
        if token.among(OPERATIONS)
        and Role.NEEDS_NOUN not in token
        # "Halt" asks for no more than "stop" does.
        and (confirms or token.meaning.get(Role.COMMAND) != "stop")
    ]
    # After a verb that is not ours, "on" and "up" are parts of idioms: "carry on", "thumbs up".
    roles = roles_of(tokens)
    return bool(settings) and (Role.VERB in roles or Role.UNKNOWN not in roles)


def _has_words(tokens: Tokens) -> bool:
    return not all(token.among(_ENDINGS) and Role.VERB not in token for token in tokens)
