"""What a game gives the engine."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar, runtime_checkable

from wartable.engine.armies import Quartermaster
from wartable.engine.decisions import Decision, Option
from wartable.engine.dice import Throw
from wartable.engine.drafts import Drafter
from wartable.engine.events import NO_RULE, Event
from wartable.engine.forms import Correction
from wartable.engine.mix import Mix
from wartable.engine.odds.fights import Procedure
from wartable.engine.state import GameState
from wartable.engine.strategy import Strategy
from wartable.engine.tally import Tally
from wartable.engine.topics import Topic
from wartable.engine.views import Board, Branch, Overlay, Position, Prompt, Result, SideStyle
from wartable.engine.views.tabletop import Gesture, Preview
from wartable.errors import BadFile
from wartable.packs.pack import Pack

if TYPE_CHECKING:
    from wartable.engine.game import Game
    from wartable.engine.research import Research

S = TypeVar("S", bound=GameState)
Setting = bool | int | str


class Player(Protocol):
    def choose(self, game: "Game") -> Option[Any]:
        """An answer to the game's decision. The game is left alone."""


@runtime_checkable
class Deputy(Protocol):
    """A staff that can pick its branches' share out of a question that mixes several."""

    def deputise(self, game: "Game", branches: frozenset[str]) -> Option[Any] | None:
        """Its next answer within the branches, or None to leave the question to the player.

        It is asked at every question that is not wholly theirs, and must come to None by itself.
        """


class Rules(ABC, Generic[S]):
    """One game's rules, bound to a pack, a scenario and options. It holds nothing that changes in play."""

    state_type: type[S]
    event_types: tuple[type[Event], ...]
    kit: Any
    scenario_title: str
    options_like: str = ""  # the game's own scenario whose options suit this one; empty for all options
    scenario_description: str
    unused: tuple[str, ...] = ()  # folders of the pack that this scenario does not read
    branches: tuple[Branch, ...] = ()  # that a player can hand to the staff
    topics: tuple[Topic, ...] = ()  # of standing orders: between them, every question that is put out of turn

    @abstractmethod
    def start(self) -> S:
        """The scenario's opening state."""

    @abstractmethod
    def check(self, state: S) -> None:
        """Raise ValueError if a state read from a file does not fit the components."""

    @abstractmethod
    def build_index(self, state: S) -> Any:
        """The state's indexes, from nothing."""

    @abstractmethod
    async def act(self, state: S) -> None:
        """Play the act that the state says comes next."""

    @abstractmethod
    def redraw(self, state: S, viewer: str | None, random: Random) -> dict[str, Any]:
        """New values for every field that holds a secret from the viewer, drawn from what the viewer may see.

        No index may depend on these fields.
        """

    @abstractmethod
    def scores(self, state: S) -> dict[str, int]: ...

    def resignation(self, state: S, side: str, winner: str) -> tuple[str, Result]:
        """The rule under which a side gives up, and the result."""
        return NO_RULE, Result(winner, "resignation", self.scores(state), f"{side} resigned.")

    @abstractmethod
    def board(self) -> Board: ...

    def board_in(self, state: S) -> Board:
        """For a game whose table is laid out in play."""
        return self.board()

    @abstractmethod
    def position(self, state: S, viewer: str | None) -> Position: ...

    def position_from(self, public: Position, state: S, side: str) -> Position:
        """The same as `position`, given a spectator's. A game that hides little saves a server most of the work."""
        return self.position(state, side)

    @abstractmethod
    def prompt(self, state: S, decision: Decision[Any]) -> Prompt:
        """The decision as its side sees it on the board."""

    def branch_of(self, state: S, decision: Decision[Any]) -> str | None:
        """The id of the branch that a side's question wholly belongs to."""
        return None

    def progress(self, state: S) -> tuple[int, str]:
        """The turn and the phase, as the position has them. A game gives them more cheaply."""
        position = self.position(state, None)
        return position.turn, position.phase

    def phasing(self, state: S) -> str | None:
        """Whose play it is. A question for any other side is out of turn."""
        return self.position(state, None).phasing

    def slips(self) -> Iterable[BadFile]:
        """Faults in the scenario that it can be played in spite of, for `pack check`."""
        return ()

    def corrections(self, state: S) -> list[Correction]:
        """What the players may agree to change in a state that lies between two acts."""
        return []

    def throws(self, state: S, event: Event) -> Iterable[Throw]:
        """The dice in an event that count towards a side's luck. The state is a later one, for what never changes."""
        return ()

    def tally(self) -> Tally[S]:
        """What a study notes of one game."""
        return Tally(self)

    def overlay(self, state: S, lens: str, side: str) -> Overlay:
        """What one of the board's lenses shows for a side. Anybody may look, so it holds no secret."""
        return Overlay([])

    def preview(self, state: S, viewer: str | None, decision: Decision[Any] | None, gesture: Gesture) -> Preview:
        """What a gesture on an open table would do. The decision is given only if it is the viewer's."""
        return Preview(reason="This game is not played on an open table.")


