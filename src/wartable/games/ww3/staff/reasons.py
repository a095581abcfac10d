"""Why an answer is advised, in one line for a player."""

from typing import Any

from wartable.board.plane import Point, path_length
from wartable.engine.decisions import Decision, Option
from wartable.games.ww3.rules import carriers, deployment, morale, screens
from wartable.games.ww3.rules.aiming import Aim
from wartable.games.ww3.rules.marches import March
from wartable.games.ww3.rules.movement import Move
from wartable.games.ww3.rules.options import Fire
from wartable.games.ww3.staff import gunnery
from wartable.games.ww3.staff.outlook import Outlook
from wartable.games.ww3.staff.stakes import Stakes
from wartable.games.ww3.staff.weights import Weights
from wartable.games.ww3.state import Stand, State

NOTICED = 0.1  # the least change in a stand's danger or prospects that is worth a word
BY_KIND = {
    "muster": "An odd number of groups is the hardest to break, since half of them must fail.",
    "zone": "Either climate will do.",
    "terrain": "The table will do as it is.",
    "edge": "That edge has the better ground for your task.",
    "first": "A defender gains by deploying last, and anybody else by moving first.",
    "deploy": "No stand has a better place within reach.",
    "hq": "That stand is safe, and near enough to the rest to keep their orders cheap.",
    "march": "No march gains as much as the moves and shots that its command points would buy.",
    "route": "No march from here gains anything.",
    "air": "No flight on station is worth its command points now.",
    "raid": "No raid is worth its risk and its command points now.",
    "mission": "The flight has nothing worth its risk.",
    "order": "Nothing that is left to do gains more than it risks.",
    "option": "It is best off where it is, and no shot is worth the reply.",
    "shoot": "That weapon has the best chance.",
    "reply": "A reply costs no command point, and that weapon has the best chance.",
    "retreat": "That way ends furthest from the enemy.",
}


def reason(state: State, decision: Decision[Any], option: Option[Any], weights: Weights, idea: str) -> str:
    """To decline the second half of an option it gives only the idea, so that the first half's reason stands."""
    value, about = option.value, decision.about
    if isinstance(value, Fire):
        return _shot(state, value.aim, value.indirect)
    if isinstance(value, Aim):
        return _shot(state, value, value.shooter.place == "raid")
    if isinstance(value, Move):
        return _move(state, about if isinstance(about, Stand) else about[0], value, weights, idea)
    if isinstance(value, March):
        return f"{idea}: a march covers {path_length(value.paths[0]):,} m for {value.price} CP."
    if isinstance(value, screens.Lay):
        smoke = value.screen.kind == "smoke"
        return (
            "The smoke hides your stands from their worst danger." if smoke else "The light opens shots in this turn."
        )
    if isinstance(value, carriers.Load):
        return "The enemy is far off, and foot travel faster in a carrier."
    if isinstance(value, carriers.Unload):
        return "The enemy is near, and one hit on a loaded carrier counts twice for morale."
    if isinstance(value, deployment.Change):
        dug = value.rule == "engineering-b"
        return "Digging in gives hard cover." if dug else "That place has better cover or a better field of fire."
    if isinstance(value, deployment.Works):
        return "Obstacles do most across the enemy's ways in, and of the type that stops most of its stands."
    if option.id == "station":
        return "On station it can engage the enemy's flights or cover your own."
    if option.id == "done":
        return "This group has nothing more worth a command point, and another has."
    if isinstance(value, Stand) and decision.kind != "hq":
        return f"{state.name(value)} gains most by the next command point."
    return BY_KIND.get(decision.kind, idea)


def _shot(state: State, aim: Aim, unanswered: bool) -> str:
    duel = gunnery.barrage(state, aim) if unanswered else gunnery.exchange(state, aim)
    dealt, taken = (chances[2] + chances[3] for chances in (duel.dealt, duel.taken))
    reply = f"against {taken:.0%} for the reply" if taken else "with no reply"
    reply = "if the flight gets through" if aim.shooter.place == "raid" else reply
    brink = morale.shaken(state, state.units[aim.target.n].group)[0] + 1 >= state.kit.numbers.test_repulsed
    test = ", and its group is on the brink of a morale test" * brink
    return f"It has {dealt:.0%} to repulse or destroy {state.name(aim.target)}, {reply}{test}."


def _move(state: State, stand: Stand, move: Move, weights: Weights, idea: str) -> str:
    start, end = move.path[0], move.path[-1]
    if state.command(stand).broken:
        return "A broken stand must retreat, and this way gains most ground."
    if start == end:
        return "It turns its front armour to its worst danger."
    outlook = Outlook(Stakes(state, state.side(stand), weights), stand, start, path_length(move.path))
    here, there = outlook.at(start, stand.moved), outlook.at(end, True)
    gains = [
        ("gets it out of the enemy's best shots", here.danger - there.danger > NOTICED),
        ("gives it a better shot", max(there.prospect, there.moving) - here.prospect > NOTICED),
        ("ends in cover", outlook.make.kind != "helicopter" and bool(state.ground.place(end)[1])),
    ]
    if said := [words for words, holds in gains if holds]:
        return f"The move {' and '.join(said[:2])}."
    return f"{idea}: the move ends {_range(state, stand, end):,} m from the nearest enemy, at little risk for the gain."


def _range(state: State, stand: Stand, point: Point) -> int:
    return state.gap(point, state.nearest_enemy(state.side(stand), point))
