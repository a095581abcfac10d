"""The course of the turn, and the plain happenings that need no arithmetic."""

from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.engine.wording import capital, count
from wartable.games.taiwan.events import air, ground, strikes, war
from wartable.games.taiwan.events.wording import air_situation, at_place, does, hexes, named, the, the_place, the_site
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.sides import ENEMY, PRC, Side
from wartable.games.taiwan.state import Units

# In a sentence, {s} ends a verb whose subject is the side, and {S} one whose subject is the units.
NEWS = {
    "season": "The PRC invades in {word}.",
    "weather_chosen": "The {side} choose{s} the weather: {word}.",
    "weather_agreed": "The weather is clear, by agreement.",
    "overcast": "Under cloud, each helicopter flies fewer missions.",
    "storm": "In the storm no helicopter flies, nothing is lifted or landed, and the going is slow.",
    "set_up": "{units} set{S} up {at}.",
    "mined": "The Allies mine {word}: density {number}.",
    "alerted": "The PRC has come to the island, and Allied units are free to move.",
    "roads_jammed": "Refugees jam the roads: each counts as the class below, and a secondary road as none.",
    "roads_slow": "Refugees slow the primary roads, which count as secondary.",
    "interdicted": "The PRC spends {number} air points to hold back {units} until the Reinforcement Phase.",
    "air_point_lost": "The {side} lose{s} an air point for good.",
    "cancelled": "The fire cancels {word} of support.",
    "airmobile_point_lost": "{word} loses an airmobile point for good.",
    "boarded": "{units} board{S} {word}.",
    "landed": "{units} land{S} from the sea on {place}.",
    "unloaded": "{units} disembark{S} {at}.",
    "set_down": "{units} arrive{S} {at}, and may go on at half speed.",
    "touched_down": "{units} land{S} {at}.",
    "assaulting": "{units} will attack {place} from the sea.",
    "thrown_back": "The assault on {place} has failed: the Marines lose another step and stay aboard.",
    "beachhead": "The {side} place{s} a beachhead at {place}.",
    "beachhead_lifted": "The {side} lift{s} the beachhead at {place}.",
    "beachhead_overrun": "The {side} overrun{s} the beachhead at {place}.",
    "turned_back": "{units} turn{S} back to {place}.",
    "stalled": "{units} is slow to unload {at}, and neither moves nor attacks until its next movement segment.",
    "damaged": "{units} is hit, and now has {number} damage.",
    "mended": "{units} sheds a point of damage.",
    "sunk": "{units} sinks.",
    "converted": "{units} becomes a SAG for the rest of the game.",
    "reduced": "{units} loses a step.",
    "eliminated": "{units} is eliminated.",
    "trapped": "{units} has nowhere to go.",
    "captured": "The {side} take{s} control of {place}.",
    "marker_placed": "The {side} must clear {place}, and draw{s} a marker face down.",
    "marker_revealed": "The clearing marker in {place} is a {number}.",
    "marker_removed": "The clearing marker comes off {place}.",
    "supports": "The {side} commit{s} {word}.",
    "spared": "The defender had fewer steps than the result demands, so the attacker loses one step less.",
    "no_retreat": "The defenders of {place} ignore the retreat.",
    "unsupplied": "{units} {is_} out of supply.",
    "resupplied": "{units} {is_} back in supply.",
    "arrived": "{units} arrive{S} {at}.",
    "entered": "{units} enters the play area {at}, with {word} MP left.",
    "waiting": "{units} wait{S} a turn.",
    "waiting_for_japan": "{units} wait{S} a turn, to arrive in Japan.",
    "group": "Group {word} is due: {units}.",
    "called_up": "The ROC calls up {units}.",
    "released": "The invasion of the Senkakus releases {units}.",
    "replacements": "{word} gains {points}.",
    "airmobile_points": "The US gains {number} airmobile {point_s}.",
    "sea_lift": "Allied sea transport rises to {number} stacking points a segment.",
    "restored": "{units} regains a step for {points}.",
    "rebuilt": "{units} is rebuilt {at} for {points}.",
    "site_destroyed": "{Site} is destroyed.",
    "site_repairing": "Repair of {site} begins.",
    "site_mended": "{Site} now has {number} damage.",
    "submarines": "The {word} is now {number}.",
    **air.NEWS,
    **strikes.NEWS,
    **ground.NEWS,
    **war.NEWS,
}
SCORES = {
    "capture": "for {place}",
    "elimination": "for {units}",
    "air_point": "for an air point",
    "destruction": "for the destruction {at}",
    "option": "for an optional rule",
    **war.SCORES,
}


