"""What all requests have in common."""

from pydantic import BaseModel, ConfigDict


class RequestModel(BaseModel):
    """Strict, so that "3" or true is never taken for a number."""

    model_config = ConfigDict(strict=True, frozen=True, allow_inf_nan=False)


class Closed(RequestModel):
    """A misspelt field would otherwise be a house rule that is silently not there."""

    model_config = ConfigDict(extra="forbid")
