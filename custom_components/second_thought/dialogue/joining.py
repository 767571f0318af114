"""Join "and the hall", "no, the study" or "a bit more" to the request before it."""

from dataclasses import replace

from ..consent.candidate import AIR_CONDITIONING, Action, Candidate, Step, Target
from ..consent.policy import CHANGES
from ..consent.transitions import WAS_SENT, Reason
from ..planners.reading import Continuation
from .memory import Offer

_SWITCHING = (Action.SET_LIGHT_POWER, Action.SET_POWER)


def joined(
    candidate: Candidate, continuation: Continuation | None, offer: Offer | None
) -> Candidate:
    """Return the whole request. It is read back and confirmed like any other."""
    if (
        continuation is None
        or offer is None
        or any(s.action not in CHANGES for s in candidate.steps)
    ):
        return candidate
    earlier = offer.candidate.steps
    if continuation is Continuation.REPEATS:
        is_relative = all(any(key.endswith("_change") for key in s.values) for s in earlier)
        return offer.candidate if is_relative else candidate
    steps = candidate.steps
    if all(step.values == earlier[0].values for step in earlier):
        steps = tuple(_like(step, earlier[0]) for step in steps)
    proposal = offer.proposal
    was_waiting = proposal.reason is Reason.NEW_MESSAGE and proposal.state not in WAS_SENT
    return Candidate(
        (*earlier, *steps) if continuation is Continuation.ADDS and was_waiting else steps
    )


def _like(step: Step, model: Step) -> Step:
    """Give a bare name what was asked for the last one."""
    if step.values or step.action not in _SWITCHING or step.target == Target():
        return step
    if step.target.kind is model.target.kind or CHANGES[model.action] == (step.target.kind,):
        # "The heating up" carries over to the next thermostat. Being an air conditioner does not.
        carried = None if model.target.duty == AIR_CONDITIONING else model.target.duty
        return replace(model, target=replace(step.target, duty=step.target.duty or carried))
    # A room alone stands for its lights, which is too much to assume after a fan.
    is_sure = step.target.name or not step.target.is_named
    return replace(step, values=model.values) if is_sure and model.action in _SWITCHING else step
