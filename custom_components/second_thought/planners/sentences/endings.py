"""Judge whether the person is likely to go on speaking."""

from ...actions import ACTIONS, WRITING_ACTIONS
from ...actions.questions import GET_ROOM_STATUS, GET_STATE
from ...actions.shared import UNDO
from ...consent.candidate import DECLINE, Candidate, Scope, Step
from ..reading import Ending
from .tokens import CONTENT, OPERATIONS, Role, Token, Tokens, aims, operates, roles_of
from .whole_sentences import WHOLE_SENTENCE_ACTIONS

_DANGLING = frozenset(
    {Role.LINK, Role.AND, Role.EXCEPT, Role.HESITATION, Role.CORRECTION, Role.BECAUSE}
)
_NOUNS = frozenset({Role.KIND, Role.THING})
_LEADS_ON = frozenset({Role.VERB, Role.WISH, Role.ENSURE, Role.NEGATION})
_PADDING = frozenset({Role.FILLER, Role.ALSO})
_WHOLE_SENTENCES = WHOLE_SENTENCE_ACTIONS | {UNDO}


def ending_of(tokens: Tokens, candidate: Candidate | None, *, head_last: bool) -> Ending:
    """Return how the words end. Full stops are ignored, as recognisers add them anywhere."""
    words = [token for token in tokens if Role.PAUSE not in token]
    if not words:
        return Ending.UNFINISHED
    steps = candidate.steps if candidate else ()
    if any(step.action == DECLINE for step in steps):
        return _ending_of_refusal(words[-1])
    if any(ACTIONS[step.action].is_incomplete(step) for step in steps):
        return Ending.UNFINISHED
    if any(step.action in WRITING_ACTIONS for step in steps):
        return Ending.INVITES_MORE
    if steps and steps[-1].action in _WHOLE_SENTENCES:
        return Ending.COMPLETE
    if _dangles(tokens, words) or _opens_clause(words):
        return Ending.UNFINISHED
    if not steps:
        return Ending.UNFINISHED if _is_fragment(words) else Ending.COMPLETE
    if head_last and Role.VERB in words[-1] and Role.FINAL not in words[-1]:
        return Ending.INVITES_MORE  # A stem, which may yet be negated: 「消し…ないで」.
    return _ending_of_request(words, steps[-1])


def ending_of_answer(tokens: Tokens, candidate: Candidate) -> Ending:
    """Return how a fragment ends that answers a question."""
    last = next(token for token in reversed(tokens) if Role.PAUSE not in token)
    if last.among(_DANGLING - {Role.LINK}):
        return Ending.UNFINISHED
    is_open = any(step.action in WRITING_ACTIONS for step in candidate.steps)
    return Ending.INVITES_MORE if is_open else Ending.COMPLETE


def _ending_of_refusal(last: Token) -> Ending:
    if Role.CORRECTION in last:
        return Ending.MAY_CONTINUE  # "The hall off, no", perhaps "the study".
    return Ending.UNFINISHED if Role.ARTICLE in last else Ending.COMPLETE


def _opens_clause(words: Tokens) -> bool:
    """Find "hall off and turn" and "is the hall light", which parse but are not whole."""
    if words[0].meaning.get(Role.QUESTION) == "polar" and words[-1].among(_NOUNS):
        return not operates(words)
    joints = [at for at, token in enumerate(words) if Role.AND in token]
    clause = words[joints[-1] + 1 :] if joints else ()
    return bool(clause) and not roles_of(clause) & (CONTENT | {Role.FINAL})


def _dangles(tokens: Tokens, words: Tokens) -> bool:
    last = words[-1]
    if Role.FINAL in last or last.among(CONTENT):
        return False
    if last.only(frozenset({Role.LINK})) and Role.FINAL in roles_of(words[-2:]):
        return False  # 「できるの」.
    # 「気温は？」 ends on a particle, but "turn off the?" is a recogniser's guess.
    is_asked = Role.QUESTION_MARK in tokens[-1] and not operates(tokens)
    return last.among(_DANGLING) and not is_asked


def _is_fragment(words: Tokens) -> bool:
    """Return whether the words have yet to make a sentence: "could you turn"."""
    last = next((token for token in reversed(words) if not token.only(_PADDING)), None)
    if last is None:
        return True
    if Role.FINAL in last or Role.CANCEL in last:
        return False
    if Role.UNKNOWN in roles_of(words):
        return last.among(_LEADS_ON) and not last.among(OPERATIONS)
    if last.among(_LEADS_ON | {Role.QUESTION, Role.STATEMENT, Role.INQUIRY, Role.ASIDE}):
        return not (aims(words) and operates(words))
    return False


def _ending_of_request(words: Tokens, step: Step) -> Ending:
    target = step.target
    if step.action in (GET_STATE, GET_ROOM_STATUS):
        is_whole = target.is_named or Role.FINAL in words[-1]
        return Ending.COMPLETE if is_whole else Ending.MAY_CONTINUE
    is_wide = target.scope is Scope.HOME or (target.floor and not target.room)
    if is_wide and not target.name and not target.exceptions:
        return Ending.INVITES_MORE
    if Role.FINAL in roles_of(words[-2:]):
        return Ending.COMPLETE
    if Role.ROOM in words[-1] and not roles_of(words) & _NOUNS:
        return Ending.INVITES_MORE  # "Turn off the kitchen", perhaps "fan".
    if Role.NUMBER in words[-1]:
        return Ending.MAY_CONTINUE  # "Twenty", perhaps "five".
    if target.is_named or target.exceptions or target.scope is Scope.HERE:
        return Ending.COMPLETE
    return Ending.MAY_CONTINUE
