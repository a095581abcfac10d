"""Each kind of question, laid on the board: where its options are and what each would bring."""

from collections.abc import Callable

from wartable.board import grid
from wartable.engine.layout import lay_out
from wartable.engine.views import Choice, Prompt
from wartable.engine.wording import count, listed
from wartable.games.ipw.events.wording import named
from wartable.games.ipw.rules import cease_fire, logistics, victory
from wartable.games.ipw.state import SEGMENT_NAMES, State
from wartable.games.ipw.view import fights, moves
from wartable.games.ipw.view.moves import Asked


def prompt(state: State, decision: Asked) -> Prompt:
    shown = lay_out(decision, SEGMENT_NAMES[state.segment])
    shown.hex = grid.name(state.battle.tally.hex) if state.battle else None
    _LAYOUTS[decision.kind](state, decision, shown)
    if decision.kind in ("move", "react", "strike", "attack") and decision.side not in state.offered:
        warning = f"Offer a cease-fire? If it is accepted, the game ends. {victory.verdict(state).reason}"
        shown.extras = [Choice(cease_fire.OFFER.id, cease_fire.OFFER.label, warning=warning, final=True)]
    return shown


def _cease_fire(state: State, decision: Asked, shown: Prompt) -> None:
    shown.suggested = shown.choices[0].id
    shown.choices[1].note = f"The game ends now. {victory.verdict(state).reason}"


def _intervention(state: State, decision: Asked, shown: Prompt) -> None:
    kit = state.kit
    force = [unit for unit in kit.forces[state.phasing] if kit.units[unit].intervenes]
    now = [unit for unit in force if (state.d_day or state.turn) + kit.units[unit].turn <= state.turn]
    wait, call = shown.choices
    shown.suggested = wait.id
    call.note = (
        f"Arriving at once: {named(kit, now) or 'nothing'}. Arriving later: {count(len(force) - len(now), 'unit')}."
    )
    if not state.intervened:
        call.note += " The other side may then call in its own (16.1-d)."


def _lift(state: State, decision: Asked, shown: Prompt) -> None:
    shown.asks_for, ours = "hex", logistics.on_our_ground(state)
    shown.suggested = logistics.LIFT_OURS.id if ours else "end"
    for choice in shown.choices:
        if choice.id == logistics.LIFT_OURS.id:
            choice.note = f"{listed([state.kit.label(hex) for hex in ours])}. Then supply is checked."
        elif choice.ends_phase:
            choice.label = "Lift no more"


_LAYOUTS: dict[str, Callable[[State, Asked, Prompt], None]] = {
    "intervention": _intervention,
    "arrival": moves.hex_for_unit,
    "move": moves.move,
    "destination": moves.destination,
    "flight": moves.sortie,
    "react": moves.react,
    "intercept": moves.sortie,
    "excess": fights.excess,
    "air_defence": fights.air_defence,
    "strike": fights.strike,
    "weapon": fights.weapon,
    "attack": fights.attack,
    "attackers": fights.attackers,
    "support": fights.support,
    "stand": fights.stand,
    "retreat": fights.retreat,
    "advance": fights.advance,
    "beach": moves.hex_for_unit,
    "landing": moves.land,
    "base": moves.base,
    "lift": _lift,
    "cease_fire": _cease_fire,
}
KINDS = tuple(_LAYOUTS)
