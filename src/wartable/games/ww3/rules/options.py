"""One stand's tactical option, A to G.

A move is paid for as option A. If the stand then fires, the same command point makes it option C or E.
"""

from __future__ import annotations

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.decisions import Option
from wartable.games.ww3.advice import candidates
from wartable.games.ww3.events.moves import Moved, OptionTaken
from wartable.games.ww3.events.turn import Befell
from wartable.games.ww3.events.wording import OPTION_RULES, price
from wartable.games.ww3.ground.walking import ROUNDING, Bar
from wartable.games.ww3.rules import (
    aiming,
    carriers,
    command,
    exchange,
    gaits,
    morale,
    movement,
    rout,
    screens,
    targets,
)
from wartable.games.ww3.rules.aiming import Aim
from wartable.games.ww3.rules.movement import Move
from wartable.games.ww3.rules.questions import Reading, faced, one_point, put, spelt, stand_named
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.state import Stand, State


class Fire(Struct, frozen=True):
    aim: Aim  # with the chosen weapon first, and the shooter as it will face
    option: str
    indirect: bool = False


Deed = Move | Fire | screens.Lay | carriers.Load | carriers.Unload | Literal["rest", "halt"]

REST: Option[Deed] = Option("rest", "Do nothing with it in this turn", "rest")
HALT: Option[Deed] = Option("halt", "Halt it for this turn", "halt")
FINISH: Option[None] = Option("finish", "Do not fire", None)
STAY: Option[None] = Option("stay", "Stay here", None)
OPENING = "BDF"  # the options that begin with a shot


async def take(state: State, stand: Stand) -> None:
    broken = state.command(stand).broken
    prompt = f"Where does {state.name(stand)} retreat?" if broken else f"What does {state.name(stand)} do?"
    listed, read = (_listed_broken, _read_broken) if broken else (_listed, _read)
    rule = "morale-f" if broken else "tactical-a"
    deed = await put(
        state,
        state.phasing,
        "option",
        rule,
        prompt,
        lambda: listed(state, stand),
        lambda id: read(state, stand, id),
        about=stand,
    )
    if deed == "rest":
        state.put(replace(stand, done=True))
        return
    state.acting = state.units[stand.n].group
    if isinstance(deed, Move):
        await (rout.retreat if broken else _move)(state, stand, deed)
    elif isinstance(deed, Fire):
        await _fire(state, stand, deed)
    elif isinstance(deed, screens.Lay):
        _take(state, stand, "B", "fires a mission")
        if await targets.answers_the_call(state, stand):
            screens.lay(state, stand, deed)
    elif isinstance(deed, carriers.Load):
        _take(state, stand, "G", f"loads {state.units[deed.foot].name}")
        carriers.board(state, stand.n, deed.foot)
    elif isinstance(deed, carriers.Unload):
        _take(state, stand, "G", f"unloads {state.units[deed.foot].name}")
        carriers.alight(state, stand.n, deed)
    else:
        points = command.cost(state, [stand], "halt_retreating_stand")
        command.pay(state, stand, points)
        state.put(replace(stand, done=True))
        state.tell(OptionTaken("morale-h", NAMES[state.phasing], state.name(stand), "is halted", points))


def _pay(state: State, stand: Stand, option: str) -> tuple[int, int, int]:
    """tactical-a to tactical-d, tactical-m, tactical-p: the command points, the tactical points and the surcharge."""
    points, tactical = command.cost(state, [stand], "tactical_option"), state.kit.charts.tactics[option].points
    command.pay(state, stand, points)
    state.put(replace(state.stands[stand.n], spent=stand.spent + tactical, done=stand.unloaded))
    return points, tactical, command.surcharge(state, [stand], "tactical_option")


def _take(state: State, stand: Stand, option: str, deed: str, target: str = "") -> None:
    paid = _pay(state, stand, option)
    state.tell(
        OptionTaken(
            OPTION_RULES[option],
            NAMES[state.phasing],
            state.name(stand),
            f"takes option {option} and {deed}",
            *paid,
            target,
        )
    )


async def _travel(state: State, stand: Stand, move: Move, rule: str, cost: str = "", surcharge: int = 0) -> Stand:
    move = await movement.past_obstacles(state, stand, move)
    trip, verb = movement.trip(state, stand, move.path, move.facing), "moves" if stand.place == "table" else "flies on"
    state.tell(Moved(rule, NAMES[state.phasing], trip, verb, move.terrain, cost, surcharge, gaits.pace(state, stand)))
    movement.part_company(state, movement.go(state, stand, move.path, move.facing))
    return state.stands[stand.n]


