"""The questions of the coup de main, Korea and the UN."""

from wartable.engine.layout import each
from wartable.engine.views import Prompt
from wartable.engine.views.listings import Entry, Listing, Section
from wartable.engine.wording import count, listed
from wartable.games.taiwan.advanced.war import nations, un
from wartable.games.taiwan.events.wording import the_place
from wartable.games.taiwan.places import SENKAKUS
from wartable.games.taiwan.rules import scoring, victory
from wartable.games.taiwan.sides import ALLIES, PRC
from wartable.games.taiwan.state import State
from wartable.games.taiwan.view.laying import Asked, names, say, size

KINDS = {"air": "air unit", "ship": "ship", "ground": "ground unit", "helicopter": "helicopter unit"}


def coup(state: State, decision: Asked, shown: Prompt) -> None:
    kit, figures, entries = state.kit, state.kit.diplomacy.figures, []
    for land, choice in each(decision, shown)[:-1]:
        garrison, points = state.stack(land, ALLIES), [str(scoring.worth_of_place(kit, land)), str(figures.coup)]
        entries.append(Entry([choice.id], choice.label, points, f"held by {names(state, garrison)}" * bool(garrison)))
        choice.label = f"Seize {the_place(kit, land)}"
        say(choice, "It takes an AMPH and some of the 1st Marine Brigade (17.17-a).")
        say(choice, "The garrison is eliminated (17.17-d)." * bool(garrison))
        if land == SENKAKUS:
            say(choice, f"Japan enters the war in full, and the US level rises by {figures.us_rise} (18.3.3.2-a).")
        elif land in nations.SOUTHERN_ISLANDS:
            say(choice, f"Vietnam and the Philippines each join the Allies on {figures.joining_die}+ (18.3.3.3-a).")
    shown.listing = Listing([Section("", entries, ["You", "Allies"])], key="The victory points that each side scores.")


def coup_landing(state: State, decision: Asked, shown: Prompt) -> None:
    shown.counter, shown.dial, shown.suggested = state.kit.units[decision.about].id, "On", shown.choices[0].id
    for land, choice in each(decision, shown):
        choice.notch, choice.label = choice.label, f"Land on {choice.label}"
        say(choice, f"You have {size(state, state.stack(land, PRC))} there so far.")


def _standing(state: State) -> str:
    result = victory.verdict(state)[1]
    verdict = f"a {result.level} for the {result.winner}" if result.winner else "a draw"
    return f"As things stand it is {verdict}: PRC {state.vp[PRC]} VP, Allies {state.vp[ALLIES]}."


def _mandate(state: State, side: str) -> str:
    points = state.kit.diplomacy.figures.mandate
    return f"The US level rises by 1, and you gain {points} VP (17.16-a)." * (
        side == PRC and state.kit.switches.un_mandate
    )


def veto(state: State, decision: Asked, shown: Prompt) -> None:
    allow, block = shown.choices
    shown.suggested = allow.id
    say(allow, "Unless it is vetoed, each side must then accept it or pay to fight on (S28.2-a).", _standing(state))
    again = un.chance(state, state.turn + 1)
    say(
        block,
        f"The war goes on, and another resolution is {again:.0%} likely next turn.",
        _mandate(state, decision.side),
    )


def ceasefire(state: State, decision: Asked, shown: Prompt) -> None:
    accept, refuse = shown.choices
    winner = victory.verdict(state)[1].winner
    shown.suggested = (accept if winner in (None, decision.side) else refuse).id
    say(accept, _standing(state))
    left = count(state.kit.terms.turns - state.turn, "turn")
    say(refuse, f"The price is paid again in each turn, and there are {left} to come.", _mandate(state, decision.side))


def _contents(state: State, letter: str) -> str:
    group, units = state.kit.forces.groups[letter], state.kit.units
    coming = [unit for unit in group.members if unit in state.due or unit in state.politics.held]
    numbers = {noun: sum(units[unit].kind == kind for unit in coming) for kind, noun in KINDS.items()}
    numbers |= {"special forces team": group.us_sof, "missile point": group.cruise_missiles}
    parts = [count(number, noun) for noun, number in numbers.items() if number]
    return f"Group {letter} holds {listed(parts) or 'nothing more'}. Its supply points come in any case."


def diversion(state: State, decision: Asked, shown: Prompt) -> None:
    (letter, cost), (give_up, keep) = decision.about, shown.choices
    shown.suggested = give_up.id
    say(give_up, _contents(state, letter))
    say(keep, f"You are left with {state.vp[ALLIES] - cost} VP, against the PRC's {state.vp[PRC]}.")


def theater(state: State, decision: Asked, shown: Prompt) -> None:
    here, there = shown.choices
    shown.suggested = here.id
    say(here, _contents(state, decision.about))
    say(there, "It leaves this game for good, to be used in your game of Next War: Korea (20.3-a).")


def korea_result(state: State, decision: Asked, shown: Prompt) -> None:
    for choice in shown.choices:
        say(choice, "If each side wins one theater, the war is a draw (20.7-a).", _standing(state))
