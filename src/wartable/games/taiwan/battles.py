"""What a position records of a ground combat."""

from msgspec import Struct

from wartable.games.taiwan.kit.counters import UnitNumber, Units
from wartable.games.taiwan.kit.tables import Terms, total
from wartable.games.taiwan.places import Place


class Share(Struct, frozen=True):
    """What one unit adds to a total, and each reason why that is not its printed strength."""

    unit: UnitNumber
    printed: int
    value: int
    changes: tuple[str, ...] = ()


class Tally(Struct, frozen=True, omit_defaults=True):
    """A ground combat, worked out as far as its die."""

    place: Place
    attack: tuple[Share, ...]
    defence: tuple[Share, ...]
    leads: tuple[UnitNumber, UnitNumber]  # the attacker's, and the defender's
    terrain: str
    ratio: int  # its place among the chart's ratios
    shifts: Terms
    column: int
    modifiers: Terms
    attack_hqs: tuple[Share, ...] = ()  # S18.3-a
    defence_hqs: tuple[Share, ...] = ()

    @property
    def totals(self) -> tuple[int, int]:
        attack, defence = self.attack + self.attack_hqs, self.defence + self.defence_hqs
        return sum(share.value for share in attack), sum(share.value for share in defence)

    @property
    def hqs(self) -> tuple[Units, Units]:
        return tuple(share.unit for share in self.attack_hqs), tuple(share.unit for share in self.defence_hqs)

    @property
    def drm(self) -> int:
        return total(self.modifiers)


class Battle(Struct, frozen=True):
    """The ground combat in progress."""

    tally: Tally
    committed: tuple[int, int] = (0, 0)  # support, before air defence fire
    die: int | None = None
