"""The questions of missiles, air strikes, helicopter and HQ strikes, and naval fire."""

from collections.abc import Callable, Hashable
from functools import cache, partial

from wartable.board import grid
from wartable.engine.layout import each
from wartable.engine.views import Guide, Hint, Prompt, Risk, Term
from wartable.engine.views.listings import Entry, Listing, Section
from wartable.engine.wording import count
from wartable.games.taiwan.advanced.air import cover
from wartable.games.taiwan.advanced.strikes import air_strikes, gunnery, missiles, odds, shots, targets
from wartable.games.taiwan.advanced.strikes.shots import Strike
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.missions import Mission, Target
from wartable.games.taiwan.places import LAST_AREA, TAIWAN, Place
from wartable.games.taiwan.rules import voyages
from wartable.games.taiwan.rules.questions import unlike
from wartable.games.taiwan.sides import ENEMY
from wartable.games.taiwan.state import State, Units
from wartable.games.taiwan.view import risks
from wartable.games.taiwan.view.laying import Asked, at_risk, look_at, names, say
from wartable.games.taiwan.view.questions import flak, rows, teams
from wartable.games.taiwan.view.questions import targets as listing
from wartable.games.taiwan.view.questions.targets import Appraisal

Appraiser = Callable[[Target], Appraisal]

LISTED_ROADS = 12
FLOWN = (*listing.HEADS, "Loss")
FLOWN_KEY = "The chance of any damage, the mean damage, and the chance that one who flies loses a step to ground fire."


def _region(place: Place) -> Place:
    """Whatever reaches one hex from afar reaches them all."""
    return TAIWAN if place > LAST_AREA else place


def _roll(state: State, strike: Strike, damage: dict[int, float], rule: str) -> Risk:
    title = f"Damage, on column {shots.column(state, strike)}"
    title += ", allowing for the ship's AAA" * (targets.is_ship(state, strike.target) and not strike.bombardment)
    terms = risks.terms_of(state, "strike", shots.modifiers(state, strike))
    return listing.damage_risk(state, strike.target, damage, title, rule, terms)


def _fired(state: State, strike: Strike, rule: str, note: str = "", like: Hashable = "") -> Appraisal:
    """A strike that does not fly through the air defences."""
    target = strike.target
    damage = shots.chances(state, strike) if strike.bombardment else odds.past_the_guns(state, target, strike.unit)
    note = f"{note} {listing.effect(state, target)}".strip()
    return Appraisal(listing.figures(damage), odds.mean(damage), [_roll(state, strike, damage, rule)], note, like)


def missile(state: State, decision: Asked, shown: Prompt) -> None:
    side = state.actor
    from_land = min(missiles.land_launches(state, side), state.missiles[side])

    @cache
    def launchers(place: Place) -> Units:
        return () if from_land > 0 else tuple(unlike(state, missiles.launchers(state, side, place)))

    def appraise(target: Target) -> Appraisal:
        able = launchers(_region(target.place))
        return _fired(state, Strike(target), "S26.1-a", f"Launched by {names(state, able)}." * (len(able) == 1), able)

    listing.lay_out(state, decision, shown, "Aim at", appraise)
    say(shown.choices[-1], "All fly together. One whose target is gone by then is wasted." * bool(state.orders))


def launcher(state: State, decision: Asked, shown: Prompt) -> None:
    def flies(unit: UnitNumber) -> bool:
        return state.kit.units[unit].kind == "air"

    rows.one_of(state, decision, shown, "Launch from {}", (), lambda _: (), lambda unit: -flies(unit))
    look_at(state, shown, decision.about.place)
    shown.tentative = True
    for unit, choice in each(decision, shown):
        at_risk(shown, choice, *_fired(state, Strike(decision.about), "S26.1-a").risks)
        if flies(unit):
            say(choice, "It is the bomber's flight for this turn (15.1-e).")
        else:
            again = "in each phase (15.1-b)" if voyages.warship(state, unit) else "in a turn (15.1-c)"
            say(choice, f"The launch gives the ship away. It launches once {again}.")


