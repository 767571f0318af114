"""What a word can mean. A language's file gives each of its words these roles."""

from collections.abc import Collection, Mapping
from enum import StrEnum, auto

from ..consent.candidate import Kind


class Role(StrEnum):
    """One part of a word's meaning. docs/development/languages.md has examples of each."""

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
    PURPOSE = auto()  # The mode stands for whatever does it: "the heating".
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
    UNSUPPORTED = auto()  # A verb that asks for nothing we do: "remove".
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

_UP_DOWN = ("up", "down")
_CHOICES: Mapping[Role, Collection[str]] = {
    Role.KIND: tuple(Kind),
    Role.SCOPE: ("here", "home"),
    Role.POWER: ("on", "off"),
    Role.IMPLIES: ("on", "off"),
    Role.DIRECTION: _UP_DOWN,
    Role.DEGREE: _UP_DOWN,
    Role.WARMTH: _UP_DOWN,
    Role.OPENING: ("open", "closed"),
    Role.LOCKING: ("locked", "unlocked"),
    Role.UNIT: ("percent", "kelvin", "degrees"),
    Role.SCALE: ("celsius", "fahrenheit"),
    Role.ARTICLE: ("the", "any"),
}
_NUMERIC = frozenset({Role.KELVIN, Role.LEVEL, Role.SPEED, Role.SECONDS, Role.NUMBER})


def parse_meaning(written: str) -> dict[Role, str]:
    """Read the form that language files use, such as "verb power=off"."""
    meaning = {}
    for part in written.split():
        name, _, value = part.partition("=")
        if name not in Role:
            raise ValueError(f"unknown role {name!r} in {written!r}")
        role = Role(name)
        is_allowed = value in _CHOICES[role] if role in _CHOICES else True
        if not is_allowed or (role in _NUMERIC and not value.isdecimal()):
            raise ValueError(f"{name} cannot be {value!r} in {written!r}")
        meaning[role] = value
    return meaning
