"""The position: counters, markers, each side's holdings and the victory standing."""

from functools import lru_cache

from msgspec.structs import replace

from wartable.board import grid
from wartable.board.grid import NOWHERE, Hex
from wartable.engine.layout import COUNTERS_KEPT
from wartable.engine.views import Battle, Counter, Goal, MapMarker, Objective, Panel, Position, Standing, Token
from wartable.games.showdown.events.combat import result_words
from wartable.games.showdown.kit import Kit
from wartable.games.showdown.kit.counters import MarkerId, Unit, UnitNumber
from wartable.games.showdown.kit.terrain import points
from wartable.games.showdown.rules import engineers, nuclear, secrets, victory
from wartable.games.showdown.rules.sequence import PLAYER_TURN
from wartable.games.showdown.rules.strengths import HARMLESS_IN_BOMBARDMENT
from wartable.games.showdown.sides import INDIA, PAKISTAN, SIDES, Side
from wartable.games.showdown.state import (
    ABSENT,
    ADVANCED,
    ATTACKED,
    DISPLACED,
    FIRED,
    MOVED,
    PHASE_NAMES,
    PINNED,
    Combat,
    Phase,
    State,
)
from wartable.games.showdown.view.odds import odds

TAGS = {
    MOVED: "Moved",
    ATTACKED: "Attacked",
    ADVANCED: "Advanced",
    DISPLACED: "Displaced",
    PINNED: "Repairing",
    FIRED: "Fired",
}
SPENT_BY: dict[Phase, int] = {
    "movement": MOVED | ADVANCED | PINNED,
    "mobile_movement": MOVED | ADVANCED | PINNED,
    "combat": ATTACKED | ADVANCED | DISPLACED,
    "mobile_combat": ATTACKED | ADVANCED | DISPLACED,
}


def position(state: State, viewer: str | None) -> Position:
    return Position(
        turn=state.turn,
        last_turn=state.last_turn,
        turns=len(state.kit.turns),
        phasing=None if state.phase in ("setup", "markers") else state.phasing,
        phase=PHASE_NAMES[state.phase],
        phases=[PHASE_NAMES[phase] for phase in PLAYER_TURN],
        counters=[_counter(state, unit) for unit, status in enumerate(state.status) if not status & ABSENT]
        + [_awaited(state.kit, unit) for unit in state.kit.arrivals if state.status[unit] & ABSENT],
        markers=_markers(state),
        panels=_panels(state, viewer),
        standing=_standing(state),
        battle=_battle(state, state.combat, viewer) if state.combat and not state.result else None,
    )


def with_secrets(public: Position, state: State, side: str) -> Position:
    battle = _battle(state, state.combat, side) if state.combat and public.battle else None
    return replace(public, panels=_panels(state, side), battle=battle)


def _panels(state: State, viewer: str | None) -> list[Panel]:
    return [panel(state, side, side == viewer) for side in SIDES for panel in (_support, _arsenal)]


def token(state: State, side: Side, id: MarkerId) -> Token:
    marker = state.kit.markers[id]
    return Token(side, marker.type, f"+{marker.value}", str(marker))


def _counter(state: State, unit: UnitNumber) -> Counter:
    kit, status = state.kit, state.status[unit]
    moving = state.move if state.move and state.move.unit == unit else None
    hex = moving.hex if moving else state.at[unit]
    news = []
    if unit in kit.engineers and hex and state.phasing == INDIA and state.phase.endswith("movement"):
        for job, refusal in engineers.hindrances(state, unit):
            news.append(f"Cannot {job.lower()}: {refusal.reason} ({refusal.rule})")
    if moving:
        news.append(f"Moving, with {points(moving.left)} MP left")
    spent = bool(status & SPENT_BY.get(state.phase, 0)) and kit.units[unit].side == state.phasing and not state.result
    return _drawn(kit, unit, hex, status, state.steps[unit], spent, *news)


def _awaited(kit: Kit, unit: UnitNumber) -> Counter:
    due = kit.arrivals[unit]
    counter = _drawn(kit, unit, NOWHERE, 0, due.steps, False, f"Arrives in {kit.map.label(due.hex)}")
    return replace(counter, box=f"Arrives on turn {due.turn}")


@lru_cache(maxsize=COUNTERS_KEPT)
def _drawn(kit: Kit, unit: UnitNumber, hex: Hex, status: int, steps: int, spent: bool, *news: str) -> Counter:
    return drawn(kit.units[unit], hex, status, steps, spent, *news)


def drawn(counter: Unit, hex: Hex, status: int, steps: int, spent: bool, *news: str) -> Counter:
    face, kind = counter.faces[steps or -1], "Mobile" if counter.mobile else "Leg"
    detail = [f"{kind} unit: attack {face.attack}, defense {face.defense}, movement {face.move}"]
    if counter.steps == 1:
        detail.append("One step")
    else:
        detail.append(
            f"Depleted; full strength is {counter.faces[2]}" if steps == 1 else f"Depletes to {counter.faces[1]}"
        )
    if counter.sam_range:
        detail.append(f"Fires at aircraft and nuclear markers within {counter.sam_range} hexes (11.1-a)")
    if not counter.zone:
        detail.append("No zone of control (6.0-e)")
    detail += news
    if counter.provenance == "house":
        detail.append("Its ratings are house values")
    return Counter(
        id=counter.id,
        side=counter.side,
        name=counter.name,
        hex=grid.name(hex) if hex else None,
        box=None if hex else "To set up" if steps else "Eliminated",
        symbol=counter.type,
        size=counter.size,
        ratings=[face.attack, face.defense, face.move],
        boxed=counter.mobile,
        reduced=0 < steps < counter.steps,
        badge=str(counter.sam_range) if counter.type == "sam" else None,
        spent=spent,
        tags=[tag for flag, tag in TAGS.items() if status & flag],
        detail=detail,
    )


