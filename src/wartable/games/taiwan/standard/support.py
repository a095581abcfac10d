"""S9.5 and S6.3: air points, helicopters and ships in support of a ground combat."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.decisions import Option
from wartable.engine.wording import count, listed
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.events.wording import the_place
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.rules import helicopters, losses, ships
from wartable.games.taiwan.rules.questions import Bar, as_many_as_fit, choose_party, party
from wartable.games.taiwan.sides import ENEMY, Side
from wartable.games.taiwan.standard import air_defence, air_points
from wartable.games.taiwan.state import SUPPORTED, State, Units


class Support(Struct, frozen=True):
    air: int
    pieces: Units

    def value(self, state: State) -> int:
        return self.air + sum(ships.support_value(state, piece) for piece in self.pieces)


def cannot_support(state: State, side: Side, piece: UnitNumber, place: Place) -> Bar:
    counter = state.kit.units[piece]
    if counter.side != side or counter.kind not in ("helicopter", "ship") or not state.in_play(piece):
        return "is not a helicopter or a ship of yours", "S9.5-a"
    judge = ships.cannot_support if counter.kind == "ship" else helicopters.cannot_support
    return judge(state, piece, place)


def most_air(state: State, side: Side) -> int:
    numbers = state.kit.numbers
    return min(state.air_points[side], numbers.attack_air_points if side == state.actor else numbers.defence_air_points)


def on_call(state: State, side: Side, place: Place) -> list[UnitNumber]:
    pieces = (*state.kit.ships[side], *state.kit.helicopters[side])
    return [piece for piece in pieces if not cannot_support(state, side, piece, place)]


def too_many(state: State, side: Side, pieces: Units) -> Bar:
    numbers, attacking = state.kit.numbers, side == state.actor
    most = numbers.attack_helicopters if attacking else numbers.defence_helicopters
    if sum(state.kit.units[piece].kind == "helicopter" for piece in pieces) > most:
        return f"{'An attack' if attacking else 'A defence'} may have {count(most, 'helicopter')}", "S9.5-b"
    return None


def utmost(state: State, side: Side, place: Place) -> Support:
    strongest = sorted(on_call(state, side, place), key=lambda piece: -ships.support_value(state, piece))
    return Support(most_air(state, side), as_many_as_fit(strongest, lambda pieces: too_many(state, side, pieces)))


async def _commit(state: State, side: Side, place: Place) -> Support:
    kit, most = state.kit, utmost(state, side, place)
    if not most.air and not most.pieces:
        return most

    def commits(pieces: Units) -> list[Option[Support]]:
        alone = "No air points" if pieces else "No support"
        options = [
            Option(f"air:{n}", count(n, "air point") if n else alone, Support(n, pieces)) for n in range(most.air + 1)
        ]
        return [*options, *[Option("none", "No support at all", Support(0, ()))] * bool(pieces)]

    given, _ = await choose_party(
        state,
        side,
        "support",
        "S9.5-a",
        f"Choose support for the {'attack on' if side == state.actor else 'defence of'} {the_place(kit, place)}",
        party(state, place, on_call(state, side, place), most.pieces),
        commits,
        lambda pieces: too_many(state, side, pieces),
        lambda piece: cannot_support(state, side, piece, place),
        may_be_empty=True,
    )
    state.air_points[side] -= given.air
    for piece in given.pieces:
        if kit.units[piece].kind == "helicopter":
            helicopters.spend_mission(state, piece, SUPPORTED)
        state.status[piece] |= SUPPORTED
    parts = [count(given.air, "air point")] * bool(given.air)
    parts += [f"{kit.units[piece]} (support {ships.support_value(state, piece)})" for piece in given.pieces]
    if parts:
        state.tell(News("S9.5-a", "supports", side, given.pieces, place, word=listed(parts)))
    return given


async def _run_the_gauntlet(state: State, side: Side, value: int, helicopter: Units, place: Place) -> int:
    """S6.5-b: what air defence fire leaves of a helicopter's support, or else of the air points'."""
    terms = air_defence.modifiers(state, place, low_flying=bool(helicopter))
    result = await air_defence.fire(state, side, terms, helicopter, place)
    if cancelled := min(value, air_defence.CANCELLED[result]):
        state.tell(News("S6.5-b", "cancelled", ENEMY[side], helicopter, place, word=count(cancelled, "point")))
    if result == air_defence.LOSS and helicopter:
        losses.lose_step(state, helicopter[0], "S6.5-b")
    elif result == air_defence.LOSS:
        air_points.lose_point(state, side)
    return value - cancelled


async def _fly(state: State, side: Side, given: Support, place: Place) -> int:
    """The support that gets through. Ships meet no fire (S7.3.1-a)."""
    left = await _run_the_gauntlet(state, side, given.air, (), place) if given.air else 0
    for piece in given.pieces:
        value = ships.support_value(state, piece)
        flies = state.kit.units[piece].kind == "helicopter"
        left += await _run_the_gauntlet(state, side, value, (piece,), place) if flies else value
    return left


async def commit_and_fly(state: State) -> tuple[int, int]:
    assert state.battle
    side, place = state.actor, state.battle.tally.place
    ours = await _commit(state, side, place)
    state.battle = replace(state.battle, committed=(ours.value(state), 0))
    theirs = await _commit(state, ENEMY[side], place)
    state.battle = replace(state.battle, committed=(ours.value(state), theirs.value(state)))
    return await _fly(state, side, ours, place), await _fly(state, ENEMY[side], theirs, place)
