"""Phase 1: command points, and the loss of an HQ."""

from fractions import Fraction

import pytest

from tests.tables import begun, toml
from tests.ww3.grounds import FAR, chances, lone, points
from tests.ww3.positions import Table, group, position, stand
from tests.ww3.shooting import HERE
from wartable.games.ww3 import WW3

BEST = {"grade_a_dice": "best two of three"}


def diced(grade, *dice, **more):
    t = lone("t72", grade=grade, phase="command", **more).do(*dice)
    assert t.asks[0] == "Blue"
    return t


def spread(grade, **more):
    return chances(lone("rg", grade=grade, phase="command", **more), lambda game: game.state.commands[0].points)


def mean(found):
    return sum(value * chance for value, chance in found.items())


@pytest.mark.rule("ww3", "command-e", "command-f", "command-g", "command-h")
@pytest.mark.parametrize(
    ("grade", "rule", "dice", "total", "words"),
    [
        ("A", "command-e", (6, 3), 9, "Dice 6 + 3"),
        ("B", "command-f", (2, 5), 7, "Dice 2 + 5"),
        ("C", "command-g", (5, 6, 2), 7, "Of 3 dice it keeps 2 + 5"),
        ("D", "command-h", (6, 3, 5, 1), 4, "Of 4 dice it keeps 1 + 3"),
    ],
)
def test_each_grade_has_its_dice(grade, rule, dice, total, words):
    t = diced(grade, *dice)
    assert (points(t), t.says(rule)) == (total, f"Battle group B1 has {total} command points.\n{words}")


@pytest.mark.rule("ww3", "command-e", "command-f", "command-g", "command-h")
def test_the_mean_of_each_grade_over_every_fall_of_the_dice():
    assert [mean(spread(grade)) for grade in "ABCD"] == [7, 7, Fraction(133, 24), Fraction(3017, 648)]


@pytest.mark.rule("ww3", "command-k")
def test_the_chances_of_a_cautious_group_of_grade_c():
    found = spread("C", traits=["cautious"])
    assert (sum(found[total] for total in range(3, 13)), found[0]) == (Fraction(139, 216), Fraction(2, 27))


@pytest.mark.rule("ww3", "command-e")
def test_an_option_gives_grade_a_alone_the_best_two_of_three_unless_the_game_is_as_printed():
    t = diced("A", 4, 1, 6, options=BEST)
    assert (points(t), "keeps 6 + 4" in t.says("command-e")) == (10, True)
    assert points(diced("B", 4, 1, options=BEST)) == points(diced("A", 4, 1, options={**BEST, "as_printed": True})) == 5
    assert points(diced("C", 4, 1, 6, options=BEST)) == 5


@pytest.mark.rule("ww3", "command-i")
def test_a_group_without_radios_loses_half_a_die_rounded_down():
    tables = [diced("B", 4, 4, die, traits=["no_radio"]) for die in range(1, 7)]
    assert [points(t) for t in tables] == [8, 7, 7, 6, 6, 5]
    assert "\N{MINUS SIGN}3 no radios (command-i)" in tables[-1].says("command-f")


@pytest.mark.rule("ww3", "command-j", "command-k")
def test_mobile_groups_add_two_and_cautious_ones_lose_two_but_never_owe():
    mobile, cautious = (diced("B", 3, 4, traits=[trait]) for trait in ("mobile", "cautious"))
    assert (points(mobile), points(cautious)) == (9, 5)
    assert "+2 mobile (command-j)" in mobile.says("command-f") and "(tactical-e)" in mobile.says("command-f")
    assert "\N{MINUS SIGN}2 cautious (command-k)" in cautious.says("command-f")
    assert points(diced("B", 1, 1, 6, traits=["cautious", "no_radio"])) == 0


@pytest.mark.rule("ww3", "command-a")
def test_each_group_rolls_its_own_points_and_can_neither_lend_nor_save_them():
    first = group(stand("a", "t72", (3000, 1000)), stand("b", "t72", (3400, 1000)), grade="B", traits=["cautious"])
    t = position([first, group(stand("c", "t72", (3800, 1000)), grade="B")], FAR, phase="command").do(1, 2, 6, 5, "end")
    assert (points(t), points(t, "B2"), points(t, "R1")) == (1, 11, None)
    t.do("unit:a", "move:3000,1500")
    assert (points(t), points(t, "B2"), t.options) == (0, 11, ["unit:c", "end"])
    t.pass_to("Red", "Command").pass_to("Blue", "Command").do(2, 2, 1, 2)
    assert (points(t), points(t, "B2")) == (2, 3)