def _markers(state: State) -> list[MapMarker]:
    markers = [
        MapMarker("irradiated", "Irradiated: closed to all units (12.3-d)", grid.name(h)) for h in state.irradiated
    ]
    for side in state.blown:
        markers.append(MapMarker("bridge_demolished", "Blown bridge: a plain river (14.0-i)", *map(grid.name, side)))
    for bridge in state.temporary:
        label = f"Temporary bridge of {state.id(bridge.engineer)} (14.2-p)"
        markers.append(MapMarker("temporary_bridge", label, *map(grid.name, bridge.side)))
    if state.strike:
        markers.append(MapMarker("nuclear", f"{state.phasing}'s nuclear marker (12.2-a)", grid.name(state.strike)))
    return markers


def _support(state: State, side: Side, own: bool) -> Panel:
    sheet, hand = state.kit.markers, state.hands[side]
    lines = [f"{len(hand)} unspent in this game turn"]
    if state.spent[side]:
        lines.append(f"Spent: {sheet.words(state.spent[side])}")
    if lost := len(sheet.pools[side]) - len(state.pools[side]):
        lines.append(f"{lost} shot down in all")
    hidden = Token(side, "unknown", None, "An unspent marker")
    return Panel(side, "Support markers", "7.1-b", lines, [token(state, side, id) if own else hidden for id in hand])


def _arsenal(state: State, side: Side, own: bool) -> Panel:
    tokens = []
    if side not in state.stocks:
        stock = "Stock not yet rolled"
    elif own or state.result:
        stock = f"{state.stocks[side]} left" + ("" if state.result else ", a secret")
        tokens = [Token(side, "nuclear", "", "A nuclear marker")] * state.stocks[side]
    else:
        possible = secrets.possible_stocks(state, side)
        stock = f"A secret: {possible[0]} to {possible[-1]} left"
    waiting = "Not released" if side == PAKISTAN else "Locked until Pakistan strikes"
    lines = [stock, f"Free to strike; {state.strikes[side]} played" if nuclear.may_strike(state, side) else waiting]
    return Panel(side, "Nuclear markers", "12.1-a" if side == PAKISTAN else "12.1-b", lines, tokens)


def _standing(state: State) -> Standing:
    kit = state.kit
    rule, result = victory.verdict(state)

    def goal(side: Side, text: str, need: int) -> Goal:
        held = victory.held(state, side)
        objectives = [
            Objective(place.name if place else grid.name(hex), grid.name(hex), side if hex in held else None)
            for hex in kit.objectives[side]
            for place in [kit.map.places.get(hex)]
        ]
        return Goal(side, text, len(held), need, objectives)

    needs = kit.numbers
    return Standing(
        verdict=f"{result.winner} would win" if result.winner else f"It would be a {result.level}",
        rule=rule,
        goals=[
            goal(INDIA, "Pakistani cities occupied (each scores 1)", needs.india_needs),
            goal(PAKISTAN, "Indian towns and cities occupied (each scores 2)", needs.pakistan_needs),
        ],
        notes=[
            f"India wins with {needs.india_needs} Pakistani cities if Pakistan has no Indian town or city (17.0-b).",
            f"Pakistan wins with {needs.pakistan_needs} Indian towns or cities if India lacks its cities (17.0-d).",
            "Anything else is a draw. A unit other than a SAM must stand in the hex when the game ends (17.0-a).",
            "Each Pakistani detonation takes a turn off the game (16.1-a).",
        ],
    )


def _battle(state: State, combat: Combat, viewer: str | None) -> Battle:
    tokens = []
    for placed in combat.placed:
        shown = token(state, placed.side, placed.marker)
        if placed.shot_down:
            shown = Token(placed.side, shown.symbol, shown.value, f"{shown.label}, shot down")
        elif not combat.revealed and placed.side != viewer:
            shown = Token(placed.side, shown.symbol, None, f"A face-down {shown.symbol} marker")
        tokens.append(shown)
    ground, outcome = bool(combat.attackers), None
    if combat.result:
        meaning, _ = result_words(combat.result, ground, ground or combat.result not in HARMLESS_IN_BOMBARDMENT)
        outcome = f"Die {combat.die}: {combat.result}, {meaning}"
    return Battle(
        title=f"{state.phasing} {'attacks' if ground else 'bombards'} {state.kit.map.label(combat.hex)}",
        hex=grid.name(combat.hex),
        attackers=state.kit.ids(combat.attackers),
        tokens=tokens,
        odds=None if combat.result else odds(state, combat, viewer),
        outcome=outcome,
    )
