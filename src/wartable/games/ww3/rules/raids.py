"""Phase 4: attacks by strike and close support aircraft, and the fire that meets them."""

from __future__ import annotations

from msgspec.structs import replace

from wartable.board.plane import Point, bearing, step, turn
from wartable.engine.decisions import Option
from wartable.games.ww3.events.fire import Contested
from wartable.games.ww3.events.moves import OptionTaken
from wartable.games.ww3.events.turn import Befell
from wartable.games.ww3.events.wording import total, where
from wartable.games.ww3.ground.walking import Bar
from wartable.games.ww3.rules import aiming, air, command, exchange, morale, results, spotting, targets
from wartable.games.ww3.rules.aiming import FRONT, Aim
from wartable.games.ww3.rules.questions import Reading, one_point, put, spell
from wartable.games.ww3.rules.spotting import EXCUSED, Look
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.state import NOWHERE, Stand, State

APPROACH = 45  # degrees either side of the direction of its own base edge
REST: Option[None] = Option("rest", "Do not fly it in this turn", None)


def terms(state: State, flight: Stand) -> tuple[int, str, int, str]:
    """sequence-p to sequence-s: the price and its rule, the sorties and theirs."""
    costs, numbers = state.kit.charts.costs, state.kit.numbers
    if "CAS" in state.make(flight).weapons:
        return costs["cas_attack"].points, "sequence-s", numbers.cas_sorties, "sequence-q"
    return costs["strike_attack"].points, "sequence-r", numbers.strike_sorties, "sequence-p"


def cannot_raid(state: State, flight: Stand) -> Bar | None:
    if bar := air.grounded(state, flight, ("STRIKE", "CAS"), "sequence-m"):
        return bar
    if bar := command.too_dear(state, flight, *terms(state, flight)[:2]):
        return bar
    found = any(aiming.column_for(state, state.make(flight).weapons[0], enemy) for enemy in _in_reach(state, flight))
    return (
        None
        if found
        else Bar(f"{state.name(flight)} has no target.", "army-h" if state.group(flight).support else "army-g")
    )


def _in_reach(state: State, flight: Stand) -> list[Stand]:
    return [*targets.within_call(state, flight), *targets.enemy_reserve(state, flight)]


