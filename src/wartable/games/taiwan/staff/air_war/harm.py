"""What damage to each kind of target is worth."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from msgspec.structs import replace

from wartable.games.taiwan.advanced.air import bases, cover
from wartable.games.taiwan.advanced.strikes import collateral, odds, shots, special_forces, targets
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import total
from wartable.games.taiwan.missions import TRACKS, Defences, Order, Target, Track
from wartable.games.taiwan.places import JAPAN, LAST_AREA, PRC_BOX, TAIWAN, Place
from wartable.games.taiwan.rules import access, installations, stacking
from wartable.games.taiwan.sides import ALLIES, PRC
from wartable.games.taiwan.staff import politics
from wartable.games.taiwan.staff.air_war import routes, weights
from wartable.games.taiwan.staff.air_war.assets import Assets
from wartable.games.taiwan.state import DESTROYED, FULL_INTERVENTION

Chances = Mapping[int, float]  # of each amount of damage
Scale = Callable[[int], float]  # what each amount is worth

MOST = 2 * DESTROYED  # the most damage that is told apart
NOTHING = (0.0,) * (MOST + 1)


def added(one: Chances, other: Chances) -> Chances:
    totals = defaultdict[int, float](float)
    for points, chance in one.items():
        for more, share in other.items():
            totals[min(points + more, MOST)] += chance * share
    return totals


def _wearing(before: int, whole: float, each: float) -> Scale:
    """For a target that three points destroy or reduce, where `each` point short of that is worth something."""

    def lost(damage: int) -> float:
        return whole if damage >= DESTROYED else damage * min(each, whole * weights.UNFINISHED)

    return lambda points: lost(before + points) - lost(before)


class Harm:
    """The values hold for one position, and allow for the missiles, salvos and raids that are already declared."""

    def __init__(self, assets: Assets) -> None:
        self.assets, self.stakes, self.state, self.kit = assets, assets.stakes, assets.state, assets.kit
        self.side, self.enemy, self.weights = assets.side, assets.enemy, assets.weights
        self._scales: dict[Target, tuple[float, ...]] = {}
        self._collateral: dict[object, float] = {}
        self._groundings: dict[Place, float] = {}

    def scale(self, target: Target) -> tuple[float, ...]:
        """By the points of damage."""
        if target not in self._scales:
            worth = None if self._off_limits(target) else self._worth(target)
            scale = (0.0, *map(worth, range(1, MOST + 1))) if worth else NOTHING
            if coming := self._declared.get(target):
                after = [sum(p * scale[min(n + more, MOST)] for n, p in coming.items()) for more in range(MOST + 1)]
                scale = tuple(each - after[0] for each in after)
            self._scales[target] = scale
        return self._scales[target]

    def gain(self, target: Target, chances: Chances) -> float:
        scale = self.scale(target)
        return sum([chance * scale[min(points, MOST)] for points, chance in chances.items()])

    def promise(self, target: Target) -> float:
        """The most that a point of damage is worth."""
        scale = self.scale(target)
        return max(scale[1], scale[2] / 2, scale[3] / 3)

    def shortlist(self, found: Iterable[Target], most: int) -> list[Target]:
        return sorted((each for each in found if self.promise(each) > 0), key=self.promise, reverse=True)[:most]

    def choke_points(self) -> list[Target]:
        """The few hexes that most is to pass through."""
        terrain, busy = self.kit.island.terrain, self._traffic.hexes
        hexes = [
            hex for hex in busy if terrain[hex] not in targets.NO_CHOKE_POINTS and hex in self.kit.island.open_land
        ]
        return self.shortlist((Target("hex", self.enemy, hex) for hex in sorted(hexes, key=busy.__getitem__)[-6:]), 3)

    def expected_of(self, order: Order) -> Chances:
        if order.task in ("missile", "ship"):
            return odds.past_the_guns(self.state, order.target, order.unit)
        roll = special_forces.roll_for(self.state, order.task, order.target) if order.task == "raid" else None
        results = special_forces.chances(self.state, roll) if roll else {"-": 1.0}
        return {shots.DAMAGE[result]: chance for result, chance in results.items()}

    @cached_property
    def _declared(self) -> dict[Target, Chances]:
        found: dict[Target, Chances] = {}
        for order in self.state.orders:
            if order.side == self.side:
                found[order.target] = added(found.get(order.target, {0: 1.0}), self.expected_of(order))
        return found

    @cached_property
    def _traffic(self) -> routes.Traffic:
        moving = self.assets.ground_war and self.stakes.segments("movement", self.enemy)
        return routes.traffic(self.assets) if moving else routes.Traffic({}, {})

    def _off_limits(self, target: Target) -> bool:
        """Japan is left alone while an attack on it would bring much more into the war."""
        if target.place != JAPAN or min(self.state.level("US"), self.state.level("JPN")) == FULL_INTERVENTION:
            return False
        return politics.price_of_provoking_japan(self.stakes) > self.weights.provocation

    def _worth(self, target: Target) -> Scale | None:
        if target.kind == "tracks":
            return self._tracks(target.track)
        if target.kind == "missiles":
            return lambda points: self.assets.missile(PRC) * min(points, self.state.missiles[PRC])
        if target.kind == "hex":
            passing, toll = self._traffic.hexes.get(target.place, 0), self.state.interdicted.get(target.place, 0)
            each = self._delay(passing) / (1 + toll)
            return (lambda points: each * min(points, DESTROYED)) if each else None
        if target.kind == "site":
            return self._site(target) if target.place > LAST_AREA else self._box(target)
        kind = self.kit.units[target.unit].kind
        if kind == "helicopter":
            return lambda points: self._side_effects(target, points)
        return self._ship(target.unit) if kind == "ship" else self._troops(target.unit)

    def _delay(self, traffic: float) -> float:
        """Of a movement point."""
        return traffic * self.weights.pace * weights.DETOUR

    @cached_property
    def _sorties(self) -> float:
        """Ours that the enemy's air defences will meet before they are mended."""
        state, assets = self.state, self.assets
        bombers = sum(min(1, 2 * assets.as_bomber(n)) for n in self.kit.aircraft[self.side] if state.in_play(n))
        return bombers * (0.3 + min(assets.horizon, 1.5))

    def _toll(self, defences: Defences) -> float:
        """What they cost a sortie, in round figures."""
        tables = self.kit.tables
        seen, *fire = (tables.chances(track, 0, cover.column(self.state, defences, track)) for track in TRACKS)
        shot = sum(
            chance * (weights.FLAK.get(result, 0) * self.weights.flak)
            for results in fire
            for result, chance in results.items()
        )
        return (1 - seen.get("-", 0)) * shot + seen.get("ED", 0) * self.weights.patrol

    def _tracks(self, track: Track | None) -> Scale | None:
        defences = self.state.defences[self.enemy]
        if track is None:
            scales = [self.scale(targets.of_tracks(self.enemy, each)) for each in TRACKS[:2]]
            return lambda points: max(scale[points] for scale in scales)
        if not (level := defences.level(track)):
            return None
        each = self._sorties * (self._toll(defences) - self._toll(replace(defences, **{track: 0}))) / max(level, 3)
        return lambda points: each * min(points, level)

    def _ship(self, ship: UnitNumber) -> Scale:
        whole, before, sunk = self.assets.ship(ship), self.state.damage.get(ship, 0), self.kit.numbers.sinking_damage
        fade = 1 if self.assets.turns_left else self.weights.tomorrow / 2

        def share(damage: int) -> float:
            return 1 if damage >= sunk else fade * self.assets.dented(damage)

        return lambda points: whole * (share(before + points) - share(before))

    def _nearness(self, place: Place) -> float:
        """How likely the enemy in a place is to fight in this turn."""
        if not self.assets.ground_war:
            return 0
        if place <= LAST_AREA:
            return 1 if self.state.stack(place, self.side) else 0.2
        return weights.NEARNESS[min(self.assets.gap(self.side, place), len(weights.NEARNESS) - 1)]

    def _troops(self, unit: UnitNumber) -> Scale:
        state, counter, place = self.state, self.kit.units[unit], self.state.at[unit]
        near, before = self._nearness(place), state.damage.get(unit, 0)
        step, shaken = self.stakes.step_costs(unit)[0], self.weights.shaken * near
        if counter.kind == "supply":
            need = (1 if counter.side == PRC else near / 2) * (1 if counter.type == "depot" else 0.4)
            step, shaken = step + self.weights.stores * need, 0
        elif counter.hq:
            step, shaken = step + near, shaken / 2
        elif near > self.weights.progress:
            rivals = [
                stacking.efficiency(state, n) for n in state.troops(state.stack(place, counter.side)) if n != unit
            ]
            leads = stacking.efficiency(state, unit) > max(rivals, default=0)
            shaken *= (1 if leads else 0.6) * (1 + min(self.stakes.prizes.get(place, 0) / 10, 1.5))

        return _wearing(before, step + shaken, shaken + self.weights.progress * step)

    def _side_effects(self, target: Target, points: int) -> float:
        """S27.5-a: collateral damage, beyond what earlier hits in this phase will bring."""
        before = sum(hit for struck, hit in self.state.hits if struck == target)
        return self._collateral_of(target, before + points) - self._collateral_of(target, before)

    def _collateral_of(self, target: Target, points: int) -> float:
        if not points:
            return 0
        base = TAIWAN if target.place > LAST_AREA else target.place
        key = base, target.site, target.unit, shots.hardened(self.state, target), min(points, DESTROYED)
        if key not in self._collateral:
            if target.kind == "unit":
                costs = dict(zip(("elim", "step"), self.assets.costs(target.unit), strict=False))
            else:
                steps = [self.assets.step(unit) for unit in bases.at_base(self.state, base, target.side)] or [0]
                costs = {
                    "air": min(steps),
                    "picked": max(steps),
                    "airmobile": self.weights.progress * self.assets.horizon,
                }
            column, terms = collateral.reading(self.state, target, points)
            results = self.kit.tables.chances("collateral", total(terms), column).items()
            self._collateral[key] = sum(p * costs.get(loss, 0) for result, p in results for loss in result.split("_"))
        return self._collateral[key]

    def _grounding(self, base: Place) -> float:
        """S22.6.1-a: each struck base keeps half a unit down in the next turn."""
        if base not in self._groundings:
            uses = [self.assets.use(unit) for unit in bases.at_base(self.state, base, self.enemy)]
            self._groundings[base] = sum(uses) / max(2, len(uses)) / 2 * bool(self.assets.turns_left)
        return self._groundings[base]

    def _submarines(self, port: Target) -> float:
        """S7.4.3-b: what a destroyed port takes from the enemy's, if the ports that are aimed at leave any."""
        state, aimed = self.state, sum(each.site == "port" and each != port for each in self._declared)
        left = state.submarines[self.enemy] - state.ports_lost.get(self.enemy, 0) - aimed / 2
        return 0 if self.kit.terms.fixed_seas else self.weights.submarines * self.assets.horizon * max(0, min(1, left))

    def _box(self, target: Target) -> Scale:
        """6.5.3-c: every three points destroy one more."""
        state, points, box = self.state, self.kit.tables.points, target.place
        before = state.box_damage.get(installations.site_key(box, target.site), 0)
        if target.site == "port":
            cut = box == PRC_BOX and self.assets.turns_left > 0 and self.stakes.waiting_to_cross(PRC)
            diverted = self.weights.diversion * cut / (1 + len(state.diversions))
            each = points.destroy_port + self._submarines(target) + diverted
        else:
            each = points.destroy_airbase + self._grounding(box)

        def lost(damage: int) -> float:
            return each * (damage // DESTROYED + damage % DESTROYED * self.weights.carried)

        runway = target.site != "port"
        return lambda more: lost(before + more) - lost(before) + (self._side_effects(target, more) if runway else 0)

    @cached_property
    def _ports(self) -> int:
        return len(access.ports(self.state, self.side))

    def _needed(self, hex: Place, site: str) -> bool:
        """By our own side, once it has taken the place."""
        if not self.assets.turns_left:
            return False
        if self.side == ALLIES:
            return site == "port" and not self._ports
        near = self.assets.gap(PRC, hex) <= self.weights.front
        if site == "port":
            return near or (self._ports < 2 and not access.shut_coast(self.state, PRC, hex))
        return near and (site.startswith("bridge") or (site != "factory" and not access.air_bases(self.state, PRC)))

    def _site(self, target: Target) -> Scale | None:
        state, hex, site = self.state, target.place, target.site
        known = state.sites.get(installations.site_key(hex, site), installations.WHOLE)
        whole = dent = 0.0
        if site.startswith("bridge"):
            whole = weights.BRIDGE * self._delay(self._traffic.crossings.get((hex, int(site[-4:])), 0))
        elif site in ("port", "beachhead") and target.side == PRC:
            dent = self.weights.unloading * self.stakes.waiting_to_cross(PRC)
            whole = self.stakes.prizes.get(hex, 0) / 2 + 2 * dent
        elif site in ("airbase", "airfield"):
            dent = self._grounding(TAIWAN) / 2 if target.side == ALLIES else 0
            whole = 2 * dent + (target.side == PRC) * self.weights.airfield
        if not known.ruined:
            whole += getattr(self.kit.tables.points, f"destroy_{site}", 0) + (site == "port") * self._submarines(target)
        runway = site in ("airbase", "airfield") and target.side == ALLIES
        if not (whole or runway) or self._needed(hex, site):
            return None
        direct = _wearing(known.damage, whole, dent + self.weights.progress * whole)
        return (lambda points: direct(points) + self._side_effects(target, points)) if runway else direct
