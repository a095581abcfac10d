"""Corrections as forms, which a client can show without knowing the rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from wartable.errors import IllegalAction

MAX_TEXT = 60

Values = Mapping[str, str]  # what is filled in, by the id of each blank
Make = Callable[[Any, Values], str]


class BlankChoice(Struct, frozen=True):
    id: str
    label: str


class Blank(Struct, frozen=True):
    id: str
    label: str
    kind: Literal["choice", "number", "text"]
    choices: list[BlankChoice] = []
    low: int = 0
    high: int = 0
    hint: str = ""
    pointed: Literal["counter", "place", "x", "y", "facing"] | None = None  # what a click on the board fills in

    def read(self, value: str) -> str:
        """The value as a correction keeps it, or IllegalAction."""
        value = value.strip()
        if not value or len(value) > MAX_TEXT:
            raise IllegalAction(f"{self.label}: fill this in, with at most {MAX_TEXT} characters")
        if self.kind == "choice" and all(choice.id != value for choice in self.choices):
            raise IllegalAction(f"{self.label}: {value!r} is not among the choices")
        if self.kind == "number":
            digits = value.removeprefix("-")
            if not (digits.isascii() and digits.isdecimal() and self.low <= int(value) <= self.high):
                raise IllegalAction(f"{self.label}: {value!r} is not a whole number from {self.low} to {self.high}")
            return str(int(value))
        return value


class Form(Struct, frozen=True):
    id: str
    title: str
    help: str
    blanks: list[Blank]


@dataclass(frozen=True)
class Correction:
    """A form, and what filling it in does. Both sides read it, so it shows and changes nothing that is secret.

    `make` edits a state and says what it did. It raises ValueError if the edit is impossible.
    """

    form: Form
    make: Make


@dataclass(frozen=True)
class Figure:
    """A track or a score that can be set."""

    label: str
    value: int
    low: int
    high: int
    put: Callable[[Any, int], None]  # into a state


def choice(id: str, label: str, choices: Mapping[str, str]) -> Blank:
    return Blank(id, label, "choice", [BlankChoice(*each) for each in choices.items()])


def place_blank(id: str, label: str, hint: str) -> Blank:
    """For a hex's number or a box's name."""
    return Blank(id, label, "text", hint=hint, pointed="place")


def correction(id: str, title: str, help: str, make: Make, *blanks: Blank) -> Correction:
    return Correction(Form(id, title, help, list(blanks)), make)


def set_a_figure(figures: Mapping[str, Figure]) -> Correction:
    def make(state: Any, values: Values) -> str:
        figure, value = figures[values["track"]], int(values["value"])
        if not figure.low <= value <= figure.high:
            raise ValueError(f"{figure.label} runs from {figure.low} to {figure.high}")
        figure.put(state, value)
        return f"{figure.label}: {value}, in place of {figure.value}"

    tracks = choice("track", "Track", {id: f"{each.label} (now {each.value})" for id, each in figures.items()})
    low, high = min(each.low for each in figures.values()), max(each.high for each in figures.values())
    value = Blank("value", "New value", "number", low=low, high=high)
    return correction("track", "Set a track or a score", "The marker is moved, and nothing else.", make, tracks, value)


def put_in(field: str, key: object = None) -> Callable[[Any, int], None]:
    """Sets a field of a state, or one entry of it."""

    def put(state: Any, value: int) -> None:
        if key is None:
            setattr(state, field, value)
        else:
            getattr(state, field)[key] = value

    return put


def counter_forms(
    in_play: Mapping[str, str],
    lost: Mapping[str, str],
    where: list[Blank],
    step: list[Blank],
    *,
    move: Make,
    change: Make,
    remove: Make,
    restore: Make,
) -> list[Correction]:
    """The four that every game has. Counters are given by id, and the one chosen is the value of "counter"."""
    present, absent = (replace(choice("counter", "Counter", each), pointed="counter") for each in (in_play, lost))
    return [
        correction("move", "Move a counter", "It spends nothing, and nothing reacts to it.", move, present, *where),
        correction("step", "Change a counter's state", "No points are scored.", change, present, *step),
        correction("remove", "Take a counter out of play", "It counts as eliminated.", remove, present),
        correction("restore", "Bring a counter back", "It returns at full strength.", restore, absent, *where),
    ]
