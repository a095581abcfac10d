"""S23.5: aircraft, helicopters and ships in support of a ground combat."""

from msgspec.structs import replace

from wartable.engine.decisions import Option
from wartable.engine.wording import count, listed
from wartable.games.taiwan.advanced.air import bases, choices, flights
from wartable.games.taiwan.events.air import MissionFlown
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.events.wording import the_place
from wartable.games.taiwan.kit.counters import HALVES, UnitNumber
from wartable.games.taiwan.missions import Mission
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.rules import contacts, helicopters, ships
from wartable.games.taiwan.rules.questions import Bar, as_many_as_fit, choose_party, party
from wartable.games.taiwan.sides import ENEMY, PRC, Side
from wartable.games.taiwan.standard import support as standard
from wartable.games.taiwan.state import SUPPORTED, State, Units


def _foreign(state: State, side: Side, piece: UnitNumber) -> Bar:
    """17.7-a."""
    if not (state.kit.switches.national_support and state.battle):
        return None
    units, tally = state.kit.units, state.battle.tally
    nations = {units[share.unit].nation for share in (tally.attack if side == state.actor else tally.defence)}
    return None if units[piece].nation in nations else ("has no unit of its nation in the combat", "17.7-a")


def cannot_join(state: State, side: Side, piece: UnitNumber, place: Place) -> Bar:
    counter = state.kit.units[piece]
    if counter.side != side or counter.kind not in ("air", "helicopter", "ship"):
        return "is not an air unit, a helicopter or a ship of yours", "S23.5-a"
    if counter.kind != "air":
        return standard.cannot_support(state, side, piece, place) or _foreign(state, side, piece)
    if state.air_box(piece) == "superiority":
        return bases.cannot_fly(state, piece, place, "superiority")
    if (bar := bases.cannot_fly(state, piece, place)) or "wild_weasel" in counter.traits:
        return bar
    return _foreign(state, side, piece) if state.face(piece).support else ("has no support value", "S23.5-a")


def air_mission(state: State, side: Side, place: Place, pieces: Units) -> Mission:
    """The aircraft among some pieces, each in its role. It may have no `units`."""
    units = state.kit.units
    aircraft = [piece for piece in pieces if units[piece].kind == "air"]
    escorts = tuple(unit for unit in aircraft if state.air_box(unit) == "superiority")
    weasels = tuple(unit for unit in aircraft if "wild_weasel" in units[unit].traits)
    laden = tuple(unit for unit in aircraft if unit not in escorts + weasels)
    return Mission("support", side, place, laden, weasels=weasels, escorts=escorts)


def missions(state: State, side: Side, place: Place, pieces: Units) -> list[Mission]:
    """S23.5-b: the aircraft are one mission, and each helicopter another."""
    aircraft = air_mission(state, side, place, pieces)
    rotors = [piece for piece in pieces if state.kit.units[piece].kind == "helicopter"]
    hops = [Mission("support", side, place, (piece,), origin=state.whereabouts(piece)) for piece in rotors]
    return [aircraft] * bool(aircraft.units) + hops


def too_many(state: State, side: Side, place: Place, pieces: Units) -> Bar:
    """S23.1-a, S23.5-a, 17.7.1-a."""
    numbers, mission, attacking = state.kit.numbers, air_mission(state, side, place, pieces), side == state.actor
    most = numbers.attack_aircraft if attacking else numbers.defence_aircraft
    if len(mission.units) > most:
        return f"{'An attack' if attacking else 'A defence'} may have {count(most, 'air unit')} in support", "S23.5-a"
    if state.kit.switches.prc_single_support and sum(state.kit.units[n].nation == PRC for n in mission.units) > 1:
        return "The PRC may commit only one air unit to a combat", "17.7.1-a"
    if len(mission.weasels) > 1 or len(mission.escorts) > numbers.escorts:
        return f"A mission may have one Wild Weasel and {count(numbers.escorts, 'escort')}", "S23.1-a"
    if (mission.weasels or mission.escorts) and not mission.units:
        return "Escorts and Wild Weasels fly only with aircraft that give support", "S23.1-a"
    together = (*mission.units, *mission.weasels, *mission.escorts)
    return choices.uncoordinated(state, together) or standard.too_many(state, side, pieces)


def halves(state: State, piece: UnitNumber) -> int:
    """13.5-a: its support, in half points."""
    return (
        state.face(piece).support
        if state.kit.units[piece].kind == "air"
        else HALVES * ships.support_value(state, piece)
    )


