"""The questions of loading, sailing and landing, laid on the board."""

from wartable.board import answers, grid
from wartable.board.grid import Hex
from wartable.engine.layout import each
from wartable.engine.views import Choice, Hint, Odds, Prompt, Shortcut
from wartable.engine.wording import count
from wartable.games.taiwan.events.wording import at_place, the_place
from wartable.games.taiwan.kit.counters import UnitNumber, stacking_points
from wartable.games.taiwan.places import INSHORE, LAST_AREA, Place
from wartable.games.taiwan.rules import access, boarding, landings, ships, stacking, strengths, voyages
from wartable.games.taiwan.sides import ENEMY, Side
from wartable.games.taiwan.state import State, Units
from wartable.games.taiwan.view import fights, guide, risks
from wartable.games.taiwan.view.laying import (
    Asked,
    at_risk,
    choice_of,
    focus,
    group,
    look_at,
    names,
    price,
    say,
    size,
    some,
    supposing,
)
from wartable.games.taiwan.view.moves import on_entering


def _marines(state: State, carriers: Units) -> Units:
    return tuple(unit for ship in carriers for unit in state.cargo(ship) if state.kit.units[unit].kind == "ground")


def _beaches_off(state: State, hex: Hex) -> list[Hex]:
    island = state.kit.island
    return [near for near in island.neighbours[hex] if near in island.beaches and near in island.in_play]


def _beach_words(state: State, side: Side, beach: Hex) -> str:
    label, enemy = f"Beach {state.kit.label(beach)}", state.stack(beach, ENEMY[side])
    if bar := access.shut_coast(state, side, beach):
        return f"{label} {bar[0]} ({bar[1]})."
    if enemy:
        defence = sum(strengths.defending(state, unit).value for unit in enemy)
        return f"{label} is held by {names(state, enemy)}, defence {defence}."
    if state.beachheads.get(beach) == side:
        return f"{label} has your beachhead."
    near = [unit for hex in state.kit.island.neighbours[beach] for unit in state.stack(hex, ENEMY[side])]
    beside = f", with {count(len(near), 'enemy unit')} beside it" * bool(near)
    return f"{label} is undefended{beside}."


def _mine_words(state: State, side: Side, hex: Hex) -> str:
    density = voyages.mines(state, side, hex)
    return f"Mines, density {density} (S7.4.4-a)." if density else "No mines."


def _in_range(state: State, ship: UnitNumber) -> dict[Hex, list[Hex]]:
    """By sea hex, the enemy's hexes that a ship could support a combat in."""
    kit, found = state.kit, dict[Hex, list[Hex]]()
    for target in state.held_by(ENEMY[kit.units[ship].side]) if ships.support_value(state, ship) else ():
        near = {target}
        for _ in range(kit.numbers.naval_support_range):
            near |= {hex for inner in near for hex in grid.around(inner)}
        for hex in near & kit.island.sea:
            found.setdefault(hex, []).append(target)
    return found


def _prospect(state: State, convoy: Units, goal: Place) -> str:
    """What Marines aboard these ships could do from a place."""
    kit, side = state.kit, state.kit.units[convoy[0]].side
    storming = landings.may_storm_from(state, side, state.at[convoy[0]])
    if not _marines(state, convoy):
        return ""
    if goal == INSHORE:
        return f"From here it can assault a beach in {guide.next_move(state)} (S8.5.8-a)."
    if goal in kit.island.land:
        bar = access.shut_coast(state, side, goal)
        return f"No unloading: it {bar[0]} ({bar[1]})." if bar else "The Marines can go ashore at once (S8.5.8-g)."
    if goal not in kit.island.assault_hexes:
        return "Nothing can land from there (2.1-a)." * (goal > LAST_AREA)
    if storming:
        return ""
    return f"No assault until {guide.next_move(state)}: it did not begin this segment inshore, unopposed (S8.5.8-a)."


def _describe(state: State, choice: Choice, convoy: Units, goal: Place) -> None:
    side = state.kit.units[convoy[0]].side
    if goal in state.kit.island.assault_hexes:
        say(choice, *(_beach_words(state, side, beach) for beach in _beaches_off(state, goal)))
        say(choice, _mine_words(state, side, goal))
    say(choice, _prospect(state, convoy, goal))


