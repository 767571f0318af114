"""Names and limits that several parts of Second Thought share."""

import logging
from typing import Final

DOMAIN: Final = "second_thought"
NAME: Final = "Second Thought"
LOGGER = logging.getLogger(__package__)

MAX_TEXT_LENGTH: Final = 500
