"""Find the name that keeps a request from being clear: "turn on the pantry lights"."""

from ...actions.errors import IncoherentError
from ...home.catalogue import Catalogue
from .request import request_in
from .sentence_type import is_question
from .tokens import NAMES, Role, Token, Tokens, aims, operates, roles_of, values_of

_LONGEST_NAME = 30


def unknown_name(tokens: Tokens, home: Catalogue, *, head_last: bool) -> Token | None:
    """Return the word, if the request would be clear with a room in its place."""
    unknown = [token for token in tokens if Role.UNKNOWN in token]
    suspects = unknown or [token for token in tokens if Role.CALLED in token]
    if len(suspects) != 1:
        return None
    (word,) = suspects
    if word.end - word.start > _LONGEST_NAME or not operates(tokens):
        return None
    if unknown and not _stands_as_name(tokens, word, head_last=head_last):
        return None
    if not unknown and Role.LOOSE in word:
        return None
    room = word.read_as({Role.ROOM: "?"})
    rest = [room if token is word else token for token in tokens if not token.among(NAMES)]
    try:
        request_in(rest, home, head_last=head_last)
    except IncoherentError:
        return None
    return word


def _stands_as_name(tokens: Tokens, word: Token, *, head_last: bool) -> bool:
    at = tokens.index(word)
    before, after = roles_of(tokens[:at][-1:]), roles_of(tokens[at + 1 :][:1])
    # "Some cosy lighting" and "a different colour" describe, and name nothing.
    is_indefinite = "any" in values_of(tokens[:at][-1:], Role.ARTICLE)
    if is_indefinite or Role.ASPECT in after or (Role.WISH in before and not head_last):
        return False
    if Role.KIND in after:
        return True
    if Role.VERB in after and not head_last:
        return False  # It ends a remark: "I lost my book turn on the light".
    if not aims(tokens):
        return Role.POWER in roles_of(tokens) and not is_question(tokens)
    marker = after if head_last else before
    return Role.LINK in marker and Role.TO not in marker and Role.KIND not in before
