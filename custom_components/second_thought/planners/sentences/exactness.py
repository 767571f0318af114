"""Tell a request whose every word matched, and is surely meant, from one that is in doubt."""

from ...consent.candidate import Candidate, Kind
from ...consent.text import fold
from .lexicon import Lexicon
from .targets import spellings
from .tokens import OPERATIONS, Role, Token, Tokens, roles_of
from .utterance import Utterance

_LEFT_UNUSED = frozenset({Role.UNKNOWN, Role.REMARK, Role.CORRECTION})


def is_exact(said: Utterance, heard: Tokens, used: Tokens, candidate: Candidate) -> bool:
    """Return whether the candidate rests on all that was heard, and on no guess."""
    if len(used) != len(heard) or roles_of((*heard, *used)) & _LEFT_UNUSED or _may_cancel(heard):
        return False
    return not any(token.is_guess or _is_part_of_name(token, said, candidate) for token in used)


def is_meant_surely(text: str, heard: Tokens, lexicon: Lexicon) -> bool:
    """Hold for "could you dim the hall?", and not for "dim the hall?" or "maybe dim the hall"."""
    is_asked = Role.QUESTION_MARK in roles_of(heard) and not lexicon.polite.found_in(text)
    return not (is_asked or lexicon.tentative.found_in(text))


def _may_cancel(heard: Tokens) -> bool:
    """Hold for any cancel phrase but a "stop" that is the only thing to do: "stop the blind"."""
    operations = [token for token in heard if token.among(OPERATIONS)]
    return any(Role.CANCEL in token and operations != [token] for token in heard)


def _is_part_of_name(token: Token, said: Utterance, candidate: Candidate) -> bool:
    """Hold for "the lamp", which is looked for in names.

    "The blind" is the word for its kind, unless it found a thing that is called a shade.
    """
    if Role.CALLED not in token:
        return False
    targets = [step.target for step in candidate.steps]
    if token.meaning.get(Role.KIND) != Kind.COVER or any(each.exceptions for each in targets):
        return True
    nouns = [
        noun for noun in map(fold, spellings([token])) if noun in said.key[token.start : token.end]
    ]
    names = (each.name for each in targets if each.name and each.kind is Kind.COVER)
    return not all(any(noun in fold(name) for noun in nouns) for name in names)
