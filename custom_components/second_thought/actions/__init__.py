"""Everything that the agent can do, one module for each kind of thing.

Each module lists its kinds, actions and reply keys in `DECLARATIONS`. This file finds them, and
derives the tables that the rest reads. docs/development/adding-an-action.md has an example.
"""

from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from itertools import pairwise
from pkgutil import iter_modules

from ..consent import policy
from ..consent.candidate import Kind, Step
from ..consent.plan import Effect
from ..consent.wire import Choice, argument_rules
from ..languages import BaseReplyKey, Language, LanguageFileError, ReplyKey
from ..languages.roles import Role, parse_meaning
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


_DECLARED: list[KindSpec | Action | type[BaseReplyKey]] = [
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
# By their keys in the language files, with the name of their action.
SENTENCES = {each.key: (name, each) for name, a in INSTANT_ACTIONS.items() for each in a.sentences}
# The actions that can change a timer or a list.
WRITING_ACTIONS = frozenset(name for name, action in INSTANT_ACTIONS.items() if action.writes)
KIND_OF_COMMAND = {
    word: spec.kind
    for spec in KINDS.values()
    for word, command in spec.commands.items()
    if command.implies_kind
}

_REPLY_KEYS = {key for d in (ReplyKey, *_DECLARED) if isinstance(d, type) for key in d}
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


def only_kind_of(step: Step) -> Kind | None:
    """Return the kind that the step's action changes, unless it changes none or several."""
    action = DEVICE_ACTIONS.get(step.action)
    return action.only_kind if action else None


def is_halting(kind: Kind, effect: Effect) -> bool:
    """Return whether the effect is to stop or pause."""
    spec = KINDS[kind]
    commands = (
        spec.commands.get(word) for word in ("stop", spec.halt and spec.halt.command) if word
    )
    return any(command and command.instruction.effect == effect for command in commands)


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
    """Refuse a language file that lacks words for an action, or has some for none."""
    found = {"lacks": sorted(_missing(language)), "has unknown": sorted(_unknown(language))}
    if faults := [f"{fault} {', '.join(keys)}" for fault, keys in found.items() if keys]:
        raise LanguageFileError(f"{language.code}.yaml: {'; '.join(faults)}")


def _missing(language: Language) -> Iterator[str]:
    actions, speech = DEVICE_ACTIONS.values(), language.speech
    commands = (command for spec in KINDS.values() for command in spec.commands.values())
    verbs = {SET, *(command.instruction.effect.verb for command in commands)}
    verbs.update(*(action.verbs for action in actions))
    settings = {name for action in actions for name in action.all_settings}
    replies = _REPLY_KEYS | {action.question for action in actions if action.question}
    yield from (f"speech.verbs.{verb}" for verb in verbs.difference(speech.verbs))
    yield from (f"speech.settings.{name}" for name in settings.difference(speech.settings))
    yield from (f"replies.{key}" for key in replies.difference(language.replies))


def _unknown(language: Language) -> Iterator[str]:
    grammar, sentences = language.grammar, language.grammar.whole_sentences
    rule = ARGUMENT_RULES["operation"]
    operations = {*WRITING_ACTIONS, *(rule.options if isinstance(rule, Choice) else ())}
    meanings = map(parse_meaning, (*grammar.words, *grammar.at_clause_start))
    mentions = {meaning[Role.MENTION] for meaning in meanings if Role.MENTION in meaning}
    yield from (f"replies.{key}" for key in language.replies.keys() - _REPLY_KEYS)
    yield from (f"templates.{key}" for key in sentences.templates.keys() - SENTENCES.keys())
    yield from (f"ruled_out_by.{key}" for key in sentences.ruled_out_by.keys() - operations)
    yield from (f"mention={name}" for name in mentions - WRITING_ACTIONS)
