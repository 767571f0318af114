"""Make a Candidate of tokens that are all known and add up."""

from ...actions.errors import IncoherentError
from ...consent.candidate import Candidate, Kind, Refusal, Step, Target
from ...consent.wire import MAX_STEPS
from ...home.catalogue import Catalogue
from . import sentence_type
from .clauses import split_clauses
from .corrections import corrected
from .framing import frame_of
from .operations import ForbiddenError, step_for
from .questions import question_for
from .targets import targets_of
from .tokens import MOST_TOKENS, Role, Tokens, roles_of

_LEFT_TO_MODEL = frozenset({Role.UNKNOWN, Role.INQUIRY, Role.UNSUPPORTED})


def request_in(tokens: Tokens, home: Catalogue, *, head_last: bool) -> Candidate:
    """Return what the tokens ask for, or raise `IncoherentError`."""
    if len(tokens) > MOST_TOKENS or roles_of(tokens) & _LEFT_TO_MODEL:
        raise IncoherentError
    is_question = sentence_type.is_question(tokens)
    if is_question and sentence_type.gives_order(tokens):
        raise IncoherentError

    def step(words: Tokens, target: Target) -> Step:
        if is_question:
            return question_for(words, target)
        if Kind.CLIMATE in home.kinds and target.kind is None and _is_bare_number(words):
            raise IncoherentError  # "Set the bedroom to 20": percent, or degrees?
        return step_for(frame_of(words, head_last=head_last), target)

    steps: list[Step] = []
    try:
        for clause in split_clauses(corrected(tokens), head_last=head_last):
            for target in targets_of(clause, home):
                if (each := step(clause.words, target)) not in steps:
                    steps.append(each)
    except ForbiddenError:
        return Candidate.declined(Refusal.FORBIDDEN)
    if not 0 < len(steps) <= MAX_STEPS:
        raise IncoherentError
    return Candidate(tuple(steps))


def _is_bare_number(words: Tokens) -> bool:
    roles = roles_of(words)
    return Role.NUMBER in roles and not roles & {Role.UNIT, Role.ASPECT, Role.MODE, Role.PRONOUN}
