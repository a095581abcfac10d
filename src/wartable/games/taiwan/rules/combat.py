"""S9.1, S9.7: a combat segment."""

from __future__ import annotations

from functools import partial

from wartable.engine.decisions import END, Option, ask
from wartable.errors import IllegalAction
from wartable.games.taiwan.events.combat import Attacked, BattleRolled
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.events.wording import at_place, the_place
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import Result
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules import advances, control, dice, hq_support, losses, retreats, stacking, strengths
from wartable.games.taiwan.rules.questions import (
    OUT_OF_AREA,
    Bar,
    about_place,
    as_many_as_fit,
    choose_party,
    choose_unit,
    party,
    place_options,
    refuse_place,
    refuse_unit,
    unlike,
)
from wartable.games.taiwan.sides import ENEMY
from wartable.games.taiwan.state import ATTACKED, DISRUPTED, STALLED, Battle, State, Tally, Units


def unable(state: State, unit: UnitNumber) -> Bar:
    """Why a piece can attack nothing."""
    counter, status = state.kit.units[unit], state.status[unit]
    if counter.side != state.actor or counter.kind != "ground" or not state.in_play(unit):
        return "is not one of your ground units", "S9.1-a"
    if status & ATTACKED:
        return "has already attacked in this segment", "S9.1-a"
    if counter.hq:
        return "is an HQ, which supports attacks but makes none", "S18.5-a"
    if not state.face(unit).attack:
        return "has no attack strength", "S9.1-a"
    if status & DISRUPTED:
        return "is disrupted by its drop", "S8.5.2-c"
    if status & STALLED:
        return "is still unloading", "S8.5.7.4-b"
    if state.at[unit] in state.clearing:
        return "is under a clearing marker", "S8.4.1-g"
    if unit in state.aboard and unit not in state.assaults:
        return "is aboard, and was not sent against a beach in the movement segment", "S8.5.8-d"
    if state.at[unit] > LAST_AREA and state.at[unit] not in state.kit.island.in_play:
        return OUT_OF_AREA
    return None


def cannot_attack(state: State, unit: UnitNumber, place: Place) -> Bar:
    """S9.1-a, S9.1-b, 5.1.4.6-a."""
    island, here = state.kit.island, state.at[unit]
    if bar := unable(state, unit):
        return bar
    if unit in state.assaults:
        return None if state.assaults[unit] == place else ("must attack the beach that it was sent against", "S8.5.8-d")
    if place <= LAST_AREA:
        return None if here == place else ("is not in that land area", "5.1.4.6-a")
    if here not in island.neighbours[place]:
        return "is not next to that hex", "S9.1-a"
    if island.impassable(here, place):
        return "cannot attack across the unplayable ground, except by its road", "2.8-b"
    if island.severed(here, place, state.index.fallen):
        return "cannot attack across water, or across a major river with no bridge", "S9.1-b"
    steep = ("high_mountain", "mountain") if state.kit.units[unit].armored else ("high_mountain",)
    if island.terrain[place] in steep and not island.road(here, place, state.index.fallen):
        return "can attack into those mountains only along a road", "S9.1-b"
    return None


def _beside(state: State, place: Place) -> list[UnitNumber]:
    near = state.kit.island.neighbours[place] if place > LAST_AREA else (place,)
    side, stacks = state.actor, state.index.stacks
    ashore = [unit for there in near if there in stacks for unit in state.stack(there, side)]
    return sorted([*ashore, *afloat(state, place)])


def afloat(state: State, place: Place) -> Units:
    return tuple(sorted([unit for unit, beach in state.assaults.items() if beach == place])) if state.assaults else ()


def attackers_for(state: State, place: Place) -> list[UnitNumber]:
    return [unit for unit in _beside(state, place) if not cannot_attack(state, unit, place)]


