"""12.0 and 16.1: nuclear weapons and the shortened game."""

from itertools import filterfalse

from msgspec import Struct

from wartable.board.answers import refuse
from wartable.board.grid import NOWHERE, Hex
from wartable.engine.decisions import Option, ask, roll
from wartable.engine.events import Skipped
from wartable.errors import IllegalAction
from wartable.games.showdown.events.nuclear import Detonation, GameShortened, ReleaseRolled, StockRolled, StrikeLaunched
from wartable.games.showdown.rules import sams
from wartable.games.showdown.rules.losses import eliminate
from wartable.games.showdown.rules.questions import about_hex, name_the_hex
from wartable.games.showdown.rules.victory import end_game, held
from wartable.games.showdown.sides import ENEMY, INDIA, PAKISTAN, SIDES, Side
from wartable.games.showdown.state import State


class Strike(Struct, frozen=True):
    """The choice to play a nuclear marker."""


STRIKE = Option("strike", "Nuclear strike", Strike())
ROLL_OR_NOT = (Option("roll", "Roll for release", True), Option("wait", "Do not roll this turn", False))


async def roll_stocks(state: State) -> None:
    for side, rule in zip(SIDES, ("12.0-a", "12.0-b"), strict=True):
        if side not in state.stocks:
            die = await roll(6, rule, f"{side}'s nuclear stock", secret=True)
            state.stocks[side] = die + state.kit.numbers.stock_bonus(side)
            state.tell(StockRolled(rule, side, die))


async def roll_for_release(state: State) -> bool:
    """12.1: at the very start of Pakistan's player turn. Release, once granted, stands."""
    if state.released:
        return True
    cities = len(held(state, INDIA))
    if not cities:
        state.tell(Skipped("12.1-e", PAKISTAN, "There is no release roll: India occupies no Pakistani city."))
        return True
    prompt = f"India occupies {cities} of your cities. Roll for nuclear release, which comes on {cities} or less?"
    if await ask(PAKISTAN, "release", "12.1-h", prompt, lambda: list(ROLL_OR_NOT), about=cities):
        die = await roll(6, "12.1-f", "Nuclear release")
        state.released = die <= cities
        state.tell(ReleaseRolled("12.1-f", die, cities, state.released))
    else:
        state.tell(Skipped("12.1-h", PAKISTAN, "Pakistan chooses not to roll for nuclear release."))
    return True


def may_strike(state: State, side: Side) -> bool:
    """12.1-a to 12.1-c. Whether the side has a marker left is another matter, and a secret.

    12.1-g: there is no limit to how many are played. 12.1-i: `strike` spends each for good.
    """
    return state.released if side == PAKISTAN else state.strikes[PAKISTAN] > 0


def why_no_strike(state: State, side: Side) -> IllegalAction:
    if may_strike(state, side):
        return refuse("You have no nuclear markers left", "11.1-i")
    if side == INDIA:
        return refuse("India may strike only after Pakistan has played a nuclear marker", "12.1-b")
    return refuse("Nuclear weapons have not been released", "12.1-a")


def strike_targets(state: State, side: Side) -> list[Hex]:
    spared = {*state.kit.places[side], *(state.at[unit] for unit in state.kit.armies[side])}
    return list(filterfalse(spared.__contains__, state.kit.hexes))


async def strike(state: State) -> None:
    """11.1-j, 12.3-b: SAMs fire first, and the marker is spent whatever comes of it."""
    side, kit = state.phasing, state.kit

    def why(hex: Hex) -> IllegalAction:
        if hex in kit.places[side]:
            return refuse(f"{kit.map.label(hex)} is a town or city of your own country", "12.2-b", hex)
        if state.unit_at(hex, side) is None:
            return name_the_hex(state, hex, "12.2-a")
        return refuse(f"{kit.map.label(hex)} holds one of your own units", "12.2-c", hex)

    hex = await ask(
        side,
        "strike",
        "12.2-a",
        "Choose the hex for a nuclear strike",
        lambda: kit.options_for(strike_targets(state, side)),
        about_hex(state, why, "12.2-a"),
        private=True,
    )
    state.stocks[side] -= 1
    state.strikes[side] += 1
    state.strike = hex
    state.tell(StrikeLaunched("12.2-a", side, hex, frees_india=side == PAKISTAN and state.strikes[side] == 1))
    shots = await sams.declare(state, ENEMY[side], hex, [(0, f"{side}'s nuclear marker")])
    hits = [await sams.hits(state, shot) for shot in shots]
    die = 0 if any(hits) else await roll(6, "12.3-a", f"The nuclear weapon at {kit.map.label(hex)}")
    state.strike = NOWHERE
    if die > kit.numbers.dud_up_to:
        state.tell(Detonation("12.3-d", side, hex, die))
        _detonate(state, side, hex)
    else:
        state.tell(Detonation("12.3-a" if die else "11.1-d", side, hex, die))


def _detonate(state: State, side: Side, hex: Hex) -> None:
    """16.1-b: only Pakistan's shorten the game."""
    if (victim := state.index.occupant.get(hex)) is not None:
        eliminate(state, victim, "12.3-c")
    state.irradiated = tuple(sorted({*state.irradiated, hex}))
    if side == PAKISTAN:
        state.last_turn -= 1
        at_once = state.last_turn <= state.turn
        state.tell(GameShortened("16.1-c" if at_once else "16.1-a", state.last_turn))
        if at_once:
            end_game(state)
