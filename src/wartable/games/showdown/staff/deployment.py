"""The set-up: a role for each unit from the kit and the seed, and a hex for it from the position."""

from random import Random

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.rules import setup
from wartable.games.showdown.rules.victory import held
from wartable.games.showdown.sides import INDIA, PAKISTAN
from wartable.games.showdown.staff.aims import Aim
from wartable.games.showdown.staff.atlas import ON_FOOT
from wartable.games.showdown.staff.stakes import Stakes, strength

FRONTIER = 4  # half points from the enemy's country within which a place needs a garrison from the start

Roles = dict[UnitNumber, Aim | None]


def next_unit(stakes: Stakes, roles: Roles) -> UnitNumber:
    """Garrisons show the enemy least and go first; the mobile units and their SAMs go last."""
    waiting = setup.waiting(stakes.state, stakes.side)
    return next(unit for unit in roles if unit in waiting)


def roles_for(stakes: Stakes, seed: int) -> Roles:
    """In placing order. The same for a whole set-up, as it reads nothing that the set-up changes."""
    state, kit, atlas = stakes.state, stakes.state.kit, stakes.atlas
    random = Random(f"set-up/{stakes.side}/{seed}")
    free = [unit for unit in kit.armies[stakes.side] if state.steps[unit] and not kit.units[unit].setup_hex]
    cities = sorted(stakes.cities, key=lambda city: (atlas.from_home[INDIA][city], city))
    wanted = cities[: kit.numbers.india_needs]
    lost = [unit.setup_hex for unit in kit.units if unit.side == PAKISTAN and unit.setup_hex in held(state, PAKISTAN)]
    frontier = [hex for hex in stakes.places if atlas.from_home[PAKISTAN][hex] <= FRONTIER and hex not in lost]
    strip = [hex for hex in stakes.places if hex in kit.going.cease_fire]  # nobody sets up there: it is a race
    frontier = [hex for hex in frontier if hex not in strip]
    if stakes.side == INDIA:
        posts = [hex for hex in dict.fromkeys([*atlas.strongholds, *frontier]) if hex not in (*strip, *lost)]
        shares = {Aim("take", city): 1.0 for city in wanted}
        shares |= {Aim("take", hex): stakes.weights.recapture for hex in lost}
        shares |= {Aim("take", city): 1.3 for city in wanted[-1:]} | {Aim("take", hex): 0.3 for hex in strip}
    else:
        posts = cities
        shares = {Aim("defend", city): 0.6 for city in wanted} | {Aim("defend", city): 2.0 for city in wanted[-1:]}
        shares |= {Aim("take", hex): 0.8 for hex in strip}
    shares = {aim: share * random.uniform(0.7, 1.3) for aim, share in shares.items()}
    roles: Roles = {}
    line = [unit for unit in free if kit.units[unit].type not in ("sam", "engineer")]
    for hex, unit in zip(
        posts, sorted(line, key=lambda u: _as_garrison(stakes, u))[: len(line) // 2 + 1], strict=False
    ):
        roles[unit] = Aim("garrison", hex)
    sent = dict.fromkeys(shares, 0.0)
    raid = random.choice(frontier) if frontier else None
    order = sorted(
        free, key=lambda u: (kit.units[u].type == "sam", kit.units[u].mobile, kit.units[u].type != "mountain")
    )
    specialists = 0
    for unit in order:
        counter = kit.units[unit]
        if unit in roles or not shares:
            continue
        if counter.type in ("sam", "engineer"):
            fronts = sorted((aim for aim in shares if aim.hex in wanted), key=lambda aim: -shares[aim]) or list(shares)
            roles[unit] = fronts[specialists % len(fronts)]
            specialists += 1
        elif stakes.side == PAKISTAN and counter.mobile and raid:
            roles[unit] = Aim("lurk", raid)
        else:
            suited = [aim for aim in shares if _suits(stakes, unit, aim.hex in lost, aim.hex)] or list(shares)
            roles[unit] = aim = min(suited, key=lambda aim: (sent[aim] + strength(state, unit)) / shares[aim])
            sent[aim] += strength(state, unit)
    return roles | {unit: None for unit in kit.armies[stakes.side] if unit not in roles}


def _as_garrison(stakes: Stakes, unit: UnitNumber) -> float:
    face = stakes.state.face(unit)
    return face.attack - face.defense + 3 * stakes.state.kit.units[unit].mobile + face.move / 2


def _suits(stakes: Stakes, unit: UnitNumber, lost: bool, hex: Hex) -> bool:
    """Mountain units go to the hills to retake a town, and mobile units do not."""
    counter, atlas = stakes.state.kit.units[unit], stakes.atlas
    hills = lost and any(atlas.rows[near] != atlas.mountain_rows[near] for near in (hex, *atlas.beside[hex]))
    return hills if counter.type == "mountain" else not (hills and counter.mobile)


def hex_for(stakes: Stakes, roles: Roles, unit: UnitNumber, seed: int) -> Hex:
    state, atlas, weights = stakes.state, stakes.atlas, stakes.weights
    aim, free = roles[unit], setup.free_hexes(state, stakes.side)
    if aim is None:
        return min(free, key=lambda hex: min((grid.distance(hex, goal) for goal in stakes.prizes), default=0))
    random = Random(f"set-up/{state.id(unit)}/{seed}")
    field, approach = atlas.to(aim.hex)[max(atlas.gaits[unit][-1], ON_FOOT)], atlas.from_home[stakes.enemy]
    rear = state.kit.units[unit].type in ("sam", "engineer")

    def value(hex: Hex) -> float:
        if aim.task == "garrison":
            return -field[hex]
        score = random.random() - 20 * (hex in stakes.prizes)
        if rear:
            score -= 3 * max(0, 3 - approach[hex]) + 5 * state.in_enemy_zone(hex, stakes.side)
        if aim.task == "lurk":
            return score - max(0, field[hex] - 9) / 2 - 2 * max(0, 7 - approach[hex]) + (hex in state.kit.going.roads)
        if aim.task == "take":
            # 14.0: a unit on the bank keeps a bridge from being blown in the first turn.
            march = 0 if hex in atlas.beside[aim.hex] else 2 + field[hex]
            return score - march + 2 * (hex in state.kit.going.bridges_at)
        detour = approach[hex] + field[hex] - approach[aim.hex]
        nearer = [near for near in atlas.beside[hex] if approach[near] < approach[hex]]
        river = 3 * (bool(nearer) and atlas.across[hex].issuperset(nearer))
        cover = min(detour, 3) if rear else weights.cover * max(atlas.cover[hex], river) - weights.screen * detour
        return score + cover - max(0, field[hex] - 2) * (2 if rear else 0.5) - max(0, 5 - approach[hex]) / 2

    far = atlas.distances(aim.hex)
    return max(sorted(free, key=lambda hex: field[hex] + far[hex])[:60], key=value)
