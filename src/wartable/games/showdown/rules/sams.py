"""11.0: surface to air missiles."""

from collections.abc import Sequence

from msgspec.structs import replace

from wartable.board import grid
from wartable.board.answers import refuse
from wartable.board.grid import Hex
from wartable.engine.decisions import Option, ask, roll
from wartable.engine.events import Skipped
from wartable.games.showdown.events.support import MarkerShotDown, SamAimed, SamRolled
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.rules.support import current, without
from wartable.games.showdown.sides import ENEMY, Side
from wartable.games.showdown.state import FIRED, State

HOLD: Option[None] = Option("hold", "Hold fire", None)
Shot = tuple[UnitNumber, int, str]  # the SAM, its target's place among the markers, and that target in words


def in_range(state: State, side: Side, hex: Hex) -> list[UnitNumber]:
    """11.0-f: a side's SAMs that reach a hex. 11.1-b: its own hex is among them."""
    at, units = state.at, state.kit.units
    return [sam for sam in state.kit.sams[side] if at[sam] and grid.distance(at[sam], hex) <= units[sam].sam_range]


def ready(state: State, side: Side, hex: Hex) -> list[UnitNumber]:
    """11.0-g: those of them that have not fired."""
    return [sam for sam in in_range(state, side, hex) if not state.status[sam] & FIRED]


async def declare(state: State, side: Side, hex: Hex, targets: Sequence[tuple[int, str]]) -> list[Shot]:
    """11.1-a: each ready SAM picks one target or holds its fire.

    11.0-h, 11.1-g: several may pick the same, and each is Fired from then on.
    """
    sams = ready(state, side, hex)
    if not sams:
        state.tell(Skipped("11.1-a", side, f"{side} has no ready SAM in range of {state.kit.map.label(hex)}."))
        return []
    options: list[Option[tuple[int, str] | None]] = [
        Option(f"fire:{count}", f"Fire at {words}", (n, words)) for count, (n, words) in enumerate(targets, 1)
    ]
    shots: list[Shot] = []
    for sam in sams:
        target = await ask(
            side,
            "sam",
            "11.1-a",
            f"{state.id(sam)} is in range of {state.kit.map.label(hex)}. Fire it?",
            lambda: [*options, HOLD],
            lambda answer: refuse("A SAM fires at one aircraft or nuclear marker, or holds its fire", "11.1-f"),
            about=sam,
        )
        state.tell(SamAimed("11.0-i" if target else "11.1-a", sam, hex, target[1] if target else ""))
        if target:
            state.status[sam] |= FIRED
            shots.append((sam, *target))
    return shots


async def hits(state: State, shot: Shot) -> bool:
    sam, _, words = shot
    die = await roll(6, "11.1-c", f"{state.id(sam)} fires at {words}")
    hit = die <= state.kit.numbers.sam_hits_up_to
    state.tell(SamRolled("11.1-c", sam, words, die, hit))
    return hit


async def fire_at_support(state: State) -> None:
    """11.0-i: the defender declares every shot, then the attacker, and only then is any rolled."""
    kinds = state.kit.markers.kinds
    flying = [placed.side for placed in current(state).placed if kinds[placed.marker].sam_target]
    shots: list[Shot] = []
    for side in (ENEMY[state.phasing], state.phasing):
        if ENEMY[side] in flying:
            shots += await declare(state, side, current(state).hex, _aircraft(state, ENEMY[side]))
    for shot in shots:
        if await hits(state, shot):
            _shoot_down(state, shot[1])


def _aircraft(state: State, owner: Side) -> list[tuple[int, str]]:
    """A face-down marker shows its type but not its value. A bombardment's markers are face up."""
    combat, sheet = current(state), state.kit.markers
    own = [(n, sheet[placed.marker]) for n, placed in enumerate(combat.placed) if placed.side == owner]
    return [
        (n, f"{owner}'s {order} marker ({marker.type if combat.attackers else marker})")
        for order, (n, marker) in zip(("first", "second"), own, strict=False)
        if marker.sam_target
    ]


def _shoot_down(state: State, n: int) -> None:
    """11.1-d: the marker leaves the game."""
    combat = current(state)
    placed = combat.placed[n]
    if not placed.shot_down:
        state.combat = replace(
            combat, placed=(*combat.placed[:n], replace(placed, shot_down=True), *combat.placed[n + 1 :])
        )
        state.pools[placed.side] = without(state.pools[placed.side], (placed.marker,))
        if combat.revealed:
            state.spent[placed.side] = without(state.spent[placed.side], (placed.marker,))
        state.tell(MarkerShotDown("11.1-d", placed.side, placed.marker))
