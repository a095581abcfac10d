"""S14.0-a, S16.0-a: the advanced game and its sequence of play."""

from dataclasses import replace

from wartable.engine.decisions import Option
from wartable.games.taiwan.advanced import ground, surprise, war
from wartable.games.taiwan.advanced.air import lifts, recovery, sorties, superiority, support
from wartable.games.taiwan.advanced.phases import (
    AIR_NAVAL,
    INITIATIVE,
    REINFORCEMENT,
    REORGANIZATION,
    ground_war,
    segments,
)
from wartable.games.taiwan.advanced.strikes import (
    air_strikes,
    boxes,
    collateral,
    damage,
    denial,
    detection,
    gunnery,
    missiles,
    naval,
    special_forces,
)
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.procedures import Procedures, Step
from wartable.games.taiwan.rules import (
    clearing,
    initiative,
    mines,
    reorganization,
    sea_control,
    submarines,
    victory,
    weather,
)
from wartable.games.taiwan.rules.voyages import Voyage
from wartable.games.taiwan.sides import Side
from wartable.games.taiwan.state import Lift, State

FIRST_SOF, SECOND_SOF = "First Special Operations", "Second Special Operations"


def _first_wave(state: State) -> bool:
    return state.turn == 1 and state.kit.terms.surprise.double_sof and ground_war(state)


def _teams_are_busy(state: State) -> bool:
    return state.turn > 1 and not ground_war(state)


def _bombarding(state: State) -> bool:
    return state.kit.switches.bombardment


def _segments(initiative: bool) -> tuple[Step, ...]:
    return tuple(
        replace(step, used=ground_war) if step.kind == "combat" or step.id == "elite_reaction" else step
        for step in map(war.watched, segments(initiative))
    )


def _strike_phase(id: str, phase: str, initiative_only: bool) -> tuple[Step, ...]:
    """S16.2-a."""
    steps = (
        Step("missiles", phase, "Cruise Missiles", "S16.2-a", "both", missiles.declare_or_fire),
        Step("air_strikes", phase, "Air Strikes", "S16.2-a", "first", air_strikes.strike_or_pass),
        Step("gun_strikes", phase, "Helicopter and HQ Strikes", "S16.2-a", "first", gunnery.strike_or_pass),
        Step("ship_targets", phase, "Ship Strikes", "S17.3-a", "both", naval.take_aim),
        Step("ship_strikes", phase, "Naval Combat", "S17.3-a", "nobody", naval.exchange_fire),
        Step("bombardment", phase, "Naval Bombardment", "17.18-a", "both", naval.bombard, used=_bombarding),
        Step("collateral", phase, "Collateral Damage", "S27.5-a", "nobody", collateral.close_the_phase),
    )
    return tuple(replace(step, id=f"{id}_{step.id}", initiative_only=initiative_only) for step in steps)


async def _recover(state: State) -> bool:
    """S16.3-a, its third and fourth steps."""
    await reorganization.recover(state)
    boxes.mend(state)
    damage.end_interdiction(state)
    return True