def with_a_shot(state: State, stand: Stand, move: Move) -> str | Bar:
    """tactical-h, tactical-j: the option that a move becomes if a shot follows. `stand` is as it was before it."""
    slack = ROUNDING / gaits.pace(state, stand).metres[0]
    option = "C" if move.cost <= state.kit.charts.tactics["C"].before + slack else "E"
    if move.cost > state.kit.charts.tactics[option].before + slack:
        return Bar("It has moved too far to fire.", "tactical-j")
    return command.cannot_afford(state, stand, option) or option


async def _move(state: State, stand: Stand, move: Move) -> None:
    """tactical-f, and then perhaps tactical-h or tactical-j, with detection-h at the end of the move."""
    option, (points, tactical, extra) = with_a_shot(state, stand, move), _pay(state, stand, "A")
    moved = await _travel(state, stand, move, "tactical-f", f"option A: {price(points, tactical)}", extra)
    if isinstance(option, Bar) or not move.cost or not (aims := targets.direct_targets(state, moved, option)):
        return

    def listed() -> list[Option[Fire | None]]:
        return [*(fire_option(state, aim, option) for aim in aims), FINISH]

    def read(id: str) -> Reading[Fire | None]:
        return FINISH if id == FINISH.id else _read_fire(state, moved, id, option, paid=True)

    prompt = f"Does {state.name(stand)} fire, making this option {option}?"
    fire = await put(state, state.phasing, "shot", OPTION_RULES[option], prompt, listed, read, about=moved)
    if fire:
        more = state.kit.charts.tactics[option].points - tactical
        state.put(replace(moved, spent=moved.spent + more))
        deed, target = f"makes that option {option} and engages", state.name(fire.aim.target)
        state.tell(OptionTaken(OPTION_RULES[option], NAMES[state.phasing], state.name(stand), deed, 0, more, 0, target))
        await _shoot(state, fire)


async def _fire(state: State, stand: Stand, fire: Fire) -> None:
    """tactical-g, tactical-i, tactical-k."""
    _take(state, stand, fire.option, "shells" if fire.indirect else "engages", state.name(fire.aim.target))
    await _shoot(state, fire)
    now, limit = state.stands[stand.n], state.kit.charts.tactics[fire.option].after
    if state.result or not limit or now.place != "table":
        return
    if now.markers >= stand.markers + state.kit.numbers.repulsed_markers or state.command(now).broken:
        state.tell(Befell("results-n", NAMES[state.phasing], state.name(now), "loses the move that it had left"))
        return

    def read(id: str) -> Reading[Move | None]:
        return STAY if id == STAY.id else _read_move(state, now, id, limit)

    def listed() -> list[Option[Move | None]]:
        return [*candidates.moves(state, now, limit), STAY]

    rule, prompt = OPTION_RULES[fire.option], f"Where does {state.name(now)} move after its shot?"
    if move := await put(state, state.phasing, "move", rule, prompt, listed, read, about=(now, limit)):
        await _travel(state, now, move, rule)


async def _shoot(state: State, fire: Fire) -> None:
    shooter = fire.aim.shooter
    state.put(replace(state.stands[shooter.n], facing=shooter.facing, moved=shooter.moved))
    if not await targets.answers_the_call(state, shooter):
        return
    if fire.indirect:
        await morale.react(state, await exchange.one_sided(state, fire.aim))
    else:
        await exchange.exchange(state, fire.aim)


def fire_option(state: State, aim: Aim, option: str, id: str = "") -> Option[Fire]:
    weapon = state.kit.charts.weapons[aim.shots[0].weapon].name
    then = {"D": ", then up to half a move", "F": ", then up to a full move"}.get(option, "")
    label = f"Fire at {state.name(aim.target)}: {weapon}{then}"
    return Option(id or f"fire:{state.units[aim.target.n].id}:{option}", label, Fire(aim, option))


def shell_option(state: State, aim: Aim) -> Option[Fire]:
    return Option(f"shell:{state.units[aim.target.n].id}", f"Shell {state.name(aim.target)}", Fire(aim, "B", True))


def opening_options(state: State, stand: Stand) -> list[str]:
    letters = OPENING if stand.place == "table" else OPENING[:1]
    return [option for option in letters if not command.cannot_afford(state, stand, option)]


def _listed(state: State, stand: Stand) -> list[Option[Deed]]:
    found: list[Option[Any]] = []
    letters = opening_options(state, stand)
    for option in letters:
        found += [fire_option(state, aim, option) for aim in targets.direct_targets(state, stand, option)]
    if "B" in letters and state.make(stand).special == "ART":
        found += [shell_option(state, aim) for aim in targets.indirect_targets(state, stand)]
        found += screens.candidates(state, stand)
    if can_move(state, stand) and not command.cannot_afford(state, stand, "A"):
        found += candidates.moves(state, stand, state.kit.charts.tactics["A"].before)
    if not command.cannot_afford(state, stand, "G"):
        found += carriers.candidates(state, stand)
    return [*found, REST]


