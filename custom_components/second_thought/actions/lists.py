"""To-do and shopping lists."""

from enum import auto

from ..consent.candidate import Kind, Step
from ..consent.plan import EntityState
from ..consent.wire import Text
from ..languages import BaseReplyKey, inflect
from .declarations import InstantAction, KindSpec, Sentence, Unnamed
from .errors import IncompleteError
from .ports import Assistant, Words

ADD_TO_LIST = "add_to_list"

_ADD_INTENT = "HassListAddItem"


class ListReply(BaseReplyKey):
    """This module's keys under `replies` in the language files."""

    MISSING_ADD_TO_LIST = auto()
    ADDED = auto()


async def _async_add(step: Step, assistant: Assistant) -> str:
    chosen = assistant.find_writable(step, Kind.LIST)
    if "item" not in step.values:
        raise IncompleteError(ListReply.MISSING_ADD_TO_LIST, step)
    item = step.values["item"]
    await assistant.async_run_intent(_ADD_INTENT, {"item": item, "name": chosen.entity_id})
    return assistant.words.say(ListReply.ADDED, item=item, things=assistant.words.item(chosen))


def _describe(state: EntityState, plain: str, words: Words) -> str | None:
    if not (count := int(state.state) if state.state.isdecimal() else 0):
        return None
    return inflect(words.speech.items, count).format(count=count)


DECLARATIONS = (
    ListReply,
    KindSpec(Kind.LIST, domain="todo", unnamed=Unnamed.ONE, can_be_group=False, describe=_describe),
    InstantAction(
        name=ADD_TO_LIST,
        arguments={"item": Text(200)},
        prompt="item, and the list's name",
        serve=_async_add,
        writes=lambda step: True,
        sentences=(Sentence(ADD_TO_LIST),),
        lacks_value=lambda step: "item" not in step.values,
        intents={_ADD_INTENT: ("item", "name")},
    ),
)
