"""Set an agent up, give it a new key, or point it at another service."""

from collections.abc import Mapping
from typing import Any, override

from homeassistant.config_entries import (
    SOURCE_REAUTH,
    SOURCE_RECONFIGURE,
    ConfigEntry,
    ConfigFlow,
    ConfigFlowResult,
)
from homeassistant.const import CONF_API_KEY, CONF_MODEL
from homeassistant.core import callback
from homeassistant.helpers import selector
import probatio
from yarl import URL

from .assist.engine_check import usable_recognisers
from .assist.engines import recognised_as, voice_for
from .assist.pipeline_selects import satellite_selects
from .assist.pipelines import unused_name
from .consent.quick import QUICK_KINDS
from .const import DOMAIN, NAME
from .flows.fields import kinds_field, model_field, satellites_field
from .flows.options import SecondThoughtOptionsFlow
from .flows.service_check import async_first_working, async_list_models
from .languages import load_languages
from .planners.model import Failure, ModelError
from .settings import (
    CONF_BASE_URL,
    CONF_ENGINE,
    CONF_MODEL_DEADLINE,
    CONF_OWNER,
    CONF_PROVIDER,
    CONF_QUICK_KINDS,
    CONF_SATELLITES,
    Provider,
    default_deadline,
)
from .status.model_fault import CONF_MODEL_FAULT

_KEY = selector.TextSelector(selector.TextSelectorConfig(type=selector.TextSelectorType.PASSWORD))
_URL = selector.TextSelector(selector.TextSelectorConfig(type=selector.TextSelectorType.URL))
_IDENTITY = (CONF_PROVIDER, CONF_API_KEY, CONF_BASE_URL)
_PLACEHOLDERS = {
    "key_url": "https://aistudio.google.com/apikey",
    "ollama_url": "http://localhost:11434/v1",
    "llama_url": "http://localhost:8080/v1",
}