def _beach_hints(state: State, ship: UnitNumber, shown: Prompt) -> list[Hint]:
    """The assault hexes that between them serve every beach that is open to it, the safest first."""
    kit, side, island = state.kit, state.kit.units[ship].side, state.kit.island
    ports, served, found = [port for port in island.ports if port in island.in_play], set[Hex](), []
    for hex in sorted(island.assault_hexes, key=lambda hex: (-len(_beaches_off(state, hex)), hex)):
        beaches = [beach for beach in _beaches_off(state, hex) if not access.shut_coast(state, side, beach)]
        if (choice := choice_of(shown, answers.hex_answer(hex))) and not served.issuperset(beaches):
            served.update(beaches)
            safe = risks.safety(next((shown.risks[n] for n in choice.risks), None))
            near = sorted(ports, key=lambda port: grid.distance(port, hex))[:1]
            words = [f"Near {kit.label(port)}." for port in near] + [_beach_words(state, side, b) for b in beaches]
            words += [_mine_words(state, side, hex), f"The passage is {f'{safe:.0%} ' * (safe < 1)}safe."]
            found.append((-safe, Hint(" ".join(words), [Shortcut(choice.label, [choice.id])])))
    return [hint for _, hint in sorted(found, key=lambda pair: pair[0])]


def _chart(state: State, shown: Prompt, choice: Choice, ship: UnitNumber, goal: Place) -> None:
    company = ships.consorts(state, ship, goal)
    rolls = risks.passages(state, ships.voyage(state, company, goal))
    at_risk(shown, choice, *rolls)
    choice.like = "asks who sails" * bool(rolls[0] or len(company) > 1)
    _describe(state, choice, (ship,), goal)
    say(choice, f"{count(len(company) - 1, 'other ship')} can go along." * (len(company) > 1))


def sail(state: State, decision: Asked, shown: Prompt) -> None:
    kit, ship, island = state.kit, decision.about, state.kit.island
    loaded, in_range = bool(_marines(state, (ship,))), _in_range(state, ship)
    focus(state, shown, ship)
    shown.tentative, open_sea = True, None
    for goal, choice in each(decision, shown):
        if isinstance(goal, str):
            continue
        choice.label, targets = f"Sail to {the_place(kit, goal)}", in_range.get(goal, [])
        if goal in island.sea and goal not in island.assault_hexes:
            if open_sea is None:  # one such hex is like another
                _chart(state, shown, open_sea := Choice("", ""), ship, goal)
            choice.risks, choice.note = open_sea.risks, open_sea.note
            choice.look = None if targets and not loaded else "range"
        else:
            choice.look = "sea" if goal in island.sea else "base" if choice.hex else None
            _chart(state, shown, choice, ship, goal)
            price(shown, choice)
        if targets:
            say(choice, f"It can support a combat in {some(map(kit.label, targets))} (S7.3.1-a).")
    _advise(state, ship, shown, loaded, state.at[ship])


def _advise(state: State, ship: UnitNumber, shown: Prompt, loaded: bool, here: Place) -> None:
    kit, side = state.kit, state.kit.units[ship].side
    load, land, inshore = (choice_of(shown, id) for id in (ships.LOAD.id, ships.LAND.id, kit.options[INSHORE].id))
    at_home = here in kit.display.boxes
    if load:
        room = stacking_points(boarding.berths(state, ship))
        say(load, f"Room for {room} SP, of {size(state, boarding.boarders(state, ship))} that can board.")
    if land and here <= LAST_AREA:
        shores = {shore for unit in state.cargo(ship) for shore in landings.shores(state, unit)}
        land.label = f"Put Marines ashore {' or '.join(at_place(kit, shore) for shore in sorted(shores))}"
    default = (
        load if load and at_home else land if land and here > LAST_AREA else inshore if loaded and at_home else None
    )
    shown.suggested = default.id if default else None
    if loaded and landings.may_storm_from(state, side, here):
        shown.guide = guide.landing_guide(guide.ASSAULT, _beach_hints(state, ship, shown))
    elif load and at_home:
        hint = Hint("Load first: a ship that has moved takes nobody aboard in that segment (S7.3.2-b).")
        shown.guide = guide.landing_guide(guide.LOAD, [hint])
    elif loaded and inshore:
        hint = Hint(
            "An assault takes two segments: this one to come inshore, and the next to reach a beach (S8.5.8-a)."
        )
        shown.guide = guide.landing_guide(guide.SAIL, [hint])


