"""The errors that Gemini documents, by name."""

from dataclasses import dataclass
from typing import Any


@dataclass
class ServiceError(Exception):
    """An error response."""

    code: int
    status: str
    message: str
    details: tuple[dict[str, Any], ...] = ()

    def body(self) -> dict[str, Any]:
        error = {"code": self.code, "message": self.message, "status": self.status}
        return {"error": error | ({"details": self.details} if self.details else {})}


def invalid_argument(message: str) -> ServiceError:
    """Return the error for a request that the service does not accept."""
    return ServiceError(400, "INVALID_ARGUMENT", message)


def _detail(kind: str, **fields: Any) -> dict[str, Any]:
    return {"@type": f"type.googleapis.com/google.rpc.{kind}", **fields}


def _reason(reason: str) -> dict[str, Any]:
    return _detail("ErrorInfo", reason=reason, domain="googleapis.com")


def _quota(period: str, limit: int, retry_delay: str) -> ServiceError:
    violation = {
        "quotaMetric": "generativelanguage.googleapis.com/generate_content_free_tier_requests",
        "quotaId": f"GenerateRequestsPer{period}PerProjectPerModel-FreeTier",
        "quotaDimensions": {"location": "global"},
        "quotaValue": str(limit),
    }
    details = (
        _detail("Help", links=[]),
        _detail("QuotaFailure", violations=[violation]),
        _detail("RetryInfo", retryDelay=retry_delay),
    )
    return ServiceError(429, "RESOURCE_EXHAUSTED", "You exceeded your current quota.", details)


_BAD_KEY = "API key not valid. Please pass a valid API key."

ERRORS = {
    "bad_key": ServiceError(
        400,
        "INVALID_ARGUMENT",
        _BAD_KEY,
        (_reason("API_KEY_INVALID"), _detail("LocalizedMessage", locale="en-US", message=_BAD_KEY)),
    ),
    "invalid_argument": invalid_argument("Request contains an invalid argument."),
    "unsupported_location": ServiceError(
        400, "FAILED_PRECONDITION", "User location is not supported for the API use."
    ),
    "old_key": ServiceError(
        401,
        "UNAUTHENTICATED",
        "Request had invalid authentication credentials. Expected OAuth 2 access token.",
        (_reason("ACCESS_TOKEN_TYPE_UNSUPPORTED"),),
    ),
    "no_credit": ServiceError(402, "RESOURCE_EXHAUSTED", "Your prepayment credits are depleted."),
    "leaked_key": ServiceError(403, "PERMISSION_DENIED", "Your API key was reported as leaked."),
    "restricted_key": ServiceError(
        403,
        "PERMISSION_DENIED",
        "Requests to this API are blocked.",
        (_reason("API_KEY_SERVICE_BLOCKED"),),
    ),
    "unknown_model": ServiceError(404, "NOT_FOUND", "The model is not found or not available."),
    "minute_quota": _quota("Minute", 15, "36s"),
    "minute_quota_fractional": _quota("Minute", 15, "1.5s"),
    "daily_quota": _quota("Day", 500, "36s"),
    "bare_quota": ServiceError(429, "RESOURCE_EXHAUSTED", "Resource has been exhausted."),
    "internal": ServiceError(500, "INTERNAL", "An internal error has occurred."),
    "overloaded": ServiceError(503, "UNAVAILABLE", "The model is overloaded."),
    "deadline": ServiceError(504, "DEADLINE_EXCEEDED", "The deadline expired."),
}