class SecondThoughtConfigFlow(ConfigFlow, domain=DOMAIN):
    """Asks for as little as it can: everything else has a default in the options."""

    VERSION = 1
    MINOR_VERSION = 1

    def __init__(self) -> None:
        """Start with nothing chosen."""
        self._data: dict[str, Any] = {}
        self._options: dict[str, Any] = {}
        self._models: list[str] = []

    @staticmethod
    @callback
    @override
    def async_get_options_flow(config_entry: ConfigEntry) -> SecondThoughtOptionsFlow:
        return SecondThoughtOptionsFlow()

    @override
    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Choose what takes the requests that the built-in sentences do not."""
        return self.async_show_menu(step_id="user", menu_options=[p.value for p in Provider])

    async def async_step_reconfigure(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Choose again."""
        return self.async_show_menu(step_id="reconfigure", menu_options=[p.value for p in Provider])

    async def async_step_local(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Use no model."""
        self._data = {CONF_PROVIDER: Provider.LOCAL.value}
        if self._is_duplicate():
            return self.async_abort(reason="already_configured")
        return await self._async_finish()

    async def async_step_gemini(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Ask for a Gemini key."""
        is_stored = self._stored(Provider.GEMINI)
        key = (probatio.Optional if is_stored else probatio.Required)(CONF_API_KEY)
        fields = {key: _KEY, probatio.Optional(CONF_BASE_URL): _URL}
        return await self._async_step_service(Provider.GEMINI, probatio.Schema(fields), user_input)

    async def async_step_openai(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Ask for the address of an OpenAI-compatible server."""
        fields = {probatio.Required(CONF_BASE_URL): _URL, probatio.Optional(CONF_API_KEY): _KEY}
        return await self._async_step_service(Provider.OPENAI, probatio.Schema(fields), user_input)

    async def async_step_model(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Ask which of a server's models to use."""
        if user_input is None:
            return self._model_form(self._models[0])
        try:
            await self._async_probe([user_input[CONF_MODEL]])
        except ModelError as error:
            return self._model_form(user_input[CONF_MODEL], error.failure)
        return await self._async_finish()

    async def async_step_satellites(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Offer to move satellites. The entry moves them, once it has made its pipelines."""
        if user_input is not None:
            self._data |= user_input
            return await self.async_step_quick()
        field = satellites_field(self.hass, satellite_selects(self.hass))
        fields = {probatio.Optional(CONF_SATELLITES, default=[]): field}
        return self.async_show_form(
            step_id="satellites", data_schema=probatio.Schema(fields), last_step=False
        )

    async def async_step_quick(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Offer quick changes. With no kind ticked, every change is confirmed."""
        if user_input is None:
            fields = {probatio.Optional(CONF_QUICK_KINDS, default=[]): kinds_field(QUICK_KINDS)}
            return self.async_show_form(
                step_id="quick", data_schema=probatio.Schema(fields), last_step=True
            )
        if user_input[CONF_QUICK_KINDS]:
            self._options |= user_input
        # Another flow may have added the same service while this form was open.
        if self._is_duplicate():
            return self.async_abort(reason="already_configured")
        title = unused_name(NAME, {entry.title for entry in self._async_current_entries()})
        return self.async_create_entry(title=title, data=self._data, options=self._options)

    async def async_step_reauth(self, entry_data: Mapping[str, Any]) -> ConfigFlowResult:
        """Start when the service refuses the key."""
        return await self.async_step_reauth_confirm()

    async def async_step_reauth_confirm(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Ask for a new key."""
        entry, errors = self._get_reauth_entry(), {}
        if user_input is not None:
            key = user_input[CONF_API_KEY].strip()
            connection = {name: entry.data[name] for name in _IDENTITY if name in entry.data}
            self._data = connection | {CONF_API_KEY: key}
            if not (errors := _mistakes(self._data)):
                try:
                    return await self._async_choose_model(entry.options[CONF_MODEL])
                except ModelError as error:
                    errors["base"] = error.failure.value
        return self.async_show_form(
            step_id="reauth_confirm",
            data_schema=probatio.Schema({probatio.Required(CONF_API_KEY): _KEY}),
            errors=errors,
        )

    async def _async_step_service(
        self, provider: Provider, schema: probatio.Schema, user_input: dict[str, Any] | None
    ) -> ConfigFlowResult:
        stored, errors = self._stored(provider), {}
        if user_input is not None:
            self._data = _connection(provider, user_input, stored)
            if self._is_duplicate():
                return self.async_abort(reason="already_configured")
            if not (errors := _mistakes(self._data)):
                present = self._get_reconfigure_entry().options[CONF_MODEL] if stored else None
                try:
                    return await self._async_choose_model(present)
                except ModelError as error:
                    errors["base"] = error.failure.value
        suggested = user_input or {CONF_BASE_URL: stored.get(CONF_BASE_URL)}
        return self.async_show_form(
            step_id=provider.value,
            data_schema=self.add_suggested_values_to_schema(schema, suggested),
            errors=errors,
            description_placeholders=_PLACEHOLDERS,
        )

    async def _async_choose_model(self, present: str | None) -> ConfigFlowResult:
        """Find a model that works. Only the owner replaces the present one, listed or not."""
        await self._async_list()
        # Only the owner knows which of their own server's models is any good.
        is_own_server = self._data[CONF_PROVIDER] == Provider.OPENAI
        if is_own_server and len(self._models) > 1 and self.source != SOURCE_REAUTH:
            return self._model_form(present or self._models[0])
        try:
            await self._async_probe([present] if present else self._models)
        except ModelError as error:
            if present is None or error.failure is not Failure.MISSING:
                raise
            others = (model for model in self._models if model != present)
            return self._model_form(next(others, present), error.failure)
        return await self._async_finish()

    def _model_form(self, default: str, failure: Failure | None = None) -> ConfigFlowResult:
        field = model_field([default, *self._models])
        return self.async_show_form(
            step_id="model",
            data_schema=probatio.Schema({probatio.Required(CONF_MODEL, default=default): field}),
            errors={"base": failure.value} if failure else {},
        )

    async def _async_list(self) -> None:
        try:
            offer = await async_list_models(self.hass, self._data)
        except ModelError as error:
            # No model was named yet, so "not found" is about the address.
            if error.failure is Failure.MISSING:
                raise ModelError(Failure.UNUSABLE) from None
            raise
        self._models = offer.models
        if offer.owner:
            self._data[CONF_OWNER] = offer.owner

    async def _async_probe(self, models: list[str]) -> None:
        self._options[CONF_MODEL] = await async_first_working(self.hass, self._data, models)

    async def _async_finish(self) -> ConfigFlowResult:
        if self.source == SOURCE_REAUTH:
            return self._update(self._get_reauth_entry())
        if self.source == SOURCE_RECONFIGURE:
            return self._update(self._get_reconfigure_entry())
        languages = await self.hass.async_add_executor_job(load_languages)
        if not (engines := usable_recognisers(self.hass, languages)):
            return await self.async_step_quick()
        engine = self._options[CONF_ENGINE] = engines[0]
        if satellite_selects(self.hass) and any(
            recognised_as(self.hass, engine, code) and voice_for(self.hass, code)
            for code in languages
        ):
            return await self.async_step_satellites()
        return await self.async_step_quick()

    def _update(self, entry: ConfigEntry) -> ConfigFlowResult:
        options = _without(entry.options, CONF_MODEL) | self._options
        before, after = entry.data[CONF_PROVIDER], self._data[CONF_PROVIDER]
        # Saving the model's options stores even an untouched time limit. Drop it on a change of
        # service, unless the owner chose it and it is long enough for the new one.
        deadline = options.get(CONF_MODEL_DEADLINE, default_deadline(before))
        is_unsuited = deadline == default_deadline(before) or deadline < default_deadline(after)
        if before != after and is_unsuited:
            options.pop(CONF_MODEL_DEADLINE, None)
        data = _without(entry.data, *_IDENTITY, CONF_OWNER, CONF_MODEL_FAULT) | self._data
        return self.async_update_reload_and_abort(entry, data=data, options=options)

    def _stored(self, provider: Provider) -> Mapping[str, Any]:
        """Return the data of the entry being reconfigured, if it has this provider."""
        if self.source != SOURCE_RECONFIGURE:
            return {}
        data = self._get_reconfigure_entry().data
        return data if data[CONF_PROVIDER] == provider else {}

    def _is_duplicate(self) -> bool:
        # `_async_abort_entries_match` cannot tell a missing key or address from a set one.
        return any(
            entry.entry_id != self.context.get("entry_id")
            and all(entry.data.get(key) == self._data.get(key) for key in _IDENTITY)
            for entry in self._async_current_entries(include_ignore=False)
        )


def _connection(
    provider: Provider, user_input: Mapping[str, str], stored: Mapping[str, Any]
) -> dict[str, Any]:
    url = user_input.get(CONF_BASE_URL, "").strip().rstrip("/")
    key = user_input.get(CONF_API_KEY, "").strip()
    # A stored key goes only to the address that it was typed for.
    if not key and url == stored.get(CONF_BASE_URL, ""):
        key = stored.get(CONF_API_KEY, "")
    data = {CONF_PROVIDER: provider.value, CONF_API_KEY: key, CONF_BASE_URL: url}
    return {name: value for name, value in data.items() if value}


def _mistakes(data: Mapping[str, Any]) -> dict[str, str]:
    """Return what is wrong before anything is sent."""
    errors = {}
    key, url = data.get(CONF_API_KEY, ""), data.get(CONF_BASE_URL, "")
    is_gemini = data[CONF_PROVIDER] == Provider.GEMINI
    if is_gemini and not key:
        errors[CONF_API_KEY] = "key_required"
    elif not (key.isascii() and key.isprintable()):  # It could not be put in a header.
        errors[CONF_API_KEY] = Failure.INVALID_KEY.value
    if (url or not is_gemini) and not _is_web_address(url):
        errors[CONF_BASE_URL] = "invalid_url"
    return errors


def _is_web_address(text: str) -> bool:
    try:
        url = URL(text)
        return url.scheme in ("http", "https") and bool(url.host and url.port)
    except ValueError:
        return False


def _without(values: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in values.items() if key not in keys}
