"""8.2, 8.3 and 14.3: a battle's totals and column. The preview and the roll both come from here."""

from collections.abc import Collection, Sequence
from itertools import combinations

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.charts import ratio
from wartable.games.ipw.kit.tables import Crt
from wartable.games.ipw.kit.terrain import Terrain
from wartable.games.ipw.kit.theatre import Theatre
from wartable.games.ipw.rules import intervention, stacking
from wartable.games.ipw.sides import ENEMY
from wartable.games.ipw.state import Share, State, Tally


def bombing_strength(state: State, unit: UnitNumber) -> int:
    """An aircraft's strike rating, or (17.2-b) the Task Force's combat strength."""
    face = state.face(unit)
    return face.strike if state.kit.units[unit].aircraft else face.combat


def gives_support(state: State, unit: UnitNumber) -> bool:
    """14.3-e, 14.3-f."""
    counter = state.kit.units[unit]
    allowed = "strategic" not in counter.categories or (counter.nation == "USA" and counter.side == state.phasing)
    return allowed and bombing_strength(state, unit) > 0


def defending_aircraft(state: State, hex: Hex) -> list[UnitNumber]:
    return [unit for unit in state.overhead(hex, ENEMY[state.phasing]) if gives_support(state, unit)]


def provocative(state: State, hex: Hex, attackers: Sequence[UnitNumber]) -> list[UnitNumber]:
    """16.1-g: the defending aircraft whose support would be the only cause of a roll for world war."""
    if state.clash or intervention.would_clash(state, attackers, state.index.stacks[hex]):
        return []
    return [unit for unit in defending_aircraft(state, hex) if intervention.would_clash(state, attackers, [unit])]


def open_tables(state: State, attackers: Sequence[UnitNumber]) -> list[Crt]:
    """8.2-b, 8.2-c."""
    units = [state.kit.units[unit] for unit in attackers if unit in stacking.counted(state, state.at[unit])]
    americans = sum(unit.nation == "USA" for unit in units)
    return (
        ["air_ground", "combined_arms"] if state.kit.modern and 0 < len(units) <= 2 * americans else ["combined_arms"]
    )


def tally(
    state: State, hex: Hex, attackers: Sequence[UnitNumber], crt: Crt, left_out: Collection[UnitNumber] = ()
) -> Tally:
    """`attackers` includes their aircraft and the Task Force.

    `left_out` is for land units that have yet to be named as excess, and for defending aircraft that are held back.
    8.1-c, 8.4-c, 10.1-d: the whole stack defends, each unit alike. 8.3-e, 14.3-d: of the attackers, only light units
    are multiplied.
    """
    kit, ground = state.kit, state.kit.theatre.terrain[hex]

    def counts(unit: UnitNumber) -> bool:
        return unit not in left_out and unit in stacking.counted(state, state.at[unit])

    def support(unit: UnitNumber) -> Share:
        flies = kit.units[unit].aircraft
        words, rule = ("close support", "14.3-c") if flies else ("bombardment", "17.2-b")
        return Share(unit, bombing_strength(state, unit), 1, words, rule)

    def attacking(unit: UnitNumber) -> Share:
        strength = state.face(unit).combat
        if "light" in kit.units[unit].categories and ground.light_attack > 1:
            return Share(unit, strength, ground.light_attack, ground.name, "10.1-c")
        return Share(unit, strength)

    fighting = [unit for unit in attackers if kit.units[unit].land and counts(unit)]
    origins = sorted({state.at[unit] for unit in fighting})
    attack = tuple(
        attacking(unit) if unit in fighting else _excess(state, unit) if kit.units[unit].land else support(unit)
        for unit in attackers
    )
    defence = (
        *[
            defending(state, unit, hex, origins) if counts(unit) else _excess(state, unit)
            for unit in state.index.stacks[hex]
        ],
        *[support(unit) for unit in defending_aircraft(state, hex) if unit not in left_out],
    )
    odds = ratio(sum(share.value for share in attack), sum(share.value for share in defence))
    return Tally(
        hex, crt, attack, defence, _modifiers(state, hex, fighting, origins), kit.tables.crts[crt].column(odds, "odds")
    )


def _excess(state: State, unit: UnitNumber) -> Share:
    return Share(unit, state.face(unit).combat, 0, rule="6.1-a")


def defending(state: State, unit: UnitNumber, hex: Hex, origins: Sequence[Hex]) -> Share:
    mounted = state.kit.units[unit].mounted
    return Share(unit, state.face(unit).combat, *cover(state.kit.theatre, mounted, hex, origins))


def cover(theatre: Theatre, mounted: bool, hex: Hex, origins: Sequence[Hex]) -> tuple[int, str, str]:
    """8.2-d to 8.2-f, 8.3-d: a defender's multiplier, the reason for it and its rule.

    A hexside helps only if every attacker crosses one that does.
    """
    key, most = theatre.tables.key, theatre.tables.numbers.greatest_multiplier

    def worth(terrain: Terrain) -> int:
        return terrain.defence_mounted if mounted else terrain.defence

    there = [theatre.terrain[hex], *(key[id] for id in theatre.ground[hex].features if id in key)]
    crossed = [
        max((key[id] for id in theatre.between(origin, hex) if id in key), key=worth, default=None)
        for origin in origins
    ]
    barriers = [side for side in crossed if side and worth(side) > 1]
    if barriers and len(barriers) == len(origins):
        there.append(min(barriers, key=worth))
    benefits = [terrain for terrain in there if worth(terrain) > 1]
    why = [" and ".join(terrain.name for terrain in benefits)] if benefits else []
    if len(benefits) > 1:
        return most, why[0], "8.2-e"
    multiplier = worth(benefits[0]) if benefits else 1
    if lost := [terrain.name for terrain in there if terrain.defence > 1 and terrain not in benefits]:
        why.append(f"no benefit from {' or '.join(lost)}")
    if 0 < len(barriers) < len(origins):
        why.append(f"not every attacker crosses the {barriers[0].name}")
    rule = "8.2-f" if multiplier > most else "8.3-d" if lost else "8.2-d"
    return min(multiplier, most), "; ".join(why), rule


def _modifiers(
    state: State, hex: Hex, attackers: Sequence[UnitNumber], origins: Sequence[Hex]
) -> tuple[tuple[str, int], ...]:
    """CRT-d, CRT-e."""
    modifiers, at = state.kit.tables.modifiers, state.kit.theatre.ground[hex]
    arms = {category for unit in attackers if not state.broken(unit) for category in state.kit.units[unit].categories}
    in_the_open = at.terrain in modifiers["combined_arms"].terrains and "city" not in at.features
    holds = {
        "combined_arms": in_the_open and {"mechanized", "conventional"} <= arms,
        "envelopment": len(origins) > 2 or any(grid.opposite(hex, a, b) for a, b in combinations(origins, 2)),
    }
    return tuple((id, modifiers[id].drm) for id in holds if holds[id] and modifiers[id].drm)