def no_target(state: State, place: Place) -> Bar:
    if not (place > LAST_AREA or place in state.kit.display.lands) or not strengths.defenders(state, place):
        return "holds no enemy ground unit that can be attacked", "S9.1-a"
    if place > LAST_AREA and place not in state.kit.island.in_play:
        return OUT_OF_AREA
    if place in state.resolved:
        return "has already been attacked in this segment", "S9.1-a"
    if not (beside := _beside(state, place)):
        return "has no unit of yours beside it", "S9.1-a"
    bar = cannot_attack(state, beside[0], place)
    if bar and not all(cannot_attack(state, unit, place) for unit in beside[1:]):
        return None
    return bar and (f"cannot be attacked: the unit beside it {bar[0]}", bar[1])


def targets(state: State) -> list[Place]:
    neighbours, side = state.kit.island.neighbours, state.actor
    ours = {*state.held_by(side)}
    beset = [hex for hex in state.held_by(ENEMY[side]) if state.assaults or not ours.isdisjoint(neighbours[hex])]
    return [place for place in (*state.kit.display.lands, *beset) if not no_target(state, place)]


async def attack_or_end(state: State) -> bool:
    side = state.actor
    beaches = sorted(beach for beach in state.assaults.values() if not no_target(state, beach))

    def why(answer: str) -> IllegalAction | None:
        if answer == END.id:
            return refuse_place(state, beaches[0], ("must be attacked from the sea", "S8.5.8-d"))
        unit = state.kit.unit_named(answer)
        if unit is not None and state.kit.units[unit].side == side and (bar := unable(state, unit)):
            return refuse_unit(state, unit, bar)
        return about_place(state, lambda place: no_target(state, place))(answer)

    def options() -> list[Option[Place | None]]:
        return [*place_options(state, targets(state)), *[END] * (not beaches)]

    place = await ask(
        side,
        "attack",
        "S9.1-a",
        "Choose a hex to attack",
        options,
        why,
        confirm=bool(beaches),
        skipped=f"There is no {'further ' * bool(state.resolved)}attack for the {side} to make.",
    )
    if place is None:
        state.assaults = {}
    else:
        await _fight(state, place)
    return place is None


def too_many(state: State, place: Place, units: Units) -> Bar:
    """S8.1-b: from an overstacked hex only a legal stack attacks."""
    for origin in {state.at[unit] for unit in units}:
        if state.weight([unit for unit in units if state.at[unit] == origin]) > stacking.limit(state, origin):
            return f"Only a legal stack may attack from {state.kit.label(origin)}", "S8.1-b"
    if not {*afloat(state, place)} <= {*units}:
        return "The Marines who were sent against the beach must all attack it", "S8.5.8-d"
    return None


def all_out(state: State, place: Place) -> Units:
    """Everything that can attack a place."""
    strongest = sorted(attackers_for(state, place), key=lambda unit: -state.face(unit).attack)
    return as_many_as_fit(strongest, lambda units: too_many(state, place, units), afloat(state, place))


def leads_among(state: State, units: Units) -> list[UnitNumber]:
    """S9.4-a. The best comes first."""
    best = strengths.best_lead(state, units)
    return list(unlike(state, sorted(state.troops(units) or units, key=lambda unit: unit != best)))


async def _declare(state: State, place: Place) -> tuple[UnitNumber, Units]:
    kit = state.kit

    def commits(units: Units) -> list[Option[UnitNumber]]:
        return [
            Option(f"attack:{kit.units[unit].id}", f"Attack, led by {kit.units[unit]}", unit)
            for unit in leads_among(state, units)
        ]

    return await choose_party(
        state,
        state.actor,
        "attackers",
        "S9.1-a",
        f"Choose who attacks {the_place(kit, place)}, and who leads",
        party(state, place, attackers_for(state, place), all_out(state, place)),
        commits,
        lambda units: too_many(state, place, units),
        lambda unit: cannot_attack(state, unit, place),
    )