class StepBegan(Event, frozen=True):
    step: str
    side: Side | None = None

    def line(self, kit: Kit) -> Line:
        step = kit.procedures.steps[self.step]
        return Line(self.rule, f"{self.side}: {step.name}" if self.side else step.phase, "phase", self.side)


class News(Event, frozen=True):
    what: str
    side: Side | None = None
    units: Units = ()
    place: Place = 0
    number: int = 0
    word: str = ""

    def line(self, kit: Kit) -> Line:
        one = len(self.units) == 1
        site = the_site(kit, self.place, self.word) if self.what.startswith("site_") else ""
        text = NEWS[self.what].format(
            site=site,
            Site=capital(site),
            side=self.side,
            units=named(kit, self.units),
            place=the_place(kit, self.place),
            at=at_place(kit, self.place),
            number=self.number,
            word=self.word,
            points=count(self.number, "replacement point"),
            point_s="point" if self.number == 1 else "points",
            s="s" * (self.side == PRC),
            S="s" * one,
            is_="is" if one else "are",
        )
        return Line(self.rule, text, side=self.side, counters=kit.ids(self.units), hexes=hexes([self.place]))


class Scored(Event, frozen=True):
    side: Side
    points: int
    what: str
    units: Units = ()
    place: Place = 0

    def line(self, kit: Kit) -> Line:
        place, at = the_place(kit, self.place), at_place(kit, self.place)
        cause = SCORES[self.what].format(units=named(kit, self.units), place=place, at=at)
        if self.what == "option":
            cause = war.OPTIONS.get(self.rule, cause)
        return Line(self.rule, f"{does(self.side, 'scores')} {self.points} VP {cause}.", side=self.side)


class Forfeited(Event, frozen=True):
    side: Side
    points: int
    owed: int  # beyond what it had
    what: str

    def line(self, kit: Kit) -> Line:
        text = f"{does(self.side, 'loses')} {self.points} VP {SCORES[self.what]}."
        if self.owed:
            text += f" {does(ENEMY[self.side], 'gains')} the {self.owed} that could not be paid."
        return Line(self.rule, text, side=self.side)


class InitiativeSettled(Event, frozen=True):
    side: Side | None
    first: Side
    scores: tuple[int, int] | None = None  # the PRC's and the Allies' in the last turn, if they decided it

    def line(self, kit: Kit) -> Line:
        text = f"The turn is contested, with {the(self.first)} as first player."
        if self.side:
            text = f"{does(self.side, 'has', 'have')} the initiative."
        detail = ["The scenario fixes it."]
        if self.scores:
            needed = f"{kit.terms.initiative_vp} are needed, except after a contested turn"
            needed = "the higher score is enough" if kit.terms.air_naval_only else needed
            detail = [f"Last turn the PRC scored {self.scores[0]} VP and the Allies {self.scores[1]}; {needed}."]
        return Line(self.rule, text, side=self.side, detail=detail)


class AirPointsSet(Event, frozen=True):
    side: Side
    given: int  # by the scenario or the chart
    lost: int
    points: int
    weather: str
    die: int | None = None

    def line(self, kit: Kit) -> Line:
        detail = [f"The scenario gives {self.given}." if self.die is None else f"Die {self.die} gives {self.given}."]
        if self.lost:
            scale = 1 if self.die is None else kit.terms.air.scale
            detail.append(f"Less {self.lost * scale} for {count(self.lost, 'point')} lost for good (S6.1-a).")
        if self.die is not None and kit.terms.air.scale > 1:
            detail.append(f"One part in {kit.terms.air.scale} is used, rounded up (18.2-n).")
        if self.weather == "storm":
            detail.append(f"The storm halves them, rounded up ({'18.2-k' if kit.fixed_air else 'S6.1-b'}).")
        elif self.weather == "overcast" and self.die is not None:
            detail.append(f"Overcast leaves {kit.numbers.overcast_percent}%, rounded up (S6.1-c, 13.1-a).")
        text = f"{does(self.side, 'has', 'have')} {count(self.points, 'air point')}."
        return Line(self.rule, text, side=self.side, detail=detail, dice=[] if self.die is None else [self.die])


class AirLevelSet(Event, frozen=True):
    level: int
    strengths: tuple[int, int]

    def line(self, kit: Kit) -> Line:
        scale = " at full scale (S6.2-b)" * (kit.terms.air.scale > 1)
        detail = [f"PRC {self.strengths[0]} against Allies {self.strengths[1]}{scale}."]
        text = f"There is {air_situation(self.level)}." if self.level else "The air is contested."
        return Line(self.rule, text, detail=detail)
