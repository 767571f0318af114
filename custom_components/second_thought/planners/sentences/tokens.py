"""The words of an utterance with their roles, and ways to ask about them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...actions.errors import IncoherentError
from ...home.catalogue import Named, Thing
from ...languages.roles import Meaning, Role as Role  # noqa: PLC0414

MOST_TOKENS = 60  # No request is longer, and relating its words takes quadratic time.

PLACES = frozenset({Role.ROOM, Role.FLOOR})
NAMES = PLACES | {Role.THING}
TARGETS = NAMES | {Role.KIND, Role.SCOPE, Role.ALL}
OPERATIONS = frozenset(
    {
        Role.POWER,
        Role.DIRECTION,
        Role.DEGREE,
        Role.WARMTH,
        Role.COLOR,
        Role.KELVIN,
        Role.LEVEL,
        Role.SPEED,
        Role.MODE,
        Role.COMMAND,
        Role.OPENING,
        Role.LOCKING,
        Role.UNDO,
        Role.NUMBER,
    }
)
CONTENT = TARGETS | OPERATIONS | {Role.ASPECT, Role.PRONOUN, Role.UNKNOWN}
ASKING = frozenset({Role.QUESTION, Role.INQUIRY, Role.STATUS})
# Words that a request means the same without.
ASIDES = frozenset({Role.FILLER, Role.ALSO, Role.REMARK, Role.WISH, Role.HESITATION, Role.PAUSE})


@dataclass(frozen=True, slots=True, eq=False)
class Token:
    """A word, phrase, number or name, and where it is in the utterance's key."""

    meaning: Meaning
    start: int
    end: int
    named: Sequence[Named] = ()
    # The meaning was not said in so many words: a typo, a synonym or a part of a name.
    is_guess: bool = False

    def __contains__(self, role: Role) -> bool:
        """Return whether the token has the role."""
        return role in self.meaning

    def among(self, roles: frozenset[Role]) -> bool:
        """Return whether the token has any of the roles."""
        return not roles.isdisjoint(self.meaning)

    def only(self, roles: frozenset[Role]) -> bool:
        """Return whether the token has no other roles."""
        return roles.issuperset(self.meaning)

    def read_as(self, meaning: Meaning) -> Token:
        """Return the same words with another meaning."""
        return Token(meaning, self.start, self.end, is_guess=self.is_guess)


type Tokens = Sequence[Token]


def roles_of(tokens: Iterable[Token]) -> set[Role]:
    """Return every role that the tokens have."""
    return {role for token in tokens for role in token.meaning}


def values_of(tokens: Iterable[Token], role: Role) -> set[str]:
    """Return every value that the tokens give a role."""
    return {token.meaning[role] for token in tokens if role in token}


def value_of(tokens: Iterable[Token], role: Role) -> str | None:
    """Return the one value that the tokens agree on, if they give any."""
    values = values_of(tokens, role)
    if len(values) > 1:
        raise IncoherentError
    return values.pop() if values else None


def operates(tokens: Iterable[Token]) -> bool:
    """Return whether the tokens say what to do."""
    return any(token.among(OPERATIONS) for token in tokens)


def aims(tokens: Iterable[Token]) -> bool:
    """Return whether the tokens say what to do it to."""
    return any(token.among(TARGETS) for token in tokens)


def things_of(token: Token) -> list[Thing]:
    """Return the entities that a token names."""
    return [each for each in token.named if isinstance(each, Thing)]
