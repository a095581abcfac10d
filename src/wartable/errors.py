"""The errors that Wartable raises on purpose."""


class WartableError(Exception):
    """The base of every error that Wartable raises on purpose."""


class IllegalAction(WartableError):
    """An answer that the rules refuse. The game is unchanged."""

    def __init__(self, reason: str, rule: str | None = None, hex: str | None = None) -> None:
        super().__init__(reason, rule, hex)
        self.reason = reason
        self.rule = rule
        self.hex = hex  # where to look on the map, if the cause lies in one hex

    def __str__(self) -> str:
        return f"{self.reason} (rule {self.rule})" if self.rule else self.reason


class BadFile(WartableError):
    """A save, pack or scenario that cannot be read or written."""


class RuleFault(WartableError):
    """A fault in a game's own code. The game stands as it did before the answer that met it."""
