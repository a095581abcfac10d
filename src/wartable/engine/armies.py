"""Army lists, for a game in which the players buy their forces."""

from typing import Annotated, Protocol

from msgspec import Meta, Struct

from wartable.engine.views import Chart, SideStyle
from wartable.engine.views.tabletop import Muster, Scale

MAX_LIST_BYTES = 2**20
LONGEST_NAME, LONGEST_INSIGNIA = 40, 3
MOST_POINTS = 99_999
MOST_COUNT = 999
MOST_WORDS = 8  # weapons, features or traits
MOST_LINES = 40  # of stands in a group
MOST_ENTRIES = 100  # groups, or designs

Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Count = Annotated[int, Meta(ge=0, le=MOST_COUNT)]
Words = Annotated[tuple[Name, ...], Meta(max_length=MOST_WORDS)]


class Design(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A type of stand that a player has defined. Groups name it by its `name`."""

    name: Name
    price_class: Name
    armour: Name = ""  # its column as a target; its class decides for foot, batteries and aircraft
    mobility: Name = ""
    weapons: Words = ()
    features: Words = ()


class GroupList(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Name
    grade: Name
    hq: Name  # one of its types
    stands: Annotated[tuple[tuple[Name, Count], ...], Meta(max_length=MOST_LINES)]  # each type, and how many
    traits: Words = ()
    command_stand: bool = False  # the HQ is shown as an extra model


class ArmyList(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Name = ""
    groups: Annotated[tuple[GroupList, ...], Meta(max_length=MOST_ENTRIES)] = ()
    designs: Annotated[tuple[Design, ...], Meta(max_length=MOST_ENTRIES)] = ()
    zone: Name = ""  # its home climate; none leaves that to a die
    invented: bool = False
    home: Name = ""
    insignia: Annotated[str, Meta(max_length=LONGEST_INSIGNIA)] = ""
    dug_in: Count = 0
    obstacles: Count = 0


class ListFault(Struct, frozen=True):
    text: str
    rule: str
    group: int | None = None
    design: int | None = None


# What the army builder is shown. It holds no rule and works out no price.


class Draft(Struct, frozen=True, forbid_unknown_fields=True):
    """A list, legal or not, and the terms that it is built to."""

    army: ArmyList
    terms: Muster

    def __post_init__(self) -> None:
        if not 0 <= self.terms.points <= MOST_POINTS:
            raise ValueError(f"The points must be from 0 to {MOST_POINTS:,}")


class Named(Struct, frozen=True):
    id: str
    name: str
    note: str = ""


class Armament(Struct, frozen=True):
    name: str
    range: int | None  # none: from off the table
    scores: list[int | None]  # for effect, against each of the catalogue's `targets`


class StandType(Struct, frozen=True):
    id: str  # as a group names it
    name: str
    nation: str
    arm: str  # one of the catalogue's `arms`
    symbol: str  # its model
    price_class: str
    targets: list[Named]  # what it is shot at as
    speed: str
    move: tuple[int, int] | None  # in good going and in bad; none if it stays off the table
    march: tuple[int, int] | None
    weapons: list[Armament]
    features: list[str]
    prices: dict[str, float]  # by grade
    house_price: bool


class DesignClass(Struct, frozen=True):
    """What a player's own type may have at one price."""

    id: str
    name: str
    points: float
    armour: list[Named]
    speeds: list[Named]  # empty if the class settles it
    needs: str  # a weapon that it always has
    weapons: list[Named]
    most_weapons: int
    features: list[Named]


class Catalogue(Struct, frozen=True):
    title: str
    sides: list[SideStyle]
    terms: Muster  # the usual ones
    points_span: tuple[int, int]
    group_size: int
    usual_grade: str  # of a new group
    usual_design: Design  # what a new one starts from
    types: list[StandType]
    arms: list[str]  # such as foot and tanks, to sort the types by
    classes: list[DesignClass]
    stock: list[tuple[GroupList, float]]  # ready-made groups, with their prices
    grades: list[Named]
    traits: list[Named]
    zones: list[Named]
    targets: list[Named]
    dug_in_points: float
    obstacle_points: float
    stand_size: int
    scales: list[Scale]
    charts: list[Chart]  # to print with a roster
    notes: list[str]  # likewise


class GroupReview(Struct, frozen=True):
    points: float
    lines: list[float | None]  # the price of each entry of its `stands`
    drill: list[tuple[str, str]]  # its command dice, morale and the like, each with a label


class Engagement(Struct, frozen=True):
    """A game to start."""

    scenario: str
    options: dict[str, bool | int | str]


class Review(Struct, frozen=True):
    points: float
    left: float  # of the budget; less than nothing if it is overspent
    groups: list[GroupReview]
    designs: list[StandType | None]  # none for one that is not sound
    faults: list[ListFault]
    battle: Engagement  # in which the first side buys to the draft's terms


class Quartermaster(Protocol):
    """What a game gives the army builder."""

    def catalogue(self) -> Catalogue: ...

    def review(self, draft: Draft) -> Review: ...

    def suggest(self, terms: Muster, seed: int) -> ArmyList: ...

    def write(self, draft: Draft) -> bytes:
        """A CSV file."""

    def read(self, name: str, data: bytes) -> Draft: ...
