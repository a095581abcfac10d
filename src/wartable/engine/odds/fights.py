"""What a game makes of a filled form: the sums, the exact chances, and what the dice bring."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from typing import Literal

from msgspec import Struct

from wartable.engine.odds.forms import Given, OddsForm
from wartable.engine.views import Column, Term
from wartable.packs.tables import Provenance

Favours = Literal["attacker", "defender", "neither"]

SIX = range(1, 7)


class Addend(Struct, frozen=True):
    label: str
    value: str
    rule: str


class Sum(Struct, frozen=True):
    title: str
    total: str
    addends: list[Addend]


class Upshot(Struct, frozen=True):
    """What a roll comes to."""

    code: str
    meaning: str
    rule: str
    favours: Favours


class Prospect(Upshot, frozen=True):
    fraction: str
    chance: float
    rolls: list[int] = []  # that bring it, before any modifier, where one roll decides


class Spread(Struct, frozen=True):
    """Chances that add up to one."""

    title: str
    prospects: list[Prospect]


class Cast(Struct, frozen=True):
    """One die."""

    label: str
    rule: str
    faces: list[int]
    upshots: list[Upshot] = []  # by face, where this die decides something alone
    face: int | None = None  # none: it has yet to be rolled


class Said(Struct, frozen=True):
    text: str
    rule: str
    detail: list[str] = []


Dice = Callable[[Cast], int]


@dataclass(frozen=True)
class Fight:
    headline: str
    sums: Sequence[Sum] = ()
    spreads: Sequence[Spread] = ()  # none, if the rules forbid it
    resolve: Callable[[Dice], Iterable[Said]] = lambda dice: ()
    notes: Sequence[str] = ()
    sources: Mapping[str, Iterable[Provenance]] = field(default_factory=dict)  # of each component that it has read


@dataclass(frozen=True)
class Procedure:
    """One kind of combat."""

    form: OddsForm
    work_out: Callable[[Given], Fight]


@dataclass(frozen=True, eq=False)
class Roll:
    """A roll on a table, and the next that it leads to. Ways that meet again should lead to the same object."""

    label: str
    rule: str
    read: Callable[[int], Upshot]
    faces: range = SIX
    dice: int = 1
    then: Callable[[Upshot], "Roll | None"] = lambda upshot: None

    def totals(self) -> dict[Upshot, list[int]]:
        """The total of every way that the dice can fall, by what it comes to."""
        found: dict[Upshot, list[int]] = {}
        for total in sorted(map(sum, product(self.faces, repeat=self.dice))):
            found.setdefault(self.read(total), []).append(total)
        return found

    def spread(self, title: str = "Result") -> Spread:
        totals = self.totals()
        if not any(map(self.then, totals)):
            ways = len(self.faces) ** self.dice
            return Spread(title, [prospect(each, Fraction(len(by), ways), by) for each, by in totals.items()])
        ends = sorted(self._ends({}).items(), key=lambda end: (_ORDER[end[0].favours], -end[1]))
        return Spread(title, [prospect(*end) for end in ends])

    def _ends(self, known: dict["Roll", dict[Upshot, Fraction]]) -> dict[Upshot, Fraction]:
        if self not in known:
            ends = known[self] = {}
            for upshot, totals in self.totals().items():
                share, following = Fraction(len(totals), len(self.faces) ** self.dice), self.then(upshot)
                for end, chance in following._ends(known).items() if following else [(upshot, Fraction(1))]:
                    ends[end] = ends.get(end, Fraction(0)) + share * chance
        return known[self]

    def resolve(self, dice: Dice) -> Iterator[Said]:
        roll: Roll | None = self
        while roll:
            upshots = [*map(roll.read, roll.faces)] if roll.dice == 1 else []
            labels = [
                f"{roll.label}, die {n + 1} of {roll.dice}" if roll.dice > 1 else roll.label for n in range(roll.dice)
            ]
            faces = [dice(Cast(label, roll.rule, list(roll.faces), upshots)) for label in labels]
            upshot = roll.read(sum(faces))
            words = upshot.meaning.capitalize() if upshot.code == "-" else f"{upshot.code}: {upshot.meaning}"
            yield Said(f"{words}.", upshot.rule, [f"{roll.label}: rolled {' + '.join(map(str, faces))} ({roll.rule})"])
            roll = roll.then(upshot)


_ORDER = {"attacker": 0, "neither": 1, "defender": 2}


def prospect(upshot: Upshot, chance: Fraction, rolls: Iterable[int] = ()) -> Prospect:
    code, meaning, rule, favours = upshot.code, upshot.meaning, upshot.rule, upshot.favours
    return Prospect(code, meaning, rule, favours, str(chance), float(chance), sorted({*rolls}))


def exactly(chance: float, ways: int) -> Fraction:
    """A preview's chance, which is known to be a whole number of so many ways."""
    return Fraction(round(chance * ways), ways)


def summed(title: str, terms: Sequence[Term], write: Callable[[int], str] = str) -> Sum:
    addends = [Addend(term.label, write(term.low), term.rule) for term in terms]
    return Sum(title, write(sum(term.low for term in terms)), addends)


def reader(column: Column, rule: Callable[[str], str]) -> Callable[[int], Upshot]:
    """Reads a die in a column of the board's preview. `rule` is that of a result's code."""
    return {
        face: Upshot(each.code, each.meaning[0].lower() + each.meaning[1:], rule(each.code), each.favours)
        for each in column.outcomes
        for face in each.faces
    }.__getitem__
