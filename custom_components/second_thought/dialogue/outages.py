"""Mention a dead bulb once, and not in every request for its room."""

from dataclasses import replace

from ..consent.plan import EntityState
from ..consent.proposal import Speaker
from ..home.resolve import Resolution
from ..home.view import HomeView
from ..languages import ReplyKey
from .coaching import audience_of


class Outages:
    """Remembers which unavailable entities each satellite or user has been told of."""

    def __init__(self) -> None:
        """Start with nobody told."""
        # A state is replaced whenever it changes, so the same one means the same outage.
        self._told: dict[tuple[str | None, str], EntityState | None] = {}

    def without_known(self, resolution: Resolution, speaker: Speaker, view: HomeView) -> Resolution:
        """Leave unsaid what the speaker knows to be unavailable, and count the rest as told."""
        left_out, news = dict(resolution.left_out), []
        for item in left_out.pop(ReplyKey.UNAVAILABLE, ()):
            key, state = (audience_of(speaker), item.entity_id), view.state_of(item.entity_id)
            if state is None or self._told.get(key) is not state:
                self._told[key] = state
                news.append(item)
        if news:
            left_out[ReplyKey.UNAVAILABLE] = tuple(news)
        return replace(resolution, left_out=left_out)
