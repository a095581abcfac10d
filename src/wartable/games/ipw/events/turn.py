"""Events of the sequence of play, reinforcement and politics."""

from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.engine.wording import count, faces
from wartable.games.ipw.boxes import Place
from wartable.games.ipw.events.wording import named, unit_line
from wartable.games.ipw.kit import Kit, UnitNumber
from wartable.games.ipw.sides import INDIA, PAKISTAN, Side
from wartable.games.ipw.state import SEGMENT_NAMES, Segment


def superpower(kit: Kit, side: Side) -> str:
    return "the United States" if side == PAKISTAN else "Russia" if kit.modern else "the Soviet Union"


class SegmentBegan(Event, frozen=True):
    side: Side
    impulse: int
    segment: Segment

    def line(self, kit: Kit) -> Line:
        impulse = "" if self.segment in ("reinforcement", "logistics") else f", impulse {self.impulse}"
        return Line(self.rule, f"{self.side}{impulse}: {SEGMENT_NAMES[self.segment]}", "phase", self.side)


class SegmentEnded(Event, frozen=True):
    side: Side
    segment: Segment

    def line(self, kit: Kit) -> Line:
        return Line(self.rule, f"{self.side} ends {SEGMENT_NAMES[self.segment]}.", "pass", self.side)


class ImpulsePassed(Event, frozen=True):
    side: Side
    impulse: int

    def line(self, kit: Kit) -> Line:
        text = f"{self.side} neither moves nor fights in impulse {self.impulse}, so nothing may react."
        return Line(self.rule, text, "pass", self.side)


class EchelonSpent(Event, frozen=True):
    units: tuple[UnitNumber, ...]

    def line(self, kit: Kit) -> Line:
        text = f"Operation Complete, after their one impulse: {named(kit, self.units)}."
        return Line(self.rule, text, side=INDIA, counters=kit.ids(self.units))


class Arrived(Event, frozen=True):
    unit: UnitNumber
    place: Place
    displaced: bool = False

    def line(self, kit: Kit) -> Line:
        words = f"arrives in {kit.label(self.place)}"
        if self.displaced:
            words += f", because {kit.label(kit.units[self.unit].place)} cannot take it"
        return unit_line(kit, self.rule, self.unit, words, [self.place])


class Delayed(Event, frozen=True):
    unit: UnitNumber

    def line(self, kit: Kit) -> Line:
        return unit_line(kit, self.rule, self.unit, "has nowhere to arrive, and waits a turn")


class Called(Event, frozen=True):
    side: Side
    price: int
    d_day: int

    def line(self, kit: Kit) -> Line:
        text = f"{self.side} calls in {superpower(kit, self.side)} and loses {count(self.price, 'point')} (16.1-e)."
        return Line(self.rule, f"{text} D-Day is turn {self.d_day} (16.1-f).", side=self.side)


class NotCalled(Event, frozen=True):
    side: Side

    def line(self, kit: Kit) -> Line:
        return Line(self.rule, f"{self.side} does not call in {superpower(kit, self.side)}.", "pass", self.side)


class AirCampaignFlown(Event, frozen=True):
    def line(self, kit: Kit) -> Line:
        detail = [
            f"Pakistan loses {count(kit.tables.points.air_campaign, 'point')} (18.0-b).",
            "The Indian side has no aircraft (18.0-c).",
            "Its C-3-I levels of 2 and 3 fall to 1, and a level of 1 to 0 (18.0-d).",
        ]
        return Line(self.rule, "The American air campaign has been flown.", side=PAKISTAN, detail=detail)


class Clashed(Event, frozen=True):
    def line(self, kit: Kit) -> Line:
        return Line(self.rule, "The superpowers have come to blows: a die for world war follows in Logistics.")


class WorldWarRolled(Event, frozen=True):
    die: int
    war: bool

    def line(self, kit: Kit) -> Line:
        outcome = "a world war begins" if self.war else "the war stays local"
        text = f"Die {self.die}, with world war on {faces(kit.numbers.world_war_from, 6)}: {outcome}."
        return Line(self.rule, text, dice=[self.die])


class CeaseFireOffered(Event, frozen=True):
    side: Side

    def line(self, kit: Kit) -> Line:
        return Line(self.rule, f"{self.side} offers a cease-fire.", side=self.side)


class CeaseFireAnswered(Event, frozen=True):
    side: Side
    accepted: bool

    def line(self, kit: Kit) -> Line:
        return Line(self.rule, f"{self.side} {'accepts' if self.accepted else 'refuses'} it.", side=self.side)