def headless(*others, status="destroyed"):
    return position(group(stand("hq", "t72", (1000, 1000), status), *others, grade="B"), FAR, phase="command")


@pytest.mark.rule("ww3", "house-b")
def test_a_new_hq_is_named_on_the_ground_and_has_half_the_points_for_one_turn():
    t = headless(stand("a", "t72", (9000, 1000)), stand("b", "rg", (9400, 1000)), stand("guns", "m109"))
    assert (t.asks, t.options) == (("Blue", "hq"), ["unit:a", "unit:b"])
    assert t.refusal("unit:guns") == t.refusal("unit:hq") == t.refusal("unit:far") == "house-b"
    t.do("unit:b", 6, 5)
    assert (t.group("B1")["hq"], points(t)) == ("b", 5)
    assert "b takes command" in t.says("house-b") and "Halved for a new HQ (house-b)" in t.says("command-f")
    assert points(t.do("end", "unit:a", "move:9000,1500")) == 4
    assert points(t.pass_to("Red", "Command").pass_to("Blue", "Command").do(6, 5)) == 11


@pytest.mark.rule("ww3", "house-b")
def test_a_group_with_nothing_left_on_the_ground_is_led_from_off_the_table():
    t = headless(stand("guns", "m109")).do(3, 4)
    assert (t.group("B1")["hq"], points(t)) == ("guns", 3)


@pytest.mark.rule("ww3", "command-a", "house-b")
def test_a_group_that_is_gone_rolls_nothing_and_a_broken_one_names_no_hq():
    lost = stand(None, "t72", (500, 500), "destroyed")
    rest = [stand(None, "t72", (1000 * n, 5000)) for n in (1, 2)]
    sound = [group(stand(None, "t72", (1000 * n, 1000)), grade="B") for n in (1, 2, 3)]
    t = position([group(lost, broken=True), group(lost, *rest, broken=True, grade="B"), *sound], FAR, phase="command")
    t.do(*[3] * 8)
    assert t.asks[0] == "Blue" and [points(t, f"B{n}") for n in (2, 3, 4, 5)] == [6] * 4


@pytest.mark.rule("ww3", "house-b")
def test_a_helicopter_is_no_hq_while_a_stand_is_left_on_the_ground():
    rest = stand("h", "heli1", (1000, 1000)), stand("b", "t72", (2000, 1000)), stand("c", "rg", (3000, 1000))
    t = position(group(stand("a", "t72", (500, 500), "destroyed"), *rest), FAR, phase="command")
    assert t.options == ["unit:b", "unit:c"]
    assert "c" in t.do("unit:c").lines("house-b")[-1].counters


@pytest.mark.rule("ww3", "tactical-c")
@pytest.mark.parametrize(
    "status",
    [{"status": ["moved"]}, {"status": ["marched"]}, {"status": ["unloaded"]}, {"status": ["done"]}, {"spent": 1}],
)
def test_each_trace_of_a_stands_last_turn_is_gone_in_its_next(status):
    t = position(group(stand("a", "t72", HERE) | status, grade="B"), FAR, phase="command").do(3, 3)
    a = t.game.state.stands[0]
    assert not (a.moved or a.marched or a.unloaded or a.done or a.spent)


@pytest.mark.rule("ww3", "sequence-j")
def test_a_link_pays_by_its_stand_nearest_the_hq_whichever_leads():
    blue = group(stand("hq", "t72", (500, 500)), stand("a", "t72", (500, 4500)), stand("b", "t72", (500, 5000)))
    t = position(blue, FAR, phase="march")
    for leader, other, y in (("a", "b", 4500), ("b", "a", 5000)):
        after = t.copy().do(f"unit:{leader}", f"march:formation:1500,{y}+{other}")
        assert points(after) == 8 and "1 CP more for its distance" in after.says("sequence-e")


@pytest.mark.rule("ww3", "sequence-j")
def test_a_pack_may_charge_nothing_for_distance():
    free = {"command_costs.csv": WW3.pack.files["command_costs.csv"].replace("march,3,2000", "march,3,")}
    blue = {"groups": [group(stand("hq", "t72", (500, 500)), stand("a", "t72", (500, 5000)))]}
    file = {"game": "ww3", "zone": "cold", "features": [], "short_groups": True, "phase": "march", "blue": blue}
    t = Table(begun("ww3", free, toml(file | {"red": {"groups": [group(stand("x", "t72", (5900, 5900)))]}})))
    assert points(t.do("unit:a", "march:column:500,4000")) == 9
