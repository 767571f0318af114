"""Put one config entry's objects together."""

from dataclasses import dataclass
from functools import partial

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import EVENT_HOMEASSISTANT_STOP
from homeassistant.core import CoreState, Event, HomeAssistant, callback
from homeassistant.helpers.start import async_at_started

from .actions import check_language
from .assist.agent_turns import AgentTurns
from .assist.satellites import Satellites
from .consent.phrases import Phrases
from .consent.proposal import Proposal, Speaker
from .consent.transitions import Reason
from .const import DOMAIN
from .dialogue.ask import AskHandler
from .dialogue.cancels import Cancels
from .dialogue.coaching import Coaching
from .dialogue.commits import Committer
from .dialogue.conversations import Conversations
from .dialogue.planning import RequestHandler
from .dialogue.proposer import Proposer
from .dialogue.quick import QuickChanges
from .dialogue.responder import Responder
from .execution.gateway import Gateway
from .execution.ledger import Ledger, async_open_ledger
from .flows.phrase_check import Unfit, find_unfit
from .home.registry import Home
from .languages import Language, load_languages
from .listening.confirmation import ConfirmationListener
from .listening.detector import Detectors
from .listening.listener import Listener
from .listening.quick import QuickListener
from .listening.request import RequestListener
from .listening.run import RunListener
from .listening.window import Windows
from .planners.chain import PlannerChain
from .planners.connect import async_connect, new_transport
from .planners.model_planner import ModelPlanner
from .planners.sentences import SentencePlanner
from .settings import CONF_PROVIDER, Provider, Settings
from .status.activity import Activity, Status
from .status.model_fault import model_fault
from .status.statistics import Statistics
from .storage.preferences import Preferences, Switch

type SecondThoughtEntry = ConfigEntry[Runtime]


@dataclass(frozen=True, slots=True, kw_only=True)
class Runtime:
    """An entry's `runtime_data`: what its entities, actions and repairs work with."""

    settings: Settings
    preferences: Preferences
    statistics: Statistics
    activity: Activity
    home: Home
    ledger: Ledger
    gateway: Gateway
    model_planner: ModelPlanner | None
    conversations: Conversations
    agent: AgentTurns
    ask: AskHandler
    listener: Listener
    # Stored phrases that are not obeyed.
    unfit_phrases: Unfit

    @property
    def status(self) -> Status:
        """Return the status to show."""
        return Status.PAUSED if self.preferences[Switch.PAUSE] else self.activity.status

    async def async_set_switch(self, switch: Switch, is_on: bool) -> None:
        """Set a switch, stop what it forbids, and store it."""
        self.preferences[switch] = is_on
        if switch is Switch.PAUSE and is_on:
            self.conversations.stop_all(Reason.PAUSED)
        if switch is Switch.MODEL and not is_on:
            for conversation in self.conversations:
                conversation.abandon_job()
        if switch is Switch.LISTENER and not is_on:
            self.listener.close_microphones()
        await self.preferences.async_save()

    def clear_history(self) -> None:
        """Forget what was said and shown. The ledger stays, so that nothing is sent twice."""
        for conversation in self.conversations:
            conversation.session.history_cleared()
            conversation.forget()
        self.ask.sessions.forget_replies()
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
    activity, statistics, coaching = Activity(hass, entry.entry_id), Statistics(), Coaching()
    preferences = Preferences(hass, entry.entry_id)
    await preferences.async_load()
    ledger = await async_open_ledger(hass, entry.entry_id)
    languages = list((await hass.async_add_executor_job(load_languages)).values())
    for language in languages:
        check_language(language)
    model_planner = None
    if entry.data[CONF_PROVIDER] != Provider.LOCAL:
        transport = await hass.async_add_executor_job(new_transport)
        entry.async_on_unload(transport.aclose)
        service = await async_connect(hass, entry.data, transport)
        model_planner = ModelPlanner(service, settings, preferences, statistics, activity.notify)
        model_planner.failure = model_fault(entry)
    planners = PlannerChain(
        {each.code: await hass.async_add_executor_job(SentencePlanner, each) for each in languages},
        model_planner,
        settings.instructions,
        partial(entry.async_create_background_task, hass, name=f"{DOMAIN} model call"),
    )

    def veto(speaker: Speaker) -> Reason | None:
        if preferences[Switch.PAUSE]:
            return Reason.PAUSED
        return Reason.SATELLITE_DEAF if satellites.is_deaf(speaker.satellite_id) else None

    def observe(proposal: Proposal) -> None:
        gateway.settle(proposal)
        coaching.observe(proposal)
        statistics.observe(proposal)
        activity.observe(proposal)

    @callback
    def stop(_event: Event) -> None:
        conversations.stop_all(Reason.SHUTDOWN)

    gateway = Gateway(hass, entry, ledger, veto)
    conversations = Conversations(hass, observe)
    satellites = Satellites(hass, entry, conversations)
    home = Home(hass, settings.policy, settings.own_room_only)
    home.async_follow(entry)
    entry.async_on_unload(hass.bus.async_listen(EVENT_HOMEASSISTANT_STOP, stop))
    unfit = await _async_unfit_phrases(hass, entry, settings, languages, home)
    phrases = Phrases(
        [language.phrases for language in languages],
        [phrase for phrase in settings.confirm_phrases if phrase not in unfit.confirm],
        [phrase for phrase in settings.cancel_phrases if phrase not in unfit.cancel],
    )

    proposer = Proposer(settings.policy, preferences, gateway, coaching)
    committer = Committer(
        hass,
        entry,
        gateway=gateway,
        home=home,
        proposer=proposer,
        preferences=preferences,
        activity=activity,
    )
    quick = QuickChanges(settings.quick, home, proposer, committer)
    responder = Responder(
        phrases=phrases,
        ledger=ledger,
        statistics=statistics,
        proposer=proposer,
        requests=RequestHandler(
            hass,
            home=home,
            planners=planners,
            proposer=proposer,
            quick=quick,
            gateway=gateway,
            preferences=preferences,
            activity=activity,
        ),
        committer=committer,
        cancels=Cancels(phrases, proposer, quick),
    )
    detectors, windows = Detectors(), Windows(hass, satellites)
    entry.async_on_unload(detectors.close)
    runs = RunListener(
        patience=settings.patience,
        detectors=detectors,
        requests=RequestListener(
            phrases, home, planners, activity, QuickListener(quick, gateway, windows)
        ),
        confirmations=ConfirmationListener(phrases, gateway, windows, statistics),
        phrases=phrases,
        satellites=satellites,
        preferences=preferences,
        statistics=statistics,
        activity=activity,
    )
    return Runtime(
        settings=settings,
        preferences=preferences,
        statistics=statistics,
        activity=activity,
        home=home,
        ledger=ledger,
        gateway=gateway,
        model_planner=model_planner,
        conversations=conversations,
        agent=AgentTurns(hass, conversations, satellites, responder),
        ask=AskHandler(entry, conversations, responder, phrases, ledger),
        listener=Listener(runs, conversations, preferences),
        unfit_phrases=unfit,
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
