"""Detection, initiative, shots and their results."""

from wartable.board.plane import Point
from wartable.engine.events import Event
from wartable.engine.tabletop import Tracer
from wartable.engine.views import Line
from wartable.games.ww3.events.wording import COLUMNS, Mods, explained, id_of, minus, total, where
from wartable.games.ww3.kit import Kit
from wartable.games.ww3.kit.charts import Effect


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

    def line(self, kit: Kit) -> Line:
        found = self.die + self.bonus >= self.score
        text = f"{self.name} {'detects' if found else 'fails to detect'} {self.target} at {self.gap:,} m."
        near, far = self.bands
        sure = f"{kit.numbers.near_score} or more {f'within {near:,} m' if near else 'in contact (detection-f)'}"
        detail = [
            f"{self.seen_as} (detection-b): {sure}, {kit.numbers.far_score} or more within {far:,} m",
            *explained([("halted_or_fire_marker", self.bonus)] if self.bonus else []),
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

    def line(self, kit: Kit) -> Line:
        weapon, (target, rule) = kit.charts.weapons[self.weapon].name, COLUMNS[self.column]
        needed, modified = self.base + total(self.score), self.dice[1] + total(self.result)
        row = min(max(modified, 1), len(kit.charts.results[self.grade]))
        read = f", read as {row}," * (row != modified)
        detail = [
            f"{weapon} against {target} ({rule}) needs {self.base} (effect-a)",
            *explained(self.score),
            f"Effect die {self.dice[0]}, needing {minus(needed)}",
            f"Result die {self.dice[1]} (results-a)",
            *explained(self.result),
            f"Result {minus(modified)}{read} against grade {self.grade}: {self.effect or 'no effect'} (results-b)",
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

    def line(self, kit: Kit) -> Line:
        deed = "lays smoke on" if self.kind == "smoke" else "lights up"
        detail = [f"{self.spotter} can see the point ({'smoke-c' if self.kind == 'smoke' else 'illumination-c'})."]
        return Line(
            self.rule,
            f"{self.name} {deed} {where(self.at)}.",
            side=self.side,
            detail=detail,
            counters=[id_of(self.name)],
        )
