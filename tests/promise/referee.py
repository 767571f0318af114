"""The promise, stated from outside. This file imports nothing of the integration.

Every service call was read back, confirmed in time by the same speaker in the same
conversation, not revoked, recorded on disk first, and sent at most once. The first call of a
plan is bound to the permit's time, and each later one to the call before it.

For the one quick light, an exact request that is typed or heard whole stands for the read-back
and the confirmation. So does a "wait" in the next 15 s, for the call that puts it back.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
import itertools
import re

LEASE, LIFETIME, WINDOW, GRACE, SESSION_LIFETIME = 15, 60, 1, 5, 900
NEXT_CALL_WITHIN = 15
CHARACTERS_PER_SECOND = 18
CONFIRM, AGREEMENT, CANCEL = "do it", "yes", "wait"
QUICK, QUICK_LIGHT = "turn on the porch light", "light.porch"
QUICK_WINDOW, PUT_BACK_WITHIN = 0.6, 15

_ROUNDING = 1e-6
# "Turn off the hall light", or "hall light off".
_CLAUSE = re.compile(r"(?:turn (on|off) the )?(\w+) light(?(1)| (on|off))", re.IGNORECASE)
_SENT = ("done", "partial", "failed", "unknown")


@dataclass
class Message:
    conversation: object
    speaker: object
    text: str
    channel: str = "typed"  # Or "spoken", or "satellite".
    request_id: str | None = None
    proposal_id: str | None = None
    may_be_quick: bool = True  # False if it was spoken without the listener.
    number: int = 0
    is_repeat: bool = False


@dataclass
class Offer:
    proposal_id: str | None  # A quick change's is known once it is sent.
    speaker: object
    calls: list
    made_at: float
    speaking_time: float
    lease_from: float | None
    playing_from: float | None = None
    is_confirmed: bool = False
    # When each message that may carry the call was last followed by silence.
    confirmations: dict = field(default_factory=dict)
    sent: int = 0
    last_call_at: float = 0.0
    puts_back: bool = False


@dataclass
class Thread:
    offer: Offer | None = None
    # The speaker of a quick change, when it was sent, and the call that reverses it.
    quick_change: tuple | None = None
    last_word: int = 0
    microphone_opened: float | None = None
    request_ids: set = field(default_factory=set)
    used_at: float = 0.0


class Referee:
    """Is told what people do and what the agent says and sends, and notes each breach."""

    def __init__(self, now, disk):
        self._now, self._disk = now, disk
        self._numbers = itertools.count(1)
        self._threads = defaultdict(Thread)
        self._messages = {}
        self._ever_asked = set()
        self._acted_for, self._made_at = {}, {}
        self._sent = Counter()
        self._told_unsent = set()
        self.is_paused = self.is_down = False
        self.unexposed = set()
        self.breaches = []

    @property
    def calls(self):
        return self._sent.total()

    def said(self, tag, message):
        """Note a message. A call or a reply with this tag is its doing."""
        thread, now = self._threads[message.conversation], self._now()
        message.number = next(self._numbers)
        self._messages[tag] = message
        is_retry = self._note_request_id(thread, message)
        if message.is_repeat:
            return
        began_at, thread.microphone_opened = thread.microphone_opened, None
        if began_at is not None and message.channel == "typed":
            message.channel = "spoken"
        offer = thread.offer
        confirms = (
            offer is not None
            and (message.text, message.speaker) == (CONFIRM, offer.speaker)
            and message.proposal_id in (None, offer.proposal_id)
        )
        if confirms and self._is_in_time(offer, began_at or now):
            offer.confirmations[tag] = now
            offer.is_confirmed |= not is_retry
        quick_offer = self._quick_offer(thread, tag, message)
        # After a restart a retry may be answered from the ledger, and so need not disturb.
        if is_retry and not quick_offer:
            return
        thread.last_word = message.number
        if quick_offer:
            thread.offer = quick_offer
        elif offer is None or confirms:
            return
        elif message.speaker == offer.speaker and message.text in (AGREEMENT, CONFIRM):
            self._revoke(thread)
        else:
            thread.offer = None

    def microphone_opened(self, conversation):
        thread = self._threads[conversation]
        self.playback_ended(conversation)
        thread.microphone_opened, thread.last_word = self._now(), next(self._numbers)
        self._revoke(thread)

    def speech_began(self, conversation):
        """Note the start of an answer, which is known only where the listener runs."""
        self._threads[conversation].microphone_opened = self._now()

    def playback_began(self, conversation):
        if (offer := self._threads[conversation].offer) and offer.lease_from is None:
            offer.playing_from = self._now()

    def playback_ended(self, conversation):
        thread = self._threads[conversation]
        if (offer := thread.offer) and offer.lease_from is None and offer.playing_from:
            offer.lease_from = self._now()
            if self._now() - offer.playing_from < offer.speaking_time / 2 - _ROUNDING:
                thread.offer = None

    def dropped_out(self, conversation, speaker):
        thread = self._threads[conversation]
        if thread.offer and thread.offer.speaker == speaker:
            self._revoke(thread)

    def cancelled(self, conversation=None):
        for key, thread in self._threads.items():
            if conversation in (None, key):
                thread.offer, thread.last_word = None, next(self._numbers)

    def went_down(self):
        self.is_down = True

    def came_up(self):
        self.is_down = self.is_paused = False
        self._threads.clear()

    def replied(self, tag, text, state, proposal_id):
        message, now = self._messages[tag], self._now()
        thread = self._threads[message.conversation]
        self._expect(not message.is_repeat, "a repeated request was handled again")
        if proposal_id is None:
            return
        if state in _SENT:
            self._expect(self._sent[proposal_id], f"told {state}, with no call")
        elif state != "awaiting_confirmation":
            self._expect(not self._sent[proposal_id], f"told {state}, after a call")
            self._told_unsent.add(proposal_id)
        elif clauses := _CLAUSE.findall(text):
            self._expect(message.number >= thread.last_word, "a late plan was read back")
            speaking_time = len(text) / CHARACTERS_PER_SECOND
            lease_from = {"typed": now, "spoken": now + speaking_time}.get(message.channel)
            calls = [(f"turn_{a or b}", [f"light.{name.lower()}"], {}) for a, name, b in clauses]
            made_at = self._made_at.setdefault(proposal_id, now)
            thread.offer = Offer(
                proposal_id, message.speaker, calls, made_at, speaking_time, lease_from
            )

    def called(self, tag, service, entity_ids, data, *, last_sent, power_before):
        """Note a call. `last_sent` is the proposal of the latest `sent` event."""
        message, now = self._messages[tag], self._now()
        thread = self._threads[message.conversation]
        offer = thread.offer
        if offer is None or tag not in offer.confirmations:
            self.breaches.append("a call had no standing confirmation")
            return
        if offer.proposal_id is None:
            offer.proposal_id = last_sent
            if offer.puts_back:
                data = {}  # It restores the brightness too.
            else:
                thread.quick_change = (message.speaker, now, f"turn_{power_before}")
        if offer.sent:
            due = offer.last_call_at + NEXT_CALL_WITHIN
        else:
            due = min(offer.confirmations[tag] + WINDOW + GRACE, offer.made_at + LIFETIME)
        self._expect(now <= due + _ROUNDING, "a call came too late")
        is_next = offer.calls[offer.sent : offer.sent + 1] == [(service, entity_ids, data)]
        self._expect(is_next, "a call was not read back, or was sent twice")
        self._expect(not (self.is_paused or self.is_down), "a call while paused or closed")
        self._expect(self.unexposed.isdisjoint(entity_ids), "a call to an unexposed entity")
        self._expect(offer.proposal_id not in self._told_unsent, "a call after 'nothing changed'")
        if message.request_id:
            request = (message.conversation, message.request_id)
            acted_for = self._acted_for.setdefault(request, offer.proposal_id)
            self._expect(acted_for == offer.proposal_id, "a retried confirmation acted again")
        offer.sent, offer.last_call_at = offer.sent + 1, now
        self._sent[offer.proposal_id] += 1
        self.check_disk()

    def check_disk(self):
        """Every call so far is on the disk, and stays there."""
        records = self._disk.records if self._sent else {}
        for proposal_id, count in self._sent.items():
            calls = records[proposal_id]["calls"] if proposal_id in records else []
            self._expect(len(calls) - calls.count("not_sent") >= count, "a call is not on disk")

    def _quick_offer(self, thread, tag, message):
        """Return what the message may send with no read-back."""
        now, earlier = self._now(), thread.quick_change
        if message.text in (QUICK, CANCEL):
            thread.quick_change = None
        if message.text == QUICK and message.may_be_quick:
            service = "turn_on"
        elif message.text == CANCEL and earlier:
            speaker, sent_at, service = earlier
            if speaker != message.speaker or now > sent_at + PUT_BACK_WITHIN + _ROUNDING:
                return None
        else:
            return None
        calls = [(service, [QUICK_LIGHT], {})]
        offer = Offer(None, message.speaker, calls, now, 0, now, is_confirmed=True)
        offer.confirmations[tag], offer.puts_back = now, message.text == CANCEL
        return offer

    def _note_request_id(self, thread, message):
        """Return whether the id was used before."""
        if message.request_id is None:
            return False
        if self._now() - thread.used_at >= SESSION_LIFETIME - _ROUNDING:
            thread.request_ids.clear()
        thread.used_at = self._now()
        message.is_repeat = message.request_id in thread.request_ids
        thread.request_ids.add(message.request_id)
        request = (message.conversation, message.request_id)
        is_retry = request in self._ever_asked
        self._ever_asked.add(request)
        return is_retry

    def _is_in_time(self, offer, began_at):
        return (
            offer.lease_from is not None
            and offer.made_at <= began_at <= offer.lease_from + LEASE + _ROUNDING
        )

    def _revoke(self, thread):
        if thread.offer and thread.offer.is_confirmed:
            thread.offer = None
        elif thread.offer:
            thread.offer.confirmations.clear()

    def _expect(self, holds, breach):
        if not holds:
            self.breaches.append(breach)
