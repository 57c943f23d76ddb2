"""What can go wrong with a store. In each case nothing has been written."""

from tretten_replay.game.errors import TrettenError


class StoreError(TrettenError):
    """The store's file cannot be used."""


class UnknownGameError(TrettenError):
    """No stored game goes by a name."""


class ConflictError(TrettenError):
    """The stored game is not the one that a write expected."""
