"""Each kind of question, laid on the board: where its options are and what each would bring."""

from functools import cache, partial
from typing import Any

from wartable.board import grid
from wartable.engine.decisions import Decision
from wartable.engine.groups import Group, lay_out_group
from wartable.engine.layout import each, lay_out
from wartable.engine.views import Prompt
from wartable.games.taiwan.kit.terrain import points
from wartable.games.taiwan.rules import combat, movement, strengths
from wartable.games.taiwan.rules.marches import March
from wartable.games.taiwan.state import State
from wartable.games.taiwan.view import odds
from wartable.games.taiwan.view.counters import brief

KINDS = (
    *("season", "setup", "place", "mines", "weather", "refuge", "interdict"),
    *("move", "destination", "lift", "lift_party", "sail", "convoy", "load", "abort", "damage", "rebase", "flee"),
    *("landing", "landing_party", "beachhead"),
    *("attack", "attackers", "defenders", "lead", "support", "loss", "stand", "retreat", "advance", "exploit"),
    *("clearing", "convert", "division", "arrival", "fleet", "replace", "rebuild"),
)


def prompt(state: State, decision: Decision[Any]) -> Prompt:
    kit, shown = state.kit, lay_out(decision, state.now.name)
    for value, choice in each(decision, shown):
        if choice.id.startswith("box:"):
            choice.box = kit.label(value)
        if choice.hex or choice.box or choice.counter:
            shown.asks_for = "unit" if choice.counter else "hex"
    if isinstance(decision.about, Group):
        lay_out_group(decision, shown, partial(brief, state))
    if decision.kind == "destination":
        _destination(state, decision, shown)
    elif decision.kind == "attack":
        for place, choice in each(decision, shown):
            if place:
                choice.odds = odds.of_tally(state, strengths.tally(state, place, combat.all_out(state, place)))
    elif decision.kind == "attackers":
        for lead, choice in each(decision, shown):
            if choice.id.startswith("attack:"):
                tally = strengths.tally(state, decision.about.subject, decision.about.chosen, lead)
                choice.odds = odds.of_tally(state, tally)
    return shown


def _destination(state: State, decision: Decision[Any], shown: Prompt) -> None:
    kit, unit, march = state.kit, decision.about, cache(partial(March, state))
    begun = any(choice.id == movement.STOP.id for choice in shown.choices)
    shown.counter, shown.tentative = kit.units[unit].id, not begun
    shown.companions = [] if begun else kit.ids(movement.companions(state, unit))
    for hex, choice in each(decision, shown):
        if choice.hex:
            choice.path, choice.cost = grid.names(march(unit).path(hex)), points(march(unit).cost(hex))
            choice.waypoint = f"via:{choice.hex}" if march(unit).can_pause(hex) else None
            choice.along = [] if begun else kit.ids(movement.followers(state, unit, hex, march))
