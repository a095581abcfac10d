"""Everything that happens is an event: typed data with its rule, put into words on request."""

from types import ModuleType
from typing import Any, ClassVar

from msgspec import Struct

from wartable.engine.views import Line, Result


class Event(Struct, frozen=True, tag=True, tag_field="event", omit_defaults=True, gc=False):
    """A save stores an event under its class name, so a new name or field needs a migration."""

    rule: str

    bars_undo: ClassVar[str] = ""  # why nothing before this event can be taken back, as after a reveal

    def seen_by(self, viewer: str | None) -> "Event | None":
        """What a side, or a spectator, learns of this event: all of it, a plainer one, or nothing."""
        return self

    def line(self, kit: Any) -> Line:
        """The event in words. `kit` is the game's components."""
        raise NotImplementedError


def event_types(*modules: ModuleType) -> tuple[type[Event], ...]:
    """The kinds of event that the modules define."""
    return tuple(
        kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Event) and kind.__module__ == module.__name__
    )


class TurnBegan(Event, frozen=True):
    turn: int
    last_turn: int
    date: str = ""

    def line(self, kit: Any) -> Line:
        return Line(self.rule, f"Turn {self.turn} of {self.last_turn}{self.date and ', '}{self.date}", "turn")


class Skipped(Event, frozen=True):
    side: str
    reason: str

    def line(self, kit: Any) -> Line:
        return Line(self.rule, self.reason, "pass", self.side)


class Notice(Event, frozen=True):
    """Something about the game rather than in it. With a side, only that side reads it."""

    text: str
    side: str | None = None

    def seen_by(self, viewer: str | None) -> Event | None:
        return self if self.side in (None, viewer) else None

    def line(self, kit: Any) -> Line:
        return Line(self.rule, self.text, side=self.side)


class Corrected(Event, frozen=True):
    """It is the last event of the act that it closes. One made by a form says which, so that it can be checked."""

    text: str
    form: str = ""
    values: tuple[tuple[str, str], ...] = ()

    bars_undo = "the position was corrected by agreement"

    def line(self, kit: Any) -> Line:
        return Line(self.rule, f"Agreed correction: {self.text}")


class TakenBack(Event, frozen=True):
    """It is the last event of the act that it closes. The next act repeats the start of an earlier one."""

    text: str
    act: int = 0
    answered: int = 0  # how many of that act's answers stand

    bars_undo = "play was taken back by agreement"

    def seen_by(self, viewer: str | None) -> Event:
        """The figures count secret answers too."""
        return TakenBack(self.rule, self.text)

    def line(self, kit: Any) -> Line:
        return Line(self.rule, f"Agreed take-back: {self.text}")


class Begun(Event, frozen=True):
    """It closes the first act, in a game that starts from another's position. The next act may be under way."""

    text: str

    bars_undo = "the game starts from this position"

    def line(self, kit: Any) -> Line:
        return Line(self.rule, self.text)


class Ended(Event, frozen=True):
    result: Result

    def line(self, kit: Any) -> Line:
        result = self.result
        verdict = f"Winner: {result.winner}" if result.winner else f"It is a {result.level}"
        return Line(self.rule, f"The game is over. {verdict}. {result.reason}", side=result.winner)


ENGINE_EVENTS = (TurnBegan, Skipped, Notice, Corrected, TakenBack, Begun, Ended)
NO_RULE = "game"  # the rule id of what no rulebook governs, such as a resignation
