"""Events of ground combat."""

from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.engine.wording import count, listed, modified
from wartable.games.taiwan.events.wording import does, hexes, named, term_words, the_place
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import RATIOS, Result, Terms
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.sides import Side
from wartable.games.taiwan.state import Share, Tally, Units

# Why a unit does not count at its printed strength.
CHANGES = {
    "damaged": ("less its damage", "S27.1-a"),
    "isolated": ("halved in isolation", "S19.5-a"),
    "unsupplied": ("halved out of supply", "S19.5-a"),
    "open_ground": ("raised in open ground", "S9.2-b"),
    "bad_ground": ("halved in bad ground", "S9.2-c"),
    "river": ("halved across a river", "S9.2-d"),
    "urban": ("doubled in an urban hex", "S9.2-e"),
    "excess": ("beyond the stacking limit", "S8.1-b"),
    "retreated": ("retreated here", "S9.8-e"),
}
# Why it does not have its printed efficiency.
HANDICAPS = {
    "mixed": ("stacked with another nationality", "6.1-a"),
    "overstacked": ("in an overstacked hex", "S8.1-b"),
    "disrupted": ("disrupted by its drop", "S8.5.2-c"),
    "unsupplied": ("out of supply", "S19.5-b"),
    "isolated": ("isolated", "S19.5-b"),
    "damaged": ("damaged", "S27.1-b"),
}


def share_words(kit: Kit, share: Share) -> str:
    changes = listed([f"{CHANGES[change][0]} ({CHANGES[change][1]})" for change in share.changes])
    return f"{kit.units[share.unit]}, {share.printed} {changes}" if changes else str(kit.units[share.unit])


def result_words(result: Result) -> str:
    parts = [f"the attacker loses {count(result.attacker, 'step')}"] * bool(result.attacker)
    fate = [f"loses {count(result.defender, 'step')}"] * bool(result.defender) + ["retreats"] * result.retreat
    return "; ".join(parts + [f"the defender {listed(fate)}"] * bool(fate)) or "no effect"


def odds_words(kit: Kit, tally: Tally) -> str:
    column = kit.tables.columns[tally.terrain][tally.ratio]
    return f"{RATIOS[tally.ratio]} in {tally.terrain.replace('_', ' ')} terrain is column {column}"


class Hampered(Event, frozen=True):
    unit: UnitNumber
    printed: int
    efficiency: int
    causes: Terms

    def line(self, kit: Kit) -> Line:
        unit = kit.units[self.unit]
        detail = [f"{value:+d} {HANDICAPS[cause][0]} ({HANDICAPS[cause][1]})" for cause, value in self.causes]
        text = f"{unit} has efficiency {self.efficiency}, for its printed {self.printed}."
        return Line(self.rule, text, side=unit.side, detail=detail, counters=[unit.id])


class Attacked(Event, frozen=True):
    side: Side
    place: Place
    attackers: Units
    lead: UnitNumber

    def line(self, kit: Kit) -> Line:
        led = f", led by {kit.units[self.lead]}" * (len(self.attackers) > 1)
        text = f"{does(self.side, 'attacks')} {the_place(kit, self.place)} with {named(kit, self.attackers)}{led}."
        return Line(self.rule, text, "combat", self.side, counters=kit.ids(self.attackers), hexes=hexes([self.place]))


class BattleRolled(Event, frozen=True):
    side: Side
    tally: Tally
    efficiencies: tuple[int, int]  # of the lead units
    die: int
    result: tuple[int, int, bool]

    def line(self, kit: Kit) -> Line:
        tally, result = self.tally, Result(*self.result)
        attack, defence = tally.totals
        leads = [f"{kit.units[unit]} at {value}" for unit, value in zip(tally.leads, self.efficiencies, strict=True)]
        detail = [
            *(f"Attack {share.value}: {share_words(kit, share)}" for share in tally.attack),
            *(f"Attack {share.value}: support of {share_words(kit, share)} (S18.3-a)" for share in tally.attack_hqs),
            *(f"Defence {share.value}: {share_words(kit, share)}" for share in tally.defence),
            *(f"Defence {share.value}: support of {share_words(kit, share)} (S18.3-a)" for share in tally.defence_hqs),
            f"Odds: {odds_words(kit, tally)} (S9.3-a)",
            f"Efficiency: {leads[0]} against {leads[1]} (S9.4-a)",
            *(f"Shift {term_words(kit, 'shift', term)}" for term in tally.shifts),
            *(f"Die {term_words(kit, 'combat', term)}" for term in tally.modifiers),
        ]
        text = f"{attack} to {defence}, column {tally.column}. {modified(self.die, tally.drm)}: "
        text += f"{result}, {result_words(result)}."
        return Line(self.rule, text, side=self.side, detail=detail, dice=[self.die], hexes=hexes([tally.place]))
