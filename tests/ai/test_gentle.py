import pytest

import wartable
from tests.conformance.playouts import POSITIONS
from wartable.ai.gentle import Gentle


class Overheard:
    def __init__(self):
        self.staff = wartable.bot("staff", 1)

    def choose(self, game):
        self.meant = self.staff.choose(game)
        return self.meant


@pytest.mark.parametrize(("title", "scenario"), [("ipw", None), ("ww3", POSITIONS / "ww3-melee.toml")])
def test_it_mostly_plays_the_staffs_move_and_a_lapse_is_one_of_doing_less(title, scenario):
    game, staff = wartable.new_game(title, scenario, seed=1), Overheard()
    gentle, lapses, made = Gentle(1, staff), [], 0
    while not game.over and made < 150:
        option, made = gentle.choose(game), made + 1
        if option != staff.meant:
            choices = {choice.id: choice for choice in game.rules.prompt(game.state, game.decision).choices}
            given, meant = choices[option.id], choices[staff.meant.id]
            assert given.ends_phase or given.spot or (given.hex in meant.path[:-1])
            lapses.append(given)
        game.apply(option)
    assert 0 < len(lapses) < made / 3