@dataclass(frozen=True)
class Price:
    """The victory points that an option gives to a side before play."""

    points: int
    side: str


@dataclass(frozen=True)
class Switch:
    """An option that is chosen before play."""

    label: str
    description: str
    values: tuple[Setting, ...]  # the first is the default
    scenarios: tuple[str, ...] = ()  # those of the game's own that offer it; empty for all
    span: tuple[int, int] | None = None  # any whole number in it will do, and `values` are only suggestions
    group: str = ""  # the heading that the lobby folds it under
    sets: Mapping[str, Setting] = field(default_factory=dict)  # what other options come to while this one is on
    default_means: Mapping[str, Setting] = field(default_factory=dict)  # by scenario, where it equals another value
    price: Price | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Title:
    """A game that can be played. Packages register one under the `wartable.games` entry point."""

    id: str
    title: str
    description: str
    credit: str
    styles: tuple[SideStyle, SideStyle]
    scenarios: tuple[str, ...]  # the first is the default; each is scenarios/NAME.toml in the folder
    folder: Path  # of the game's own pack
    components: tuple[str, ...]  # the pack's files that a game is played with, and saved with
    rules: Callable[[Pack, "Scenario", Mapping[str, Setting]], Rules[Any]]
    staff: Callable[[int], Player]  # from a seed
    options: Mapping[str, Switch] = field(default_factory=dict)
    shelf: int = 100  # games are listed by this, and then by id
    drafter: Callable[["Setup"], Drafter] | None = None  # without one, the game has no editor
    quartermaster: Callable[[Rules[Any]], Quartermaster] | None = None  # if players buy their armies
    strategist: Callable[[], Strategy[Any]] | None = None  # without one, the general plays as the staff does
    research: Callable[[Rules[Any]], "Research[Any]"] | None = None  # without it, the environments read the views
    mix: Callable[[Any], Mix] | None = None  # for printing, from an opening state that it may spoil
    combats: Callable[[Pack], list[Procedure]] | None = None  # for `wartable odds`; the first is the usual one

    def __repr__(self) -> str:
        return f"<{self.title}: {self.id}>"

    @property
    def sides(self) -> tuple[str, str]:
        return self.styles[0].name, self.styles[1].name

    @cached_property
    def pack(self) -> Pack:
        return Pack.read(self.folder, self.components)

    @cached_property
    def strategy(self) -> Strategy[Any] | None:
        return self.strategist() if self.strategist else None


@dataclass(frozen=True)
class Scenario:
    """A scenario file's name and text, which a save carries with it."""

    name: str
    text: str


@dataclass(frozen=True)
class Setup:
    """Everything that is settled before a game begins, apart from the seed."""

    title: Title
    pack: Pack
    scenario: Scenario
    options: Mapping[str, Setting]
    manual_dice: bool = False

    @cached_property
    def rules(self) -> Rules[Any]:
        return self.title.rules(self.pack, self.scenario, self.options)

    @cached_property
    def carried(self) -> Pack:
        """The part of the pack that a save holds."""
        return _without(self.pack, self.rules.unused) if self.rules.unused else self.pack


@lru_cache(maxsize=16)
def _without(pack: Pack, folders: tuple[str, ...]) -> Pack:
    return Pack({name: text for name, text in pack.files.items() if name.partition("/")[0] not in folders})
