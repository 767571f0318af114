"""Work out which entities a clause is about, without ever widening it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...actions.errors import IncoherentError
from ...consent.candidate import AIR_CONDITIONING, Kind, Scope, Target
from ...consent.policy import FORBIDDEN_KINDS
from ...consent.wire import MAX_EXCEPTIONS, MAX_STEPS
from ...home.catalogue import Catalogue, Named, Thing, things_called, without_groups
from ...languages.plurals import plural_of
from .clauses import Clause
from .tokens import PLACES, Role, Tokens, roles_of, things_of, value_of, values_of

# What a name most likely means when it is shared, as a device's entities share theirs.
_KINDS_IN_ORDER = tuple(Kind)


def targets_of(clause: Clause, home: Catalogue) -> list[Target]:
    """Return the target, or one for each entity of a plural such as "the lamps"."""
    words = clause.words
    exceptions = [name for item in clause.exceptions for name in _excepted(item, words, home)]
    if len(exceptions) > MAX_EXCEPTIONS:
        raise IncoherentError
    target = Target(
        kind=_kind(words),
        name=value_of(words, Role.THING),
        room=value_of(words, Role.ROOM),
        floor=value_of(words, Role.FLOOR),
        exceptions=tuple(exceptions),
    )
    spares_room = any(Role.ROOM in roles_of(item) for item in clause.exceptions)
    if target.room and spares_room and Role.ALL in roles_of(words):
        raise IncoherentError  # "All off but the hall, oh, the study too".
    if target.name:
        target = replace(target, kind=_kind_of_name(words, target.kind, home))
    elif AIR_CONDITIONING in values_of(words, Role.PURPOSE):
        target = replace(target, purpose=AIR_CONDITIONING)
    spares_things = all(roles_of(item) & {Role.THING, Role.CALLED} for item in clause.exceptions)
    target = replace(target, scope=_scope(words, target, spares_things=spares_things))
    if target.name or Role.CALLED not in roles_of(words):
        return [target]
    return _narrowed(target, words, home)


def _kind(words: Tokens) -> Kind | None:
    kinds = set(map(Kind, values_of(words, Role.KIND)))
    if len(kinds) > 1:
        kinds.discard(Kind.SWITCH)  # "The light switch", 「テレビのスイッチ」.
    if kinds >= {Kind.DOOR, Kind.LOCK}:
        kinds.discard(Kind.DOOR)
    if len(kinds) > 1:
        raise IncoherentError
    return kinds.pop() if kinds else None


def _kind_of_name(words: Tokens, noun: Kind | None, home: Catalogue) -> Kind:
    named = [thing for token in words for thing in things_of(token)]
    if places := _places(words):
        inside = set(_within(places, home))
        named = [thing for thing in named if thing in inside]
    kinds = {thing.kind for thing in named}
    if noun in kinds:
        return noun
    if not kinds or noun not in (None, Kind.SWITCH):
        raise IncoherentError
    if roles_of(words) & {Role.OPENING, Role.LOCKING} and kinds & FORBIDDEN_KINDS:
        kinds &= FORBIDDEN_KINDS
    return min(kinds, key=_KINDS_IN_ORDER.index)


def _scope(words: Tokens, target: Target, *, spares_things: bool) -> Scope | None:
    if target.room or target.floor:
        # "The switches in the kitchen" are all of them, where "the switch" is one.
        is_each = target.kind is Kind.SWITCH and Role.PLURAL in roles_of(words)
        return Scope.HOME if is_each and not target.name else None
    if scope := value_of(words, Role.SCOPE):
        return Scope(scope)
    if target.name:
        return None
    roles = roles_of(words)
    if Role.PRONOUN in roles and target.kind is None:
        return Scope.LAST
    # How far "the lights except the lamp" reach depends on where the speaker and the lamp are.
    is_wide = target.exceptions and not (spares_things and target.kind)
    return Scope.HOME if Role.ALL in roles or is_wide else None


def _places(words: Tokens) -> list[Sequence[Named]]:
    return [token.named for token in words if token.among(PLACES)]


def _within(places: list[Sequence[Named]], home: Catalogue) -> Iterable[Thing]:
    """Return what is in every place that was named, such as a floor and a room."""
    if not places:
        return home.things.values()
    first, *others = (
        [thing for place in named for thing in home.within(place)] for named in places
    )
    common = set(first).intersection(*others)
    return [thing for thing in first if thing in common]


def _called(words: Tokens, home: Catalogue) -> tuple[str, list[Thing]]:
    """Return the first spelling of the noun that is in a name, and what has it."""
    nouns = [token for token in words if Role.CALLED in token]
    kind = nouns[0].meaning.get(Role.KIND)
    # A heater or a television is often on a plug.
    kinds = {kind} if Role.LOOSE in nouns[0] else {kind, Kind.SWITCH}
    things = [t for t in _within(_places(words), home) if t.kind in kinds]
    for part in spellings(words):
        if found := things_called(part, things):
            return part, without_groups(found)
    return "", []


def spellings(words: Tokens) -> list[str]:
    """Return how a noun such as "telly" may be written in a name."""
    return (value_of(words, Role.CALLED) or "").replace("_", " ").split(",")


def _narrowed(target: Target, words: Tokens, home: Catalogue) -> list[Target]:
    part, found = _called(words, home)
    if not found:
        if target.kind in FORBIDDEN_KINDS:
            # Another door must not answer for the back door.
            return [replace(target, name=spellings(words)[0])]
        if Role.LOOSE in roles_of(words):
            return [target]
        raise IncoherentError
    of_kind = [t for t in _within(_places(words), home) if t.kind is target.kind and not t.is_group]
    if Role.PLURAL in roles_of(words) and target.kind is Kind.COVER and found == of_kind:
        return [target]
    is_placed = bool(target.room or target.floor or target.scope is Scope.HOME)
    means_each = is_placed and roles_of(words) & {Role.PLURAL, Role.ALL}
    is_sure = len(found) == 1 and target.scope is not Scope.HERE
    # Only its whole name asks for a group itself.
    if not found[0].is_group and (is_sure or (means_each and len(found) <= MAX_STEPS)):
        return [replace(target, name=each.name_for(part), kind=each.kind) for each in found]
    kinds = {thing.kind for thing in found}
    if values_of(words, Role.PLURAL) == {""}:
        part = plural_of(part)
    return [replace(target, name=part, kind=min(kinds, key=_KINDS_IN_ORDER.index))]


def _excepted(item: Tokens, request: Tokens, home: Catalogue) -> list[str]:
    """Return the names in one exception, all of which must be understood."""
    if name := value_of(item, Role.THING):
        _kind_of_name(item, _kind(item), home)
        return [name]
    if Role.CALLED in roles_of(item) and (found := _called(item, home)[1]):
        return [thing.name for thing in found]
    place = value_of(item, Role.ROOM) or value_of(item, Role.FLOOR)
    if place is None or _kind(item) not in (None, _kind(request) or Kind.LIGHT):
        raise IncoherentError
    return [place]
