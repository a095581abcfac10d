"""What the rule tests of every game share: scenario files, and a game seen from the table."""

import json
import os
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

import wartable
from wartable.engine import registry
from wartable.engine.game import Game
from wartable.engine.rules import Scenario, Setup
from wartable.packs.pack import Pack


def begun(game, files, scenario, options=()):
    """A game with manual dice. The files replace the pack's own as they are: an import would be most of a test."""
    title = registry.title(game)
    pack, chosen = Pack(title.pack.files | files), registry.options(title, dict(options))
    return Game.begin(Setup(title, pack, Scenario("position.toml", scenario), chosen, manual_dice=True), 1)


def answers(game, staff, until_turn):
    """Lets the staff play both sides, and gives what it answered."""
    given = []
    while not game.over and game.state.turn < until_turn:
        given.append(str(staff.choose(game)))
        game.apply(given[-1])
    return given


def answers_elsewhere(title, scenario, seed, until_turn):
    """The same, from a new process whose hashes differ."""
    script = f"""
import wartable
from tests.tables import answers
game = wartable.new_game({title!r}, {scenario!r}, seed={seed})
print(*answers(game, wartable.bot("staff", {seed}), {until_turn}))
"""
    environment, root = {**os.environ, "PYTHONHASHSEED": "12345"}, Path(__file__).parents[1]
    return subprocess.check_output([sys.executable, "-c", script], env=environment, cwd=root, text=True).split()


def toml(file):
    return "\n".join(f"{key} = {_value(value)}" for key, value in file.items() if value is not None)


def _value(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {_value(item)}' for key, item in value.items() if item is not None) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_value, value)) + "]"
    return json.dumps(value)


def chain(kinds, *hexes):
    """For a position's `sides`: the same kinds on each hexside from one hex to the next."""
    return {f"{a}-{b}": kinds for a, b in pairwise(hexes)}


class Table:
    """A game, seen and played as the people at the table would."""

    DECLINING = ()  # the answers that do nothing
    FACES = None  # of every die, if the game has but one kind

    def __init__(self, game):
        self.game = game

    def copy(self):
        return type(self)(self.game.clone())

    # Playing

    def do(self, *answers):
        """A number is a die. Any other answer must be one that the board offers to the deciding side."""
        for answer in answers:
            if isinstance(answer, int):
                assert self.game.decision.side == "chance", f"no die is due: {self.game.decision}"
                assert self.FACES in (None, len(self.options))
            else:
                assert self.offers(answer), f"the board does not offer {answer}: {self.game.decision} {self.options}"
            self.game.apply(answer)
        return self

    def move(self, unit, hex):
        return self.do(f"unit:{unit}", f"hex:{hex}")

    def offers(self, answer):
        prompt, (first, *along) = self.prompt, answer.split("+")
        choices = prompt["choices"] + prompt["extras"]
        offered = [id for choice in choices for id in (choice["id"], choice.get("waypoint"))]
        together = any(choice["id"] == first and {*along} <= {*choice.get("along", ())} for choice in choices)
        return together or answer in offered + [pick["answer"] for pick in prompt["picks"]]

    def pass_once(self):
        """A die that falls due is a 1."""
        self.game.apply(
            1 if self.game.decision.side == "chance" else next(id for id in self.options if id in self.DECLINING)
        )
        return self

    def pass_to(self, side, phase, turn=None):
        """Decline everything until that side's phase, in the next turn that has it or the one given."""
        while self.when[1:] != (side, phase) or turn not in (None, self.when[0]):
            self.pass_once()
        return self

    def pass_to_the_end(self):
        while not self.game.over:
            self.pass_once()
        return self.game.result

    def refusal(self, answer):
        """The rule that refuses an answer, which must leave the game as it was."""
        before = self.game.view(), self.options
        with pytest.raises(wartable.IllegalAction) as refused:
            self.game.apply(answer)
        assert refused.value.reason
        assert (self.game.view(), self.options) == before
        return refused.value.rule

    def blame(self, answer):
        """The rule that refuses an answer, and the hex that the board points to, if any: "5.2-e 1010"."""
        with pytest.raises(wartable.IllegalAction) as refused:
            self.game.apply(answer)
        return " ".join(filter(None, (refused.value.rule, refused.value.hex)))

    def unexplained(self, expected):
        """The answers that are not refused as expected, which is by their `blame` and then some words of the reason."""
        found = {answer: (self.blame(answer), self.reason(answer)) for answer in expected}
        return {
            answer: (blame, reason)
            for answer, (blame, reason) in found.items()
            if not expected[answer].startswith(f"{blame} ") or expected[answer][len(blame) + 1 :] not in reason
        }

    def reason(self, answer):
        """The words that refuse an answer."""
        with pytest.raises(wartable.IllegalAction) as refused:
            self.game.apply(answer)
        return refused.value.reason

    # The question

    @property
    def asks(self):
        """Who is asked and what kind of question. For a die: "chance" and the rule."""
        side = self.game.decision.side
        return side, self.game.decision.rule if side == "chance" else self.prompt["kind"]

    @property
    def options(self):
        return [str(option) for option in self.game.decision.options]

    @property
    def prompt(self):
        assert self.game.decision.side != "chance", f"a die is due: {self.game.decision}"
        return self.game.view(self.game.decision.side)["prompt"]

    def reach(self, unit=None):
        """The cost, as the board shows it, of each hex that a unit or else the moving unit may go to."""
        table = self.copy().do(f"unit:{unit}") if unit else self
        return {choice["hex"]: choice.get("cost") for choice in table.prompt["choices"] if "hex" in choice}

    @property
    def ends(self):
        """The hexes that the question's choices lie in."""
        return {choice["hex"] for choice in self.prompt["choices"] if "hex" in choice}

    # The position

    def seen(self, side=None):
        return self.game.view(side)["position"]

    @property
    def when(self):
        seen = self.seen()
        return seen["turn"], seen["phasing"], seen["phase"]

    def counter(self, unit):
        return next(counter for counter in self.seen()["counters"] if counter["id"] == unit)

    def markers(self, kind):
        """The hexes or hexsides that bear a kind of marker."""
        found = [marker for marker in self.seen()["markers"] if marker["kind"] == kind]
        return ["-".join(filter(None, (marker["hex"], marker["across"]))) for marker in found]

    # The log

    def lines(self, rule, side=None):
        return [line for line in self.game.log(side) if line.rule == rule]

    def says(self, rule, side=None):
        """The last line under a rule, with its detail."""
        lines = self.lines(rule, side)
        assert lines, f"no line cites {rule}: {[(line.rule, line.text) for line in self.game.log(side)]}"
        return "\n".join([lines[-1].text, *lines[-1].detail])
