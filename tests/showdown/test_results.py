"""8.2.4 and 8.4: what each result does, and stiff resistance."""

import pytest

from tests.showdown.positions import CORRIDOR, position

BOTH = ("IN-INF1", "IN-INF2")
ALL = (*BOTH, "IN-INF3", "PA-INF1")


def pincer(result):
    """IN-INF1 and IN-INF2 attack from east and west, and IN-INF3 looks on."""
    t = position("IN-INF1 1011, IN-INF2 1009, IN-INF3 1110, PA-INF1 1010", "combat", result=result, lines=(10, 11))
    return t.attack("1010", *BOTH)


def head_on(result, attacker="IN-INF1 1011", defender="PA-INF1 1010"):
    t = position(f"{attacker}, {defender}", "combat", result=result, lines=CORRIDOR)
    return t.attack("1010", attacker.split()[0])


@pytest.mark.rule("showdown", "8.2.4-a")
def test_de_removes_a_full_strength_defender():
    t = pincer("De")
    assert t.health(*ALL) == "full full full eliminated"
    assert t.says("8.2.4-a") == "PA-INF1 is eliminated in 1010."


@pytest.mark.rule("showdown", "8.2.4-b", "8.2.4-c")
@pytest.mark.parametrize(
    ("result", "route", "rule"), [("D3", "1009-1008-1007", "8.2.4-b"), ("D2", "1009-1008", "8.2.4-c")]
)
def test_the_defender_retreats_as_far_as_the_result_says(result, route, rule):
    t = head_on(result)
    assert t.options == [f"retreat:{route}", "stand"]
    t.do(f"retreat:{route}")
    assert (t.at("PA-INF1"), t.health("PA-INF1")) == (route[-4:], "full")
    assert t.lines(rule)[-1].path == ["1010", *route.split("-")]


@pytest.mark.rule("showdown", "8.2.4-d", "8.2.4-i")
@pytest.mark.parametrize(("loser", "health"), [("IN-INF1", "depleted full"), ("IN-INF2", "full depleted")])
def test_an_exchange_takes_a_step_from_the_defender_and_the_attacker_of_its_owners_choice(loser, health):
    t = pincer("Ex")
    assert (t.asks, t.refusal("unit:IN-INF3")) == (("India", "loss"), "8.2.4-i")
    assert t.do(f"unit:{loser}").health(*ALL) == f"{health} full depleted"
    assert len(t.lines("8.2.4-d")) == 2


@pytest.mark.rule("showdown", "8.2.4-e", "8.2.4-f", "8.2.4-g", "8.3-a")
@pytest.mark.parametrize(("hexes", "rule"), [(1, "8.2.4-e"), (2, "8.2.4-f"), (3, "8.2.4-g")])
def test_every_attacker_retreats_from_its_own_hex_in_its_owners_order(hexes, rule):
    t = position("IN-INF1 1011, IN-INF2 1009, PA-INF1 1010", "combat", result=f"A{hexes}", lines=CORRIDOR)
    assert t.attack("1010", *BOTH).asks == ("India", "retreat_order")
    t.do("unit:IN-INF2", "retreat:" + "-".join(["1008", "1007", "1006"][:hexes]))
    t.do("retreat:" + "-".join(["1012", "1013", "1014"][:hexes]))
    assert [t.at(unit) for unit in (*BOTH, "PA-INF1")] == [str(1011 + hexes), str(1009 - hexes), "1010"]
    assert (t.health(*BOTH), len(t.lines(rule))) == ("full full", 2)


@pytest.mark.rule("showdown", "8.2.4-h", "8.2.4-i")
def test_an_attacker_loss_takes_one_step_from_one_unit_that_attacked():
    t = pincer("(A)")
    assert (t.asks, t.options) == (("India", "loss"), ["unit:IN-INF1", "unit:IN-INF2"])
    assert t.do("unit:IN-INF2").health(*ALL) == "full depleted full full"
    assert t.says("8.2.4-h") == "IN-INF2 is depleted to 2-2-3."


