"""Tell an order from a question or a report. None of this needs every word to be known.

Each rule has an example on either side, and a table in tests/sentences/test_rules.py.
"""

from itertools import pairwise

from .tokens import ASKING, Role, Token, Tokens, roles_of

# A state that a device is switched to, and anything else that is done without a value.
STATES = frozenset({Role.POWER, Role.OPENING, Role.LOCKING})
ACTS = STATES | {Role.COMMAND}

_PADDING = frozenset({Role.FILLER, Role.REMARK, Role.HESITATION, Role.PAUSE, Role.QUESTION_MARK})
_BEFORE_ORDER = frozenset({Role.PAUSE, Role.REMARK, Role.WISH})
_LONGEST_ENDING = 3  # Tokens.


def is_bare_verb(token: Token) -> bool:
    """Return whether it is a verb in the form that gives an order.

    Yes: "turn". No: "turned".
    """
    return Role.VERB in token and Role.PARTICIPLE not in token


def has_bare_verb(tokens: Tokens) -> bool:
    """Return whether any word is a bare verb.

    Yes: "so turn it up". No: "it was turned up".
    """
    return any(map(is_bare_verb, tokens))


def gives_order(tokens: Tokens) -> bool:
    """Return whether a clause opens on a bare verb, or the sentence closes on a wish.

    Yes: "could you turn it off", 「消して」. No: "did you turn it off", 「消した」.
    """
    words = [token for token in tokens if not token.only(_PADDING)]
    if not words or _is_question_word(words[0]):
        return False
    if Role.FINAL in words[-1] and Role.WISH in words[-1]:
        return not roles_of(words[-_LONGEST_ENDING:]) & (ASKING | {Role.STATEMENT})
    if Role.FINAL in roles_of(tokens):
        return False  # Where verbs have endings, only the ending gives an order.
    clause_starts = [words[0], *(b for a, b in pairwise(tokens) if a.among(_BEFORE_ORDER))]
    return has_bare_verb(clause_starts)


def is_question(tokens: Tokens) -> bool:
    """Return whether something in it asks or tells how things are.

    Yes: "the lamp is on", "lamp on?". No: "make sure the lamp is on", "turn the lamp on?".
    """
    roles = roles_of(tokens)
    if roles & ASKING:
        return True
    if Role.STATEMENT in roles:
        return Role.ENSURE not in roles
    if roles & {Role.WISH, Role.ENSURE}:
        return False
    if Role.PARTICIPLE in roles:
        return Role.QUESTION_MARK in roles or not gives_order(tokens)  # "Get it turned off".
    return Role.QUESTION_MARK in roles and not gives_order(tokens)


def only_asks(tokens: Tokens) -> bool:
    """Return whether it asks or reports, and cannot also be a wish for a model to meet.

    Yes: "why are the lights off". No: "it's like a cave in here".
    """
    if _is_statement_with_order(tokens) or _is_complaint(tokens):
        return False
    return _asks_or_names_act(tokens) and is_question(tokens) and not gives_order(tokens)


def _is_question_word(token: Token) -> bool:
    """Return whether it can open a question. Yes: "what". No: the ending 「か」."""
    return token.among(ASKING) and Role.FINAL not in token


def _is_statement_with_order(tokens: Tokens) -> bool:
    """Return whether an order follows a statement.

    Yes: "the light is poor so turn it up". No: "did you turn it up".
    """
    may_ask = roles_of(tokens) & (ASKING | {Role.QUESTION_MARK, Role.FINAL})
    return not may_ask and has_bare_verb(tokens)


def _is_complaint(tokens: Tokens) -> bool:
    """Return whether it opens on a remark and asks about no state.

    Yes: "I can't see what I am cooking". No: "I can't see, is the lamp on".
    """
    opens_on_remark = roles_of(tokens[:1]) & {Role.REMARK, Role.ASIDE}
    is_about_state = roles_of(tokens) & (ACTS | {Role.QUESTION_MARK, Role.FINAL, Role.PARTICIPLE})
    return bool(opens_on_remark) and not is_about_state


def _asks_or_names_act(tokens: Tokens) -> bool:
    """Return whether it has a question word, a verb or a state.

    Yes: "the lamp is off". No: "the lamp is awful".
    """
    wanted = ASKING | ACTS | {Role.QUESTION_MARK, Role.PARTICIPLE, Role.VERB}
    return bool(roles_of(tokens) & wanted)
