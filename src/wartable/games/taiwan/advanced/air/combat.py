"""S22.6.3: the three rounds of air combat, for air superiority and in an interception."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wartable.games.taiwan.advanced.air import bases, choices
from wartable.games.taiwan.events.air import ROUNDS, ShotFired
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.events.wording import named
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import Terms, total
from wartable.games.taiwan.missions import Engagement, Round, Shot
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.rules import dice, losses
from wartable.games.taiwan.sides import ENEMY, PRC, Side
from wartable.games.taiwan.state import State, Units

WIDEST = 4  # the difference of ratings in the chart's outer columns
GOOD_MISSILES = ("US", "JPN", "CW", "PRC")
ARMED: dict[Round, tuple[str, ...]] = {"long_range": ("long_range",), "standoff": ("long_range", "standoff")}
TROOP_LOSSES = {"A": 0, "Ad/D": 1, "DA": 1, "X": 2}  # S25.0-c


class Aim(NamedTuple):
    """What the choice of a target is about."""

    firer: UnitNumber
    round: Round
    place: Place
    laden: bool


def defenceless(state: State, unit: UnitNumber) -> bool:
    """S22.6.3-h, S25.0-c."""
    counter = state.kit.units[unit]
    return counter.kind != "air" or "defensive_only" in counter.traits


def can_fire(state: State, firer: UnitNumber, target: UnitNumber, round: Round, laden: bool = False) -> bool:
    """S22.6.3-a, S22.6.3-g, S24.4-c."""
    if defenceless(state, firer):
        return False
    armed = state.kit.units[firer].missiles in ARMED.get(round, ())
    return round == "dogfight" or (armed and not laden and "stealth" not in state.kit.units[target].traits)


def difference(state: State, firer: UnitNumber, target: UnitNumber) -> int:
    """S22.6.3-b."""
    return max(-WIDEST, min(state.face(firer).rating - state.face(target).rating, WIDEST))


def column(difference: int) -> str:
    return f"{'plus' if difference > 0 else 'minus'}_{abs(difference)}" if difference else "even"


def modifiers(state: State, aim: Aim, target: UnitNumber) -> Terms:
    counter, close, weather = state.kit.units[aim.firer], aim.round == "dogfight", state.weather(aim.place)
    return state.kit.tables.terms(
        "air_combat",
        pilot=counter.pilot * close,
        defenceless=aim.round != "long_range" and defenceless(state, target),
        lesser_missiles=aim.round == "standoff" and counter.nation not in GOOD_MISSILES,
        laden=aim.laden,
        overcast=close and weather == "overcast",
        storm=weather == "storm",
    )


def chances(state: State, aim: Aim, target: UnitNumber) -> dict[str, float]:
    """Of each result of one shot."""
    if not can_fire(state, aim.firer, target, aim.round, aim.laden):
        return {"-": 1.0}
    drm = total(modifiers(state, aim, target))
    return state.kit.tables.chances("air_combat", drm, column(difference(state, aim.firer, target)))


class Fight:
    """The engagements of `state.engagements`, as they are made and fought."""

    def __init__(
        self, state: State, place: Place, first: Side, laden: Collection[int] = (), troops: Units = ()
    ) -> None:
        """`first` is the side whose shots are rolled first. The first of any `troops` stands for them all."""
        self.state, self.place, self.first, self.laden, self.troops = state, place, first, laden, troops
        self.aborted: set[UnitNumber] = set()
        self.fired_on: set[UnitNumber] = set()
        self._advantages: set[tuple[UnitNumber, UnitNumber]] = set()
        state.engagements = ()

    def flying(self, unit: UnitNumber) -> bool:
        return unit not in self.aborted and any(
            map(self.state.in_play, self.troops if unit in self.troops else (unit,))
        )

    def number_of(self, unit: UnitNumber) -> int | None:
        """Of its latest engagement."""
        found = [n for n, each in enumerate(self.state.engagements) if unit in (*each.prc, *each.allied)]
        return max(found, default=None)

    def opponents(self, unit: UnitNumber) -> list[UnitNumber]:
        if (number := self.number_of(unit)) is None:
            return []
        enemies = self.state.engagements[number].of(ENEMY[self.state.kit.units[unit].side])
        return [other for other in enemies if self.flying(other) and self.number_of(other) == number]

    def open_to(self, unit: UnitNumber) -> bool:
        """S22.6.2-b: a unit may be engaged if that makes no more than two against one."""
        opponents = self.opponents(unit)
        return not opponents or (len(opponents) == 1 and len(self.opponents(opponents[0])) == 1)

    def engage(self, unit: UnitNumber, opponent: UnitNumber, rule: str) -> None:
        state, side = self.state, self.state.kit.units[unit].side
        number = self.number_of(opponent) if self.opponents(opponent) else None
        if number is None:
            number = len(state.engagements)
            state.engagements += (Engagement((), (opponent,)) if side == PRC else Engagement((opponent,), ()),)
        before = state.engagements[number]
        ours = (*before.of(side), unit)
        self._record(number, replace(before, prc=ours) if side == PRC else replace(before, allied=ours))
        words = f"{named(state.kit, filter(self.flying, ours))} against {state.kit.units[opponent]}"
        state.tell(News(rule, "engaged", side, (unit, opponent), number=number + 1, word=words))

    def _record(self, number: int, engagement: Engagement) -> None:
        listed = self.state.engagements
        self.state.engagements = (*listed[:number], engagement, *listed[number + 1 :])

    def _fighters(self) -> list[UnitNumber]:
        sides = (self.first, ENEMY[self.first])
        units = [unit for each in self.state.engagements for side in sides for unit in each.of(side)]
        return [unit for unit in dict.fromkeys(units) if self.flying(unit)]

    def _aim(self, firer: UnitNumber, round: Round) -> Aim:
        return Aim(firer, round, self.place, firer in self.laden)

    async def _pick(self, firer: UnitNumber, round: Round) -> UnitNumber | None:
        state, aim = self.state, self._aim(firer, round)
        targets = [other for other in self.opponents(firer) if can_fire(state, firer, other, round, aim.laden)]
        if not targets:
            return None
        prompt = f"{ROUNDS[round]}: choose the target of {state.kit.units[firer]}"
        return await choices.choose(state, state.kit.units[firer].side, "air_target", "S22.6.3-a", prompt, targets, aim)

    async def _picks(self, firers: Sequence[UnitNumber], round: Round) -> dict[UnitNumber, UnitNumber]:
        picked = {firer: await self._pick(firer, round) for firer in firers}
        return {firer: target for firer, target in picked.items() if target is not None}

    async def _shoot(self, firer: UnitNumber, target: UnitNumber, round: Round) -> Shot:
        state, units = self.state, self.state.kit.units
        terms, gap = modifiers(state, self._aim(firer, round), target), difference(state, firer, target)
        die = await dice.die("S22.6.3-b", f"{ROUNDS[round]}: {units[firer]} on {units[target]}")
        result = state.kit.tables.read("air_combat", die + total(terms), column(gap))
        shot, number = Shot(round, firer, target, gap, terms, die, result), self.number_of(firer) or 0
        self._record(number, replace(state.engagements[number], shots=(*state.engagements[number].shots, shot)))
        self.fired_on.add(target)
        state.tell(ShotFired("S22.6.3-b", number + 1, shot))
        return shot

    async def _volley(self, targets: dict[UnitNumber, UnitNumber], round: Round) -> list[Shot]:
        """S22.6.3-e: all fire, and then the results apply."""
        live = [(firer, target) for firer, target in targets.items() if self.flying(firer) and self.flying(target)]
        shots = [await self._shoot(firer, target, round) for firer, target in live]
        for shot in shots:
            if shot.result != "-" and (round == "dogfight" or shot.result != "Ad/D"):
                await self._suffer(shot.target, shot.result)
        return shots

    async def _suffer(self, unit: UnitNumber, result: str) -> None:
        """S22.6.3-c, S22.6.3-d."""
        state, rule = self.state, "S22.6.3-d" if result == "Ad/D" else "S22.6.3-c"
        if unit in self.troops:
            await losses.lose_steps(state, self.troops, TROOP_LOSSES[result], "S25.0-c")
        elif state.in_play(unit) and result != "A":
            (losses.eliminate if result == "X" else losses.lose_step)(state, unit, rule)
        if result != "Ad/D" and self.flying(unit):
            self.aborted.add(unit)
            if unit not in self.troops:
                abort(state, unit, rule)

    async def missiles(self, round: Round) -> None:
        """S22.6.3-d, S22.6.3-f: those who have the advantage over their targets fire first."""
        state, targets = self.state, await self._picks(self._fighters(), round)
        ahead = {firer: target for firer, target in targets.items() if (firer, target) in self._advantages}
        shots = await self._volley(ahead, round)
        shots += await self._volley({firer: targets[firer] for firer in targets if firer not in ahead}, round)
        gained = {(shot.firer, shot.target) for shot in shots if shot.result == "Ad/D"}
        self._advantages = {(firer, target) for firer, target in gained if (target, firer) not in gained}
        for pair in sorted(gained - self._advantages):
            if pair[0] < pair[1]:
                state.tell(News("S22.6.3-f", "advantages_cancel", units=pair))

    async def dogfight(self) -> None:
        """S22.6.3-e, S22.6.3-f: from the highest rating down, and just before a target for one with the advantage."""
        state, waiting = self.state, self._fighters()
        holders = {firer for firer, _ in self._advantages}
        picked = await self._picks([unit for unit in waiting if unit in holders], "dogfight")

        def turn(unit: UnitNumber) -> tuple[int, bool]:
            rating, target = state.face(unit).rating, picked.get(unit)
            if target is not None and (unit, target) in self._advantages and self.flying(target):
                return max((rating, False), (state.face(target).rating, True))
            return rating, False

        while waiting:
            first = max(map(turn, waiting))
            now = [unit for unit in waiting if turn(unit) == first]
            targets = {unit: picked[unit] for unit in now if unit in picked and self.flying(picked[unit])}
            targets |= await self._picks([unit for unit in now if unit not in targets], "dogfight")
            await self._volley(targets, "dogfight")
            waiting = [unit for unit in waiting if unit not in now and self.flying(unit)]


def abort(state: State, unit: UnitNumber, rule: str) -> None:
    if state.kit.units[unit].kind == "air":
        bases.put(state, unit, "aborted")
    state.tell(News(rule, "aborted", state.kit.units[unit].side, (unit,)))


async def join_in(fight: Fight, side: Side, spares: Sequence[UnitNumber], enemies: Sequence[int], rule: str) -> None:
    """S22.6.2-a, S24.4-c: units that have no opponent may make it two against one."""
    state = fight.state
    for spare in choices.best_first(state, spares):
        if lone := tuple(enemy for enemy in enemies if fight.opponents(enemy) and fight.open_to(enemy)):
            prompt = f"{state.kit.units[spare]} has no opponent: choose an enemy to gang up on"
            enemy = await choices.choose_or_not(state, side, "gang_up", rule, prompt, lone, "Stay out of it", spare)
            if enemy is not None:
                fight.engage(spare, enemy, rule)