def convoy(state: State, decision: Asked, shown: Prompt) -> None:
    party, go = group(state, decision, shown), shown.choices[0]
    going, goal, side = party.chosen, party.subject, state.kit.units[party.chosen[0]].side
    shown.tentative, shown.counter = True, state.kit.units[going[0]].id
    go.label = f"Sail {count(len(going), 'ship')} to {the_place(state.kit, goal)}"
    at_risk(shown, go, *risks.passages(state, ships.voyage(state, going, goal)))
    marines = _marines(state, going)
    say(go, f"{size(state, marines)} of Marines are aboard." * bool(marines), "The passage is safe." * (not go.risks))
    _describe(state, go, going, goal)
    if marines and go.risks:
        say(go, "Each point of damage costs the Marines a step (S8.5.6-e).")
    if marines and goal in state.kit.island.assault_hexes:
        beaches = [hex for hex in _beaches_off(state, goal) if not access.shut_coast(state, side, hex)]
        room = sum(max(0, stacking.room(state, beach, side)) for beach in beaches)
        say(go, f"The beaches have room for {stacking_points(room)} SP at a time." * (room < state.weight(marines)))
    empty = [ship for ship in going if not _marines(state, (ship,)) and boarding.boarders(state, ship)]
    if empty and state.at[empty[0]] in state.kit.display.boxes:
        go.warning = f"{names(state, empty)} would sail empty, and Marines could board first (S7.3.2-b)."


def load(state: State, decision: Asked, shown: Prompt) -> None:
    party = group(state, decision, shown)
    ship, go = party.purpose, shown.choices[0]
    shown.tentative, shown.counter = True, state.kit.units[ship].id
    go.label = f"Board {state.kit.units[ship]}"
    say(go, f"{size(state, party.chosen)}, with room for {stacking_points(boarding.berths(state, ship))}.")
    hint = Hint("The strongest load is ticked. Untick a unit to make room for another.")
    shown.guide = guide.landing_guide(guide.LOAD, [hint])


def abort(state: State, decision: Asked, shown: Prompt) -> None:
    kit, voyage, harm = state.kit, decision.about.voyage, decision.about.harm
    press_on, turn_back = shown.choices
    look_at(state, shown, voyage.goal)
    say(turn_back, f"Unharmed, but finished for this segment, {at_place(kit, voyage.origin)} (S8.5.6-f).")
    if voyage.transport:
        say(press_on, f"The troops lose {count(harm, 'step')} (S8.5.7-b).")
        fatal = harm >= sum(map(state.steps, voyage.units))
    else:
        loaded = [ship for ship in voyage.units if state.cargo(ship)]
        fatal = all(state.damage.get(ship, 0) + harm >= kit.numbers.sinking_damage for ship in loaded or voyage.units)
        lost = f", and its Marines lose {count(harm, 'step')}" * bool(loaded)
        say(press_on, f"One {'loaded AMPH' if loaded else 'ship'} takes {harm} damage{lost} (S8.5.6-f).")
    if fatal:
        press_on.warning = "The troops would be destroyed." if voyage.transport else "The ship would sink (S7.3-a)."
    shown.suggested = (turn_back if fatal else press_on).id


def damage(state: State, decision: Asked, shown: Prompt) -> None:
    harm, most = decision.about, state.kit.numbers.sinking_damage
    shown.asks_for, shown.dial = "unit", "The damage falls on"
    for ship, choice in each(decision, shown):
        choice.notch, choice.label = choice.label, f"{choice.label} takes {harm} damage"
        after, cargo = state.damage.get(ship, 0) + harm, state.cargo(ship)
        say(choice, "It sinks (S7.3-a)." if after >= most else f"It then has {after} damage, and sinks at {most}.")
        say(choice, f"It carries {names(state, cargo)}." * bool(cargo))
    shown.suggested = min(decision.options, key=lambda option: state.damage.get(option.value, 0)).id
    look_at(state, shown, state.at[decision.options[0].value])


def _assault_odds(state: State, units: Units, beach: Hex) -> Odds:
    """In the combat segment that follows, with those already sent against the beach."""
    trial = supposing(state)
    trial.assaults |= dict.fromkeys(units, beach)
    trial.step = next((step.id for step in guide.later_steps(state, "combat")), state.step)
    afloat = tuple(sorted(unit for unit, hex in trial.assaults.items() if hex == beach))
    return fights.foreseen(trial, strengths.tally(trial, beach, afloat))