def value(state: State, pieces: Units) -> int:
    """Before air defence fire."""
    return sum(halves(state, piece) for piece in pieces if state.air_box(piece) == "ready") // HALVES


def on_call(state: State, side: Side, place: Place) -> list[UnitNumber]:
    kit = state.kit
    pieces = [*kit.ships[side], *kit.helicopters[side], *kit.aircraft[side]]
    able = [piece for piece in pieces if state.in_play(piece) and not cannot_join(state, side, piece, place)]
    if air_mission(state, side, place, tuple(able)).units:
        return able
    return [piece for piece in able if kit.units[piece].kind != "air"]


def utmost(state: State, side: Side, place: Place, members: list[UnitNumber]) -> Units:
    """As much as counts (S9.5-a), from ships first, since they meet no fire."""
    units, cap = state.kit.units, state.kit.numbers.support_cap
    giving = [piece for piece in members if state.air_box(piece) == "ready" and halves(state, piece)]
    giving.sort(key=lambda piece: (units[piece].kind != "ship", -halves(state, piece)))
    chosen: Units = ()
    for piece in giving:
        if value(state, chosen) < cap:
            chosen = as_many_as_fit((piece,), lambda pieces: too_many(state, side, place, pieces), chosen)
    for piece in chosen:
        if value(state, rest := tuple(other for other in chosen if other != piece)) == value(state, chosen):
            chosen = rest  # a half that has no pair
    return chosen


async def _commit(state: State, side: Side, place: Place) -> Units:
    kit, members = state.kit, on_call(state, side, place)
    if not (usual := utmost(state, side, place, members)):
        return ()

    def commits(pieces: Units) -> list[Option[bool]]:
        sending = Option("commit", f"Commit {count(value(state, pieces), 'point')} of support", True)
        return [*[sending] * bool(pieces), Option("none", "No support", False)]

    going, pieces = await choose_party(
        state,
        side,
        "air_support",
        "S23.5-a",
        f"Choose support for the {'attack on' if side == state.actor else 'defence of'} {the_place(kit, place)}",
        party(state, place, members, usual),
        commits,
        lambda pieces: too_many(state, side, place, pieces),
        lambda piece: cannot_join(state, side, piece, place) or ("has no aircraft to fly with", "S23.1-a"),
        may_be_empty=True,
    )
    if not going:
        return ()
    for piece in pieces:
        if kit.units[piece].kind == "helicopter":
            helicopters.spend_mission(state, piece, SUPPORTED)
        elif kit.units[piece].kind == "ship":
            state.status[piece] |= SUPPORTED
            contacts.reveal(state, piece)
    state.tell(News("S9.5-a", "supports", side, pieces, place, word=listed([kit.units[n].name for n in pieces])))
    return pieces


def left_of(state: State, unit: UnitNumber, plus: int, intercepted: bool) -> int:
    """S23.5-c: in halves."""
    return max(0, halves(state, unit) - HALVES * (plus + state.kit.numbers.intercepted_support * intercepted))


async def _fly(state: State, side: Side, place: Place, pieces: Units) -> int:
    """S23.5-b, 21.10-a."""
    points = sum(ships.support_value(state, piece) for piece in pieces if state.kit.units[piece].kind == "ship")
    for mission in missions(state, side, place, pieces):
        state.tell(MissionFlown("S23.5-b", mission, f"in support over {the_place(state.kit, place)}"))
        flight = flights.Flight(state, mission)
        await flight.fly()
        through = tuple(flight.through)
        given = sum(left_of(state, unit, flight.plus[unit], unit in flight.intercepted) for unit in through)
        if through:
            whole = value(state, through)
            what = "support_through" if given // HALVES == whole else "support_harried"
            state.tell(News("S23.5-c", what, side, through, number=given // HALVES, word=count(whole, "point")))
        points += given // HALVES
        flight.land()
    return points


async def commit_and_fly(state: State) -> tuple[int, int]:
    assert state.battle
    side, place = state.actor, state.battle.tally.place
    ours = await _commit(state, side, place)
    state.battle = replace(state.battle, committed=(value(state, ours), 0))
    theirs = await _commit(state, ENEMY[side], place)
    state.battle = replace(state.battle, committed=(value(state, ours), value(state, theirs)))
    return await _fly(state, side, place, ours), await _fly(state, ENEMY[side], place, _unspent(state, theirs))


def _unspent(state: State, pieces: Units) -> Units:
    """An escort that has just intercepted the attacker's mission has flown."""
    return tuple(piece for piece in pieces if state.in_play(piece) and state.air_box(piece) in ("ready", "superiority"))
