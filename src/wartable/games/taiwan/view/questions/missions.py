"""Putting a mission together, escorting a lift, and intercepting."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from wartable.engine.views import Prompt
from wartable.engine.views.listings import Listing, Section
from wartable.engine.wording import count
from wartable.games.taiwan.advanced.air import choices, cover
from wartable.games.taiwan.advanced.strikes import air_strikes, odds, targets
from wartable.games.taiwan.events.wording import the_place
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.missions import Mission, Target
from wartable.games.taiwan.rules.questions import Bar, as_many_as_fit
from wartable.games.taiwan.state import State, Units
from wartable.games.taiwan.view.laying import Asked, at_risk, commits, group, names, say
from wartable.games.taiwan.view.questions import duels, fighters, flak, rows, strikes
from wartable.games.taiwan.view.questions import targets as listing

KINDS = {"strike": "strike", "support": "support mission", "paradrop": "paradrop"}
TRAITS = {"standoff_strike": "stand-off", "stealth": "stealth"}


def roles(state: State, members: Iterable[UnitNumber]) -> tuple[list[UnitNumber], list[UnitNumber], list[UnitNumber]]:
    """Those that carry the load, the Wild Weasels, and the escorts with the best first."""
    units = state.kit.units
    escorts = [unit for unit in members if state.air_box(unit) == "superiority"]
    weasels = [unit for unit in members if unit not in escorts and "wild_weasel" in units[unit].traits]
    escorts.sort(key=lambda unit: (-state.face(unit).rating, units[unit].pilot))
    return [unit for unit in members if unit not in escorts + weasels], weasels, escorts


def escort_section(state: State, escorts: Iterable[UnitNumber]) -> list[Section]:
    title = f"Escorts, up to {state.kit.numbers.escorts}"
    return rows.picks(
        state, title, ("Air",), escorts, lambda unit: [str(state.face(unit).rating)], lambda n: rows.armament(state, n)
    )


def _packages(state: State, target: Target, members: Units, chosen: Units) -> Iterator[tuple[str, Units]]:
    """The strikers that are chosen, with more and more help."""
    side, (_, weasels, escorts) = state.actor, roles(state, members)

    def bar(units: Units) -> Bar:
        return air_strikes.too_many(state, air_strikes.mission_of(state, side, target, units))

    alone = air_strikes.mission_of(state, side, target, chosen).units
    suppressed = as_many_as_fit(weasels, bar, alone)
    yield "Strikers only", alone
    yield "+ Suppression", suppressed
    yield "+ Escort", as_many_as_fit(escorts, bar, alone)
    yield "+ Both", as_many_as_fit(escorts, bar, suppressed)


def _aircraft(state: State, target: Target, members: Units) -> list[Section]:
    side, (strikers, weasels, escorts) = state.actor, roles(state, members)
    solo: dict[UnitNumber, dict[int, float]] = {}
    for kin in rows.alike(state, strikers + weasels, by_pilot=False):
        mission = air_strikes.mission_of(state, side, target, kin[:1], standoff=True)
        solo |= dict.fromkeys(kin, odds.damage(state, mission) if mission.units else {0: 1.0})

    def section(title: str, units: list[UnitNumber]) -> list[Section]:
        return rows.picks(
            state,
            title,
            listing.HEADS,
            sorted(units, key=lambda unit: -odds.mean(solo[unit])),
            lambda unit: listing.figures(solo[unit]),
            lambda unit: [word for trait, word in TRAITS.items() if trait in state.kit.units[unit].traits],
        )

    most = state.kit.numbers.strikers
    return (
        section(f"Strikers, up to {most}", strikers) + section("Suppression", weasels) + escort_section(state, escorts)
    )


def _crew(state: State, mission: Mission) -> str:
    parts = {"Striking": mission.units, "Suppressing": mission.weasels, "Escorting": mission.escorts}
    return " ".join(f"{role}: {names(state, units)}." for role, units in parts.items() if units)


def mission(state: State, decision: Asked, shown: Prompt) -> None:
    party, side, offers = group(state, decision, shown), state.actor, commits(decision, shown)
    target, members = party.purpose, tuple(party.members)
    shown.tentative, shown.dial = True, "Mean damage" * (len(offers) > 1)
    shown.listing = Listing(
        _aircraft(state, target, members),
        rows.presets(state, party, _packages(state, target, members, party.chosen)),
        "The chance of damage and its mean, for the best of a row alone.",
    )
    rows.offer_swaps(state, decision, shown)
    for standoff, choice in offers:
        flown = air_strikes.mission_of(state, side, target, party.chosen, standoff)
        risk, damage = odds.risk(state, flown), odds.damage(state, flown)
        choice.notch = (shown.dial and f"{'Stand-off' if standoff else 'Close in'}: {odds.mean(damage):.1f}") or None
        choice.label = f"Launch {count(len(party.chosen), 'air unit')}" + ", from stand-off" * standoff
        doubtful = [unit for unit in flown.units if air_strikes.must_roll_to_fly(state, unit, target)]
        say(choice, _crew(state, flown), flak.threat(state, flown, risk))
        say(choice, f"The chances assume an even die for {names(state, doubtful)} (18.3.7-m)." * bool(doubtful))
        say(choice, "The damage shown is without interception." * bool(flak.interceptors(state, flown, risk)))
        at_risk(shown, choice, strikes.mission_damage(state, flown, damage), *flak.of_mission(state, flown, risk))


def _few(state: State, ranked: list[UnitNumber], most: int) -> list[tuple[str, Units]]:
    def best(number: int) -> Units:
        def bar(units: Units) -> Bar:
            return ("", "") if len(units) > number else choices.uncoordinated(state, units)

        return as_many_as_fit(ranked, bar)

    return [(f"Best {number}" if number else "None", best(number)) for number in range(most + 1)]


def escort(state: State, decision: Asked, shown: Prompt) -> None:
    party, go = group(state, decision, shown), shown.choices[0]
    flown, ranked = replace(party.purpose, escorts=party.chosen), roles(state, party.members)[2]
    shown.listing = Listing(
        escort_section(state, ranked), rows.presets(state, party, _few(state, ranked, state.kit.numbers.escorts))
    )
    rows.offer_swaps(state, decision, shown)
    risk = odds.risk(state, flown)
    say(go, flak.threat(state, flown, risk), "An escort has then flown for this turn (S22.1-a).")
    at_risk(shown, go, flak.detection(state, flown, risk), *flak.interception(state, flown, risk))
    at_risk(shown, go, flak.lift_fire(state, flown, risk))


def _intruder(state: State, flown: Mission) -> str:
    aim = f"on {targets.name(state, flown.target)}" if flown.target else f"to {the_place(state.kit, flown.place)}"
    words = f"A {KINDS.get(flown.kind, 'lift')} {aim}, by {names(state, (*flown.units, *flown.weasels))}"
    return words + (f", escorted by {names(state, flown.escorts)}." if flown.escorts else ", unescorted.")


def intercept(state: State, decision: Asked, shown: Prompt) -> None:
    party, units = group(state, decision, shown), state.kit.units
    flown, ranked = party.purpose, roles(state, party.members)[2]
    first = (*flown.escorts, *flown.units)[0]

    def figures(unit: UnitNumber) -> list[str]:
        ours, theirs = duels.prospects(flak.fight(state, flown, unit, first))
        return [rows.percent(theirs.out), rows.percent(ours.out)]

    shown.listing = Listing(
        rows.picks(state, "", fighters.DUEL, ranked, figures, lambda unit: rows.armament(state, unit)),
        rows.presets(state, party, _few(state, ranked, state.kit.numbers.interceptors)[1:]),
        f"Alone against {units[first]}, the chance that it aborts or is shot down, and that yours is.",
    )
    rows.offer_swaps(state, decision, shown)
    for going, choice in commits(decision, shown):
        if not going:
            met = cover.met_by(state, flown)
            say(choice, f"Your fighters stay up, and {flak.defences(met)} still fire." if met else "")
            continue
        choice.label = f"Intercept with {count(len(party.chosen), 'air unit')}"
        say(choice, _intruder(state, flown), "An interceptor has then flown for this turn (S22.1-a).")
        pairs = flak.pairings(flown, party.chosen)
        say(choice, "Two against one will do better than the single fight shown." * (len(pairs) < len(party.chosen)))
        for ours, foe in pairs:
            ends = flak.fight(state, flown, ours, foe)
            at_risk(shown, choice, duels.fate(ends, 1, f"Their {units[foe]}", friendly=False))
            at_risk(shown, choice, duels.fate(ends, 0, f"Your {units[ours]}, against it", friendly=True))
