"""A game's components and the terms that it is played on. Nothing here changes in play."""

from msgspec import Struct

from wartable.games.ww3.kit.makes import armoury
from wartable.packs.pack import Pack

COMPONENTS = tuple(
    f"{name}.csv"
    for name in (
        *("battle_groups", "classes", "climate", "command_costs", "detection", "effect", "going", "grades"),
        *("ground_scale", "major_terrain", "minor_terrain", "modifiers", "movement", "numbers", "other_stands"),
        *("points", "results", "seasons", "smoke_and_light", "start_time", "tactical_options", "vehicles"),
        *("visibility", "weather"),
    )
)


class Terms(Struct, frozen=True):
    """What the scenario and the options have settled."""

    rounds: int
    points: int  # for each army of a pick-up battle
    traits: bool
    river: bool
    jungle: bool
    smoke: bool
    illumination: bool
    time_of_day: bool
    weather: bool
    defender: int | None
    wins_at_limit: int | None
    lays_out: int | None  # by agreement, in place of the roll-off
    best_of_three: bool
    points_refill: bool
    losses_count: bool
    ask: bool  # every stand begins with orders to ask


class Kit:
    def __init__(self, pack: Pack, terms: Terms) -> None:
        self.pack = pack
        self.terms = terms
        self.armoury = armoury(pack)
        self.charts = self.armoury.charts
        self.numbers = self.charts.numbers
