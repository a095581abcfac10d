"""Whose each die is, and which way is good for that side."""

from wartable.engine.dice import Throw
from wartable.engine.events import Event
from wartable.games.ipw.events.air import AirFireRolled, StrikeRolled
from wartable.games.ipw.events.combat import BattleRolled, SurvivalRolled
from wartable.games.ipw.events.logistics import RecoveryRolled
from wartable.games.ipw.kit import Kit


def throws(kit: Kit, event: Event) -> list[Throw]:
    match event:
        case BattleRolled():
            return [Throw(event.side, "Attacks", event.die, "high")]
        case StrikeRolled():
            return [Throw(kit.units[event.firers[0][0]].side, "Strikes", event.die, "high")]
        case AirFireRolled() if event.firers:
            what = "Air superiority" if event.rule == "14.1-b" else "Air defence"
            return [Throw(kit.units[event.firers[0][0]].side, what, die, "high") for die in event.dice]
        case AirFireRolled():
            return [Throw(kit.units[event.targets[0]].side, "Air attrition", die, "low") for die in event.dice]
        case SurvivalRolled():
            return [Throw(kit.units[event.unit].side, "Survival", event.die, "low")]
        case RecoveryRolled():
            return [Throw(kit.units[event.unit].side, "Recovery", event.die, "low")]
    return []
