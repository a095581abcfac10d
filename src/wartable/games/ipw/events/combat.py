"""Events of land combat, and of losses of any kind."""

from wartable.board.grid import Hex
from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.engine.wording import count, faces, modified
from wartable.games.ipw.boxes import Place
from wartable.games.ipw.events.wording import hexes, named, unit_line
from wartable.games.ipw.kit import Kit, UnitNumber
from wartable.games.ipw.kit.charts import ratio
from wartable.games.ipw.kit.tables import CRT_NAMES
from wartable.games.ipw.sides import ENEMY, Side
from wartable.games.ipw.state import Share, Tally

MEANINGS = {
    "S": "rolls for survival",
    "O": "retreats, or stands and rolls for survival",
    "SR": "rolls for survival and retreats",
    "B": "is hit",
    "BR": "is hit and retreats",
    "E": "is eliminated",
}
MODIFIERS = {"combined_arms": ("Combined arms", "CRT-d"), "envelopment": ("Envelopment", "CRT-e")}


def result_words(attacker: str, defender: str) -> str:
    parts = [
        f"the {who} {MEANINGS[code]}" for who, code in (("defender", defender), ("attacker", attacker)) if code != "-"
    ]
    return "; ".join(parts) or "no effect"


def share_words(kit: Kit, share: Share) -> str:
    unit = kit.units[share.unit]
    if share.multiplier == 0:
        return f"{unit}, excess"
    if share.multiplier > 1:
        return f"{unit}, {share.strength} x{share.multiplier} for {share.why}"
    return f"{unit}{share.why and ', '}{share.why}"


class Attacked(Event, frozen=True):
    side: Side
    hex: Hex
    attackers: tuple[UnitNumber, ...]

    def line(self, kit: Kit) -> Line:
        text = f"{self.side} attacks {kit.label(self.hex)} with {named(kit, self.attackers)}."
        return Line(self.rule, text, "combat", self.side, counters=kit.ids(self.attackers), hexes=hexes([self.hex]))


class SupportWithheld(Event, frozen=True):
    side: Side

    def line(self, kit: Kit) -> Line:
        return Line(self.rule, f"{self.side} holds back its superpower's aircraft.", side=self.side)


class BattleRolled(Event, frozen=True):
    side: Side
    tally: Tally
    die: int
    attacker: str
    defender: str

    def line(self, kit: Kit) -> Line:
        tally, (attack, defence) = self.tally, self.tally.totals
        sides = (("Attack", attack, tally.attack), ("Defence", defence, tally.defence))
        detail = [f"{role} {total}: {named(kit, (share.unit for share in shares))}." for role, total, shares in sides]
        detail += [
            f"{role}: {share_words(kit, share)}: {share.value} ({share.rule})."
            for role, _, shares in sides
            for share in shares
        ]
        rounding = "8.2-h" if attack < defence else "8.2-i" if ratio(attack, defence).denominator > 1 else "8.2-g"
        heading, modern = kit.tables.crts[tally.crt].heading(tally.column), tally.crt == "air_ground"
        detail.append(f"{CRT_NAMES[tally.crt]} table ({'8.2-b' if modern else '8.2-c'}), at {heading} ({rounding}).")
        if ratio(attack, defence) != kit.tables.crts[tally.crt].columns[tally.column - 1].least:
            detail.append("The table has no column for the exact odds, so the nearest serves (8.2-j).")
        detail += [f"{MODIFIERS[id][0]}: {drm:+d} ({MODIFIERS[id][1]})." for id, drm in tally.modifiers]
        text = f"{attack} against {defence} is {heading}, column {tally.column}. {modified(self.die, tally.drm)}: "
        text += f"{self.attacker}/{self.defender}, {result_words(self.attacker, self.defender)}."
        counters = kit.ids(share.unit for share in tally.attack + tally.defence)
        return Line(self.rule, text, "event", self.side, detail, [self.die], counters, hexes([tally.hex]))


class SurvivalRolled(Event, frozen=True):
    unit: UnitNumber
    die: int

    def line(self, kit: Kit) -> Line:
        stamina = kit.units[self.unit].stamina
        where = " in an enemy zone" if self.rule == "7.5-d" else ""
        words = f"rolls {self.die} for survival{where}, needing {faces(1, min(stamina, 6))}"
        line = unit_line(kit, self.rule, self.unit, f"{words}, and {'holds' if self.die <= stamina else 'is hit'}")
        line.dice = [self.die]
        return line


class Broke(Event, frozen=True):
    unit: UnitNumber
    place: Place

    def line(self, kit: Kit) -> Line:
        cause = {"9.2-g": " for want of supply", "15.0-b": " for want of supply", "10.4-g": " in the failed assault"}
        return unit_line(kit, self.rule, self.unit, f"is broken{cause.get(self.rule, '')}", [self.place])


CAUSES = {
    "8.4-a": "has nowhere to retreat and ",
    "8.4-b": "cannot retreat and ",
    "10.4-f": "is broken at sea after a failed assault, and so ",
    "12.1-b": "can reach no working base and ",
    "12.2-j": "is overrun on the ground and ",
    "12.2-l": "is caught on a ruined airfield and ",
}


class Eliminated(Event, frozen=True):
    unit: UnitNumber
    place: Place
    points: int

    def line(self, kit: Kit) -> Line:
        gain = f"{ENEMY[kit.units[self.unit].side]} gains {count(self.points, 'point')} (11.0-a)"
        return unit_line(kit, self.rule, self.unit, f"{CAUSES.get(self.rule, '')}is eliminated. {gain}", [self.place])


class StoodOrFell(Event, frozen=True):
    side: Side
    stands: bool

    def line(self, kit: Kit) -> Line:
        return Line(self.rule, f"{self.side} chooses to {'stand' if self.stands else 'retreat'}.", side=self.side)


class Retreated(Event, frozen=True):
    unit: UnitNumber
    path: tuple[Hex, Hex]
    spared: bool = False

    def line(self, kit: Kit) -> Line:
        words = f"retreats to {kit.label(self.path[1])}"
        if self.spared:
            words += ", and in friendly country makes no roll for the enemy zone (10.1-e)"
        return unit_line(kit, self.rule, self.unit, words, self.path)


class Advanced(Event, frozen=True):
    unit: UnitNumber
    path: tuple[Hex, Hex]

    def line(self, kit: Kit) -> Line:
        return unit_line(kit, self.rule, self.unit, f"advances into {kit.label(self.path[1])}", self.path)


class Stayed(Event, frozen=True):
    side: Side

    def line(self, kit: Kit) -> Line:
        return Line(self.rule, f"{self.side} does not advance.", "pass", self.side)


class SailedBack(Event, frozen=True):
    unit: UnitNumber
    box: Place

    def line(self, kit: Kit) -> Line:
        return unit_line(kit, self.rule, self.unit, f"sails back to {kit.label(self.box)}")
