"""Put one config entry's parts together."""

from dataclasses import dataclass
from functools import partial

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import EVENT_HOMEASSISTANT_STOP
from homeassistant.core import CoreState, Event, HomeAssistant, callback
from homeassistant.helpers.start import async_at_started

from . import clock
from .activity import Activity
from .consent.phrases import Phrases
from .consent.proposal import Proposal, Speaker
from .consent.transitions import Reason
from .const import DOMAIN
from .dialogue.conversations import Conversations
from .dialogue.memory import Memory
from .dialogue.parts import Parts
from .dialogue.satellites import Satellites
from .dialogue.sessions import Sessions
from .home.gateway import Gateway
from .home.ledger import LedgerFault, ledger_of
from .home.registry import Home
from .languages import Language, load_languages
from .model_fault import model_fault
from .phrase_check import Unfit, find_unfit
from .planners.adviser import Adviser
from .planners.connect import async_connect, new_transport
from .planners.sentences import SentencePlanner
from .planners.understanding import Understanding
from .preferences import Preferences, Switch
from .settings import CONF_PROVIDER, Provider, Settings
from .statistics import Statistics

type SecondThoughtEntry = ConfigEntry[Runtime]


@dataclass(frozen=True, slots=True, kw_only=True)
class Runtime(Parts):
    """An entry's `runtime_data`. `activity` announces every change that can be shown."""

    adviser: Adviser | None
    conversations: Conversations
    satellites: Satellites
    sessions: Sessions
    # Stored phrases that are not obeyed.
    unfit_phrases: Unfit

    async def async_set_switch(self, switch: Switch, is_on: bool) -> None:
        """Set a switch, stop what it forbids, and store it."""
        self.preferences[switch] = is_on
        if switch is Switch.PAUSE and is_on:
            self.conversations.stop_all(Reason.PAUSED)
        if switch is Switch.MODEL and not is_on:
            for conversation in self.conversations:
                conversation.hang_up()
        await self.preferences.async_save()

    def clear_history(self) -> None:
        """Forget what was said and shown. The ledger stays, so that nothing is sent twice."""
        self.conversations.stop_all(Reason.CANCEL_ACTION)
        for conversation in self.conversations:
            conversation.memory = Memory()
        self.sessions.forget_replies()
        self.statistics.clear()
        self.activity.recent = []
        self.activity.notify()

    async def async_close(self) -> None:
        """End what is pending, and store what is not stored yet."""
        self.gateway.close()
        self.conversations.stop_all(Reason.SHUTDOWN)
        await self.preferences.async_save()


async def async_create_runtime(hass: HomeAssistant, entry: ConfigEntry) -> Runtime:
    """Load an entry's stores and languages. Nothing is sent to a model."""
    settings = Settings.of(entry.data, entry.options)
    activity, statistics = Activity(), Statistics()
    preferences = Preferences(hass, entry.entry_id, activity.notify)
    await preferences.async_load()
    ledger = ledger_of(hass, entry.entry_id)
    was_unwritable = ledger.fault is LedgerFault.UNWRITABLE
    await ledger.async_open(activity.notify)
    if was_unwritable and ledger.fault is None:  # Reading it says nothing about writing.
        await ledger.async_save()
    languages = await hass.async_add_executor_job(load_languages)
    planners = {
        code: await hass.async_add_executor_job(SentencePlanner, language)
        for code, language in languages.items()
    }
    adviser = None
    if entry.data[CONF_PROVIDER] != Provider.LOCAL:
        transport = await hass.async_add_executor_job(new_transport)
        entry.async_on_unload(transport.aclose)
        service = await async_connect(hass, entry.data, transport)
        adviser = Adviser(service, settings, preferences, statistics, activity.notify)
        adviser.failure = model_fault(entry)

    def veto(speaker: Speaker) -> Reason | None:
        if preferences[Switch.PAUSE]:
            return Reason.PAUSED
        return Reason.SATELLITE_DEAF if satellites.is_deaf(speaker.satellite_id) else None

    def observe(proposal: Proposal) -> None:
        gateway.settle(proposal)
        statistics.observe(proposal)
        activity.observe(proposal)

    @callback
    def stop(_event: Event) -> None:
        conversations.stop_all(Reason.SHUTDOWN)

    gateway = Gateway(hass, entry, ledger, clock.now, veto)
    conversations = Conversations(hass, observe)
    satellites = Satellites(hass, entry, conversations)
    home = Home(hass, settings.policy, settings.own_room_only)
    home.async_follow(entry)
    entry.async_on_unload(hass.bus.async_listen(EVENT_HOMEASSISTANT_STOP, stop))
    unfit = await _async_unfit_phrases(hass, entry, settings, list(languages.values()), home)
    return Runtime(
        hass=hass,
        entry=entry,
        settings=settings,
        preferences=preferences,
        statistics=statistics,
        activity=activity,
        languages=languages,
        phrases=Phrases(
            [language.phrases for language in languages.values()],
            [phrase for phrase in settings.confirm_phrases if phrase not in unfit.confirm],
            [phrase for phrase in settings.cancel_phrases if phrase not in unfit.cancel],
        ),
        unfit_phrases=unfit,
        home=home,
        understanding=Understanding(
            planners,
            adviser,
            settings.instructions,
            partial(entry.async_create_background_task, hass, name=f"{DOMAIN} model call"),
        ),
        ledger=ledger,
        gateway=gateway,
        adviser=adviser,
        conversations=conversations,
        satellites=satellites,
        sessions=Sessions(),
    )


async def _async_unfit_phrases(
    hass: HomeAssistant,
    entry: ConfigEntry,
    settings: Settings,
    languages: list[Language],
    home: Home,
) -> Unfit:
    """Find the stored phrases that must not be obeyed."""

    async def async_find() -> Unfit:
        phrases = settings.confirm_phrases, settings.cancel_phrases
        catalogue = await home.async_catch_up()
        return await hass.async_add_executor_job(find_unfit, languages, *phrases, catalogue)

    async def async_find_again(_hass: HomeAssistant) -> None:
        if await async_find() != unfit:
            hass.config_entries.async_schedule_reload(entry.entry_id)

    unfit = await async_find()
    # A phrase may name a device that has yet to load.
    if hass.state is not CoreState.running:
        entry.async_on_unload(async_at_started(hass, async_find_again))
    return unfit
