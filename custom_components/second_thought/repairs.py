"""Fix each problem in one step."""

from abc import abstractmethod
import re
from typing import Any, override

from homeassistant.components.assist_pipeline import async_get_pipeline, async_update_pipeline
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.components.repairs import RepairsFlow, RepairsFlowResult
from homeassistant.config_entries import ConfigEntryState
from homeassistant.const import ATTR_AREA_ID, CONF_ENTITIES, CONF_MODEL
from homeassistant.core import HomeAssistant
from homeassistant.helpers import device_registry as dr, selector
import probatio

from .engines import recognisers, voice_for
from .fields import engine_field, model_field
from .home.ledger import LedgerFault
from .home.registry import ASSISTANT
from .pipelines import hearing
from .planners.model import ModelError
from .problems import Finding, Problem, exposable, find_problems
from .runtime import SecondThoughtEntry
from .service_check import async_first_working, async_list_models
from .settings import CONF_ENGINE

# More than this many, ticked in advance, would be a list that nobody reads.
_SUGGESTED_AT_MOST = 20


class Fix(RepairsFlow):
    """One form, which acts only if its problem is still there when it is submitted."""

    _entry: SecondThoughtEntry
    _finding: Finding

    def __init__(self, entry_id: str) -> None:
        """Fix a problem of this entry."""
        self._entry_id = entry_id

    async def async_step_init(self, user_input: dict[str, Any] | None = None) -> RepairsFlowResult:
        """Go to the form. The input to this step is not the user's."""
        return await self.async_step_confirm()

    async def async_step_confirm(
        self, user_input: dict[str, Any] | None = None
    ) -> RepairsFlowResult:
        """Show the form, or carry it out."""
        entry = self.hass.config_entries.async_get_entry(self._entry_id)
        if entry is None or entry.state is not ConfigEntryState.LOADED:
            return self.async_abort(reason="outdated")
        if (finding := find_problems(self.hass, entry).get(self.issue_id)) is None:
            return self.async_abort(reason="outdated")
        self._entry, self._finding, error = entry, finding, None
        try:
            if user_input is None:
                await self._async_prepare()
            elif (error := await self._async_fix(user_input)) is None:
                return self.async_create_entry(data={})
        except ModelError as cause:
            error = cause.failure.value
        names = {"agent": entry.title, **finding.names}
        return self.async_show_form(
            step_id="confirm",
            data_schema=probatio.Schema(self._fields()),
            errors={"base": error} if error else None,
            description_placeholders={key: _as_markdown(name) for key, name in names.items()},
            last_step=True,
        )

    async def _async_prepare(self) -> None:
        """Fetch what the form offers."""

    def _fields(self) -> dict[Any, Any]:
        return {}

    @abstractmethod
    async def _async_fix(self, user_input: dict[str, Any]) -> str | None:
        """Fix the problem, or return an error key."""

    async def _async_set_option(self, key: str, value: str | None) -> None:
        options = {name: each for name, each in self._entry.options.items() if name != key}
        self.hass.config_entries.async_update_entry(
            self._entry, options=options | ({key: value} if value else {})
        )
        await self.hass.config_entries.async_reload(self._entry_id)


class PipelineFix(Fix):
    """Changes one setting of a pipeline."""

    @override
    async def _async_fix(self, user_input: dict[str, Any]) -> None:
        pipeline = async_get_pipeline(self.hass, self._finding.subject)
        changes: dict[str, Any] = {"prefer_local_intents": False}
        if self._finding.problem is Problem.NO_LISTENER:
            changes = hearing(self.hass, self._entry, pipeline.language)
        elif self._finding.problem is Problem.NO_VOICE:
            changes = voice_for(self.hass, pipeline.language) or {}
        await async_update_pipeline(self.hass, pipeline, **changes)


