"""The plans that each side may try in a position, and their words."""

from random import Random

from msgspec.structs import replace

from wartable.board.grid import NOWHERE, Hex
from wartable.engine.strategy import Plan
from wartable.games.showdown.rules.victory import held
from wartable.games.showdown.sides import INDIA, PAKISTAN, Side
from wartable.games.showdown.staff.postures import Posture
from wartable.games.showdown.staff.raids import raids
from wartable.games.showdown.staff.roads import Roads
from wartable.games.showdown.staff.stakes import Stakes
from wartable.games.showdown.state import State

# The choices are those that did best in the games of benchmarks/showdown_weights.py.
USUAL: dict[Side, Posture] = {
    INDIA: Posture(schooled=True, tempo="bold", guard="strong"),
    PAKISTAN: Posture(schooled=True, tempo="bold", support="lavish"),
}
CUSTOM = 0.5  # the merit of the usual plan: another must gain so much on it over all its trials
STEADINESS = 0.1  # and of the plan in hand, since a change of plan wastes marching
RAIDS_TRIED = 3
PLAYED_OUT = 1  # with no more turns than this to follow, a rehearsal goes on to the end of the game

_AIMS = {INDIA: "Clear four cities", PAKISTAN: "Hold the cities"}
_WORDS = {
    ("tempo", "bold"): "attack hard",
    ("tempo", "careful"): "take few risks",
    ("support", "lavish"): "spend markers freely",
    ("support", "sparing"): "keep markers for defense",
    ("mass", "massed"): "mass on the main objectives",
    ("mass", "spread"): "cover more ground",
    ("guard", "strong"): "guard the border towns",
    ("guard", "full"): "garrison every town in danger",
    ("entry", "now"): "enter each as it falls",
    ("entry", "later"): "stay outside them for now",
    ("raiding", "now"): "raid at once",
    ("raiding", "later"): "keep the raiders waiting",
    ("raiding", "never"): "use the armor in defense",
}


def usual(side: Side) -> Plan[Posture]:
    return Plan(_idea(side, USUAL[side], {}), USUAL[side], CUSTOM)


def proposals(state: State, side: Side, in_hand: Posture, seed: int) -> list[Plan[Posture]]:
    base = USUAL[side]
    stakes = Stakes(state, side, base.weights(side, seed))
    others = _indian(stakes, base) if side == INDIA else _pakistani(stakes, base)
    merits = dict.fromkeys([base, in_hand, *others], 0.0)
    merits[in_hand] += STEADINESS
    merits[base] += CUSTOM
    return [_plan(state, side, posture, merit) for posture, merit in merits.items()]


def _indian(stakes: Stakes, base: Posture) -> list[Posture]:
    state, found = stakes.state, []
    if not state.released and stakes.left and any(state.unit_at(city, PAKISTAN) is None for city in stakes.cities):
        # Earlier than this the standing cannot tell what release will cost.
        found += [replace(base, entry="later"), *[replace(base, entry="now")] * (stakes.left <= PLAYED_OUT)]
    found += [replace(base, guard="light"), replace(base, guard="full")] if stakes.pressing else []
    if stakes.pressing and state.phase == "movement" and len(stakes.cities) > len(stakes.wanted):
        found.append(replace(base, city=stakes.wanted[-1]))
    return [*found, replace(base, mass="spread"), replace(base, tempo="steady", support="sparing")]


def _pakistani(stakes: Stakes, base: Posture) -> list[Posture]:
    state = stakes.state
    force = [unit for unit in stakes.ours if state.kit.units[unit].mobile] or stakes.ours
    targets = [raid.hex for raid in raids(stakes, Roads(stakes), force)[:RAIDS_TRIED]]
    found = [replace(base, raiding="now", raid=hex) for hex in targets]
    found += [replace(base, tempo="careful"), replace(base, mass="spread")]
    if stakes.short_of_places and stakes.left:
        found += [replace(base, raiding="later"), *[replace(base, raiding="never")] * stakes.contested]
    if stakes.contested and stakes.left:
        found += [replace(base, city=city) for city in stakes.wanted[-2:-1] if city not in held(state, INDIA)]
    return found


def variations(state: State, side: Side, plan: Plan[Posture], random: Random) -> list[Plan[Posture]]:
    """The same objectives, at another tempo, with another use of support, or in another strength."""
    near = [replace(plan.posture, tempo=tempo) for tempo in ("steady", "bold", "careful")]
    near += [replace(plan.posture, support=support) for support in ("measured", "lavish", "sparing")]
    near += [replace(plan.posture, mass=mass) for mass in ("even", "massed", "spread")]
    near = [posture for posture in near if posture != plan.posture]
    count = len(near) if state.last_turn - state.turn <= PLAYED_OUT else 2  # a verdict tells them apart better
    return [_plan(state, side, each, 0.0) for each in random.sample(near, count)]


def _plan(state: State, side: Side, posture: Posture, merit: float) -> Plan[Posture]:
    names = {hex: state.kit.map.label(hex) for hex in (posture.city, posture.raid) if hex != NOWHERE}
    return Plan(_idea(side, posture, names), posture, merit)


def _idea(side: Side, posture: Posture, names: dict[Hex, str]) -> str:
    aim = _AIMS[side]
    if posture.city:
        aim += f", {'but not' if side == INDIA else 'above all'} {names[posture.city]}"
    ways = [words for (axis, choice), words in _WORDS.items() if getattr(posture, axis) == choice]
    if posture.raid:
        ways.append(f"make for {names[posture.raid]}")
    return "; ".join([aim, *ways])
