"""What the layouts of all the questions share."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from wartable.board import grid
from wartable.engine.decisions import Decision
from wartable.engine.groups import Group, lay_out_group
from wartable.engine.views import Choice, Prompt, Risk
from wartable.engine.wording import listed
from wartable.games.taiwan.kit.counters import UnitNumber, stacking_points
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.state import State
from wartable.games.taiwan.view.counters import brief
from wartable.games.taiwan.view.risks import safety

Asked = Decision[Any]

FEW_NAMES = 3


def supposing(state: State) -> State:
    """A copy in which to try a change that moves no piece."""
    trial = state.copy()
    trial.kit, trial.index = state.kit, state.index
    return trial


def look_at(state: State, shown: Prompt, place: Place) -> None:
    if place > LAST_AREA:
        shown.hex = grid.name(place)
    elif place in state.kit.display.in_play:
        shown.box = state.kit.label(place)


def focus(state: State, shown: Prompt, unit: UnitNumber) -> None:
    shown.asks_for, shown.counter = "hex", state.kit.units[unit].id
    look_at(state, shown, state.whereabouts(unit))


def group(state: State, decision: Asked, shown: Prompt) -> Group:
    found = lay_out_group(decision, shown, partial(brief, state))
    look_at(state, shown, found.subject)
    return found


def commits(decision: Asked, shown: Prompt) -> list[tuple[Any, Choice]]:
    """The choices of a group's question that do something with it, each with its value."""
    toggles = {pick.answer for pick in shown.picks}
    pairs = zip(decision.options, shown.choices, strict=True)
    return [(option.value, choice) for option, choice in pairs if choice.id not in toggles]


def choice_of(shown: Prompt, id: str) -> Choice | None:
    return next((choice for choice in shown.choices if choice.id == id), None)


def say(choice: Choice, *sentences: str) -> None:
    choice.note = " ".join(filter(None, (choice.note, *sentences))) or None


def at_risk(shown: Prompt, choice: Choice, *risks: Risk | None) -> None:
    for risk in filter(None, risks):
        if risk not in shown.risks:
            shown.risks.append(risk)
        choice.risks.append(shown.risks.index(risk))


def price(shown: Prompt, choice: Choice) -> None:
    """Mark a box, a port or an assault hex with the chance that the way there goes wrong."""
    danger = 1 - safety(shown.risks[choice.risks[0]]) if choice.risks else 0
    if danger and (choice.box or choice.look in ("sea", "base")):
        choice.cost = f"{danger:.0%} risk"


def some(words: Iterable[str]) -> str:
    names = [*dict.fromkeys(words)]
    return listed([*names[:FEW_NAMES], f"{len(names) - FEW_NAMES} more"] if len(names) > FEW_NAMES + 1 else names)


def names(state: State, units: Iterable[UnitNumber]) -> str:
    return some(state.kit.units[unit].name for unit in units)


def size(state: State, units: Iterable[UnitNumber]) -> str:
    return f"{stacking_points(state.weight([*units]))} SP"
