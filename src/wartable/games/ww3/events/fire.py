"""Detection, initiative, shots and their results."""

from wartable.board.plane import Point
from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.engine.views.tabletop import Tracer
from wartable.engine.wording import count
from wartable.games.ww3.events.wording import (
    COLUMNS,
    SHELTERS,
    VISIBILITY,
    Mods,
    explained,
    id_of,
    minus,
    signed,
    total,
    where,
)
from wartable.games.ww3.kit import Kit
from wartable.games.ww3.kit.charts import Effect


def _sheltered(rule: str) -> list[str]:
    return [f"The target is {SHELTERS[rule]} ({rule})"] if rule else []


class SupportCalled(Event, frozen=True):
    side: str
    name: str
    die: int

    def line(self, kit: Kit) -> Line:
        score = kit.numbers.support_score
        text = f"{self.name} {'answers' if self.die >= score else 'does not answer'} the call."
        detail = [f"A stand of a support group attacks on {score} or more."]
        return Line(self.rule, text, side=self.side, detail=detail, dice=[self.die], counters=[id_of(self.name)])


class Looked(Event, frozen=True):
    side: str
    name: str
    target: str
    gap: int
    seen_as: str  # the row of the table, in words
    bands: tuple[int, int]
    score: int
    bonus: int
    die: int
    shows_fire: bool = False  # the target; any other bonus is for option B
    shelter: str = ""  # the rule that gives the target cover
    visibility: tuple[str, ...] = ()  # the rules of light and weather that apply
    spots_for: str = ""

    def line(self, kit: Kit) -> Line:
        found = self.die + self.bonus >= self.score
        name = f"{self.name}, spotting for {self.spots_for}," if self.spots_for else self.name
        text = f"{name} {'detects' if found else 'fails to detect'} {self.target} at {self.gap:,} m."
        near, far = self.bands
        sure = f"{kit.numbers.near_score} or more {f'within {near:,} m' if near else 'in contact (detection-f)'}"
        unsure = f", {kit.numbers.far_score} or more within {far:,} m" * (far > near)
        helped = f"{signed(self.bonus)} {'the target shows FIRE' if self.shows_fire else 'option B'} (detection-g)"
        detail = [
            *["The guns fire only if a stand of the calling group detects (detection-i)"] * bool(self.spots_for),
            f"{self.seen_as} (detection-b): {sure}{unsure}",
            *_sheltered(self.shelter),
            *(f"{VISIBILITY[rule]} ({rule})" for rule in self.visibility),
            *[helped] * bool(self.bonus),
            f"Die {self.die}{f' makes {self.die + self.bonus}' * bool(self.bonus)}, needing {self.score}",
        ]
        counters = [id_of(self.name), id_of(self.target)]
        return Line(self.rule, text, side=self.side, detail=detail, dice=[self.die], counters=counters)


class Contested(Event, frozen=True):
    """Both stands' throws for tactical initiative."""

    names: tuple[str, str]
    dice: tuple[int, int]
    mods: tuple[Mods, Mods]
    outcome: str

    def line(self, kit: Kit) -> Line:
        scores = [die + total(mods) for die, mods in zip(self.dice, self.mods, strict=True)]
        detail = [
            "; ".join([f"{name} scores {score}: die {die} (initiative-c)", *explained(mods)])
            for name, score, die, mods in zip(self.names, scores, self.dice, self.mods, strict=True)
        ]
        detail.append(
            "The defender needs the higher score."
            if self.rule == "types-v"
            else f"A stand that leads by {kit.numbers.sole_lead} or more shoots alone."
        )
        text = f"Initiative is {scores[0]} to {scores[1]}: {self.outcome}."
        return Line(self.rule, text, detail=detail, dice=list(self.dice), counters=[*map(id_of, self.names)])


class Fired(Event, frozen=True):
    side: str
    name: str
    target: str
    ends: tuple[Point, Point]
    weapon: str
    column: str
    base: int
    score: Mods
    dice: tuple[int, int]
    result: Mods  # with the effect die's margin
    grade: str
    effect: Effect
    shelter: str = ""  # the rule that gives the target cover
    marked: bool = False  # the shooter has a new FIRE marker

    def line(self, kit: Kit) -> Line:
        weapon, (target, rule) = kit.charts.weapons[self.weapon].name, COLUMNS[self.column]
        needed, modified = self.base + total(self.score), self.dice[1] + total(self.result)
        row = min(max(modified, 1), len(kit.charts.results[self.grade]))
        read = f", read as {row}," * (row != modified)
        detail = [
            f"{weapon} against {target} ({rule}) needs {self.base} (effect-a)",
            *_sheltered(self.shelter),
            *explained(self.score),
            f"Effect die {self.dice[0]}, needing {minus(needed)}",
            f"Result die {self.dice[1]} (results-a)",
            *explained(self.result),
            f"Result {minus(modified)}{read} against grade {self.grade}: {self.effect or 'no effect'} (results-b)",
            *["The shooter now shows FIRE (initiative-l), until it moves (initiative-m)"] * self.marked,
        ]
        return Line(
            self.rule,
            f"{self.name} fires at {self.target}, needing {minus(needed)}: {self.effect or 'no effect'}.",
            side=self.side,
            detail=detail,
            dice=list(self.dice),
            counters=[id_of(self.name), id_of(self.target)],
            tracers=[Tracer(*self.ends, self.effect)],
        )


class Screened(Event, frozen=True):
    side: str
    name: str
    kind: str
    at: Point
    spotter: str
    size: tuple[int, int] | None = None
    turns_left: int | None = None  # none: there is no limit

    def line(self, kit: Kit) -> Line:
        smoke = self.kind == "smoke"
        deed = "lays smoke on" if smoke else "lights up"
        aimed, stock = ("smoke-c", "smoke-f") if smoke else ("illumination-c", "illumination-e")
        detail = [f"{self.spotter} can see the point ({aimed})."]
        if self.size and smoke:
            detail.append(f"The screen is {self.size[0]} m by {self.size[1]} m, and blocks sight (smoke-e).")
            detail.append("It lasts through the enemy's next turn (smoke-d).")
        elif self.size:
            detail.append(f"The zone is {self.size[0]} m across, and is seen as by day (illumination-d).")
        if self.turns_left is not None:
            detail.append(f"The battery has enough for {count(self.turns_left, 'more turn')} ({stock}).")
        return Line(
            self.rule,
            f"{self.name} {deed} {where(self.at)}.",
            side=self.side,
            detail=detail,
            counters=[id_of(self.name)],
        )
