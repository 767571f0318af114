"""Print the requirements of the core integrations that the rig loads or imports."""

import json
from pathlib import Path
import sys

INTEGRATIONS = (
    "camera",
    "esphome",
    "google_generative_ai_conversation",
    "hassio",
    "image_upload",
    "logbook",
    "stream",
    "wyoming",
    "zeroconf",
)


def requirements(components: Path, domain: str) -> set[str]:
    """Return the requirements of an integration and of all it depends on."""
    manifest = json.loads((components / domain / "manifest.json").read_text())
    return set(manifest.get("requirements", ())).union(
        *(requirements(components, dependency) for dependency in manifest.get("dependencies", ()))
    )


if __name__ == "__main__":
    folder = Path(sys.argv[1], "components")
    print(*sorted(set().union(*(requirements(folder, name) for name in INTEGRATIONS))), sep="\n")