@pytest.mark.rule("showdown", "8.2.4-j")
def test_ae_removes_every_attacker_at_full_strength():
    t = pincer("Ae")
    assert (t.health(*ALL), len(t.lines("8.2.4-j"))) == ("eliminated eliminated full full", 2)


@pytest.mark.rule("showdown", "8.2.4-k")
def test_the_dot_changes_nothing():
    t = pincer("NE")
    assert (t.health(*ALL), t.when) == ("full full full full", (1, "Pakistan", "Movement"))
    assert [t.at(unit) for unit in ALL] == ["1011", "1009", "1110", "1010"]


@pytest.mark.rule("showdown", "8.2.4-l", "2.3-b")
@pytest.mark.parametrize(
    ("attacker", "defender", "health"),
    [
        ("IN-INF1 1011", "PA-INF1 1010 depleted", "depleted eliminated"),
        ("IN-BDE1 1011", "PA-INF1 1010", "eliminated depleted"),
        ("IN-INF1 1011 depleted", "PA-BDE1 1010", "eliminated eliminated"),
    ],
)
def test_a_step_loss_flips_a_full_unit_and_removes_any_other(attacker, defender, health):
    assert head_on("Ex", attacker, defender).health(attacker[:7], defender[:7]) == health


@pytest.mark.rule("showdown", "8.4-a")
@pytest.mark.parametrize("result", ["D2", "D3"])
def test_after_the_die_a_defender_may_stand_for_one_step(result):
    t = head_on(result)
    assert f"Die 1: {result}" in t.seen("Pakistan")["battle"]["outcome"]
    t.do("stand")
    assert (t.at("PA-INF1"), t.health("PA-INF1"), t.when[1]) == ("1010", "depleted", "Pakistan")
    assert [line.text for line in t.lines("8.4-a")] == [
        "PA-INF1 offers stiff resistance in 1010.",
        "PA-INF1 is depleted to 1-2-3 for standing fast.",
    ]


@pytest.mark.rule("showdown", "8.4-b")
def test_a_bombarded_unit_may_stand():
    t = position("IN-INF1 1011, PA-INF1 1010", "bombardment", india="artillery+2", result="D3")
    t.bombard("1010", "artillery+2").do(1, "stand")
    assert (t.at("PA-INF1"), t.health("PA-INF1")) == ("1010", "depleted")


@pytest.mark.rule("showdown", "8.4-c")
@pytest.mark.parametrize(("second", "hex", "health"), [("stand", "1011", "depleted"), ("retreat:1012", "1012", "full")])
def test_each_attacker_chooses_for_itself_and_each_that_stays_loses_a_step(second, hex, health):
    t = pincer("A1").do("unit:IN-INF2", "stand", second)
    assert (t.at("IN-INF2"), t.at("IN-INF1"), t.health("IN-INF2", "IN-INF1")) == ("1009", hex, f"depleted {health}")


@pytest.mark.rule("showdown", "8.4-d", "8.4-e")
@pytest.mark.parametrize("defender", ["PA-INF1 1010 depleted", "PA-BDE1 1010"])
def test_a_last_step_may_stand_and_die_and_so_deny_the_advance(defender):
    t = head_on("D2", defender=defender).do("stand")
    assert (t.health(defender[:7]), t.at("IN-INF1"), t.when) == ("eliminated", "1011", (2, "India", "Movement"))
    assert "no advance" in t.says("8.4-e")


@pytest.mark.rule("showdown", "8.2.4-j")
def test_an_eliminated_unit_is_out_of_the_game_with_none_of_its_markers():
    t = head_on("Ae", "IN-INF1 1011 moved")
    assert (t.counter("IN-INF1")["box"], t.counter("IN-INF1")["tags"]) == ("Eliminated", [])
