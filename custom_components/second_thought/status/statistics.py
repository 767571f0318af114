"""Counts and timings to tune by. They hold no words."""

from collections import Counter, defaultdict, deque
from typing import Any

from ..consent.proposal import Basis, Proposal
from ..consent.transitions import State

_SAMPLES = 500
_GENERAL = "general"
_REVERSALS = {Basis.PUT_BACK: "put_back", Basis.HALT: "halted"}


class Statistics:
    """Since the entry was loaded, in general and per kind of action."""

    def __init__(self) -> None:
        """Start at zero."""
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._times: dict[str, dict[str, deque[float]]] = defaultdict(
            lambda: defaultdict(lambda: deque(maxlen=_SAMPLES))
        )

    def count(self, name: str, group: str = _GENERAL) -> None:
        """Count one occurrence."""
        self._counts[group][name] += 1

    def time(self, name: str, seconds: float, group: str = _GENERAL) -> None:
        """Keep one timing."""
        self._times[group][name].append(seconds)

    def observe(self, proposal: Proposal) -> None:
        """Count a move of a proposal. Quick changes have groups of their own."""
        kind = proposal.plan.kind
        group = f"quick_{kind}" if proposal.is_quick else kind
        self.count(proposal.state, group)
        if proposal.reason:
            self.count(f"{proposal.state}_{proposal.reason}", group)
        if proposal.state is not State.SENT:
            return
        if reversal := _REVERSALS.get(proposal.basis):
            self.count(reversal, group)
        if proposal.permit and proposal.lease_began:
            waited = max(proposal.permit.issued_at - proposal.lease_began, 0.0)
            self.time("time_to_confirm", waited, group)

    def as_dict(self) -> dict[str, Any]:
        """Return the counts, and percentiles of the latest timings."""
        return {
            str(group): {
                "counts": {str(name): n for name, n in self._counts[group].items()},
                "seconds": {
                    name: _percentiles(sorted(samples))
                    for name, samples in self._times[group].items()
                },
            }
            for group in sorted({*self._counts, *self._times})
        }

    def clear(self) -> None:
        """Start again."""
        self._counts.clear()
        self._times.clear()


def _percentiles(ordered: list[float]) -> dict[str, float]:
    return {"samples": len(ordered)} | {
        f"p{rank}": round(ordered[len(ordered) * rank // 100], 3) for rank in (50, 90, 99)
    }
