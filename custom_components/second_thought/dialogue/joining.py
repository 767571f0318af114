"""Join "and the hall", "no, the study" or "a bit more" to the request before it."""

from dataclasses import replace

from ..actions import DEVICE_ACTIONS
from ..actions.light import SET_LIGHT_POWER
from ..actions.shared import SET_POWER
from ..consent.candidate import AIR_CONDITIONING, Candidate, Step, Target
from ..consent.transitions import WAS_SENT, Reason
from ..planners.reading import Continuation
from .memory import Offer

_SWITCHING = (SET_LIGHT_POWER, SET_POWER)


def with_earlier_request(
    candidate: Candidate, continuation: Continuation | None, offer: Offer | None
) -> Candidate:
    """Return the whole request. It is read back and confirmed like any other."""
    if (
        continuation is None
        or offer is None
        or any(s.action not in DEVICE_ACTIONS for s in candidate.steps)
    ):
        return candidate
    earlier = offer.candidate.steps
    if continuation is Continuation.REPEATS:
        is_relative = all(DEVICE_ACTIONS[s.action].relative.keys() & s.values for s in earlier)
        return offer.candidate if is_relative else candidate
    steps = candidate.steps
    if all(step.values == earlier[0].values for step in earlier):
        steps = tuple(_same_as(step, earlier[0]) for step in steps)
    proposal = offer.proposal
    was_waiting = proposal.reason is Reason.NEW_MESSAGE and proposal.state not in WAS_SENT
    return Candidate(
        (*earlier, *steps) if continuation is Continuation.ADDS and was_waiting else steps
    )


def _same_as(step: Step, earlier: Step) -> Step:
    """Give a bare name, as in "and the hall", the action and values of the earlier step."""
    if step.values or step.action not in _SWITCHING or step.target == Target():
        return step
    kind = step.target.kind
    if kind is earlier.target.kind or (kind and kind is DEVICE_ACTIONS[earlier.action].only_kind):
        # After "the heating", the next thermostat is to heat too. It need not be able to cool
        # just because the last one was called "the air conditioner".
        carried = None if earlier.target.purpose == AIR_CONDITIONING else earlier.target.purpose
        return replace(earlier, target=replace(step.target, purpose=step.target.purpose or carried))
    # A room alone stands for its lights, which is too much to assume after a fan.
    is_sure = step.target.name or not step.target.is_named
    return (
        replace(step, values=earlier.values) if is_sure and earlier.action in _SWITCHING else step
    )
