"""Showdown with two branches: combat, which has questions of its own, and armour, which shares the move question.

Run as a script, it is the `wartable` command with that game.
"""

from wartable.cli import main
from wartable.engine.views import Branch
from wartable.games.showdown.ruleset import ShowdownRules
from wartable.games.showdown.staff.answers import Staff

BRANCHES = Branch("combat", "Combat", "Fights every battle."), Branch("armour", "Armour", "Moves the tanks.")
choose = Staff.choose


def branch_of(rules, state, decision):
    if decision.kind == "destination":
        return "armour" if "ARM" in decision.prompt else None
    return "combat" if "combat" in state.phase else None


def deputise(staff, game, branches):
    if "armour" not in branches or game.decision.kind != "move":
        return None
    return next((option for option in game.decision.options if "ARM" in option.id), None)


def choose_simply(staff, game):
    return game.decision.options[0] if game.decision.kind == "destination" else choose(staff, game)


PATCHES = [
    (ShowdownRules, "branches", BRANCHES),
    (ShowdownRules, "branch_of", branch_of),
    (Staff, "deputise", deputise),
    (Staff, "choose", choose_simply),
]

if __name__ == "__main__":
    for patch in PATCHES:
        setattr(*patch)
    main()
