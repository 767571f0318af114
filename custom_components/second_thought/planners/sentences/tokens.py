"""What a word can mean. A language's file gives each of its words these roles."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from ...home.catalogue import Named, Thing


class Role(StrEnum):
    """One part of a word's meaning. docs/languages.md has examples of each."""

    # What the request is about.
    THING = auto()
    ROOM = auto()
    FLOOR = auto()
    KIND = auto()
    CALLED = auto()  # A noun to look for in names, as it is narrower than its kind.
    LOOSE = auto()  # That noun means the whole kind where nothing is called so.
    PLURAL = auto()
    SCOPE = auto()
    ALL = auto()
    PRONOUN = auto()
    # What to do.
    VERB = auto()
    POWER = auto()
    DIRECTION = auto()
    DEGREE = auto()  # "More" and "less".
    WARMTH = auto()
    ASPECT = auto()
    COLOR = auto()
    KELVIN = auto()
    LEVEL = auto()
    EXTREME = auto()
    SPEED = auto()
    MODE = auto()
    DUTY = auto()  # The mode stands for whatever does it: "the heating".
    COMMAND = auto()
    OPENING = auto()
    LOCKING = auto()
    UNDO = auto()
    NUMBER = auto()
    UNIT = auto()
    SCALE = auto()
    SECONDS = auto()
    SLIGHT = auto()
    # How the parts hang together.
    AND = auto()
    ALSO = auto()
    TO = auto()
    BY = auto()
    AT = auto()
    FROM = auto()
    EXCEPT = auto()
    BECAUSE = auto()
    ASIDE = auto()  # Opens a remark beside a request: "I am".
    SUBJECT = auto()  # Follows what a remark is about.
    PREPOSITION = auto()  # Its other roles lapse before a name: "on the porch".
    NEEDS_NOUN = auto()  # Means nothing of ours without one: "lights out", "get out".
    NEEDS_COLOR = auto()  # Likewise: "a blue mood", "set the mood".
    ATTRIBUTIVE = auto()  # A remark, unless a noun follows: 「明るい照明」, 「照明が明るい」.
    WANTED = auto()  # Asks for light, where nothing else says what to do.
    IMPLIES = auto()  # A power, where nothing else says what to do: "lights out here".
    POSITIVE = auto()  # Loses its direction after an amount: "half bright".
    ARTICLE = auto()
    LINK = auto()  # Means nothing, and cannot end a sentence.
    FINAL = auto()  # A verb ending that can.
    PAUSE = auto()
    FILLER = auto()
    REMARK = auto()
    # What sort of sentence it is.
    WISH = auto()
    ENSURE = auto()
    PARTICIPLE = auto()
    STATEMENT = auto()
    QUESTION = auto()
    QUESTION_MARK = auto()
    INQUIRY = auto()  # A question that no state answers: "why", "how do I".
    STATUS = auto()
    CLAIM = auto()
    NEGATION = auto()
    UNWANTED = auto()
    CONTRAST = auto()
    LATER = auto()
    CANCEL = auto()
    RETRACTION = auto()  # A cancel phrase that can end no other sentence: "never mind".
    CORRECTION = auto()
    HESITATION = auto()
    MENTION = auto()
    UNKNOWN = auto()


type Meaning = Mapping[Role, str]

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
ASIDES = frozenset({Role.FILLER, Role.ALSO, Role.REMARK, Role.WISH, Role.HESITATION, Role.PAUSE})


class IncoherentError(Exception):
    """The words do not add up to one clear request."""


@dataclass(frozen=True, slots=True, eq=False)
class Token:
    """A word, phrase, number or name, and where it is in the utterance's key."""

    meaning: Meaning
    start: int
    end: int
    named: Sequence[Named] = ()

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
        return Token(meaning, self.start, self.end)


type Tokens = Sequence[Token]


def parse_meaning(written: str) -> dict[Role, str]:
    """Read the form that language files use, such as "verb power=off"."""
    parts = (part.partition("=") for part in written.split())
    return {Role(role): value for role, _, value in parts}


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
