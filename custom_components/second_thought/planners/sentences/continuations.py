"""Tell whether an utterance builds on the one before it."""

from ..reading import Continuation
from .tokens import ASIDES, CONTENT, Role, Token, Tokens, aims, operates, roles_of, values_of

_BEFORE_MARKER = ASIDES | {Role.CANCEL}
_IN_REPEAT = ASIDES | {Role.DEGREE, Role.SLIGHT, Role.LINK, Role.ARTICLE, Role.FINAL, Role.ALSO}
_IMPLIED = {Role.VERB: "", Role.PRONOUN: "", Role.TO: ""}


def continuation_of(tokens: Tokens) -> Continuation | None:
    """Return how it does, if it does."""
    roles = roles_of(tokens)
    wants_more = values_of(tokens, Role.DEGREE) == {"up"} or roles - ASIDES == {Role.SLIGHT}
    if wants_more and roles <= _IN_REPEAT:
        return Continuation.REPEATS
    first = next((token for token in tokens if not token.only(_BEFORE_MARKER)), None)
    if first is None or not roles & CONTENT:
        return None
    if Role.CORRECTION in first:
        return Continuation.CORRECTS
    if Role.AND in first or (Role.ALSO in roles and not operates(tokens)):
        return Continuation.ADDS
    return None


def with_implied_target(tokens: Tokens, *, head_last: bool) -> Tokens:
    """Read "no, blue" as "no, set it to blue"."""
    if continuation_of(tokens) is not Continuation.CORRECTS or aims(tokens):
        return tokens
    at = next(at for at, token in enumerate(tokens) if token.among(CONTENT))
    is_relative = roles_of(tokens) & {Role.DIRECTION, Role.DEGREE, Role.WARMTH}
    implied = Token({Role.PRONOUN: ""} if is_relative else _IMPLIED, 0, 0)
    return [*tokens, implied] if head_last else [*tokens[:at], implied, *tokens[at:]]
