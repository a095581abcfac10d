"""S25.0: troops flown through the advanced game's air defences."""

from msgspec.structs import replace

from wartable.engine.decisions import Option
from wartable.engine.wording import count
from wartable.games.taiwan.advanced.air import bases, choices, cover, flights
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.events.wording import the_place
from wartable.games.taiwan.missions import Mission
from wartable.games.taiwan.rules import losses
from wartable.games.taiwan.rules.questions import Bar, choose_party, party
from wartable.games.taiwan.state import DISRUPTED, Lift, State, Units


def mission_of(state: State, lift: Lift) -> Mission:
    assert lift.mode != "sea_transport"
    return Mission(lift.mode, state.kit.units[lift.units[0]].side, lift.goal, lift.units, origin=lift.origin)


async def _escorts(state: State, mission: Mission) -> Units:
    """S25.0-c. Nothing is asked if the lift cannot be intercepted."""
    met, most = cover.met_by(state, mission), state.kit.numbers.escorts
    members = bases.able(state, mission.side, mission.place, "superiority")
    if not (met and met.defences and members and flights.interceptors_for(state, mission)):
        return ()

    def bar(units: Units) -> Bar:
        many = (f"A lift may have {count(most, 'escort')}", "S23.1-a") if len(units) > most else None
        return many or choices.uncoordinated(state, units)

    _, units = await choose_party(
        state,
        mission.side,
        "escort",
        "S25.0-c",
        f"Choose escorts for the flight to {the_place(state.kit, mission.place)}",
        party(state, mission.place, members, (), growing=True, purpose=mission),
        lambda units: [Option("go", "Go with this escort" if units else "Go unescorted", None)],
        bar,
        lambda unit: bases.cannot_fly(state, unit, mission.place, "superiority") or ("is not yours", "S25.0-c"),
        may_be_empty=True,
    )
    if units:
        state.tell(News("S25.0-c", "escorting", mission.side, units))
    return units


async def run_the_defences(state: State, lift: Lift) -> int | None:
    """S25.0-a, S25.0-b."""
    mission = mission_of(state, lift)
    flight = flights.Flight(state, replace(mission, escorts=await _escorts(state, mission)))
    await flight.fly()
    flight.land()
    alive = tuple(filter(state.in_play, lift.units))
    if flight.through:
        fire = flight.plus[lift.units[0]]
        if lift.mode != "paradrop" and fire >= state.kit.numbers.lift_disruption:
            state.tell(News("S25.0-b", "shaken", mission.side, alive))
            for unit in alive:
                state.status[unit] |= DISRUPTED
        return fire
    if alive:
        state.tell(News("S25.0-a", "turned_back", mission.side, alive, lift.origin))
    if flight.shot_down and lift.mode == "airmobile":
        losses.lose_airmobile_point(state, lift, "S25.0-a")
    return None