class EngineFix(Fix):
    """Gives the listener an engine, or does without if there is none."""

    @override
    def _fields(self) -> dict[Any, Any]:
        if not (engines := recognisers(self.hass)):
            return {}
        return {probatio.Required(CONF_ENGINE, default=engines[0]): engine_field(self.hass)}

    @override
    async def _async_fix(self, user_input: dict[str, Any]) -> None:
        await self._async_set_option(CONF_ENGINE, user_input.get(CONF_ENGINE))


class ModelFix(Fix):
    """Chooses a model that answers."""

    _models: tuple[str, ...] = ()

    @override
    async def _async_prepare(self) -> None:
        offer = await async_list_models(self.hass, self._entry.data)
        self._models = tuple(m for m in offer.models if m != self._entry.options[CONF_MODEL])

    @override
    def _fields(self) -> dict[Any, Any]:
        default = next(iter(self._models), self._entry.options[CONF_MODEL])
        return {probatio.Required(CONF_MODEL, default=default): model_field(self._models)}

    @override
    async def _async_fix(self, user_input: dict[str, Any]) -> None:
        model = await async_first_working(self.hass, self._entry.data, [user_input[CONF_MODEL]])
        await self._async_set_option(CONF_MODEL, model)


class ExposureFix(Fix):
    """Exposes the entities that the owner picks."""

    @override
    def _fields(self) -> dict[Any, Any]:
        choices = exposable(self.hass, self._entry)
        lights = [entity_id for entity_id in choices if entity_id.startswith("light.")]
        return {
            probatio.Required(
                CONF_ENTITIES, default=lights[:_SUGGESTED_AT_MOST]
            ): selector.EntitySelector(
                selector.EntitySelectorConfig(include_entities=choices, multiple=True)
            )
        }

    @override
    async def _async_fix(self, user_input: dict[str, Any]) -> str | None:
        for entity_id in user_input[CONF_ENTITIES]:
            async_expose_entity(self.hass, ASSISTANT, entity_id, True)
        return None if user_input[CONF_ENTITIES] else "none_chosen"


class RoomFix(Fix):
    """Puts a satellite in an area."""

    @override
    def _fields(self) -> dict[Any, Any]:
        return {probatio.Required(ATTR_AREA_ID): selector.AreaSelector()}

    @override
    async def _async_fix(self, user_input: dict[str, Any]) -> None:
        devices = dr.async_get(self.hass)
        devices.async_update_device(self._finding.subject, area_id=user_input[ATTR_AREA_ID])


class LedgerFix(Fix):
    """Tries the ledger again, and starts a new one if the old one cannot be read."""

    @override
    async def _async_fix(self, user_input: dict[str, Any]) -> str | None:
        ledger = self._entry.runtime_data.ledger
        if await ledger.async_save():
            return None
        if ledger.fault is LedgerFault.UNWRITABLE:
            return "storage"
        try:
            await ledger.async_set_aside()
        except OSError:
            return "storage"
        return None if await ledger.async_save() else "storage"


_FIXES: dict[str, type[Fix]] = {
    Problem.PREFER_LOCAL: PipelineFix,
    Problem.NO_LISTENER: PipelineFix,
    Problem.NO_VOICE: PipelineFix,
    Problem.ENGINE_ADDED: EngineFix,
    Problem.ENGINE_REMOVED: EngineFix,
    Problem.MODEL_RETIRED: ModelFix,
    Problem.NOTHING_EXPOSED: ExposureFix,
    Problem.NO_ROOM: RoomFix,
    Problem.LEDGER_UNWRITABLE: LedgerFix,
    Problem.LEDGER_UNREADABLE: LedgerFix,
    Problem.LEDGER_NEWER: LedgerFix,
}


async def async_create_fix_flow(
    hass: HomeAssistant, issue_id: str, data: dict[str, Any]
) -> RepairsFlow:
    """Return the flow that fixes an issue."""
    return _FIXES[data["problem"]](data["entry_id"])


def _as_markdown(name: str) -> str:
    """Keep a name from becoming a link or an image, as a device can choose its own."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(name.split()))
