"""Apply a second thought inside an item, a timer's name or its length."""

from collections.abc import Callable, Iterator
from itertools import groupby

from .sentence_type import is_bare_verb
from .tokens import ASIDES, CONTENT, Role, Token, Tokens, roles_of
from .utterance import Utterance

_MARKERS = frozenset({Role.CORRECTION, Role.RETRACTION, Role.CANCEL})
_AROUND_MARKERS = frozenset({Role.PAUSE, Role.HESITATION})
_NOT_IN_CORRECTION = frozenset({Role.NEGATION, Role.MENTION})

type Tokenise = Callable[[str], Tokens]


def as_corrected(text: str, tokenise: Tokenise) -> str | None:
    """Return "eggs" for "milk, no wait, eggs", or None if it is taken back or in doubt."""
    said, tokens = Utterance(text), tokenise(text)
    start = 0
    for first, end in _interruptions(tokens, said):
        before, after = tokens[start:first], tokens[end:]
        if not _is_clear(tokens[first:end], said):
            if roles_of(before) & CONTENT and Role.CORRECTION in roles_of(tokens[first:end]):
                return None  # "Milk no eggs".
            continue  # "No bake cookies", "door stop".
        rest = [token for token in after if not token.only(ASIDES)]
        if not rest or _has_parts(before, said) or roles_of(rest) & _NOT_IN_CORRECTION:
            return None
        if _only_qualifies(rest, before):
            return None
        if is_bare_verb(rest[0]) and not said.is_unspaced(rest[0].start):
            return None  # "Milk, no wait, remove it".
        start = end
    return said.written(tokens[start].start, len(said.key)) if start else text


def _interruptions(tokens: Tokens, said: Utterance) -> Iterator[tuple[int, int]]:
    """Yield where each run such as ", no wait," starts and ends."""

    def is_marker(token: Token) -> bool:
        return token.among(_MARKERS) and said.is_whole_word(token.start, token.end)

    at = 0
    for _, group in groupby(tokens, lambda t: is_marker(t) or t.among(_AROUND_MARKERS)):
        run = list(group)
        if any(map(is_marker, run)):
            yield at, at + len(run)
        at += len(run)


def _is_clear(run: Tokens, said: Utterance) -> bool:
    """Return whether the words can be nothing but a second thought."""
    markers = [token for token in run if token.among(_MARKERS)]
    first, last = markers[0], markers[-1]
    has_several_words = any(first.start < at < last.end for at in said.gaps)
    is_set_off = Role.PAUSE in run[-1] or (Role.PAUSE in run[0] and last.end == len(said.key))
    return has_several_words or is_set_off or said.is_unspaced(first.start)


def _only_qualifies(new: Tokens, old: Tokens) -> bool:
    """In "two lemons, no, three" the new word is not the whole item."""
    return len(old) > len(new) and any(
        all(role in token for token in new) and role in old[0] for role in (Role.NUMBER, Role.COLOR)
    )


def _has_parts(tokens: Tokens, said: Utterance) -> bool:
    """In "bread and milk, no, eggs" nothing says how much is replaced."""
    return sum(Role.SECONDS in token for token in tokens) > 1 or any(
        Role.PAUSE in token or (Role.AND in token and said.is_whole_word(token.start, token.end))
        for token in tokens
    )
