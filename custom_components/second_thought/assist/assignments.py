"""Which satellites belong with an entry, kept in its data by the registry id of their select.

Home Assistant keeps only the name of a satellite's pipeline, and falls back to the
preferred pipeline without a word when that name is gone.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from homeassistant.components.assist_pipeline import OPTION_PREFERRED
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback

_CONF_ASSIGNMENTS = "assignments"


@dataclass(frozen=True, slots=True)
class Assignment:
    """The last pipeline of ours that a select stood for."""

    pipeline_id: str
    language: str
    # The pipeline's name when it was chosen. None if the select follows the preferred
    # pipeline, or the owner has moved it: then a rename must not bring it back.
    chosen_as: str | None
    has_left: bool = False

    def was_lost(self, option: str, present_name: str, *, is_restored: bool) -> bool:
        """Return whether a select shows `option` by accident, and by nobody's choice."""
        if self.chosen_as is None or option == present_name:
            return False
        if self.chosen_as != present_name:
            return option in (OPTION_PREFERRED, self.chosen_as)
        # States are saved every quarter of an hour, so a crash brings back a former name.
        return is_restored and option == OPTION_PREFERRED

    def after_leaving(self, option: str, present_name: str | None) -> Assignment:
        """Return it as left. Only a select that lost its pipeline may still follow a rename."""
        is_accident = option == self.chosen_as or (
            present_name is not None and self.was_lost(option, present_name, is_restored=False)
        )
        chosen_as = self.chosen_as if is_accident else None
        return Assignment(self.pipeline_id, self.language, chosen_as, has_left=True)


def assignments_of(entry: ConfigEntry) -> dict[str, Assignment]:
    """Return an entry's assignments, by select."""
    stored = entry.data.get(_CONF_ASSIGNMENTS, {})
    return {select_id: Assignment(**each) for select_id, each in stored.items()}


def assigned_pipelines(entry: ConfigEntry) -> set[str]:
    """Return the ids of the pipelines that an entry's satellites use, online or not."""
    return {each.pipeline_id for each in assignments_of(entry).values() if not each.has_left}


@callback
def async_assign(
    hass: HomeAssistant, entry: ConfigEntry, changes: Mapping[str, Assignment | None]
) -> bool:
    """Store assignments, or with None release a select. Return whether anything changed."""
    before = assignments_of(entry)
    after = {select_id: each for select_id, each in {**before, **changes}.items() if each}
    if after == before:
        return False
    stored = {select_id: asdict(each) for select_id, each in after.items()}
    hass.config_entries.async_update_entry(entry, data={**entry.data, _CONF_ASSIGNMENTS: stored})
    return True
