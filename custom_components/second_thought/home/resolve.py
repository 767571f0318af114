"""Check a Candidate's changes and resolve them to a plan."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from ..consent.candidate import Action, Kind, Step
from ..consent.outcome import Outcome
from ..consent.plan import Call, Change, Effect, EntityState, Extent, Item, Plan, Result
from ..consent.policy import CHANGEABLE_KINDS, CHANGES
from ..languages import ReplyKey
from .catalogue import Thing
from .device_orders import order_for
from .groups import contents_of, why_left_out
from .orders import LeftOutError, Order
from .pronouns import fitted
from .selection import Selection, as_items, select
from .undo import member_states, reversal, to_put_back
from .view import IncompleteError, ObjectionError, View

MAX_TARGETS = 2500

# The words for a relative change that takes each entity to a different value.
_RELATIVE = {
    "brightness_change": ("brightness", "dimmer", "brighter"),
    "kelvin_change": ("kelvin", "warmer", "cooler"),
    "volume_change": ("volume", "quieter", "louder"),
    "temperature_change": ("temperature", "colder", "hotter"),
}
# Whoever dims a room does not expect its unlit lamps to change, nor to hear about them.
_GOES_WITHOUT_SAYING = (ReplyKey.IS_OFF, ReplyKey.AT_LIMIT)
_VACUUM_COMMANDS = ("start", "dock")


@dataclass(frozen=True, slots=True)
class Resolution:
    """A plan, and the entities left out of it by the key of the reason."""

    plan: Plan
    left_out: Mapping[ReplyKey, tuple[Item, ...]]


def resolve(
    steps: Sequence[Step], view: View, last: Sequence[str], done: Outcome | None
) -> Resolution:
    """Return the plan, or raise `ObjectionError`. One bad step refuses them all."""
    # Nothing can change in the meantime, and a whole home has thousands of entities to look up.
    builder = _Builder(replace(view, facts_of=cache(view.facts_of)))
    for index, step in enumerate(steps):
        try:
            if step.action is Action.UNDO:
                builder.add_undo(done)
            else:
                last = builder.add(step, last)
        except IncompleteError as error:
            error.index = index
            raise
    return builder.finish()


def _kinds(step: Step) -> tuple[Kind, ...]:
    kinds = CHANGES[step.action]
    if step.target.kind not in (None, *CHANGEABLE_KINDS):
        raise ObjectionError(ReplyKey.FORBIDDEN)
    if step.target.kind not in (None, *kinds) and not step.target.name:
        raise ObjectionError(ReplyKey.UNSUPPORTED)
    if step.action is Action.CONTROL and not (step.target.name or step.target.kind):
        command = step.values.get("command")
        if command != "stop":
            return (Kind.VACUUM if command in _VACUUM_COMMANDS else Kind.MEDIA_PLAYER,)
    return kinds


class _Builder:
    def __init__(self, view: View) -> None:
        self._view = view
        self._changes: list[Change] = []
        self._left_out: dict[ReplyKey, list[Thing]] = defaultdict(list)

    def add(self, step: Step, last: Sequence[str]) -> Sequence[str]:
        """Add a step, and return what "it" means in the next."""
        known = self._view.catalogue.things
        step = fitted(step, {known[each].kind for each in last if each in known})
        kinds = _kinds(step)
        selection = self._allowed(select(step, kinds, self._view, last))
        if selection.things and not step.values:
            raise IncompleteError(ReplyKey(f"missing_{step.action}"), step)

        def order(thing: Thing, state: EntityState) -> Order:
            if thing.kind not in kinds:
                raise LeftOutError(ReplyKey.CANNOT)
            return order_for(step, thing.kind, state, self._view.scale)

        orders = self._orders(selection.things, order)
        self._group(_in_common_words(orders, step), selection.extent)
        return [thing.id for thing in selection.things]

    def add_undo(self, done: Outcome | None) -> None:
        if done is None:
            raise ObjectionError(ReplyKey.NOTHING_TO_UNDO)
        known = self._view.catalogue.things
        for change, results in zip(done.plan.changes[::-1], done.results[::-1], strict=True):
            before = {
                thing: states
                for entity_id, result in results.items()
                if result is Result.DONE and entity_id in known
                for thing, states in to_put_back(
                    change, known[entity_id], done.before[entity_id], self._view
                )
            }
            if before:
                allowed = self._allowed(Selection(tuple(before))).things
                orders = self._orders(allowed, partial(_reversal, change, before))
                self._group(orders, change.extent)

    def finish(self) -> Resolution:
        plan = Plan(tuple(self._changes))
        left_out = {
            key: as_items(dict.fromkeys(things), self._view)
            for key, things in self._left_out.items()
        }
        if not plan.changes and not left_out:
            raise ObjectionError(ReplyKey.NOTHING_TO_UNDO)
        if sum(len(change.items) for change in plan.changes) > MAX_TARGETS:
            raise ObjectionError(ReplyKey.TOO_MANY_TARGETS, limit=MAX_TARGETS)
        return Resolution(plan, left_out)

    def _allowed(self, selection: Selection) -> Selection:
        if len(selection.things) > MAX_TARGETS:
            raise ObjectionError(ReplyKey.TOO_MANY_TARGETS, limit=MAX_TARGETS)
        for group in selection.groups:
            self._left_out[why_left_out(group, self._view)].append(group)
        reasons = {thing: self._view.why_off_limits(thing.id) for thing in selection.things}
        allowed = tuple(thing for thing, reason in reasons.items() if reason is None)
        for thing, reason in reasons.items():
            if reason is None:
                continue
            if not allowed:
                raise ObjectionError(reason, things=as_items([thing], self._view), count=1)
            key = reason if reason is ReplyKey.LIKE_A_DOOR else ReplyKey.OFF_LIMITS
            self._left_out[key].append(thing)
        return replace(selection, things=allowed)

    def _orders(
        self, things: Iterable[Thing], order: Callable[[Thing, EntityState], Order]
    ) -> dict[Thing, Order]:
        orders, left_out = {}, []
        for thing in things:
            if (state := self._view.available_state(thing.id)) is None:
                left_out.append((ReplyKey.UNAVAILABLE, thing))
                continue
            try:
                orders[thing] = order(thing, state)
            except LeftOutError as error:
                left_out.append((error.args[0], thing))
        for key, thing in left_out:
            if not (orders and key in _GOES_WITHOUT_SAYING):
                self._left_out[key].append(thing)
        return orders

    def _group(self, orders: Mapping[Thing, Order], extent: Extent) -> None:
        """Make one change of each effect, and in it one call of each service."""
        alike: dict[tuple[Kind, Effect], list[Thing]] = defaultdict(list)
        # Services hold dictionaries, and thousands of things may share one order.
        shared = {id(order): order for order in orders.values()}
        keys = {identity: repr(order.services) for identity, order in shared.items()}
        for thing, order in orders.items():
            alike[thing.kind, order.effect].append(thing)
        for (kind, effect), things in alike.items():
            same: dict[str, list[Thing]] = defaultdict(list)
            for thing in things:
                same[keys[id(orders[thing])]].append(thing)
            calls = tuple(
                Call(kind.value, service, tuple(thing.id for thing in batch), data)
                for batch in same.values()
                for service, data in orders[batch[0]].services
            )
            items = tuple(
                replace(item, contents=contents_of(thing, self._view)) if thing.is_group else item
                for thing, item in zip(things, as_items(things, self._view), strict=True)
            )
            members = {t.id: member_states(t, self._view) for t in things if t.is_group}
            self._append(Change(kind, effect, items, extent, calls, members))

    def _append(self, change: Change) -> None:
        if change not in self._changes:
            self._changes.append(change)


def _reversal(
    change: Change, before: Mapping[Thing, Sequence[EntityState]], thing: Thing, now: EntityState
) -> Order:
    return reversal(change, before[thing], now)


def _in_common_words(orders: dict[Thing, Order], step: Step) -> dict[Thing, Order]:
    """Say "20% dimmer" once, in place of each light's own new level."""
    if len({order.effect for order in orders.values()}) < 2:
        return orders
    relative = {
        name: (up if float(amount) > 0 else down, abs(float(amount)))
        for key, (name, down, up) in _RELATIVE.items()
        if (amount := step.values.get(key)) and "scale" not in step.values
    }
    return {
        thing: replace(
            order,
            effect=Effect(
                order.effect.verb,
                tuple(relative.get(each[0], each) for each in order.effect.settings),
            ),
        )
        for thing, order in orders.items()
    }
