"""The questions of ground combat and clearing, laid on the board."""

from collections import defaultdict

from wartable.board import grid
from wartable.engine.layout import each, warn_before_ending
from wartable.engine.views import Odds, Prompt
from wartable.engine.wording import count, signed
from wartable.games.taiwan.advanced.air import support as flying
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.rules import combat, retreats, ships, stacking, strengths
from wartable.games.taiwan.sides import ENEMY, Side
from wartable.games.taiwan.standard import air_defence
from wartable.games.taiwan.standard import support as supporting
from wartable.games.taiwan.state import State, Tally, Units
from wartable.games.taiwan.view import odds, risks
from wartable.games.taiwan.view.laying import Asked, at_risk, commits, focus, group, look_at, names, say, some
from wartable.games.taiwan.view.moves import on_entering

GOOD_ODDS = 0.5


def utmost(state: State, side: Side, place: Place) -> int:
    """The most support that a side could give, and have count."""
    if state.kit.advanced:
        most = flying.value(state, flying.utmost(state, side, place, flying.on_call(state, side, place)))
    else:
        most = supporting.utmost(state, side, place).value(state)
    return min(most, state.kit.numbers.support_cap)


def _support_to_come(state: State, place: Place) -> str:
    ours, theirs = (utmost(state, side, place) for side in (state.actor, ENEMY[state.actor]))
    parts = [f"up to {signed(-ours)} for the attacker"] * bool(ours) + [f"up to {theirs:+d} for the defender"] * bool(
        theirs
    )
    return f"Support may still change the die: {', '.join(parts)} (S9.5-a)." if parts else ""


def _after_the_roll(state: State, tally: Tally) -> str:
    afloat = combat.afloat(state, tally.place)
    return "Unless the beach is emptied, the Marines lose one more step (S8.5.8-e)." * bool(afloat)


def foreseen(state: State, tally: Tally) -> Odds:
    """Before either side has given support."""
    leads = combat.leads_among(state, odds.counted(tally) or strengths.defenders(state, tally.place))
    varied = len({stacking.efficiency(state, unit) for unit in leads}) > 1 and not state.battle
    lead = "The defender is taken to choose its best lead; another would move the column right." * varied
    hqs = "Each side is taken to commit its best HQs." * (any(tally.hqs) and not state.battle)
    notes = [_support_to_come(state, tally.place), lead, hqs, _after_the_roll(state, tally)]
    return odds.of_tally(state, tally, notes)


def attack(state: State, decision: Asked, shown: Prompt) -> None:
    shown.asks_for, promising = "hex", []
    for place, choice in each(decision, shown):
        if place is not None:
            tally = strengths.tally(state, place, combat.all_out(state, place))
            choice.odds = foreseen(state, tally)
            say(choice, "With everything that can join. You choose the units next.")
            promising += [place] * (odds.beaten(state, {tally: 1}) >= GOOD_ODDS)
    if state.assaults:
        beaches = sorted({*state.assaults.values()})
        shown.text += f". The Marines afloat must attack {some(map(state.kit.label, beaches))} (S8.5.8-d)"
        shown.suggested = state.kit.options[beaches[0]].id
        for place, choice in each(decision, shown):
            choice.label = f"Assault {choice.label}" if place in beaches else choice.label
    elif promising and not state.resolved:
        places = some(map(state.kit.label, promising))
        warn_before_ending(shown, f"You have made no attack, and have even chances or better against {places}.")


def attackers(state: State, decision: Asked, shown: Prompt) -> None:
    party = group(state, decision, shown)
    shown.tentative, shown.dial = True, "Led by"
    for lead, choice in commits(decision, shown):
        choice.counter, choice.notch = state.kit.units[lead].id, state.kit.units[lead].name
        choice.odds = foreseen(state, strengths.tally(state, party.subject, party.chosen, lead))
        say(choice, "The lead takes the first loss (S9.7-b)." * (len(party.chosen) > 1))


def defenders(state: State, decision: Asked, shown: Prompt) -> None:
    party = group(state, decision, shown)
    shown.choices[0].odds = foreseen(state, odds.revised(state, (0, 0), party.chosen))


