"""HQs, supply and repairs: their steps of the sequence of play."""

from functools import partial

from wartable.games.taiwan.advanced.ground import air_replacements, isolation, purchases, repairs, resupply, task_forces
from wartable.games.taiwan.advanced.phases import REINFORCEMENT, REORGANIZATION, ground_war
from wartable.games.taiwan.advanced.war import call_up
from wartable.games.taiwan.procedures import Step
from wartable.games.taiwan.rules import control, marine_hqs, replacements
from wartable.games.taiwan.sides import ENEMY, SIDES
from wartable.games.taiwan.state import STOCKED, State

ISOLATION_PHASE = "Isolation and Surrender"


_step = partial(Step, used=ground_war)


def supply_phase(id: str, phase: str, initiative_only: bool) -> tuple[Step, ...]:
    """S19.3-a."""
    step = partial(_step, initiative_only=initiative_only)
    return (
        step(id, phase, "Supply Units", "S19.3-a", "both", purchases.buy_or_end),
        step(f"{id}_lines", phase, "Supply Lines", "S19.3-a", "nobody", resupply.judge),
        step(f"{id}_emergency", phase, "Emergency Resupply", "S19.3-a", "both", resupply.resupply_or_end),
    )


async def _renew(state: State) -> bool:
    """6.3-c, 6.4-c, S19.1-d: what lasts for a turn."""
    state.minor_lifts = {}
    state.clear_status(STOCKED)
    return True


ISOLATION: tuple[Step, ...] = (_step("isolation", ISOLATION_PHASE, "Isolation", "S19.7-a", "nobody", isolation.judge),)
TRACK_REPAIR: tuple[Step, ...] = (
    Step("track_repair", REORGANIZATION, "Air Defence Repair", "S27.8-a", "both", repairs.repair_tracks),
    Step("renewal", REORGANIZATION, "Renewal of Lift", "S16.3-a", "nobody", _renew),
)
REPAIRS: tuple[Step, ...] = (_step("repairs", REORGANIZATION, "Repairs", "S27.7-a", "both", repairs.repair_or_end),)
TASK_FORCES: tuple[Step, ...] = (
    _step("task_forces", REORGANIZATION, "Task Forces", "S16.3-a", "Allies", task_forces.form_or_end),
)
REPLACEMENTS: tuple[Step, ...] = (
    _step("replacement_points", REINFORCEMENT, "Replacement Points", "S16.4-a", "both", call_up.grant_replacements),
    _step("replacements", REINFORCEMENT, "Replacements", "S16.4-a", "both", replacements.replace_or_end),
    _step("air_replacements", REINFORCEMENT, "Air Replacements", "S16.4-a", "both", air_replacements.replace_or_end),
)


def _count_heads(state: State) -> None:
    """18.3.7-s."""
    for land in state.kit.display.lands:
        steps = {side: sum(map(state.steps, state.stack(land, side))) for side in SIDES}
        for side in SIDES:
            if steps[side] >= max(1, 2 * steps[ENEMY[side]]) and state.owner(land) != side:
                control.take(state, side, land, "18.3.7-s")


async def upkeep(state: State) -> None:
    """Whatever must follow at once on any act."""
    if ground_war(state):
        state.rebridge()
        marine_hqs.stand_down(state)
    else:
        _count_heads(state)