async def _legal_stack(state: State, place: Place) -> Units:
    """S8.1-b."""
    fit, limit = strengths.fit_to_defend(state, place), stacking.limit(state, place)
    if state.weight(fit) <= limit:
        return fit
    _, counted = await choose_party(
        state,
        ENEMY[state.actor],
        "defenders",
        "S8.1-b",
        f"{state.kit.label(place)} is overstacked: choose the units whose strength counts",
        party(state, place, fit, strengths.strongest_stack(state, place)),
        lambda _: [Option("defend", "Defend with these", None)],
        lambda units: ("Only a legal stack adds its strength", "S8.1-b") if state.weight(units) > limit else None,
        lambda _: ("is not among the defenders whose strength can count", "S8.1-b"),
    )
    return counted


async def _fight(state: State, place: Place) -> None:
    """S9.1-c."""
    lead, attackers = await _declare(state, place)
    state.tell(Attacked("S9.1-a", state.actor, place, attackers, lead))
    state.resolved += (place,)
    for unit in attackers:
        state.status[unit] |= ATTACKED
    reckon = partial(strengths.tally, state, place, attackers, lead)
    state.battle = Battle(reckon())
    counted = await _legal_stack(state, place)
    state.battle = Battle(reckon(counted))
    their_lead = await _defending_lead(state, place, counted)
    state.battle = Battle(reckon(counted, their_lead))
    hqs = await hq_support.commit(state, lambda hqs: reckon(counted, their_lead, hqs=hqs))
    tally = reckon(counted, their_lead, await state.kit.procedures.support(state), hqs)
    await _apply(state, tally, await _roll(state, tally))
    state.battle = None
    control.review(state, place)


async def _defending_lead(state: State, place: Place, counted: Units) -> UnitNumber:
    leaders = leads_among(state, counted or strengths.defenders(state, place))
    prompt, otherwise = f"Choose the lead unit {at_place(state.kit, place)}", "is not a defender whose strength counts"
    return await choose_unit(state, "lead", "S9.4-c", prompt, leaders, otherwise, counted)


async def _roll(state: State, tally: Tally) -> Result:
    state.battle = Battle(tally)
    ours, theirs = (stacking.tell_efficiency(state, lead) for lead in tally.leads)
    die = await dice.die("S9.7-a", f"The attack on {the_place(state.kit, tally.place)}")
    state.battle = Battle(tally, die=die)
    result = state.kit.tables.result(tally.column, die + tally.drm)
    state.tell(BattleRolled("S9.7-a", state.actor, tally, (ours, theirs), die, (*result,)))
    return result


def spared(state: State, tally: Tally, result: Result) -> bool:
    """S9.7-c, S9.7-d."""
    steps = sum(state.steps(share.unit) for share in tally.defence)
    return bool(result.attacker) and tally.column >= state.kit.numbers.overkill_column and steps < result.defender


async def _lose(state: State, units: Units, lead: UnitNumber, steps: int) -> None:
    """S9.7-b, S18.5-a: an HQ that leads loses nothing while a combat unit is with it."""
    if steps and lead in (state.troops(units) or units):
        losses.lose_step(state, lead, "S9.7-b")
        steps -= 1
    await losses.lose_steps(state, units, steps, "S9.7-b", evenly=True)


async def _apply(state: State, tally: Tally, result: Result) -> None:
    attackers, defenders = (tuple(share.unit for share in side) for side in (tally.attack, tally.defence))
    if saved := spared(state, tally, result):
        state.tell(News("S9.7-c", "spared", state.actor))
    await _lose(state, attackers, tally.leads[0], result.attacker - saved)
    await _lose(state, defenders, tally.leads[1], result.defender)
    if result.retreat and strengths.defenders(state, tally.place):
        await retreats.retreat(state, tally.place, tally.leads[1])
    if tally.place > LAST_AREA:
        await advances.follow_up(state, tally.place, attackers, afloat(state, tally.place))