_SEND = special_forces.send_or_resolve
_OPENING = (
    Step("weather", "Weather", "Weather", "S4.0-a", "nobody", weather.set_weather),
    Step("storm_grounding", "Weather", "Grounded Aircraft", "S22.2-a", "nobody", sorties.ground_in_storms),
    Step("initiative", INITIATIVE, "Initiative", "S16.0-a", "nobody", initiative.settle),
    *war.UNITED_NATIONS,
    Step("sof_muster", INITIATIVE, "Available Teams", "18.3.7-l", "both", special_forces.muster, used=_teams_are_busy),
    Step(
        "listening",
        "Electronic Detection",
        "Electronic Detection",
        "S21.3-a",
        "both",
        detection.listen,
        used=ground_war,
    ),
    Step(
        special_forces.FIRST_WAVE, FIRST_SOF, "Surprise Missions", "S20.1.2-a", "PRC", _SEND, "other", True, _first_wave
    ),
    Step("first_sof", FIRST_SOF, "Special Forces", "S20.1.2-a", "first", _SEND, initiative_only=True),
)
# S16.1-a, S16.1-b.
_AIR_NAVAL = (
    Step("struck_bases", AIR_NAVAL, "Damaged Bases", "S16.1-a", "nobody", sorties.ground_at_struck_bases),
    Step("air_rebasing", AIR_NAVAL, "Rebasing", "S22.1-b", "both", sorties.rebase_or_end),
    Step("sorties", AIR_NAVAL, "Sorties", "S22.6.1-c", "both", sorties.choose_sorties),
    Step("take_off", AIR_NAVAL, "Take-off", "S22.6.1-c", "nobody", superiority.reveal),
    Step("air_superiority", AIR_NAVAL, "Air Superiority", "S22.6.2-a", "nobody", superiority.contest),
    Step("submarines", AIR_NAVAL, "Submarines", "S7.4.3-a", "nobody", submarines.hunt, used=sea_control.open_seas),
    Step("sea_control", AIR_NAVAL, "Sea Control", "S7.2-a", "nobody", sea_control.contest, used=sea_control.open_seas),
    Step("mine_clearing", AIR_NAVAL, "Mine Clearing", "S7.4.4-b", "nobody", mines.clear),
    Step("naval_detection", AIR_NAVAL, "Naval Detection", "S17.1-b", "both", detection.search_the_seas),
)
# S16.3-a.
_REORGANIZATION = (
    Step("clearing", REORGANIZATION, "Clearing Operations", "S16.3-a", "both", clearing.clear_next, used=ground_war),
    Step("air_recovery", REORGANIZATION, "Air Recovery", "S16.3-a", "nobody", recovery.recover),
    Step("recovery", REORGANIZATION, "Recovery", "S16.3-a", "nobody", _recover),
    *ground.TRACK_REPAIR,
    Step("markers", REORGANIZATION, "Markers", "S21.4-a", "nobody", detection.lift_markers),
    *ground.REPAIRS,
    *ground.TASK_FORCES,
    Step(
        "conversion",
        REORGANIZATION,
        "AMPH Conversion",
        "S7.3.2.1-a",
        "both",
        reorganization.convert_or_end,
        used=ground_war,
    ),
)


class Advanced(Procedures):
    before_play = (*war.PREPARATIONS, *surprise.STEPS)
    turn = (
        *_OPENING,
        *_AIR_NAVAL,
        Step(special_forces.SECOND_PHASE, SECOND_SOF, "Special Forces", "S20.1.2-b", "both", _SEND),
        *_strike_phase("first", "First Strike", False),
        *ground.supply_phase("first_supply", "First Supply", False),
        *_segments(initiative=True),
        *_strike_phase("second", "Second Strike", True),
        *ground.supply_phase("second_supply", "Second Supply", True),
        *_segments(initiative=False),
        *ground.ISOLATION,
        *_REORGANIZATION,
        *ground.REPLACEMENTS,  # S16.4-a
        *war.REINFORCEMENTS,
        Step("ports", REINFORCEMENT, "Lost Ports", "S16.4-a", "nobody", boxes.reckon_ports),
        Step("victory", "Victory Determination", "Victory Determination", "S12.3-a", "nobody", victory.determine),
    )

    async def upkeep(self, state: State) -> None:
        await war.upkeep(state)
        await ground.upkeep(state)
        await sorties.evacuate(state)

    async def deny_passage(self, state: State, voyage: Voyage) -> bool:
        return await denial.deny_passage(state, voyage)

    async def deny_sea(self, state: State, area: Place) -> int:
        return await denial.deny_sea(state, area)

    async def support(self, state: State) -> tuple[int, int]:
        return await support.commit_and_fly(state)

    def escorts(self, state: State, lift: Lift) -> list[Option[int]]:
        """Fighters are chosen once the lift is under way."""
        return [Option("go", "Go", 0)]

    async def run_the_defences(self, state: State, lift: Lift, escort: int) -> int | None:
        return await lifts.run_the_defences(state, lift)

    def army_bases(self, state: State, unit: UnitNumber) -> list[Place]:
        return war.army_bases(state, unit)

    def may_lie_in(self, state: State, side: Side, inshore: Place) -> bool:
        """S14.0-a."""
        return True


ADVANCED = Advanced()