def _terms(state: State, mission: Mission, target: Target) -> list[Term]:
    """A modifier that only some of the strikers have is marked with their names."""
    having: dict[Term, list[UnitNumber]] = {}
    for unit in mission.units:
        strike = Strike(target, unit, cover.stands_off(state, mission, unit))
        for term in risks.terms_of(state, "strike", shots.modifiers(state, strike)):
            having.setdefault(term, []).append(unit)
    return [
        Term(
            term.label + f" ({names(state, units)})" * (len(units) < len(mission.units)), term.low, term.high, term.rule
        )
        for term, units in having.items()
    ]


def mission_damage(state: State, mission: Mission, damage: dict[int, float]) -> Risk:
    target = mission.target
    assert target
    columns = dict.fromkeys(str(shots.column(state, Strike(target, unit))) for unit in mission.units)
    title = f"Damage, on column{'s' * (len(columns) > 1)} {' and '.join(columns)}"
    return listing.damage_risk(state, target, damage, title, "S23.4.1-a", _terms(state, mission, target))


class _Flights:
    """Appraises missions against many targets, and works out the chances once for all that are alike."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._known: dict[Hashable, tuple[dict[int, float], Risk | None, float]] = {}

    def appraise(self, mission: Mission, note: str, like: Hashable = "") -> Appraisal:
        state, target = self.state, mission.target
        assert target
        strike = Strike(target, mission.units[0], mission.standoff)
        aim = shots.ground(state, target), shots.modifiers(state, strike), target.kind == "tracks"
        key = mission.units, mission.standoff, aim, flak.likeness(state, mission)
        if key not in self._known:
            risk = odds.risk(state, mission)
            way = flak.detection(state, mission, risk)
            self._known[key] = odds.damage(state, mission), way, max(fate.hit for fate in risk.fates.values())
        damage, way, loss = self._known[key]
        return Appraisal(
            [*listing.figures(damage), rows.percent(loss)],
            odds.mean(damage) - loss,
            [mission_damage(state, mission, damage), way],
            f"{note} {listing.effect(state, target)}",
            like,
        )


def _by_air(state: State) -> Appraiser:
    side, flights, strikers = state.actor, _Flights(state), dict[Hashable, Units]()

    def appraise(target: Target) -> Appraisal:
        if (key := (_region(target.place), shots.ground(state, target), target.kind == "tracks")) not in strikers:
            strikers[key] = air_strikes.usual(state, side, target, air_strikes.on_call(state, side, target))
        afar = any("standoff_strike" in state.kit.units[unit].traits for unit in strikers[key])
        mission = air_strikes.mission_of(state, side, target, strikers[key], afar and not shots.on_foot(state, target))
        doubt = ", if they roll to fly (18.3.7-m)" * any(
            air_strikes.must_roll_to_fly(state, n, target) for n in mission.units
        )
        return flights.appraise(
            mission, f"As flown by {names(state, mission.units)}{doubt}. You choose who flies next."
        )

    return appraise


def air_strike(state: State, decision: Asked, shown: Prompt) -> None:
    listing.lay_out(state, decision, shown, "Strike", _by_air(state), FLOWN, FLOWN_KEY)
    if shown.choices[-1].ends_phase:
        say(shown.choices[-1], "Aircraft that have not flown can still support combats.")


def _gun(state: State, flights: _Flights, unit: UnitNumber, target: Target, note: str, like: Hashable) -> Appraisal:
    if not state.kit.units[unit].hq:
        return flights.appraise(gunnery.mission_of(state, unit, target), note, like)
    found = _fired(state, Strike(target, unit), "S18.4-a", note, like)
    return found._replace(figures=[*found.figures, rows.NOTHING])


def _by_gun(state: State) -> Appraiser:
    flights, ready = _Flights(state), gunnery.gunners(state, state.actor)

    def appraise(target: Target) -> Appraisal:
        able = unlike(state, [unit for unit in ready if not gunnery.cannot_fire(state, unit, target)])
        unit = max(able, key=lambda unit: (state.kit.units[unit].hq, shots.column(state, Strike(target, unit))))
        note = f"As struck by {state.kit.units[unit]}. " + (
            "You choose next." if len(able) > 1 else "It strikes at once."
        )
        return _gun(state, flights, unit, target, note, len(able) > 1)

    return appraise


def gun_strike(state: State, decision: Asked, shown: Prompt) -> None:
    listing.lay_out(state, decision, shown, "Strike", _by_gun(state), FLOWN, FLOWN_KEY)
    say(shown.choices[-1], "A helicopter's mission or an HQ's use that is kept can still support a combat.")


def gunner(state: State, decision: Asked, shown: Prompt) -> None:
    target, flights = decision.about, _Flights(state)

    def price(unit: UnitNumber) -> str:
        if state.kit.units[unit].hq:
            left = state.kit.units[unit].uses - state.missions.get(unit, 0)
            return f"It spends one of the {count(left, 'use')} that it has left, and is detected (S18.4-a)."
        return "It spends a mission (S6.4-a)."

    found = {unit: _gun(state, flights, unit, target, price(unit), "") for unit, _ in each(decision, shown)}
    rows.one_of(
        state,
        decision,
        shown,
        "Strike with {}",
        FLOWN,
        lambda n: found[n].figures,
        lambda n: found[n].rank,
        key=FLOWN_KEY,
    )
    look_at(state, shown, target.place)
    shown.tentative = True
    for unit, choice in each(decision, shown):
        at_risk(shown, choice, *found[unit].risks)
        say(choice, found[unit].note)


def _by_ship(state: State, ship: UnitNumber, ashore: bool) -> Appraiser:
    rule = "17.18-a" if ashore else "S17.3-a"
    return lambda target: _fired(state, Strike(target, ship, bombardment=ashore), rule, "Firing gives your ship away.")


def from_a_ship(state: State, decision: Asked, shown: Prompt) -> None:
    ship, ashore = decision.about, decision.kind == "bombard"
    listing.lay_out(state, decision, shown, "Bombard" if ashore else "Fire on", _by_ship(state, ship, ashore))
    shown.counter = state.kit.units[ship].id
    look_at(state, shown, state.at[ship])
    if shown.listing and not ashore:
        shown.suggested = shown.listing.sections[0].entries[0].ids[0]


def track(state: State, decision: Asked, shown: Prompt) -> None:
    unit, mission = decision.about, state.mission
    afar = bool(mission and cover.stands_off(state, mission, unit))

    def appraise(target: Target) -> Appraisal:
        return _fired(state, Strike(target, unit, afar), "S23.3-c", "The chances leave out any fire that it has met.")

    listing.lay_out(state, decision, shown, "Strike", appraise)
    shown.counter, shown.suggested = state.kit.units[unit].id, shown.choices[0].id


def choke_point(state: State, decision: Asked, shown: Prompt) -> None:
    kind, about = decision.about
    appraisers: dict[str, Callable[[], Appraiser]] = {
        "air_strike": partial(_by_air, state),
        "gun_strike": partial(_by_gun, state),
        "bombard": partial(_by_ship, state, about, True),
        "team_target": partial(teams.appraiser, state, about),
    }
    appraise, island = appraisers[kind](), state.kit.island
    shown.asks_for, shown.tentative = "hex", True
    shown.guide = Guide("Interdiction", [Hint("Point at a shaded hex for its chances. Those with a road are ringed.")])
    foes, roads = state.held_by(ENEMY[state.actor]), []
    for hex, choice in each(decision, shown):
        appraisal = appraise(Target("hex", ENEMY[state.actor], hex))
        choice.label, choice.look = f"Interdict {choice.label}", "target" if hex in island.roads else "range"
        at_risk(shown, choice, *appraisal.risks)
        choice.like = f"as {appraisal.like}"
        say(choice, appraisal.note, "It is interdicted already." * (hex in state.interdicted))
        if foes and hex in island.roads:
            away = min(grid.distance(hex, foe) for foe in foes)
            roads.append((away, Entry([choice.id], state.kit.label(hex), [str(away), appraisal.figures[0]])))
    if nearest := [entry for _, entry in sorted(roads, key=lambda road: road[0])[:LISTED_ROADS]]:
        key = "Hexes from the nearest enemy, and the chance of success."
        shown.listing = Listing([Section("Roads near the enemy", nearest, ["Away", "Hit"])], key=key)
