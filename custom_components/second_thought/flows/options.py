"""The options: a menu of short forms, each of which saves by itself."""

from collections.abc import Mapping
from typing import Any

from homeassistant.config_entries import ConfigEntryState, ConfigFlowResult, OptionsFlowWithReload
from homeassistant.const import CONF_MODEL, Platform, UnitOfTime
from homeassistant.helpers import selector
import probatio

from ..assist.assignments import async_assign
from ..assist.engine_check import deafened_by
from ..assist.engines import recognisers
from ..assist.pipeline_selects import satellite_selects
from ..assist.pipelines import (
    async_move_back,
    async_move_here,
    can_talk,
    pipelines_of,
    satellites_of,
)
from ..consent.policy import CHANGEABLE_KINDS, MAY_WORK_DOORS
from ..consent.quick import QUICK_KINDS
from ..languages import load_languages
from ..planners.model import ModelError
from ..settings import (
    CONF_CANCEL_PHRASES,
    CONF_CONFIRM_PHRASES,
    CONF_DAILY_CAP,
    CONF_ENGINE,
    CONF_INSTRUCTIONS,
    CONF_KINDS,
    CONF_LEASE,
    CONF_MODEL_DEADLINE,
    CONF_NEVER_TOUCH,
    CONF_NOT_DOORS,
    CONF_OWN_ROOM_ONLY,
    CONF_PATIENCE,
    CONF_PROVIDER,
    CONF_QUICK_EXCLUDED,
    CONF_QUICK_KINDS,
    CONF_QUICK_SATELLITES,
    CONF_SATELLITES,
    CONF_SCRIPTS,
    CONF_WINDOW,
    OPTIONAL_KINDS,
    Provider,
    with_changes,
    with_defaults,
)
from ..status.model_fault import async_note_model_result
from .fields import (
    RangeField,
    Section,
    device_name,
    engine_field,
    kinds_field,
    model_field,
    satellites_field,
)
from .phrase_check import find_mistake
from .service_check import async_first_working, async_list_models


def _entities(*domains: str) -> selector.EntitySelector:
    return selector.EntitySelector(
        selector.EntitySelectorConfig(domain=list(domains), multiple=True)
    )


# The longest lease leaves time for the read-back within a proposal's lifetime.
_TERMS = {
    CONF_LEASE: RangeField(CONF_LEASE, 3, 45, 1, UnitOfTime.SECONDS),
    CONF_WINDOW: RangeField(CONF_WINDOW, 0.3, 5, 0.1, UnitOfTime.SECONDS),
}
_DEADLINE = RangeField(CONF_MODEL_DEADLINE, 1, 60, 1, UnitOfTime.SECONDS)
_PATIENCE = RangeField(CONF_PATIENCE, 0.3, 3, 0.1, UnitOfTime.SECONDS)
_CAP = RangeField(CONF_DAILY_CAP, 0, 100_000, 1)
_PHRASES = selector.TextSelector(selector.TextSelectorConfig(multiple=True))
_INSTRUCTIONS = selector.TextSelector(selector.TextSelectorConfig(multiline=True))


