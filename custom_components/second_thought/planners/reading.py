"""What the built-in sentences make of an utterance."""

from dataclasses import dataclass, field
from enum import Enum, auto

from ..actions.declarations import Amounts
from ..consent.candidate import Candidate, Refusal


class Ending(Enum):
    """Whether the words so far sound like all that the person will say."""

    COMPLETE = auto()  # "Turn off the kitchen light."
    MAY_CONTINUE = auto()  # "Turn off the lights", perhaps "in the kitchen".
    INVITES_MORE = auto()  # "All the lights off", or anything that needs no read-back.
    UNFINISHED = auto()  # "Turn off the". Not worth a model call yet.


class Continuation(Enum):
    """How an utterance builds on the request before it."""

    ADDS = auto()  # "And the hall".
    CORRECTS = auto()  # "No, the study".
    REPEATS = auto()  # "A bit more".


@dataclass(frozen=True, slots=True)
class Reading:
    """A Candidate if every word was understood, and otherwise facts to check a model's against."""

    candidate: Candidate | None = None
    ending: Ending = Ending.COMPLETE
    # The candidate's one step is the earlier, incomplete step with its gap filled.
    answers_question: bool = False
    continuation: Continuation | None = None
    # A command that is clear but for this name, as it was written.
    unknown_name: str | None = None
    # It asks for, or tells of, a change or a state of something in the home.
    about_home: bool = False
    # It asks how things are or were, so nothing may be proposed.
    is_question: bool = False
    # It names an entity, a room or a floor, and has no word for the whole home.
    names_part_of_home: bool = False
    # It makes an exception: "but the hall", 「廊下以外」.
    has_exception: bool = False
    # It gives an order with a time or a condition: "make it cosy at sunset".
    is_deferred: bool = False
    # How many of its letters are in no word of the language and no name of the home.
    unknown_letters: int = 0
    # The actions that write with no read-back and that it has a word for: "timer", "list".
    mentions: frozenset[str] = frozenset()
    # Why those may not act: a question, a negation, a condition or a second thought.
    why_not_act: Refusal | None = None
    # Those actions, or their operations, that its words speak against: "tick off" is not adding.
    ruled_out: frozenset[str] = frozenset()
    amounts: Amounts = field(default_factory=Amounts)
    # "heat" or "cool", where it speaks of the heating or the cooling.
    purpose: str | None = None
    # Every word matched as it was said: no typo, approximate name or dropped remark.
    is_exact: bool = False
