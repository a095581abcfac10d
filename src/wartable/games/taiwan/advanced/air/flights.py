"""S24.3 to S24.5: a mission's way through detection, interception, SAMs and AAA."""

from collections import Counter

from wartable.engine.decisions import Option
from wartable.engine.wording import count
from wartable.games.taiwan.advanced.air import bases, choices, combat, cover
from wartable.games.taiwan.advanced.air.cover import Cover
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.events.wording import named
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import Terms
from wartable.games.taiwan.missions import Mission, Track
from wartable.games.taiwan.rules import dice, losses
from wartable.games.taiwan.rules.questions import Bar, as_many_as_fit, choose_party, party
from wartable.games.taiwan.sides import ENEMY
from wartable.games.taiwan.state import State, Units


class Flight:
    """What becomes of a mission. Lifted troops are one piece, for which their first unit stands (S25.0-a)."""

    def __init__(self, state: State, mission: Mission) -> None:
        self.state, self.mission = state, mission
        self.troops = mission.units if mission.kind not in ("strike", "support") else ()
        self.flying = [*(self.troops[:1] or mission.units), *mission.weasels]
        self.plus: Counter[UnitNumber] = Counter()
        self.intercepted: set[UnitNumber] = set()
        self.shot_down = False  # an X from the ground

    @property
    def through(self) -> list[UnitNumber]:
        return [unit for unit in self.flying if unit in self.mission.units]

    async def fly(self) -> None:
        """S23.1-a, S24.3-c."""
        state, mission = self.state, self.mission
        state.mission = mission
        if met := cover.met_by(state, mission):
            terms = cover.detection_terms(state, mission, met)
            seen = await self._roll("detection", met, terms, mission.units, f"{met.name} ({met.rule})")
            if seen == "ED" and not cover.low_flying(state, mission):
                await self._intercept()
            if seen != "-":
                await self._run_the_guns(met)
        elif not self.troops and cover.low_flying(state, mission):
            state.tell(News("S24.3-b", "unopposed", mission.side, mission.units))
        elif not self.troops:
            state.tell(News("S24.2-a", "undefended", place=mission.place))

    def land(self) -> None:
        """S22.1-a, S23.2-a."""
        state, mission = self.state, self.mission
        for unit in (*mission.units, *mission.weasels, *mission.escorts):
            if state.kit.units[unit].kind == "air" and state.air_box(unit) != "aborted":
                bases.come_home(state, unit)
        state.mission = None

    async def _roll(self, track: Track, met: Cover, terms: Terms, units: Units, word: str = "") -> str:
        state, mission, rule = self.state, self.mission, "S24.3-c" if track == "detection" else "S24.5-a"
        column, word = cover.column(state, met.defences, track), word or named(state.kit, units)
        return await dice.on_chart(
            state, rule, track, ENEMY[mission.side], terms, units=units, place=mission.place, column=column, word=word
        )

    async def _run_the_guns(self, met: Cover) -> None:
        """S24.5-a, S23.3-a, S23.3-e."""
        state, mission = self.state, self.mission
        suppressing = sum(unit in self.flying for unit in cover.weasels(state, mission))
        for unit in self.flying.copy():
            terms = cover.sam_terms(state, mission, met, unit, suppressing)
            await self._suffer(unit, await self._roll("sam", met, terms, self.troops or (unit,)))
        for unit in self.flying.copy():
            if not cover.stands_off(state, mission, unit):
                terms = cover.aaa_terms(state, mission.place, met.navy, unit)
                await self._suffer(unit, await self._roll("aaa", met, terms, self.troops or (unit,)))

    async def _suffer(self, unit: UnitNumber, result: str) -> None:
        """S24.5-b, S24.5-c, S25.0-a."""
        if result in cover.PLUS and unit in self.mission.weasels:
            self.state.tell(News("S23.3-b", "unshaken", self.mission.side, (unit,)))
        elif result in cover.PLUS:
            self.plus[unit] += cover.PLUS[result]
        if result not in ("A", "X"):
            return
        self.flying.remove(unit)
        if result == "X":
            self.shot_down = True
            await losses.lose_steps(self.state, self.troops or (unit,), 1, "S25.0-a" if self.troops else "S24.5-c")
        if not self.troops and self.state.in_play(unit):
            combat.abort(self.state, unit, "S24.5-b" if result == "A" else "S24.5-c")

    async def _intercept(self) -> None:
        """S24.4-a, S24.4-b, S24.4-c, 21.8-a."""
        state, mission, side = self.state, self.mission, ENEMY[self.mission.side]
        if not (interceptors := await _scramble(state, mission)):
            return
        state.tell(News("S24.4-a", "intercepting", side, interceptors))
        fight = combat.Fight(state, mission.place, side, self.flying.copy(), self.troops)
        for unit in interceptors:
            if prey := self._prey(fight):
                prompt = f"Choose the opponent of {state.kit.units[unit]}"
                fight.engage(unit, await choices.choose(state, side, "prey", "S24.4-c", prompt, prey, unit), "S24.4-b")
        spares = [escort for escort in mission.escorts if not fight.opponents(escort)]
        await combat.join_in(fight, mission.side, spares, interceptors, "S24.4-c")
        await fight.missiles("long_range")
        await fight.missiles("standoff")
        for unit in interceptors:
            if fight.flying(unit) and not fight.opponents(unit) and (prey := self._prey(fight)):
                prompt = f"{state.kit.units[unit]} is free: it may choose another opponent for the dogfight"
                other = await choices.choose_or_not(state, side, "prey", "S24.4-b", prompt, prey, "Break off", unit)
                if other is not None:
                    fight.engage(unit, other, "S24.4-b")
        await fight.dogfight()
        self.flying, self.intercepted = [*filter(fight.flying, self.flying)], fight.fired_on
        for unit in filter(fight.flying, interceptors):
            bases.come_home(state, unit)

    def _prey(self, fight: combat.Fight) -> list[UnitNumber]:
        escorts = [*filter(fight.flying, self.mission.escorts)]
        others = [unit for unit in (*escorts, *self.flying) if fight.flying(unit) and fight.open_to(unit)]
        return [escort for escort in escorts if not fight.opponents(escort)] or others


def interceptors_for(state: State, mission: Mission) -> list[UnitNumber]:
    """S24.4-a, 13.2.2-a: those that could intercept it, the best first."""
    if cover.low_flying(state, mission):
        return []
    return choices.best_first(state, bases.able(state, ENEMY[mission.side], mission.place, "superiority"))


async def _scramble(state: State, mission: Mission) -> Units:
    side, most = ENEMY[mission.side], state.kit.numbers.interceptors
    if not (members := interceptors_for(state, mission)):
        return ()

    def bar(units: Units) -> Bar:
        many = (f"No more than {count(most, 'unit')} may intercept", "S24.4-a") if len(units) > most else None
        return many or choices.uncoordinated(state, units)

    def commits(units: Units) -> list[Option[bool]]:
        return [*[Option("intercept", "Intercept", True)] * bool(units), Option("none", "Let them pass", False)]

    going, units = await choose_party(
        state,
        side,
        "intercept",
        "S24.4-a",
        "The mission is detected early: choose interceptors",
        party(state, mission.place, members, as_many_as_fit(members, bar), purpose=mission),
        commits,
        bar,
        lambda unit: bases.cannot_fly(state, unit, mission.place, "superiority") or ("is not yours", "S24.4-a"),
        may_be_empty=True,
    )
    return units if going else ()