class SecondThoughtOptionsFlow(OptionsFlowWithReload):
    """Changes one group of options and leaves the rest as they are."""

    def __init__(self) -> None:
        """List the models only when their form opens."""
        self._models: list[str] = []

    async def async_step_init(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Offer the forms that apply to this home."""
        offered = {
            "permissions": True,
            "quick": True,
            "confirmation": True,
            "kind_terms": True,
            "model": self.config_entry.data[CONF_PROVIDER] != Provider.LOCAL,
            "speech": recognisers(self.hass),
            "satellites": self.hass.states.async_entity_ids(Platform.ASSIST_SATELLITE),
        }
        return self.async_show_menu(
            step_id="init", menu_options=[step for step, applies in offered.items() if applies]
        )

    async def async_step_permissions(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Choose what may be changed."""
        if user_input is not None:
            return self._save(user_input)
        fields = {
            self._kept(CONF_KINDS): kinds_field(OPTIONAL_KINDS),
            self._kept(CONF_SCRIPTS): _entities("script"),
            self._kept(CONF_NOT_DOORS): _entities(*(kind.value for kind in MAY_WORK_DOORS)),
            self._kept(CONF_NEVER_TOUCH): _entities(*(kind.value for kind in CHANGEABLE_KINDS)),
        }
        return self._form("permissions", fields)

    async def async_step_quick(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Choose what needs no read-back, and where."""
        if user_input is not None:
            return self._save({CONF_QUICK_SATELLITES: None} | user_input)
        # A deleted satellite keeps its tick, as a list with no ticks would mean every satellite.
        satellites = {
            *self.hass.states.async_entity_ids(Platform.ASSIST_SATELLITE),
            *self._values[CONF_QUICK_SATELLITES],
        }
        fields: dict[Any, Any] = {self._kept(CONF_QUICK_KINDS): kinds_field(QUICK_KINDS)}
        if satellites:
            fields[self._kept(CONF_QUICK_SATELLITES)] = satellites_field(self.hass, satellites)
        fields[self._kept(CONF_QUICK_EXCLUDED)] = _entities(*(kind.value for kind in QUICK_KINDS))
        return self._form("quick", fields)

    async def async_step_confirmation(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Set the lease, the commit window and the extra phrases."""
        errors, placeholders = {}, {}
        if user_input is not None:
            confirm, cancel = (
                list(dict.fromkeys(filter(None, map(str.strip, user_input.get(key, ())))))
                for key in (CONF_CONFIRM_PHRASES, CONF_CANCEL_PHRASES)
            )
            languages = await self.hass.async_add_executor_job(load_languages)
            entry, home = self.config_entry, None
            if entry.state is ConfigEntryState.LOADED:
                home = await entry.runtime_data.home.async_catch_up()
            mistake = await self.hass.async_add_executor_job(
                find_mistake,
                list(languages.values()),
                confirm,
                cancel,
                home,
                self._values[CONF_CANCEL_PHRASES],
            )
            if mistake is None:
                phrases = {CONF_CONFIRM_PHRASES: confirm, CONF_CANCEL_PHRASES: cancel}
                return self._save(user_input | phrases)
            errors["base"], placeholders["phrase"] = mistake
        fields = {
            **{self._required(key): field for key, field in _TERMS.items()},
            probatio.Optional(CONF_CONFIRM_PHRASES): _PHRASES,
            probatio.Optional(CONF_CANCEL_PHRASES): _PHRASES,
        }
        return self._form("confirmation", fields, user_input, errors, placeholders)

    async def async_step_kind_terms(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Give some kinds a lease or a window of their own."""
        keys = {
            (kind.value, term): f"{kind}_{term}" for kind in CHANGEABLE_KINDS for term in _TERMS
        }
        if user_input is not None:
            return self._save(
                {key: user_input.get(kind, {}).get(term) for (kind, term), key in keys.items()}
            )
        present: dict[str, dict[str, float]] = {}
        for (kind, term), key in keys.items():
            if key in self.config_entry.options:
                present.setdefault(kind, {})[term] = self.config_entry.options[key]
        fields = {
            probatio.Optional(kind.value): Section(
                probatio.Schema({probatio.Optional(term): field for term, field in _TERMS.items()}),
                {"collapsed": kind not in present},
            )
            for kind in CHANGEABLE_KINDS
        }
        placeholders = {term: f"{self._values[term]:g}" for term in _TERMS}
        return self._form("kind_terms", fields, present, placeholders=placeholders)

    async def async_step_model(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Choose the model and its limits. The limits can be saved while the service is down."""
        data, present, errors = self.config_entry.data, self._values[CONF_MODEL], {}
        try:
            if user_input is None:
                self._models = (await async_list_models(self.hass, data)).models
            else:
                if user_input[CONF_MODEL] != present:
                    await async_first_working(self.hass, data, [user_input[CONF_MODEL]])
                    async_note_model_result(self.hass, self.config_entry, None)
                return self._save({CONF_INSTRUCTIONS: None} | user_input)
        except ModelError as error:
            errors["base"] = error.failure.value
        fields = {
            self._required(CONF_MODEL): model_field([present, *self._models]),
            probatio.Optional(CONF_INSTRUCTIONS): _INSTRUCTIONS,
            self._required(CONF_MODEL_DEADLINE): _DEADLINE,
            self._required(CONF_DAILY_CAP): _CAP,
        }
        return self._form("model", fields, user_input, errors)

    async def async_step_speech(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Choose the listener's engine and its patience."""
        present, errors, placeholders = self._values.get(CONF_ENGINE), {}, {}
        if user_input is not None:
            engine = user_input[CONF_ENGINE]
            # The present one may be offline, and then lists no languages.
            if engine == present or not (deaf := deafened_by(self.hass, self.config_entry, engine)):
                return self._save(user_input)
            errors["base"], placeholders["pipeline"] = "engine_lacks_language", deaf.name
        engine = present or next(iter(recognisers(self.hass)), None)
        fields = {
            probatio.Required(CONF_ENGINE, default=engine): engine_field(self.hass, engine),
            self._required(CONF_PATIENCE): _PATIENCE,
        }
        return self._form("speech", fields, user_input, errors, placeholders)

    async def async_step_satellites(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Move satellites to the agent or back, and limit some to their room."""
        hass, entry, errors, placeholders = self.hass, self.config_entry, {}, {}
        if user_input is not None:
            chosen = user_input[CONF_SATELLITES]
            await async_move_here(hass, entry, chosen)
            selects = satellite_selects(hass)
            for satellite in set(satellites_of(hass, entry)).difference(chosen):
                await async_move_back(hass, entry, [selects[satellite]])
                if satellite not in satellites_of(hass, entry):  # It left by the owner's choice.
                    async_assign(hass, entry, {selects[satellite].id: None})
            if not (unmoved := set(chosen).symmetric_difference(satellites_of(hass, entry))):
                return self._save({CONF_OWN_ROOM_ONLY: user_input[CONF_OWN_ROOM_ONLY]})
            has_voice = any(map(can_talk, pipelines_of(hass, entry)))
            errors["base"] = "not_moved" if has_voice else "no_voice"
            placeholders["satellite"] = device_name(hass, min(unmoved))
        here = probatio.Optional(CONF_SATELLITES, default=satellites_of(hass, entry))
        fields = {
            here: satellites_field(hass, satellite_selects(hass)),
            self._kept(CONF_OWN_ROOM_ONLY): _entities(Platform.ASSIST_SATELLITE.value),
        }
        return self._form("satellites", fields, user_input, errors, placeholders)

    @property
    def _values(self) -> dict[str, Any]:
        return with_defaults(self.config_entry.data, self.config_entry.options)

    def _required(self, key: str) -> probatio.Marker:
        return probatio.Required(key, default=self._values[key])

    def _kept(self, key: str) -> probatio.Marker:
        """Mark a list of restrictions so that leaving it out keeps it. An empty list clears it."""
        return probatio.Optional(key, default=self._values[key])

    def _form(
        self,
        step_id: str,
        fields: Mapping[Any, Any],
        values: Mapping[str, Any] | None = None,
        errors: dict[str, str] | None = None,
        placeholders: Mapping[str, str] | None = None,
    ) -> ConfigFlowResult:
        return self.async_show_form(
            step_id=step_id,
            data_schema=self.add_suggested_values_to_schema(
                probatio.Schema(fields), self._values if values is None else values
            ),
            errors=errors,
            description_placeholders=placeholders,
            last_step=True,
        )

    def _save(self, changes: Mapping[str, Any]) -> ConfigFlowResult:
        return self.async_create_entry(data=with_changes(self.config_entry.options, changes))
