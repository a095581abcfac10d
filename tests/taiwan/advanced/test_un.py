"""16.0, S28 and 21.13: UN resolutions."""

import pytest

from tests.taiwan.advanced.world import world
from tests.taiwan.positions import unit

SPARE = {"P0": unit("0920", like="PRC-BDE3"), "R0": unit("5012", like="ROC-6-B")}


def un(turn=4, vp=20, **more):
    """The PRC's +1 is the only modifier in turn 4, so that a 9 passes."""
    stances = {"us_posture": "moderate", "japan_posture": "passive", "vp": {"PRC": vp, "Allies": vp}}
    return world(SPARE, "united_nations", turn=turn, **stances | more)


@pytest.mark.rule("taiwan", "S28.0-a", "S28.0-b")
def test_the_un_rolls_from_turn_two_and_needs_ten():
    assert un(2).asks == ("chance", "S28.0-a") and un(1).state.step != "united_nations"
    assert un().results("S28.0-a", 8, 9) == ["no resolution", "a resolution passes"]
    assert [un(turn).play(0).drm("S28.0-a") for turn in (2, 3, 4, 7, 8, 11, 12)] == [0, 0, 1, 1, 2, 2, 3]


@pytest.mark.rule("taiwan", "18.3.1.1-b", "18.3.1.2-b")
@pytest.mark.parametrize(
    ("us", "japan", "larger"),
    [("passive", "passive", -2), ("aggressive", "moderate", 2), ("moderate", "aggressive", 3)],
)
def test_only_the_larger_posture_counts_beside_the_prcs(us, japan, larger):
    assert un(us_posture=us, japan_posture=japan).play(0).drm("S28.0-a") == larger + 1


@pytest.mark.rule("taiwan", "16.0-a", "S28.1-a", "S28.1-b")
def test_the_prc_may_veto_first_at_a_cost_to_its_total_alone():
    t = un(turn_vp={"PRC": 7}).play(9)
    assert t.asks == ("PRC", "veto")
    assert (t.play("veto").vp, t.state.turn_vp["PRC"], t.state.step != "united_nations") == ((15, 20), 7, True)
    assert un(vp=2).play(9, "veto").vp == (0, 5)


@pytest.mark.rule("taiwan", "16.0-b", "21.13-b", "S28.1-a")
def test_the_example_of_an_allied_veto_even_with_the_us_out_of_the_war():
    t = un(us_level=0).play(9, "allow")
    assert t.asks == ("Allies", "veto") and t.play("veto").vp == (20, 15)
    assert t.until("united_nations", 5).asks == ("chance", "S28.0-a")


@pytest.mark.rule("taiwan", "21.13-a", "S28.2-a", "S28.2-b")
def test_the_example_of_a_refusal_which_is_paid_for_each_turn_with_no_more_rolls():
    t = un().play(9, "allow", "allow")
    assert t.asks == ("PRC", "ceasefire") and t.play("refuse").vp == (20, 30)
    assert t.until("united_nations", 5).asks == ("PRC", "ceasefire")
    assert t.play("refuse").vp == (20, 40)


@pytest.mark.rule("taiwan", "S28.2-b")
def test_the_other_side_may_refuse_too():
    t = un(resolution=True).play("comply", "refuse")
    assert (t.vp, t.next_turn().game.over) == ((30, 20), False)


@pytest.mark.rule("taiwan", "S28.3-a")
def test_a_ceasefire_makes_the_turn_the_last():
    t = un(resolution=True).play("comply", "comply")
    assert not t.game.over
    assert "ceasefire" in t.pass_to_the_end().reason and t.state.turn == 4


@pytest.mark.rule("taiwan", "17.16-a", "17.16-b")
def test_the_mandate_raises_the_us_for_each_prc_veto_or_refusal_and_pays_the_prc():
    def after(*answers, on=True):
        t = un(us_level=2, options={"un_mandate": on}).play(9, *answers)
        return t.levels[0], t.vp

    assert after("veto") == (3, (25, 20))
    assert after("allow", "allow", "refuse") == (3, (30, 30))
    assert after("allow", "veto") == (2, (20, 15))
    assert after("allow", "allow", "comply", "refuse") == (2, (30, 20))
    assert after("veto", on=False) == (2, (15, 20))


@pytest.mark.rule("taiwan", "16.0-a", "S28.1-b", "S28.2-a", "S28.3-a")
def test_the_log_tells_of_each_veto_refusal_and_ceasefire():
    t = world(step="united_nations", turn=12, us_posture="aggressive").play(9)
    assert not t.copy().play("veto").untold("16.0-a veto", "S28.1-b") and "PRC vetoes" in t.copy().play("veto").says(
        "16.0-a"
    )
    t.play("allow", "allow")
    assert not t.copy().play("refuse").untold("S28.2-a refuses")
    assert not t.play("comply", "comply").untold("S28.2-a complies", "S28.2-b complies", "S28.3-a ceasefire")