def _one_of(state: State, decision: Asked, shown: Prompt, dial: str, verb: str) -> None:
    shown.asks_for, shown.suggested, shown.dial = "unit", shown.choices[0].id, dial
    for unit, choice in each(decision, shown):
        choice.notch, choice.label = choice.label, verb.format(state.kit.units[unit])


def lead(state: State, decision: Asked, shown: Prompt) -> None:
    _one_of(state, decision, shown, "Led by", "Defend, led by {}")
    for unit, choice in each(decision, shown):
        choice.odds = foreseen(state, odds.revised(state, (0, 0), their_lead=unit))
        say(choice, "The lead takes the first loss (S9.7-b).")


def arriving(state: State, side: Side, given: supporting.Support, place: Place) -> dict[int, float]:
    """The chance of each amount of support that air defence fire may leave."""
    kinds = {piece: state.kit.units[piece].kind for piece in given.pieces}
    missions = [(given.air, False)] * bool(given.air)
    missions += [(ships.support_value(state, piece), True) for piece in kinds if kinds[piece] == "helicopter"]
    found = {given.value(state): 1.0}
    for value, low_flying in missions:
        fire = air_defence.chances(state, side, air_defence.modifiers(state, place, low_flying))
        later: dict[int, float] = defaultdict(float)
        for left, chance in found.items():
            for result, hit in fire.items():
                later[left - min(value, air_defence.CANCELLED[result])] += chance * hit
        found = later
    return found


def supported(state: State, side: Side, value: int, outcomes: dict[int, float]) -> Odds:
    """With so much support sent, and the chance of each amount that may arrive."""
    assert state.battle
    attacking, cap, against = side == state.actor, state.kit.numbers.support_cap, state.battle.committed[0]

    def tally(ours: int) -> Tally:
        return odds.revised(state, (ours, 0) if attacking else (against, ours))

    notes, rule = [], "S23.5-c" if state.kit.advanced else "S6.5-b"
    whole = sum(chance for left, chance in outcomes.items() if left >= min(value, cap))
    if whole < 1 - 1e-9:
        tallies: dict[Tally, float] = defaultdict(float)
        for left, chance in outcomes.items():
            tallies[tally(left)] += chance
        notes.append(
            f"Air defence fire leaves your support whole {whole:.0%} of the time ({rule}). "
            f"Allowing for it, the chance of retreat or destruction is {odds.beaten(state, tallies):.0%}."
        )
    if value > cap:
        notes.append(f"Only {cap} of your {value} can count (S9.5-a).")
    if not attacking and against:
        notes.append("Your own fire may cancel some of the attacker's.")
    return odds.of_tally(state, tally(value), [" ".join(notes), _after_the_roll(state, tally(value))])


def _losses(state: State, side: Side, given: supporting.Support, place: Place) -> str:
    """What air defence fire may destroy."""

    def chance(low_flying: bool) -> float:
        fire = air_defence.chances(state, side, air_defence.modifiers(state, place, low_flying))
        return fire.get(air_defence.LOSS, 0)

    flown = any(state.kit.units[piece].kind == "helicopter" for piece in given.pieces)
    parts = [f"{chance(False):.0%} to lose an air point for good"] * bool(given.air and chance(False))
    parts += [f"{chance(True):.0%} for each helicopter to lose a step"] * bool(flown and chance(True))
    return f"Risk: {', and '.join(parts)} (S6.5-b)." if parts else ""


def support(state: State, decision: Asked, shown: Prompt) -> None:
    side = state.actor if decision.side == state.actor else ENEMY[state.actor]
    place = group(state, decision, shown).subject
    shown.dial, offers = f"Air points ({state.air_points[side]} left)", commits(decision, shown)
    reply = utmost(state, ENEMY[side], place) if side == state.actor else 0
    for given, choice in offers:
        choice.odds = supported(state, side, given.value(state), arriving(state, side, given, place))
        say(choice, _losses(state, side, given, place), f"The defender may then add up to {reply:+d}." * bool(reply))
        parts = [count(given.air, "air point")] * bool(given.air) + [count(len(given.pieces), "unit")] * bool(
            given.pieces
        )
        choice.notch = "No support" if choice.id == "none" else str(given.air)
        choice.label = f"Support with {' and '.join(parts)}" if parts else "Give no support"
    flown = [(given, choice) for given, choice in offers if choice.id != "none"]
    enough = (choice for given, choice in flown if given.value(state) >= state.kit.numbers.support_cap)
    shown.suggested = next(enough, flown[-1][1]).id


