"""The sequence of play, command and morale."""

from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.engine.wording import count
from wartable.games.ww3.events.wording import PHASES, Mods, clock, explained, id_of
from wartable.games.ww3.kit import Kit

COMMAND_RULES = {"A": "command-e", "B": "command-f", "C": "command-g", "D": "command-h"}
LIGHTS = {
    "day": "It is daylight.",
    "twilight": "It is twilight: detection distances are cut (night-e).",
    "night": "It is night: stands are detected only close by (night-f, night-g).",
}


class PhaseBegan(Event, frozen=True):
    side: str
    phase: str

    def line(self, kit: Kit) -> Line:
        return Line(self.rule, f"{self.side}: {PHASES[self.phase]}", "phase", self.side)


class LightChanged(Event, frozen=True):
    minutes: int
    light: str

    def line(self, kit: Kit) -> Line:
        clock_runs = f"Each side's turn takes {kit.numbers.turn_minutes} minutes (time-b)."
        return Line(self.rule, f"{clock(self.minutes)}. {LIGHTS[self.light]}", detail=[clock_runs])


class HqNamed(Event, frozen=True):
    side: str
    name: str
    group: str

    def line(self, kit: Kit) -> Line:
        text = f"{self.name} takes command of {self.group}."
        return Line(self.rule, text, side=self.side, counters=[id_of(self.name)])


class CommandDiced(Event, frozen=True):
    side: str
    group: str
    dice: tuple[int, ...]
    kept: tuple[int, ...]
    radio: tuple[int, ...]
    mods: Mods
    halved: bool
    points: int

    def line(self, kit: Kit) -> Line:
        kept = " + ".join(map(str, self.kept))
        detail = [
            f"Dice {kept}" if self.kept == self.dice else f"Of {count(len(self.dice), 'die', 'dice')} it keeps {kept}"
        ]
        detail += [*explained(self.mods), *["Halved for a new HQ (house-b)"] * self.halved]
        if "mobile" in dict(self.mods):
            detail.append(f"Its stands have {count(kit.charts.mobile_points, 'more tactical point')} (tactical-e).")
        text = f"{self.group} has {count(self.points, 'command point')}."
        return Line(self.rule, text, side=self.side, detail=detail, dice=[*self.dice, *self.radio])


class Rallied(Event, frozen=True):
    side: str
    name: str
    die: int
    score: int

    def line(self, kit: Kit) -> Line:
        text = f"{self.name} {'recovers' if self.die >= self.score else 'stays repulsed'}."
        detail = [f"It recovers on {self.score} or more (results-p, morale-e)."]
        return Line(self.rule, text, side=self.side, detail=detail, dice=[self.die], counters=[id_of(self.name)])


class MarkersDiced(Event, frozen=True):
    side: str
    name: str
    dice: tuple[int, ...]
    removed: int

    def line(self, kit: Kit) -> Line:
        text = f"{self.name} sheds {self.removed} of {count(len(self.dice), 'suppression marker')}."
        detail = [f"Each goes on {kit.numbers.marker_score} or more."]
        return Line(self.rule, text, side=self.side, detail=detail, dice=list(self.dice), counters=[id_of(self.name)])


class Befell(Event, frozen=True):
    """Something that happens to a stand and needs no more than its words."""

    side: str
    name: str
    what: str

    def line(self, kit: Kit) -> Line:
        return Line(self.rule, f"{self.name} {self.what}.", side=self.side, counters=[id_of(self.name)])


class MoraleTested(Event, frozen=True):
    side: str
    group: str
    shaken: int
    die: int
    score: int

    def line(self, kit: Kit) -> Line:
        states = ["pinned"] * (self.rule == "morale-b") + ["repulsed"] + ["destroyed"] * kit.terms.losses_count
        outcome = "holds" if self.die >= self.score else "breaks"
        text = f"{self.group} tests its morale with {self.shaken} stands {' or '.join(states)}, and {outcome}."
        detail = [f"One die for the group (morale-d) passes on {self.score} or more (morale-e)."]
        detail += ["It must retreat (morale-f) and cannot open fire (morale-g)."] * (self.die < self.score)
        return Line(self.rule, text, side=self.side, detail=detail, dice=[self.die])
