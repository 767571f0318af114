"""Name the cause of an HTTP error from a model service."""

from datetime import datetime, time, timedelta
from http import HTTPStatus
import json
import re
from zoneinfo import ZoneInfo

from .model import Failure, ModelError

# Gemini's daily quotas reset at midnight here. Loaded at import, off the event loop.
_QUOTA_ZONE = ZoneInfo("America/Los_Angeles")
_RETRY_DELAY = re.compile(r'"retryDelay": "(\d{1,5}(?:\.\d+)?)s"')
_MINUTE, _HOUR = 60.0, 3600.0

_BY_MARKER = {
    "API_KEY_INVALID": Failure.INVALID_KEY,
    "ACCESS_TOKEN_TYPE_UNSUPPORTED": Failure.OLD_KEY,
    "FAILED_PRECONDITION": Failure.REGION,
}
_BY_STATUS: dict[int, Failure] = {
    HTTPStatus.UNAUTHORIZED: Failure.INVALID_KEY,
    HTTPStatus.FORBIDDEN: Failure.BLOCKED_KEY,
    HTTPStatus.NOT_FOUND: Failure.MISSING,
}


def error_for(status: int, body: object) -> ModelError:
    """Return the error for a status and its decoded body, whatever the body's shape."""
    text = json.dumps(body, default=str)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return ModelError(Failure.QUOTA, _quota_wait(text))
    if status == HTTPStatus.PAYMENT_REQUIRED:
        return ModelError(Failure.NO_CREDIT, _HOUR)
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return ModelError(Failure.OVERLOADED)
    marked = (failure for marker, failure in _BY_MARKER.items() if marker in text)
    return ModelError(next(marked, _BY_STATUS.get(status, Failure.REJECTED)))


def _quota_wait(body: str) -> float:
    # The error for a daily quota also gives a short retry delay, so check for it first.
    if "PerDay" in body:
        now = datetime.now(_QUOTA_ZONE)
        midnight = datetime.combine(now.date() + timedelta(days=1), time(), _QUOTA_ZONE)
        return midnight.timestamp() - now.timestamp()
    delay = _RETRY_DELAY.search(body)
    return float(delay[1]) if delay else _MINUTE
