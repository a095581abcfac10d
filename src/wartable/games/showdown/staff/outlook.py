"""What each hex within its reach is worth to one unit."""

from collections.abc import Container

from wartable.board.grid import Hex
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.staff.danger import Danger


class Outlook:
    """Danger can only take away from a hex's promise, and is dear to judge, so it is judged only where it matters."""

    def __init__(self, unit: UnitNumber, promise: dict[Hex, float], danger: Danger, caution: float) -> None:
        self._unit, self._promise, self._danger, self._caution = unit, promise, danger, caution
        self._by_promise = sorted(promise, key=promise.__getitem__, reverse=True)
        self._values: dict[Hex, float] = {}

    def value(self, hex: Hex) -> float:
        if hex not in self._values:
            self._values[hex] = self._promise[hex] - self._caution * self._danger.loss(self._unit, hex)
        return self._values[hex]

    def best(self, barred: Container[Hex] = (), allowed: Hex | None = None) -> Hex | None:
        """Of the hexes that are not `barred`, and the one that is `allowed` even so."""
        best, most = None, float("-inf")
        for hex in self._by_promise:
            if self._promise[hex] <= most:
                break
            if (hex == allowed or hex not in barred) and (value := self.value(hex)) > most:
                best, most = hex, value
        return best
