"""1.0-b, 18.0-a: what a version of the game brings to the rules that every version shares."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from wartable.engine.decisions import Option
    from wartable.games.taiwan.kit.counters import UnitNumber
    from wartable.games.taiwan.places import Place
    from wartable.games.taiwan.rules.voyages import Voyage
    from wartable.games.taiwan.sides import Side
    from wartable.games.taiwan.state import Lift, State

Who = Literal["first", "second", "both", "nobody", "PRC", "Allies"]


@dataclass(frozen=True, eq=False)
class Step:
    """One line of the sequence of play."""

    id: str
    phase: str
    name: str
    rule: str
    who: Who
    play: Callable[[State], Awaitable[bool]]  # one act of it; says whether the step is over
    kind: Literal["movement", "combat", "other"] = "other"
    initiative_only: bool = False
    used: Callable[[State], object] = lambda state: True  # by the scenario and its options


class Procedures(ABC):
    """The phases of a version of the game, and its air and naval procedures."""

    before_play: tuple[Step, ...]
    turn: tuple[Step, ...]

    @cached_property
    def steps(self) -> dict[str, Step]:
        return {step.id: step for step in (*self.before_play, *self.turn)}

    @cached_property
    def after(self) -> dict[str, tuple[Step, ...]]:
        """For each step, those that follow it before the turn ends."""
        steps = tuple(self.steps.values())
        return {step.id: steps[n + 1 :] for n, step in enumerate(steps)}

    @cached_property
    def phases(self) -> dict[str, list[Step]]:
        steps = self.steps.values()
        return {step.phase: [each for each in steps if each.phase == step.phase] for step in steps}

    async def upkeep(self, state: State) -> None:
        """Whatever must follow at once on any act."""
        return

    async def deny_passage(self, state: State, voyage: Voyage) -> bool:
        """15.1.3.1-a: whether the PRC spends a missile point against a move at sea."""
        return False

    async def deny_sea(self, state: State, area: Place) -> int:
        """15.1.3.2-a: what the PRC takes from a sea control roll by spending one."""
        return 0

    @abstractmethod
    async def support(self, state: State) -> tuple[int, int]:
        """Both sides commit support to the battle in progress. How much of it gets through, the attacker's first."""

    @abstractmethod
    def escorts(self, state: State, lift: Lift) -> list[Option[int]]:
        """The ways of sending off a lift by air, the first of them unescorted."""

    @abstractmethod
    async def run_the_defences(self, state: State, lift: Lift, escort: int) -> int | None:
        """What the fire on a lift by air adds to its paradrop rolls, or None if it is turned back."""

    @abstractmethod
    def army_bases(self, state: State, unit: UnitNumber) -> list[Place]:
        """Where on Taiwan a US Army reinforcement can fly in."""

    @abstractmethod
    def may_lie_in(self, state: State, side: Side, inshore: Place) -> bool:
        """Whether a side's ships may end a move in an inshore box."""