def attack_from(state: State, flight: Stand, target: Stand, at: Point | None, facing: int | None = None) -> Aim | Bar:
    """sequence-m, types-t, types-u, arcs-c: the attack of the flight, placed at a point."""
    side = state.side(flight)
    if target.place != "table":
        at, facing = (state.layout.width // 2, state.edge(1 - side)), state.forward(side)
    elif isinstance(called := targets.callers(state, flight, target.at), Bar):
        return called
    elif at is None or at == target.at or turn(bearing(at, target.at), state.forward(side)) > APPROACH:
        return Bar(f"A flight comes in within {APPROACH}° of the direction of its own base edge.", "sequence-m")
    elif facing is None:
        facing = bearing(at, target.at)
    elif turn(facing, bearing(at, target.at)) > FRONT:
        return Bar("An aircraft shoots only to its front.", "arcs-c")
    aim = aiming.aim(state, replace(flight, place="raid", at=at, facing=facing, moved=True, fire=False), target)
    return replace(aim.bar, rule="types-t") if aim.bar and aim.bar.rule == "effect-b" else aim.bar or aim


def approaches(state: State, flight: Stand, target: Stand) -> list[Aim]:
    """From three bearings, at the distance of sure detection and as far off as it can attack. The surest is first."""
    if target.place != "table":
        return [aim] if isinstance(aim := attack_from(state, flight, target, None), Aim) else []
    make, numbers = state.make(flight), state.kit.numbers
    reach = state.kit.charts.weapons[make.weapons[0]].range or 0
    bands = spotting.bands(state, make, target, bool(spotting.cover_of(state, target, make, False)))
    if state.ground.place(target.at)[2]:
        reach = min(reach, numbers.close_sight_m)
    gaps, home = dict.fromkeys(min(reach, band) for band in bands), state.forward(state.side(flight)) + 180
    points = [
        step(target.at, home + off, gap + numbers.stand_m - 1)
        for gap in gaps
        for off in (0, APPROACH - 1, 1 - APPROACH)
    ]
    return [aim for at in points if isinstance(aim := attack_from(state, flight, target, at), Aim)]


def option(state: State, aim: Aim) -> Option[Aim]:
    id, label = f"raid:{state.units[aim.target.n].id}", f"Attack {state.name(aim.target)}"
    if aim.target.place != "table":
        return Option(id, f"{label}, off the table", aim)
    flight = aim.shooter
    return Option(f"{id}:{spell([flight.at], flight.facing)}", f"{label} from {where(flight.at)}", aim)


async def act(state: State) -> bool:
    """False when the player has finished."""
    if not (flight := await air.pick_flight(state, "raid", "sequence-m", "Pick a flight to attack with", cannot_raid)):
        return False

    def listed() -> list[Option[Aim | None]]:
        return [
            *(option(state, aim) for enemy in _in_reach(state, flight) for aim in approaches(state, flight, enemy)),
            REST,
        ]

    def read(id: str) -> Reading[Aim | None]:
        """`raid:TARGET`, and perhaps `:x,y` and `@facing`."""
        if not id.startswith("raid:"):
            return REST if id == REST.id else None
        name, _, spot = id[5:].partition(":")
        if isinstance(target := targets.enemy_named(state, flight, name), Bar):
            return target
        usual = step(target.at, state.forward(1 - state.phasing), state.kit.numbers.stand_m)
        best = [] if spot else approaches(state, flight, target)
        if isinstance(found := one_point(spot) if spot else (usual, None), Bar):
            return found
        aim = best[0] if best else attack_from(state, flight, target, *found)
        return aim if isinstance(aim, Bar) else option(state, aim)

    prompt = f"What does {state.name(flight)} attack?"
    aim = await put(state, state.phasing, "mission", "sequence-m", prompt, listed, read, about=flight)
    state.put(replace(flight, done=True))
    if aim:
        await _raid(state, aim)
    return True


async def _raid(state: State, aim: Aim) -> None:
    """sequence-m to sequence-s."""
    flight, side = aim.shooter, NAMES[state.phasing]
    name, (points, rule, sorties, limit) = state.name(flight), terms(state, flight)
    command.pay(state, flight, points)
    state.tell(OptionTaken(rule, side, name, "is sent against", points, target=state.name(aim.target)))
    if not await targets.answers_the_call(state, flight):
        return
    state.put(replace(flight, done=True, sorties=flight.sorties + 1))
    if aim.target.place == "table":
        words = f"comes in at {where(flight.at)}, {aim.gap:,} m short of {state.name(aim.target)}"
        state.tell(Befell("sequence-m", side, name, words))
    hurt = await _defend(state, flight.n, aim.target.place != "table")
    if (now := state.stands[flight.n]).place == "raid":
        hurt += await exchange.one_sided(state, aiming.aim(state, now, state.stands[aim.target.n]))
    else:
        state.tell(Befell("sequence-o", side, name, "has not come through, and makes no attack"))
    if (now := state.stands[flight.n]).place != "destroyed":
        spent = now.sorties >= sorties
        state.put(
            Stand(now.n, "gone", sorties=now.sorties)
            if spent
            else replace(now, place="reserve", at=NOWHERE, fire=False)
        )
        words = (
            "has no attacks left, and flies off for good"
            if spent
            else f"flies home, with {sorties - now.sorties} of {sorties} attacks left"
        )
        state.tell(Befell(limit, side, name, words))
    group = state.units[flight.n].group
    await morale.react(state, hurt + [group] * morale.wiped_out(state, group))


def defenders(state: State, flight: Stand, off_table: bool) -> list[Aim]:
    """sequence-n, types-v: every shot that can be taken at a raid, the best first."""
    found = []
    for stand in state.stands_of(1 - state.side(flight)):
        behind = stand.place == "station" or (stand.place == "reserve" and state.make(stand).air_defence)
        if (behind or (stand.place == "table" and not off_table)) and not isinstance(
            aiming.usable(state, stand, flight, spotting.gap_between(state, stand, flight)), Bar
        ):
            named = Look(stand, 0, "", EXCUSED, contested=True) if off_table else None
            found.append(aiming.aim(state, stand, flight, spotted=named))
    return sorted((aim for aim in found if aim.shots), key=lambda aim: aim.shots[0].needed - total(aim.shots[0].result))


async def _defend(state: State, flight: int, off_table: bool) -> list[int]:
    """Each defender has one shot. Those with orders to reply go first, and then the player picks among the rest."""
    side, hurt, finished = 1 - state.phasing, list[int](), list[int]()
    while state.stands[flight].place == "raid":
        aims = [aim for aim in defenders(state, state.stands[flight], off_table) if aim.shooter.n not in finished]
        aim = next((aim for aim in aims if state.order(aim.shooter.n) == "reply"), None)
        asking = [aim for aim in aims if state.order(aim.shooter.n) == "ask"]
        if not (aim := aim or (await _pick_defender(state, side, asking) if asking else None)):
            break
        finished.append(aim.shooter.n)
        state.tell(Befell("sequence-n", NAMES[side], state.name(aim.shooter), "engages the raid"))
        if not off_table:
            hurt += await exchange.one_sided(state, aim)
        elif await _beats(state, aim):
            hurt += await results.suffer(state, [(flight, await exchange.shoot(state, aim, aim.shots[0]))])
    return hurt


async def _pick_defender(state: State, side: int, aims: list[Aim]) -> Aim | None:
    shooters = [state.units[aim.shooter.n] for aim in aims]
    options: list[Option[Aim | None]] = [
        *(Option(f"unit:{unit.id}", f"Fire with {unit.name}", aim) for unit, aim in zip(shooters, aims, strict=True)),
        exchange.HOLD,
    ]
    return await put(
        state, side, "defend", "sequence-n", f"Who fires at {state.name(aims[0].target)}?", lambda: options
    )


async def _beats(state: State, aim: Aim) -> bool:
    """types-v."""
    located = spotting.locates(state, aim.shooter)
    lead, dice, mods = await exchange.contest(state, (aim.shooter, aim.target), (located, False))
    names = state.name(aim.shooter), state.name(aim.target)
    state.tell(Contested("types-v", names, dice, mods, f"{names[0]} {'may' if lead > 0 else 'may not'} shoot"))
    return lead > 0
