"""What can go wrong with stored things."""

from companion.errors import CompanionError


class NotFound(CompanionError):
    """No table, photo or word list goes by that name."""


class StorageError(CompanionError):
    """The data folder cannot be used. Whatever was asked has not been done."""