def loss(state: State, decision: Asked, shown: Prompt) -> None:
    _one_of(state, decision, shown, "The loss falls on", "{} loses a step")

    def price(unit: UnitNumber) -> tuple[bool, int]:
        faces, now = state.kit.units[unit].faces, state.face(unit)
        left = faces[-1].attack + faces[-1].defence if state.steps(unit) > 1 else 0
        return state.steps(unit) == 1, now.attack + now.defence - left

    for unit, choice in each(decision, shown):
        back = state.kit.units[unit].faces[-1]
        reduced = f"It is reduced to {back.attack}-{back.defence}-{back.move}, efficiency {back.efficiency}."
        say(choice, reduced if state.steps(unit) > 1 else "It is eliminated.")
    shown.suggested = min(decision.options, key=lambda option: price(option.value)).id
    look_at(state, shown, state.whereabouts(decision.options[0].value))


def stand(state: State, decision: Asked, shown: Prompt) -> None:
    leader, (hold, fall_back) = decision.about, shown.choices
    units, need = strengths.defenders(state, state.at[leader]), stacking.efficiency(state, leader)
    shown.suggested = hold.id
    at_risk(shown, hold, risks.check("The stand", decision.rule, need, ("They hold", "good"), ("They retreat", "poor")))
    trapped = [unit for unit in units if not retreats.ways_back(state, unit)]
    say(fall_back, f"Eliminated, with no way out (S9.8-e): {names(state, trapped)}." * bool(trapped))
    say(fall_back, "The attacker may then advance (S9.9-a).")


def retreat(state: State, decision: Asked, shown: Prompt) -> None:
    unit = decision.about
    counter, ways, need = state.kit.units[unit], retreats.ways_back(state, unit), stacking.efficiency(state, unit)
    focus(state, shown, unit)
    for hex, choice in each(decision, shown):
        choice.path, choice.label = grid.names((state.at[unit], *ways[hex])), f"Retreat to {choice.label}"
        for zone in ways[hex] if counter.gait != "light" else ():
            if state.bare_zone(zone, counter.side):
                title = f"The enemy zone in {grid.name(zone)}"
                at_risk(shown, choice, risks.check(title, "S9.8-e", need, ("Unhurt", "good"), ("A step lost", "bad")))
        say(choice, "It overstacks the hex (S8.1-b)." * (not stacking.fits(state, (unit,), hex)))
    friendly = max(decision.options, key=lambda option: state.weight(state.stack(option.value, counter.side)))
    shown.suggested = friendly.id


def _left_empty(state: State, units: Units) -> str:
    """A beachhead that an advance would leave unguarded."""
    origins = sorted({state.at[unit] for unit in units} & {*state.beachheads})
    bare = [hex for hex in origins if {*state.stack(hex, state.actor)} <= {*units}]
    what = "beachheads" if len(bare) > 1 else "beachhead"
    return f"It leaves the {what} at {some(map(state.kit.label, bare))} unguarded." * bool(bare)


def advance(state: State, decision: Asked, shown: Prompt) -> None:
    party = group(state, decision, shown)
    on_entering(state, shown, shown.choices[0], party.chosen, party.subject)
    say(shown.choices[0], _left_empty(state, party.chosen))


def exploit(state: State, decision: Asked, shown: Prompt) -> None:
    unit = decision.about
    focus(state, shown, unit)
    shown.suggested = shown.choices[0].id
    for hex, choice in each(decision, shown):
        if hex is not None:
            choice.path = grid.names((state.at[unit], hex))
            on_entering(state, shown, choice, (unit,), hex)


def clearing(state: State, decision: Asked, shown: Prompt) -> None:
    place = decision.about
    units = state.stack(place, state.actor)
    _one_of(state, decision, shown, "Led by", "Clear it, led by {}")
    look_at(state, shown, place)
    title = f"Against a marker of {state.clearing[place].number}"
    for unit, choice in each(decision, shown):
        at_risk(shown, choice, risks.to_clear(state, place, units, title, unit))
