"""What a game gives the computer's search: plans to try, a staff to carry them out, and a verdict on a position."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from random import Random
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct

from wartable.engine.decisions import Option

if TYPE_CHECKING:
    from wartable.engine.game import Game
    from wartable.engine.rules import Player

P = TypeVar("P", bound=Hashable)


class Plan(Struct, Generic[P], frozen=True):
    idea: str  # one line for a player, such as "Drive on Lahore"
    posture: P  # what a staff needs in order to follow it: plain data, which can be sent to another process
    merit: float = 0.0  # how much standing it is expected to gain on the other plans, before any is tried


class Stage(Struct, frozen=True):
    """A stretch of one side's play, for which one plan is made."""

    key: Hashable  # the same throughout it, and different in the next; its repr seeds the search
    share: float = 1.0  # of a turn's effort; those of one side's turn add up to 1 at most


class Strategy(ABC, Generic[P]):
    """It holds nothing that changes in play. Every game that it is shown, but by `standing`, is a fair copy."""

    stops_at_dice = False  # `far_enough` is asked before each roll too, for a standing that knows the odds

    @abstractmethod
    def stage(self, game: "Game") -> Stage | None:
        """None where the plan in hand goes on, as it does out of turn. It is asked at every question."""

    @abstractmethod
    def usual(self, side: str, seed: int) -> Plan[P]:
        """The plan that a side follows until it has made one."""

    @abstractmethod
    def plans(self, game: "Game", in_hand: Plan[P], seed: int) -> list[Plan[P]]:
        """A few different ones for the side that decides, the likeliest first: a small effort tries only those."""

    def variations(self, game: "Game", plan: Plan[P], random: Random) -> list[Plan[P]]:
        """Plans near the best so far."""
        return []

    @abstractmethod
    def staff(self, side: str, plan: Plan[P] | None, seed: int) -> "Player":
        """One that follows the plan. With None, it gives the enemy's likely reply."""

    @abstractmethod
    def far_enough(self, start: Any, game: "Game", side: str) -> bool:
        """Whether a rehearsal that began from a state has come to where it is judged."""

    @abstractmethod
    def standing(self, state: Any) -> float:
        """The first side's prospects, from -1 to 1, at any moment of a game or after its end."""

    @abstractmethod
    def labour(self, state: Any) -> float:
        """The work in one decision of a rehearsal. A unit of work is about a millisecond."""

    def reason(self, game: "Game", plan: Plan[P], option: Option[Any]) -> str:
        """One line on why an answer is advised."""
        return plan.idea
