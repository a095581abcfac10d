"""Whose each die is, and which way is good for that side."""

from wartable.engine.dice import Throw
from wartable.engine.events import Event
from wartable.games.showdown.events.bridges import DemolitionRolled, RepairRolled
from wartable.games.showdown.events.combat import Resolved
from wartable.games.showdown.events.movement import CeaseFireRolled
from wartable.games.showdown.events.nuclear import Detonation, ReleaseRolled, StockRolled
from wartable.games.showdown.events.support import SamRolled
from wartable.games.showdown.kit import Kit
from wartable.games.showdown.sides import INDIA, PAKISTAN


def throws(kit: Kit, event: Event) -> list[Throw]:
    match event:
        case Resolved():
            return [Throw(event.side, "Attacks" if event.attackers else "Bombardments", event.die, "low")]
        case SamRolled():
            return [Throw(kit.units[event.sam].side, "SAM fire", event.die, "low")]
        case DemolitionRolled():
            return [Throw(PAKISTAN, "Demolitions", event.die, "low")]
        case RepairRolled():
            return [Throw(INDIA, "Bridge repairs", event.die, "high")]
        case CeaseFireRolled():
            return [Throw(kit.units[event.unit].side, "Cease fire hexes", event.die, "low")]
        case ReleaseRolled():
            return [Throw(PAKISTAN, "Nuclear release", event.die, "low")]
        case StockRolled() | Detonation() if event.die:
            return [Throw(event.side, "Nuclear weapons", event.die, "high")]
    return []
