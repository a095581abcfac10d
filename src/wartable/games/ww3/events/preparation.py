"""Before the first turn: armies, the table, and deployment."""

from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.engine.wording import count, listed
from wartable.games.ww3.events.wording import clock, id_of
from wartable.games.ww3.ground.laying import Square, called_for
from wartable.games.ww3.kit import Kit
from wartable.games.ww3.lists import figure

ORDERS = {
    "reply": "will return fire",
    "hold": "will hold fire when shot at",
    "ask": "will ask before firing",
    "auto": "will choose where to fall back",
    "pick": "will ask where to fall back",
}


class ArmyShown(Event, frozen=True):
    side: str
    name: str
    home: str
    points: float
    groups: tuple[tuple[str, str, float, str], ...]  # name, grade, points, stands

    bars_undo = "the armies have been shown"

    def line(self, kit: Kit) -> Line:
        name = f"{self.name}, of {self.home} (fantasy-a)" if self.home else self.name
        text = f"{self.side} fields {name}: {count(len(self.groups), 'battle group')}, {figure(self.points)} points."
        detail = [
            f"{name}, grade {grade}, {figure(points)} points: {stands}" for name, grade, points, stands in self.groups
        ]
        return Line(self.rule, text, side=self.side, detail=detail)


class ClimateDiced(Event, frozen=True):
    die: int
    zone: str
    side: str | None = None

    def line(self, kit: Kit) -> Line:
        whose = f"{self.side}'s home climate" if self.side else "The climate"
        return Line(self.rule, f"{whose} is {self.zone}.", side=self.side, dice=[self.die])


class TableSettled(Event, frozen=True):
    zone: str
    width: int
    depth: int

    def line(self, kit: Kit) -> Line:
        size = f"The table is {self.width:,} m wide (area-a) and {self.depth:,} m deep (area-b)."
        return Line(self.rule, f"The battle is in the {self.zone} zone. {size}")


class RolledOff(Event, frozen=True):
    dice: tuple[int, int]
    winner: str | None
    prize: str

    def line(self, kit: Kit) -> Line:
        outcome = f"{self.winner} {self.prize}" if self.winner else "they roll again"
        text = f"Blue rolls {self.dice[0]} and Red {self.dice[1]}: {outcome}."
        return Line(self.rule, text, side=self.winner, dice=list(self.dice))


class SquareDiced(Event, frozen=True):
    square: Square
    zone: str

    def line(self, kit: Kit) -> Line:
        square, terrain = self.square, kit.charts.terrain
        major, town, minors, discarded = called_for(square, self.zone, kit.charts, kit.terms.jungle)
        found = [terrain["open" if major == "O" else major].name.lower(), *["a major built-up area"] * town]
        found += [count(minors.count(kind), terrain[kind].name.lower()) for kind in dict.fromkeys(minors)]
        detail = [
            f"Major feature: die {square.major} (terrain-d)" + ", declared jungle (terrain-j)" * ("jungle" in major),
            f"Major built-up area on {kit.charts.zones[self.zone].town_score} or more: die {square.town} (terrain-f)",
            f"{count(len(square.minors), 'minor feature')}: {' + '.join(map(str, square.count))} (terrain-g)",
            f"Their types: {', '.join(map(str, square.minors))} (minor-a)",
            *[f"Discarded in the forest: {count(discarded, 'wood')} (minor-b)"] * bool(discarded),
        ]
        text = f"Square {square.column + 1} east, {square.row + 1} north: {listed(found)}."
        return Line(
            self.rule, text, "pass", detail=detail, dice=[square.major, square.town, *square.count, *square.minors]
        )


class TableLaid(Event, frozen=True):
    side: str
    features: int
    dropped: int
    bridges: int

    def line(self, kit: Kit) -> Line:
        numbers = kit.numbers
        detail = [
            "Minor features (minor-e) and major built-up areas (towns-a) may lie on other terrain.",
            f"Highland has at least {numbers.highland_levels} contours (ground-h), "
            f"and a rise at most {numbers.rise_levels} (ground-i).",
            "Roads join the built-up areas (towns-c).",
        ]
        detail += [f"No room was left for {count(self.dropped, 'minor feature')} (minor-d)."] * bool(self.dropped)
        river = f"The agreed river (ground-l, ground-m) has {count(self.bridges, 'bridge')} (ground-o)."
        detail += [river] * bool(self.bridges)
        return Line(
            self.rule, f"{self.side} lays out {count(self.features, 'feature')}.", side=self.side, detail=detail
        )


class Chose(Event, frozen=True):
    """A choice that needs no more than its words."""

    side: str
    deed: str

    def line(self, kit: Kit) -> Line:
        return Line(self.rule, f"{self.side} {self.deed}.", side=self.side)


class SeasonDiced(Event, frozen=True):
    die: int
    season: str

    def line(self, kit: Kit) -> Line:
        return Line(self.rule, f"It is {self.season}.", dice=[self.die])


class HourDiced(Event, frozen=True):
    dice: tuple[int, int, int]
    minutes: int

    def line(self, kit: Kit) -> Line:
        added = kit.charts.hours_added[self.dice[0] - 1]
        detail = [f"Die {self.dice[0]}: {'after' if added else 'before'} noon (night-b)", "Two dice give the hour."]
        return Line(self.rule, f"The battle begins at {clock(self.minutes)}.", detail=detail, dice=list(self.dice))


class WeatherDiced(Event, frozen=True):
    die: int
    score: int

    def line(self, kit: Kit) -> Line:
        bad = "adverse: detection distances are cut (weather-b) and smoke is useless (weather-c)"
        text = f"The weather is {bad if self.die >= self.score else 'fair'}."
        return Line(self.rule, text, detail=[f"It is adverse on {self.score} or more."], dice=[self.die])


class Placed(Event, frozen=True):
    side: str
    names: tuple[str, ...]
    deed: str

    def line(self, kit: Kit) -> Line:
        who = listed(self.names) if len(self.names) < 4 else count(len(self.names), "stand")
        return Line(
            self.rule,
            f"{self.side} {self.deed.replace('{}', who)}.",
            "pass",
            self.side,
            counters=[*map(id_of, self.names)],
        )


class ObstacleTyped(Event, frozen=True):
    side: str
    number: int
    kind: str

    def seen_by(self, viewer: str | None) -> Event | None:
        return self if viewer == self.side else None

    def line(self, kit: Kit) -> Line:
        return Line(self.rule, f"Obstacle {self.number + 1} is {self.kind}.", "pass", self.side)


class Ordered(Event, frozen=True):
    side: str
    names: tuple[str, ...]
    order: str

    def seen_by(self, viewer: str | None) -> Event | None:
        return self if viewer == self.side else None

    def line(self, kit: Kit) -> Line:
        who = listed(self.names) if len(self.names) < 4 else count(len(self.names), "stand")
        return Line(self.rule, f"Standing order: {who} {ORDERS[self.order]}.", "pass", self.side)
