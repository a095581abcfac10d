"""Events and words of the advanced game's air war."""

from typing import ClassVar

from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.engine.wording import count, listed, modified
from wartable.games.taiwan.events.wording import does, hexes, named, term_words
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.tables import LEVELS, total
from wartable.games.taiwan.missions import Mission, Shot
from wartable.games.taiwan.sides import ALLIES, PRC, Side

NEWS = {
    "half_flown": "Caught by surprise, {units} start{S} in the Flown box.",
    "japan_grounded": "No air unit flies from Japan in turn 1.",
    "weathered": "The storm keeps {units} on the ground.",
    "runways": "Damage to the runways in {word} grounds {units}.",
    "bases_lost": "The loss of bases in {word} grounds {units}.",
    "air_rebased": "{units} rebase{S} to {word}.",
    "evacuated": "The ROC has no airbase or airfield left, so {units} fall{S} back to {place}.",
    "engaged": "Engagement {number}: {word}.",
    "advantages_cancel": "{units} have each gained the advantage, and so neither has it.",
    "aborted": "{units} abort{S}.",
    "to_recovery": "{units} goes to Recovery.",
    "awacs": "The AWACS advantage is now {word}.",
    "undefended": "No air defence covers {place}.",
    "unopposed": "{units} comes in low, and meets no air defence.",
    "intercepting": "The {side} intercept{s} with {units}.",
    "escorting": "{units} escort{S} the lift.",
    "support_through": "{units} give{S} {word} of support.",
    "support_harried": "Under fire, {units} give{S} {number} of {word} of support.",
    "unshaken": "{units} is there to suppress the defences, and ignores harassment.",
    "shaken": "The fire leaves {units} disrupted.",
    "air_ready": "The {side} make{s} {word} ready again.",
    "out_of_recovery": "{units} move{S} from Recovery to Flown.",
    "rides_out": "{units} ride{S} out the storm.",
}
_FIRE = {
    "-": "a miss",
    "plus_1": "harassed (+1)",
    "plus_2": "badly harassed (+2)",
    "A": "driven off (A)",
    "X": "hit, and driven off (X)",
}
WHOLE_ISLAND = 60  # hexes
ROLLS = {
    "detection": (
        "Detection of {units} by {word}, column {column}",
        {"-": "undetected", "D": "detected (D)", "ED": "detected early, and open to interception (ED)"},
    ),
    "sam": ("SAM fire on {word}, column {column}", _FIRE),
    "aaa": ("AAA fire on {word}, column {column}", _FIRE),
    "aborted_recovery": ("The recovery of {units}", {"ready": "ready", "stays": "it stays in the Aborted box"}),
    "availability": (
        "The availability of {units}, which needs an even die",
        {"yes": "available", "no": "busy with the war on the ground"},
    ),
}
ROUNDS = {"long_range": "Long range", "standoff": "Stand-off", "dogfight": "Dogfight"}


def shot_result(shot: Shot) -> str:
    if shot.result == "Ad/D":
        return "a step lost (D)" if shot.round == "dogfight" else "the advantage (Ad)"
    return {"-": "a miss", "A": "aborted (A)", "DA": "a step lost, and aborted (DA)", "X": "shot down (X)"}[shot.result]


def shot_words(kit: Kit, shot: Shot) -> str:
    aim = f"{kit.units[shot.firer]} on {kit.units[shot.target]}, column {shot.difference:+d}".replace("+0", "0")
    return f"{aim}. {modified(shot.die, total(shot.terms))}: {shot_result(shot)}."


class SortiesRevealed(Event, frozen=True):
    side: Side
    units: tuple[int, ...]

    bars_undo: ClassVar[str] = "the sorties have been revealed"

    def line(self, kit: Kit) -> Line:
        text = f"{does(self.side, 'sends')} up {named(kit, self.units) or 'no aircraft'} for air superiority."
        return Line(self.rule, text, side=self.side, counters=kit.ids(self.units))


class ShotFired(Event, frozen=True):
    engagement: int
    shot: Shot

    def line(self, kit: Kit) -> Line:
        shot = self.shot
        return Line(
            self.rule,
            f"{ROUNDS[shot.round]}, engagement {self.engagement}: {shot_words(kit, shot)}",
            side=kit.units[shot.firer].side,
            detail=[term_words(kit, "air_combat", term) for term in shot.terms],
            dice=[shot.die],
            counters=kit.ids((shot.firer, shot.target)),
        )


class SkyDecided(Event, frozen=True):
    level: int
    left: tuple[int, int]  # the PRC's units in the box, and the Allies'
    recon: tuple[int, int]

    def line(self, kit: Kit) -> Line:
        holder, level = PRC if self.level > 0 else ALLIES, LEVELS[abs(self.level)]
        text = f"{does(holder, 'has', 'have')} air {level}." if self.level else "The air is contested."
        prc, allied = (
            "the whole island" if n >= WHOLE_ISLAND else count(n, "hex", "hexes") if n else "nothing"
            for n in self.recon
        )
        detail = [
            f"The PRC has {count(self.left[0], 'air unit')} left in the box, and the Allies {self.left[1]}.",
            f"Air reconnaissance covers {prc} for the PRC, and {allied} for the Allies (S21.2-b).",
        ]
        return Line(self.rule, text, detail=detail[:1] if kit.terms.air_naval_only else detail)


class MissionFlown(Event, frozen=True):
    mission: Mission
    aim: str

    def line(self, kit: Kit) -> Line:
        mission = self.mission
        company = [f"{named(kit, mission.weasels)} to suppress the defences"] * bool(mission.weasels)
        company += [f"{named(kit, mission.escorts)} as escort"] * bool(mission.escorts)
        verb = "fly" if len(mission.units) > 1 else "flies"
        text = f"{named(kit, mission.units)} {verb} {self.aim}{' from stand-off' * mission.standoff}"
        text += f", with {listed(company)}." if company else "."
        counters = kit.ids((*mission.units, *mission.weasels, *mission.escorts))
        return Line(self.rule, text, "combat", mission.side, counters=counters, hexes=hexes([mission.place]))
