"""Fix each problem in one step."""

from abc import abstractmethod
from collections.abc import Mapping
import re
from typing import Any, override

from homeassistant.components.assist_pipeline import async_get_pipeline, async_update_pipeline
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.components.repairs import RepairsFlow, RepairsFlowResult
from homeassistant.config_entries import ConfigEntryState
from homeassistant.const import ATTR_AREA_ID, CONF_ENTITIES, CONF_MODEL
from homeassistant.core import HomeAssistant
from homeassistant.helpers import device_registry as dr, entity_registry as er, selector
import probatio

from .assist.assignments import Assignment, assignments_of, async_assign
from .assist.engine_check import deafened_by, usable_recognisers
from .assist.engines import voice_for
from .assist.pipeline_selects import async_select, can_be_chosen, pipeline_in_use
from .assist.pipelines import async_pipeline_for, hearing
from .execution.ledger import LedgerFault
from .flows.fields import engine_field, model_field
from .flows.service_check import async_first_working, async_list_models
from .home.registry import ASSISTANT
from .languages import load_languages
from .planners.model import ModelError
from .runtime import SecondThoughtEntry
from .settings import CONF_CANCEL_PHRASES, CONF_CONFIRM_PHRASES, CONF_ENGINE, with_changes
from .status.model_fault import async_note_model_result
from .status.problems import Finding, Problem, exposable, find_problems
from .storage.preferences import ON_AT_FIRST
from .switch import lost_switches

# More than this many, ticked in advance, would be a list that nobody reads.
_SUGGESTED_AT_MOST = 20
_REMEDY, _PUT_BACK, _ACCEPT = "remedy", "put_back", "accept"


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
        if entry and entry.state is ConfigEntryState.LOADED:
            await entry.runtime_data.home.async_catch_up()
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

    async def _async_set_options(self, changes: Mapping[str, Any]) -> None:
        """Store the changes, and reload."""
        options = with_changes(self._entry.options, changes)
        self.hass.config_entries.async_update_entry(self._entry, options=options)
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
        if not (engines := usable_recognisers(self.hass, load_languages())):
            return {}
        best = min(engines, key=lambda each: bool(deafened_by(self.hass, self._entry, each)))
        return {probatio.Required(CONF_ENGINE, default=best): engine_field(self.hass)}

    @override
    async def _async_fix(self, user_input: dict[str, Any]) -> str | None:
        engine = user_input.get(CONF_ENGINE)
        if engine and deafened_by(self.hass, self._entry, engine):
            return "engine_lacks_language"
        await self._async_set_options({CONF_ENGINE: engine})
        return None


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
        async_note_model_result(self.hass, self._entry, None)
        await self._async_set_options({CONF_MODEL: model})


class ExposureFix(Fix):
    """Exposes the entities that the owner picks."""

    @override
    def _fields(self) -> dict[Any, Any]:
        choices = sorted(exposable(self.hass, self._entry))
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


class PreferencesFix(Fix):
    """Sets the switches whose positions were lost."""

    @override
    def _fields(self) -> dict[Any, Any]:
        runtime = self._entry.runtime_data
        return {
            probatio.Required(each.key, default=runtime.preferences[each.switch]): bool
            for each in lost_switches(runtime)
        }

    @override
    async def _async_fix(self, user_input: dict[str, Any]) -> None:
        runtime = self._entry.runtime_data
        shown = {each.switch: user_input[each.key] for each in lost_switches(runtime)}
        # A switch that this agent lacks, such as the model's, returns to its first position.
        for switch in runtime.preferences.lost:
            runtime.preferences[switch] = shown.get(switch, switch in ON_AT_FIRST)
        await runtime.preferences.async_save()


class PhrasesFix(Fix):
    """Deletes the phrases that are not obeyed."""

    @override
    async def _async_fix(self, user_input: dict[str, Any]) -> None:
        unfit, options = self._entry.runtime_data.unfit_phrases, self._entry.options
        lists = {CONF_CONFIRM_PHRASES: unfit.confirm, CONF_CANCEL_PHRASES: unfit.cancel}
        await self._async_set_options(
            {key: [p for p in options.get(key, ()) if p not in bad] for key, bad in lists.items()}
        )


class SatelliteFix(Fix):
    """Puts a satellite back with the agent, or lets it go."""

    @override
    def _fields(self) -> dict[Any, Any]:
        choices = selector.SelectSelectorConfig(
            options=[_PUT_BACK, _ACCEPT],
            mode=selector.SelectSelectorMode.LIST,
            translation_key=_REMEDY,
        )
        return {probatio.Required(_REMEDY, default=_PUT_BACK): selector.SelectSelector(choices)}

    @override
    async def _async_fix(self, user_input: dict[str, Any]) -> str | None:
        for select_id, assignment in assignments_of(self._entry).items():
            select = er.async_get(self.hass).async_get(select_id)
            if select is None or not assignment.has_left:
                continue
            if self._finding.subject not in (select.device_id, select_id):
                continue
            if user_input[_REMEDY] == _ACCEPT:
                async_assign(self.hass, self._entry, {select_id: None})
            elif error := await self._async_put_back(select, assignment):
                return error
        return None

    async def _async_put_back(self, select: er.RegistryEntry, was: Assignment) -> str | None:
        if pipeline_in_use(self.hass, select) is None:
            return "not_moved"
        pipeline = await async_pipeline_for(self.hass, self._entry, was.pipeline_id, was.language)
        if pipeline is None:
            return "no_voice"
        if not can_be_chosen(self.hass, pipeline):
            return "name_taken"
        await async_select(self.hass, select, pipeline)
        return None if pipeline_in_use(self.hass, select) == pipeline else "not_moved"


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
    Problem.PREFERENCES_DAMAGED: PreferencesFix,
    Problem.PHRASES_IGNORED: PhrasesFix,
    Problem.SATELLITE_LEFT: SatelliteFix,
}


async def async_create_fix_flow(
    hass: HomeAssistant, issue_id: str, data: dict[str, Any]
) -> RepairsFlow:
    """Return the flow that fixes an issue."""
    return _FIXES[data["problem"]](data["entry_id"])


def _as_markdown(name: str) -> str:
    """Keep a name from becoming a link or an image, as a device can choose its own."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(name.split()))
