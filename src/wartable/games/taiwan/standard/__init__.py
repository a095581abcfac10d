"""The standard game: its sequence of play, its air points, and its one naval rule of its own."""

from __future__ import annotations

from wartable.engine.decisions import Option
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.procedures import Procedures, Step, Who
from wartable.games.taiwan.rules import (
    access,
    arrivals,
    clearing,
    combat,
    initiative,
    mines,
    movement,
    reinforcements,
    reorganization,
    replacements,
    sea_control,
    setup,
    submarines,
    supply,
    victory,
    weather,
)
from wartable.games.taiwan.sides import ENEMY, Side
from wartable.games.taiwan.standard import air_defence, air_points, inshore, support
from wartable.games.taiwan.state import Lift, State

SET_UP, AIR_SEA = "Set-up", "Initiative, Air and Naval"
INITIATIVE, BASIC = "Initiative Movement and Combat", "Basic Movement and Combat"
REORGANIZATION, REINFORCEMENT = "Reorganization", "Reinforcement and Replacement"


def _segment(id: str, phase: str, name: str, rule: str, who: Who) -> Step:
    if id.endswith("combat"):
        return Step(id, phase, name, rule, who, combat.attack_or_end, "combat", phase == INITIATIVE)
    return Step(id, phase, name, rule, who, movement.move_or_end, "movement", phase == INITIATIVE)


def _brigade_chosen(state: State) -> bool:
    return state.kit.switches.japanese_brigade


def _supply_chosen(state: State) -> bool:
    return state.kit.switches.supply


def _interdiction(state: State) -> bool:
    return state.kit.terms.air.interdiction_cost > 0


class Standard(Procedures):
    before_play = (
        Step("season", SET_UP, "Season", "4.1-a", "PRC", weather.choose_season, used=weather.is_rolled),
        Step("options", SET_UP, "Options", "17.8-a", "nobody", setup.pay_for_options, used=_brigade_chosen),
        Step("allied_setup", SET_UP, "Allied Set-up", "18.1-a", "Allies", setup.set_up),
        Step("mines", SET_UP, "Mines", "S7.4.4-a", "Allies", mines.lay),
        Step("prc_setup", SET_UP, "PRC Set-up", "18.1-a", "PRC", setup.set_up),
    )
    # S3.0-b, S3.1-a, S3.2-a.
    turn = (
        Step("weather", "Weather", "Weather", "S4.0-a", "nobody", weather.set_weather),
        Step("supply", "Supply", "Supply", "S13.0-a", "nobody", supply.judge, used=_supply_chosen),
        Step("initiative", AIR_SEA, "Initiative", "S3.0-b", "nobody", initiative.settle),
        Step("air_points", AIR_SEA, "Air Points", "S6.1-a", "nobody", air_points.allot),
        Step("interdiction", AIR_SEA, "Interdiction", "18.2-p", "PRC", air_points.interdict_or_end, used=_interdiction),
        Step("submarines", AIR_SEA, "Submarines", "S7.4.3-a", "nobody", submarines.hunt, used=sea_control.open_seas),
        Step(
            "sea_control", AIR_SEA, "Sea Control", "S7.2-a", "nobody", sea_control.contest, used=sea_control.open_seas
        ),
        Step("withdrawal", AIR_SEA, "Withdrawal", "S7.2-c", "both", inshore.withdraw, used=sea_control.open_seas),
        Step("mine_clearing", AIR_SEA, "Mine Clearing", "S7.4.4-b", "nobody", mines.clear),
        _segment("initiative_movement", INITIATIVE, "Initiative Movement", "S3.1-a", "first"),
        _segment("initiative_combat", INITIATIVE, "Initiative Combat", "S3.1-a", "first"),
        _segment("elite_reaction", INITIATIVE, "Elite Reaction", "S3.1-b", "second"),
        _segment("exploitation_movement", INITIATIVE, "Exploitation Movement", "S3.1-c", "first"),
        _segment("exploitation_combat", INITIATIVE, "Exploitation Combat", "S3.1-c", "first"),
        _segment("reaction_movement", INITIATIVE, "Reaction Movement", "S3.1-a", "second"),
        _segment("reaction_combat", INITIATIVE, "Reaction Combat", "S3.1-a", "second"),
        _segment("basic_movement", BASIC, "Basic Movement", "S3.2-a", "first"),
        _segment("basic_combat", BASIC, "Basic Combat", "S3.2-a", "first"),
        _segment("second_movement", BASIC, "Second Movement", "S3.2-a", "second"),
        _segment("second_combat", BASIC, "Second Combat", "S3.2-a", "second"),
        Step("clearing", REORGANIZATION, "Clearing Operations", "S3.3-a", "both", clearing.clear_next),
        Step("recovery", REORGANIZATION, "Recovery", "S3.3-a", "nobody", reorganization.recover),
        Step("conversion", REORGANIZATION, "AMPH Conversion", "S7.3.2.1-a", "both", reorganization.convert_or_end),
        Step("call_up", REINFORCEMENT, "Call-up", "S10.0-a", "both", reinforcements.call_up),
        Step("arrivals", REINFORCEMENT, "Reinforcements", "S10.0-a", "both", arrivals.bring_in),
        Step("replacements", REINFORCEMENT, "Replacements", "S11.0-a", "both", replacements.replace_or_end),
        Step("victory", "Victory Determination", "Victory Determination", "S12.3-a", "nobody", victory.determine),
    )

    async def support(self, state: State) -> tuple[int, int]:
        return await support.commit_and_fly(state)

    def escorts(self, state: State, lift: Lift) -> list[Option[int]]:
        return air_defence.escorts(state, lift)

    async def run_the_defences(self, state: State, lift: Lift, escort: int) -> int | None:
        return 0 if await air_defence.fire_on_lift(state, lift, escort) else None

    def army_bases(self, state: State, unit: UnitNumber) -> list[Place]:
        side, flies = state.kit.units[unit].side, state.kit.units[unit].kind == "helicopter"
        return [
            hex
            for hex in access.air_bases(state, side)
            if flies or (access.holds(state, side, hex, "airbase") and not state.in_enemy_zone(hex, side))
        ]

    def may_lie_in(self, state: State, side: Side, inshore: Place) -> bool:
        """S7.2-c."""
        return state.owner(inshore) != ENEMY[side]


STANDARD = Standard()