def _going_ashore(state: State, shown: Prompt, choice: Choice, units: Units, place: Place) -> None:
    kit, side = state.kit, state.kit.units[units[0]].side
    way, label = landings.way(state, side, place), kit.label(place)
    if way == "assault":
        choice.label, choice.odds = f"Assault {label}", _assault_odds(state, units, place)
        say(choice, "They stay afloat, and must attack in the next combat segment. Units ashore may join (S8.5.8-d).")
    elif way == "land":
        choice.label = f"Land on {label}"
        enemy = state.stack(place, ENEMY[side])
        say(choice, _beach_words(state, side, place) if place > LAST_AREA else "")
        say(choice, f"It is held by {names(state, enemy)}." * bool(enemy))
        say(choice, "They land at once and move no farther, but may attack (S8.5.8-c).")
        if not enemy:
            on_entering(state, shown, choice, units, place)
    else:
        choice.label = f"Go ashore {at_place(kit, place)}"
        say(choice, "They keep half their movement (S8.5.8-g)." * (place > LAST_AREA))


def landing(state: State, decision: Asked, shown: Prompt) -> None:
    units, stay = decision.about, choice_of(shown, landings.STAY.id)
    side, here = state.kit.units[units[0]].side, state.whereabouts(units[0])
    focus(state, shown, units[0] if len(units) == 1 and not stay else state.aboard[units[0]])
    shown.tentative, hints = not stay, []
    shown.text += f": {size(state, units)} aboard"
    for place, choice in each(decision, shown):
        if place is not None:
            able = [unit for unit in units if place in landings.shores(state, unit)]
            _going_ashore(state, shown, choice, landings.first_wave(state, able, place), place)
            choice.look = None if choice.box else "target" if choice.odds else "sea"
            words = _beach_words(state, side, place) if place in state.kit.island.beaches else choice.note or ""
            words += f" {choice.odds.summary}, before support." if choice.odds else ""
            hints.append(Hint(words, [Shortcut(choice.label, [choice.id])]))
    if stay and here == INSHORE:
        shown.suggested = stay.id
        say(stay, f"To assault a beach of Taiwan in {guide.next_move(state)}, stay aboard (S8.5.8-a).")
    elif here == INSHORE:
        ship = state.kit.units[state.aboard[units[0]]]
        hints.append(Hint(f"To land on Taiwan instead, select {ship} and sail it to an assault hex (2.1-a)."))
    elif stay:
        say(stay, "They can still land later in this segment, or in another.")
    shown.guide = guide.landing_guide(guide.LAND if here != INSHORE else guide.SAIL, hints)


def landing_party(state: State, decision: Asked, shown: Prompt) -> None:
    party, go = group(state, decision, shown), shown.choices[0]
    shown.tentative, shown.counter = True, state.kit.units[state.aboard[party.chosen[0]]].id
    say(go, f"{size(state, party.chosen)} of the {stacking_points(state.weight([*party.members]))} aboard.")
    _going_ashore(state, shown, go, party.chosen, party.subject)


def beachhead(state: State, decision: Asked, shown: Prompt) -> None:
    numbers, first = state.kit.numbers, shown.choices[0]
    look_at(state, shown, decision.about)
    shown.suggested = first.id if first.id == "beachhead" else shown.choices[-1].id
    text = f"A beachhead serves as a port: sea transport unloads {numbers.beachhead_unloading} SP there in a segment."
    text += f" You may have {numbers.beachheads} (S8.5.8-f)."
    text += " Guard it: the ROC gains a level of victory by taking the hex (18.2-w)." * bool(state.kit.aims)
    shown.guide = guide.landing_guide(guide.BUILD, [Hint(text)])


def refuge(state: State, decision: Asked, shown: Prompt) -> None:
    group(state, decision, shown)
    shown.dial = "To"
    for goal, choice in each(decision, shown):
        if choice.hex or choice.box:
            choice.look = "base" if choice.hex else None
            choice.notch, choice.label = state.kit.label(goal), f"Withdraw to {the_place(state.kit, goal)}"
            say(choice, "The move is free, and needs no roll.")
