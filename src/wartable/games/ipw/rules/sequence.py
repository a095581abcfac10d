"""2.0: the sequence of play."""

from collections.abc import Awaitable, Callable

from wartable.engine.events import TurnBegan
from wartable.games.ipw.events.turn import AirCampaignFlown, ImpulsePassed, SegmentBegan
from wartable.games.ipw.rules import (
    air_combat,
    combat,
    impulses,
    landing,
    logistics,
    movement,
    reinforcements,
    stacking,
    strikes,
    victory,
)
from wartable.games.ipw.sides import ENEMY
from wartable.games.ipw.state import ACTED, EXCESS, FIRED, FOUGHT, HALTED, Segment, State

IMPULSE: tuple[Segment, ...] = ("movement", "reaction", "air_superiority", "air_defence", "strike", "combat", "landing")

# Each plays one act of its segment, and says whether the segment is over.
ACTS: dict[Segment, Callable[[State], Awaitable[bool]]] = {
    "reinforcement": reinforcements.reinforce,
    "movement": movement.move_or_end,
    "reaction": movement.move_or_end,
    "air_superiority": air_combat.fight_for_the_air,
    "air_defence": air_combat.defend_or_end,
    "strike": strikes.strike_or_end,
    "combat": combat.attack_or_end,
    "landing": landing.land_or_end,
    "logistics": logistics.administer_or_end,
}

# A segment that has nothing in it is passed over without a word.
DUE: dict[Segment, Callable[[State], object]] = {
    "reaction": lambda state: any(impulses.in_play(state, unit) for unit in state.kit.reactors[ENEMY[state.phasing]]),
    "air_superiority": air_combat.contested,
    "air_defence": lambda state: state.flying,
    "strike": strikes.targets,
    "combat": lambda state: True,
    "landing": lambda state: state.flying,
}


async def act(state: State) -> None:
    if not state.announced:
        _announce(state)
    if await ACTS[state.segment](state):
        if state.segment in IMPULSE:
            await stacking.check(state)
        state.clear_status(EXCESS)
        state.step, state.resolved, state.offered = 0, (), ()
        state.announced = state.by_default = False
        _open_next_segment(state)


def _announce(state: State) -> None:
    kit, segment = state.kit, state.segment
    state.announced = True
    if segment == "reinforcement" and state.phasing == kit.first:
        state.tell(TurnBegan("2.0-a", state.turn, kit.turns, kit.date(state.turn)))
        if state.turn == 1 and kit.switches.air_campaign:
            state.tell(AirCampaignFlown("18.0-a"))
    rule = "2.0-b" if segment not in IMPULSE else "2.0-d" if segment in IMPULSE[2:5] else "2.0-c"
    if segment == "movement" and state.impulse > 1:
        rule = "2.0-e"
    state.tell(SegmentBegan(rule, state.phasing, state.impulse, segment))


def _open_next_segment(state: State) -> None:
    if state.segment == "reinforcement":
        state.segment = "movement"
    elif state.segment == "logistics":
        _end_player_turn(state)
    elif state.passed and not state.flying:
        state.tell(ImpulsePassed("5.6-h", state.phasing, state.impulse))
        _end_impulse(state)
    elif due := next((later for later in IMPULSE[IMPULSE.index(state.segment) + 1 :] if DUE[later](state)), None):
        state.segment = due
    else:
        _end_impulse(state)


def _end_impulse(state: State) -> None:
    impulses.spend_echelons(state)
    state.clear_status(ACTED | FOUGHT | FIRED)
    state.moved = state.passed = False
    if impulses.has_impulse(state, state.impulse + 1):
        state.impulse, state.segment = state.impulse + 1, "movement"
    else:
        state.segment = "logistics"


def _end_player_turn(state: State) -> None:
    """2.0-g. 5.6-i: reactions are not carried over."""
    state.clear_status(HALTED)
    state.reactions = [0] * len(state.reactions)
    if state.phasing != state.kit.first:
        if state.turn == state.kit.turns:
            state.finish("11.1-c", victory.verdict(state))
            return
        state.turn += 1
    state.phasing, state.impulse, state.segment = ENEMY[state.phasing], 1, "reinforcement"
