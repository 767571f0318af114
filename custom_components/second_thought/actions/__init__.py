"""Everything that the agent can do, one module for each kind of thing.

Each module lists its kinds and actions in `DECLARATIONS`. This file finds them and derives the
tables that the rest reads. docs/development/adding-an-action.md has an example.
"""

from collections.abc import Iterable, Mapping
from importlib import import_module
from itertools import pairwise
from pkgutil import iter_modules

from ..consent import policy
from ..consent.candidate import Kind, Step
from ..consent.plan import Effect
from ..consent.wire import argument_rules
from ..languages import Language
from .declarations import Action, DeviceAction, InstantAction, KindSpec, Undo
from .instructions import SET
from .shared import shared_actions


def _by_kind(specs: Iterable[KindSpec]) -> dict[Kind, KindSpec]:
    ordered = sorted(specs, key=lambda spec: list(Kind).index(spec.kind))
    if [spec.kind for spec in ordered] != list(Kind):
        raise ValueError("Each kind must be declared exactly once")
    return {spec.kind: spec for spec in ordered}


def _by_name(actions: Iterable[Action]) -> dict[str, Action]:
    listed = sorted(actions, key=_place_in_prompt)
    for name, following in pairwise(sorted(action.name for action in listed)):
        if name == following:
            raise ValueError(f"{name} is declared twice")
    for action in listed:
        if isinstance(action, DeviceAction) and action.arguments and not action.question:
            raise ValueError(f"{action.name} has no question to ask for its values")
    return {action.name: action for action in listed}


def _place_in_prompt(action: Action) -> tuple[int, int]:
    """Put changes first, in the order of their kinds, and declining last."""
    if isinstance(action, DeviceAction):
        return 0, min(map(list(Kind).index, action.instruct), default=len(Kind))
    return (1 if isinstance(action, InstantAction) else 2), 0


_DECLARED = [
    declaration
    for module in iter_modules(__path__)
    for declaration in getattr(import_module(f"{__name__}.{module.name}"), "DECLARATIONS", ())
]

KINDS: Mapping[Kind, KindSpec] = _by_kind(d for d in _DECLARED if isinstance(d, KindSpec))
ACTIONS: Mapping[str, Action] = _by_name(
    (*(d for d in _DECLARED if isinstance(d, Action)), *shared_actions(KINDS.values()))
)
DEVICE_ACTIONS = {name: a for name, a in ACTIONS.items() if isinstance(a, DeviceAction)}
INSTANT_ACTIONS = {name: a for name, a in ACTIONS.items() if isinstance(a, InstantAction)}
ARGUMENT_RULES = argument_rules(ACTIONS.values())
KIND_OF_COMMAND = {
    word: spec.kind
    for spec in KINDS.values()
    for word, command in spec.commands.items()
    if command.implies_kind
}

_KIND_OF_CLASS = {
    (spec.domain, device_class): spec.kind
    for spec in KINDS.values()
    for device_class in spec.device_classes or (None,)
}


def kind_of(domain: str, device_class: str | None) -> Kind:
    """Return the kind of an entity. The policy overrules what a module declares."""
    declared = _KIND_OF_CLASS.get((domain, device_class)) or _KIND_OF_CLASS.get((domain, None))
    return policy.permitted_kind(domain, device_class, declared or Kind.OTHER)


def acts_at_once(step: Step) -> bool:
    """Return whether the step changes a timer or a list, which needs no confirmation."""
    action = INSTANT_ACTIONS.get(step.action)
    return action is not None and action.writes is not None and action.writes(step)


def undo_for(kind: Kind, effect: Effect) -> Undo | None:
    """Return the undo of the action whose words these are, or else of the kind's commands."""
    settings = {name for name, _ in effect.settings}
    for action in DEVICE_ACTIONS.values():
        if kind in action.instruct and (
            effect.verb in action.verbs or settings & action.all_settings
        ):
            return action.undo
    return KINDS[kind].undo_command or KINDS[kind].commands.undo


def check_language(language: Language) -> None:
    """Refuse a language file that would fail only when some action is read back."""
    actions, speech = DEVICE_ACTIONS.values(), language.speech
    commands = (command for spec in KINDS.values() for command in spec.commands.values())
    verbs = {SET, *(command.instruction.effect.verb for command in commands)}
    verbs.update(*(action.verbs for action in actions))
    settings = {name for action in actions for name in action.all_settings}
    questions = {action.question for action in actions if action.question}
    missing = [
        *(f"speech.verbs.{verb}" for verb in verbs.difference(speech.verbs)),
        *(f"speech.settings.{name}" for name in settings.difference(speech.settings)),
        *(f"replies.{key}" for key in questions.difference(language.replies)),
    ]
    if missing:
        raise ValueError(f"{language.code}.yaml lacks {', '.join(sorted(missing))}")
