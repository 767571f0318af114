"""Tell a request whose every word matched, and is surely meant, from one that is in doubt."""

from ...actions import DEVICE_ACTIONS
from ...consent.candidate import Candidate, Kind
from ...consent.text import fold
from .plain_orders import PlainOrders
from .targets import spellings
from .tokens import OPERATIONS, Role, Token, Tokens, roles_of
from .utterance import Utterance

_LEFT_UNUSED = frozenset({Role.UNKNOWN, Role.REMARK, Role.CORRECTION})


def is_exact(
    said: Utterance, heard: Tokens, used: Tokens, candidate: Candidate, orders: PlainOrders
) -> bool:
    """Return whether the candidate rests on all that was heard, and on no guess.

    A change must also be worded as a plain order.
    """
    if len(used) != len(heard) or roles_of((*heard, *used)) & _LEFT_UNUSED or _may_cancel(heard):
        return False
    if any(Role.PLURAL in token and token.meaning.get(Role.KIND) == Kind.SWITCH for token in used):
        return False  # "The switches" may take in a freezer.
    if any(token.is_guess or _is_part_of_name(token, said, candidate) for token in used):
        return False
    return candidate.steps[0].action not in DEVICE_ACTIONS or orders.fit(said, heard)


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
