"""Split a request into commands, each with one target and what to do to it."""

from dataclasses import dataclass, field

from ...actions.errors import IncoherentError
from ...consent.wire import MAX_STEPS
from .tokens import (
    CONTENT,
    NAMES,
    OPERATIONS,
    PLACES,
    TARGETS,
    Role,
    Token,
    Tokens,
    aims,
    operates,
    roles_of,
    things_of,
    values_of,
)

_WHERE = PLACES | {Role.SCOPE}
_WHAT = frozenset({Role.THING, Role.KIND})
_SOFT_BREAKS = frozenset({Role.PAUSE, Role.FINAL})
_IN_EXCEPTION = NAMES | {Role.KIND, Role.LINK, Role.AND, Role.PAUSE}


@dataclass(slots=True)
class Clause:
    """The words of one command."""

    words: list[Token]
    exceptions: list[list[Token]] = field(default_factory=list)


def split_clauses(tokens: Tokens, *, head_last: bool) -> list[Clause]:
    """Return the commands, each with the words that it shares with its neighbours."""
    rest, exceptions = _take_exceptions(tokens, head_last=head_last)
    parts = [part for part in _parts(rest) if roles_of(part) & CONTENT]
    if len(parts) > MAX_STEPS:
        raise IncoherentError
    clauses = []
    for group in _groups(parts, head_last=head_last):
        is_excepted = any(Role.EXCEPT in roles_of(part) for part in group)
        clauses += [Clause(words, exceptions if is_excepted else []) for words in _shared(group)]
    if exceptions and not any(clause.exceptions for clause in clauses):
        raise IncoherentError
    return clauses


def _take_exceptions(tokens: Tokens, *, head_last: bool) -> tuple[Tokens, list[list[Token]]]:
    markers = [token for token in tokens if Role.EXCEPT in token]
    if not markers:
        return tokens, []
    if len(markers) > 1:
        raise IncoherentError
    at = tokens.index(markers[0])
    outward = tokens[:at][::-1] if head_last else tokens[at + 1 :]
    span: list[Token] = []
    for token in outward:
        if not token.among(_IN_EXCEPTION) or token.among(OPERATIONS):
            break
        # In 「電気を廊下以外」 the noun belongs to the request.
        if head_last and span and Role.LINK in token and span[-1].among(NAMES):
            break
        span.append(token)
    after = outward[len(span) : len(span) + 1]
    # "But leave the hall on" has a state of its own, which asks for nothing.
    is_kept = markers[0].meaning[Role.EXCEPT] == "keep" and Role.POWER in roles_of(after)
    unsaid = after if is_kept else ()
    while span and not span[-1].among(TARGETS):
        span.pop()
    if not span:
        raise IncoherentError
    items = [item for item in _parts(span[::-1] if head_last else span) if aims(item)]
    return [token for token in tokens if token not in (*span, *unsaid)], items


def _parts(tokens: Tokens) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for at, token in enumerate(tokens):
        if Role.AND in token:
            parts.append([])
            continue
        parts[-1].append(token)
        if token.among(_SOFT_BREAKS) and _breaks(parts[-1], tokens[at + 1 :]):
            parts.append([])
    return parts


def _breaks(before: Tokens, after: Tokens) -> bool:
    """Return whether a comma or a verb ending stands between two commands or names."""
    following = next((token for token in after if token.among(CONTENT)), None)
    if following is None or not aims(before):
        return False
    if operates(before) and operates(after) and aims(after):
        return True
    last = next(token for token in reversed(before) if token.among(CONTENT))
    return bool(NAMES & last.meaning.keys() & following.meaning.keys())


def _groups(parts: list[list[Token]], *, head_last: bool) -> list[list[list[Token]]]:
    """Gather the parts that share an operation, as in "the hall and the porch off"."""
    groups: list[list[list[Token]]] = []
    for part in parts:
        if groups and _continues(groups[-1], part, head_last=head_last):
            groups[-1].append(part)
        else:
            groups.append([part])
    # A name after a whole command can only belong to it: "hall off and the porch".
    if len(groups) > 1 and not any(map(_commands, groups[-1])):
        groups[-2].extend(groups.pop())
    return groups


def _commands(part: Tokens) -> bool:
    return operates(part) or bool(roles_of(part) & {Role.VERB, Role.QUESTION})


def _continues(group: list[list[Token]], part: Tokens, *, head_last: bool) -> bool:
    words = [token for each in group for token in each]
    if not (aims(part) and aims(words) and operates(words)):
        return True
    leading = next(token for token in words if token.among(TARGETS | OPERATIONS))
    return not _commands(part) and not head_last and leading.among(OPERATIONS)


def _shared(group: list[list[Token]]) -> list[list[Token]]:
    """Give each target of a group the operation, and a noun or place that it lacks."""
    aimed = [part for part in group if aims(part)]
    words = [token for part in group for token in part]
    has_lone_purpose = any(Role.PURPOSE in roles_of(part) for part in group if part not in aimed)
    if aimed and has_lone_purpose and "off" in values_of(words, Role.POWER):
        raise IncoherentError  # "The heating and the AC off" are two devices, not one's mode.
    if len(aimed) <= 1:
        return [words]
    operation = [token for token in words if not token.among(TARGETS)]
    targets = [[token for token in part if token.among(TARGETS)] for part in aimed]
    if any(token.among(OPERATIONS) for target in targets for token in target):
        raise IncoherentError
    everything = [token for target in targets for token in target]
    nouns = [token for token in everything if Role.KIND in token]
    places = [token for token in everything if token.among(_WHERE)]
    for target in targets:
        roles = roles_of(target)
        if not roles & _WHAT:
            target.extend(nouns or [_noun_of(t) for t in everything if Role.THING in t])
        elif not roles & (_WHERE | {Role.THING, Role.CALLED, Role.ALL}):
            target.extend(places)
    return [[*target, *operation] for target in targets]


def _noun_of(thing: Token) -> Token:
    """Return the kind in "the hall and the kitchen fan", where the last is a name."""
    return thing.read_as({Role.KIND: things_of(thing)[0].kind})
