"""Whose each die is, and which way is good for that side. On most of this game's charts, low is."""

from wartable.engine.dice import Good, Throw
from wartable.engine.events import Event
from wartable.games.taiwan.events.air import ShotFired
from wartable.games.taiwan.events.combat import BattleRolled
from wartable.games.taiwan.events.rolls import Rolled
from wartable.games.taiwan.events.turn import AirPointsSet
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.tables import FACES
from wartable.games.taiwan.sides import PRC

_ROWS: dict[tuple[str, Good], str] = {
    ("Air defence", "low"): "standard_adf detection sam aaa",
    ("Strikes", "low"): "strike collateral",
    ("Special forces", "low"): "raid raid_track recon targeting survival",
    ("Searches", "low"): "electronic naval_detection",
    ("At sea", "low"): "sea_control contested_sea_movement mine_clearing naval_return submarines",
    ("Efficiency checks", "low"): "hold zone surrender",
    ("Paradrops", "low"): "paradrop",
    ("Recovery and resupply", "low"): "aborted_recovery emergency_resupply",
    ("Automatic victory", "low"): "automatic_victory",
    ("Clearing", "high"): "clearing",
    ("Escapes", "high"): "flight",
    ("Politics", "high"): "faction joining korea",
}
ROWS = {table: row for row, tables in _ROWS.items() for table in tables.split()}
OTHER = "Other rolls", None


def throws(kit: Kit, event: Event) -> list[Throw]:
    def one(side: str, what: str, good: Good, die: int) -> list[Throw]:
        return [Throw(side, what, die, good, len(FACES), FACES[0])]

    match event:
        case BattleRolled():
            return one(event.side, "Attacks", "low", event.die)
        case ShotFired():
            return one(kit.units[event.shot.firer].side, "Air combat", "low", event.shot.die)
        case AirPointsSet() if event.die is not None:
            return one(event.side, "Air points", "high", event.die)
        case Rolled() if event.side or event.table == "sea_control":  # where low favours the PRC
            return one(event.side or PRC, *ROWS.get(event.table, OTHER), event.die)
    return []