def can_move(state: State, stand: Stand) -> bool:
    return stand.place == "table" or state.make(stand).kind == "helicopter"


def _read(state: State, stand: Stand, id: str) -> Reading[Deed]:
    verb, _, rest = id.partition(":")
    option = {"move": "A", "shell": "B", "smoke": "B", "light": "B", "load": "G", "unload": "G"}.get(verb)
    if verb == "fire":
        return _read_fire(state, stand, id, OPENING)
    if option is None:
        return REST if id == REST.id else None
    if bar := command.cannot_afford(state, stand, option):
        return bar
    if verb == "move":
        return _read_move(state, stand, id, state.kit.charts.tactics["A"].before)
    if verb == "load":
        return foot if isinstance(foot := stand_named(state, rest), Bar) else carriers.loading(state, stand, foot)
    if verb == "shell":
        target = targets.enemy_named(state, stand, rest)
        aim = target if isinstance(target, Bar) else targets.indirect(state, stand, target)
        return aim if isinstance(aim, Bar) else shell_option(state, aim)
    if isinstance(spot := one_point(rest), Bar):
        return spot
    if verb == "unload":
        return carriers.unloading(state, stand, *spot)
    return screens.laying(state, stand, "smoke" if verb == "smoke" else "light", *spot)


def _read_move(state: State, stand: Stand, id: str, limit: float) -> Reading[Move]:
    """`move:`, the path's points after the first, and perhaps `@facing`."""
    if not id.startswith("move:"):
        return None
    if not can_move(state, stand):
        return Bar(f"{state.name(stand)} stays off the table.", "types-q")
    if isinstance(found := spelt(id[5:]), Bar):
        return found
    if not found[0] and found[1] is None:
        return Bar("A move needs a point or a facing.", "tactical-f")
    move = movement.judge(state, stand, *found, limit)
    return move if isinstance(move, Bar) else candidates.move_option(stand, move)


def _read_fire(state: State, stand: Stand, id: str, letters: str, paid: bool = False) -> Reading[Fire]:
    """`fire:TARGET`, then perhaps `:OPTION`, `:WEAPON` and `@facing`."""
    if not id.startswith("fire:"):
        return None
    if isinstance(split := faced(id[5:]), Bar):
        return split
    name, *parts = split[0].split(":")
    option = parts.pop(0) if parts and parts[0] in OPTION_RULES else letters[0]
    if option not in letters or len(parts) > 1:
        return Bar(f"A shot now is option {' or '.join(letters)}.", OPTION_RULES[letters[0]])
    if stand.place != "table" and (option != "B" or state.make(stand).kind == "helicopter"):
        return Bar(f"{state.name(stand)} is not on the table.", "deploy-b")
    if not paid and (bar := command.cannot_afford(state, stand, option)):
        return bar
    if isinstance(target := targets.enemy_named(state, stand, name), Bar):
        return target
    if isinstance(aim := targets.direct(state, stand, target, option, split[1]), Bar):
        return aim
    if parts and all(shot.weapon != parts[0] for shot in aim.shots):
        harmful = parts[0] in state.make(stand).weapons and aiming.column_for(state, parts[0], target)
        return Bar(
            f"That weapon {'is out of range' if harmful else 'cannot harm it'}.", "effect-b" if harmful else "effect-c"
        )
    plain = not parts and split[1] is None
    return fire_option(state, exchange.with_weapon(aim, parts[0]) if parts else aim, option, "" if plain else id)


def _halting(state: State, stand: Stand) -> Option[Deed] | Bar:
    """morale-h."""
    return command.too_dear(state, stand, command.cost(state, [stand], "halt_retreating_stand"), "morale-h") or HALT


def _listed_broken(state: State, stand: Stand) -> list[Option[Deed]]:
    moves: list[Option[Deed]] = [candidates.move_option(stand, move) for move in rout.homeward(state, stand)]
    halt = _halting(state, stand)
    return [*({move.id: move for move in moves}.values() or [REST]), *([] if isinstance(halt, Bar) else [halt])]


def _read_broken(state: State, stand: Stand, id: str) -> Reading[Deed]:
    verb = id.partition(":")[0]
    if id == HALT.id:
        return _halting(state, stand)
    if id == REST.id:
        return Bar("A broken stand must retreat, or be halted.", "morale-f") if rout.homeward(state, stand) else REST
    if verb in ("fire", "shell", "smoke", "light"):
        return Bar("A broken group's stands cannot open fire.", "morale-g")
    if verb in ("load", "unload"):
        return Bar("A broken group's command points only halt its stands.", "morale-h")
    found = _read_move(state, stand, id, state.kit.charts.tactics["A"].before)
    return (rout.too_short(state, stand, found.value) or found) if isinstance(found, Option) else found
