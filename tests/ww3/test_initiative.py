"""Tactical initiative, FIRE markers and standing orders."""

import pytest

import wartable
from tests.ww3.positions import Table, stand
from tests.ww3.shooting import LEVEL, TRAILS, duel, fire, marks, needed, play, shooters, shots, to_turn_of, told


def who(table, lead, **dice):
    """Who shoots when Blue's die is that much higher."""
    return shooters(fire(table.copy(), initiative=(1 + max(lead, 0), 1 - min(lead, 0)), **dice))


@pytest.mark.rule("ww3", "initiative-a")
def test_shooter_and_target_are_named_before_any_die():
    table = duel("t72", "t72", red=[stand("y", "t72", (6400, 3750))], blue=[stand("b", "t72", (6400, 3000))])
    assert table.do("unit:a").asks == ("Blue", "option")
    assert table.refusal("fire:b") == "initiative-a"
    assert table.do("fire:y").says("tactical-g") == "T64/T72 a takes option B and engages T64/T72 y (1 CP, 2 TP)."
    assert shots(play(table)) == [("a", "y", "")]


@pytest.mark.rule("ww3", "initiative-b", "initiative-c")
def test_both_stands_detect_and_then_both_throw_for_initiative():
    table, asked = duel("t72", "t72").do("unit:a", "fire:x"), []
    for face in (6, 1, 2, 5):
        asked.append(table.game.decision.prompt)
        table.do(face)
    assert asked == [
        "T64/T72 a tries to detect T64/T72 x",
        "T64/T72 x tries to detect T64/T72 a",
        "Initiative for T64/T72 a",
        "Initiative for T64/T72 x",
    ]
    assert table.says("initiative-j").splitlines() == [
        "Initiative is 5 to 5: neither is beaten.",
        "T64/T72 a scores 5: die 2 (initiative-c); +3 has detected the enemy (initiative-f)",
        "T64/T72 x scores 5: die 5 (initiative-c)",
        "A stand that leads by 4 or more shoots alone.",
    ]


@pytest.mark.rule("ww3", "initiative-i", "initiative-j")
def test_a_lead_of_4_shoots_alone_whoever_began():
    table = duel("t72", "t72")
    assert [who(table, lead) for lead in (4, 3, 0, -3, -4)] == [["a"], ["a", "x"], ["a", "x"], ["a", "x"], ["x"]]
    assert fire(table.copy(), initiative=LEVEL).says("initiative-j").startswith("Initiative is 6 to 6: both may shoot.")
    assert fire(table, initiative=TRAILS).says("initiative-i").startswith("Initiative is 4 to 9: only T64/T72 x may")


@pytest.mark.parametrize(
    ("table", "edge", "rule"),
    [
        pytest.param({"grades": "BC"}, 1, "initiative-d", marks=pytest.mark.rule("ww3", "initiative-d")),
        pytest.param({"grades": "AC"}, 1, "initiative-d", marks=pytest.mark.rule("ww3", "initiative-d")),
        pytest.param({"grades": "CA"}, -1, "initiative-d", marks=pytest.mark.rule("ww3", "initiative-d")),
        pytest.param({"x": "t72 fire"}, 1, "initiative-e", marks=pytest.mark.rule("ww3", "initiative-e")),
        pytest.param({"a": "t72 fire"}, -1, "initiative-e", marks=pytest.mark.rule("ww3", "initiative-e")),
        pytest.param({"a_more": {"markers": 2}}, -2, "initiative-g", marks=pytest.mark.rule("ww3", "initiative-g")),
        pytest.param({"x_more": {"markers": 3}}, 3, "initiative-g", marks=pytest.mark.rule("ww3", "initiative-g")),
    ],
)
def test_each_modifier_moves_the_lead_that_shoots_alone(table, edge, rule):
    table = duel(**{"a": "t72", "x": "t72", **table})
    alone, lead = (["a"], 4 - edge) if edge > 0 else (["x"], -4 - edge)
    assert (who(table, lead), who(table, lead - (1 if edge > 0 else -1))) == (alone, ["a", "x"])
    assert f"({rule})" in fire(table, initiative=LEVEL).says("initiative-j")


@pytest.mark.rule("ww3", "initiative-f")
def test_detection_is_worth_3():
    table = duel("t72", "t72", 1200)
    assert "only T64/T72 a may" in fire(table.copy(), detection=(6, 1), initiative=(2, 1)).says("initiative-i")
    assert "4 to 1: neither" in fire(table.copy(), detection=(6, 1), initiative=(1, 1)).says("initiative-j")
    assert "1 to 4: neither" in fire(table.copy(), detection=(1, 6), initiative=(1, 1)).says("initiative-j")


@pytest.mark.rule("ww3", "initiative-h", "initiative-i")
def test_a_stand_that_cannot_harm_its_enemy_loses_2_and_range_alone_costs_nothing():
    assert "4 to 7: neither" in fire(duel("t72", "btr"), initiative=(1, 6)).says("initiative-j")
    assert "2 cannot harm the enemy (initiative-h)" in fire(duel("t72", "btr")).says("initiative-i")
    assert "(initiative-h)" not in fire(duel("t72", "m2")).says("initiative-i")
    beaten = fire(duel("t72", "rg moved", 700), initiative=(1, 5))
    assert "4 to 8: only Rifle group x" in beaten.says("initiative-i")
    assert shooters(beaten) == []
    assert "The range is 700 m" in beaten.says("effect-b")


@pytest.mark.rule("ww3", "initiative-j")
def test_when_both_shoot_neither_result_affects_the_other_shot():
    table = fire(duel("t72", "t72"), initiative=LEVEL, effect=3, result=(4, 6))
    assert shots(table) == [("a", "x", "repulsed"), ("x", "a", "destroyed")]
    assert needed(table, "x") == 3
    table = fire(duel("t72", "t72"), initiative=LEVEL, effect=3, result=6)
    assert (marks(table, "a"), marks(table, "x")) == ((0, "destroyed"), (0, "destroyed"))


@pytest.mark.rule("ww3", "initiative-k", "house-d")
def test_either_stand_may_decline_and_the_mover_declares_first():
    table = fire(duel("t72", "t72", options={"orders": "ask"}), initiative=LEVEL)
    assert table.asks == ("Blue", "shoot")
    assert shooters(play(table.copy(), "hold", "shoot:H_GUN")) == ["x"]
    assert table.do("shoot:H_GUN").asks == ("Red", "reply")
    assert shooters(play(table, "hold")) == ["a"]
    assert table.says("initiative-k") == "T64/T72 x holds its fire."
    assert not table.stance("x").get("fire")


@pytest.mark.rule("ww3", "initiative-k", "effect-a")
def test_a_reply_uses_the_best_weapon_unless_its_owner_picks():
    assert told(fire(duel("t55", "bmp1"), initiative=TRAILS), "x").splitlines()[1].startswith("Light gun against")
    table = fire(duel("t55", "bmp1", x_more={"order": "ask"}), initiative=TRAILS)
    assert table.options == ["shoot:L_GUN", "shoot:L_ATGW", "hold"]
    assert needed(play(table, "shoot:L_ATGW"), "x") == 5


@pytest.mark.rule("ww3", "initiative-l")
@pytest.mark.parametrize(("dice", "marked"), [((6, 1), "a"), (LEVEL, "ax"), (TRAILS, "x")])
def test_only_a_stand_that_shoots_shows_fire(dice, marked):
    table = fire(duel("t72", "t72"), initiative=dice)
    assert "".join(id for id in "ax" if table.stance(id).get("fire")) == marked


@pytest.mark.rule("ww3", "initiative-m")
def test_a_fire_marker_outlasts_turns_and_pivots_but_not_a_move():
    table = to_turn_of(fire(duel("t72", "t72", grades="AC")), "Blue")
    assert table.do("unit:a", "move:@20").stance("a")["fire"]
    assert not table.do("unit:a", "move:6000,2999").stance("a").get("fire")


@pytest.mark.rule("ww3", "initiative-m")
def test_a_retreat_removes_a_fire_marker():
    assert not fire(duel("t72", "t72 fire"), effect=3, result=4).stance("x").get("fire")


def ordered(*orders):
    """Red gives its orders in its own turn, and then it is Blue's."""
    return to_turn_of(duel("t72", "t72", phasing="Red", first="Red").do(*orders), "Blue")


@pytest.mark.rule("ww3", "house-d")
def test_standing_orders_decide_the_reply():
    assert shooters(fire(ordered(), initiative=LEVEL)) == ["a", "x"]
    assert shooters(fire(ordered("orders:hold:x"), initiative=LEVEL)) == ["a"]
    assert shooters(fire(ordered("orders:hold:x", "orders:reply:x+r-rear"), initiative=LEVEL)) == ["a", "x"]
    assert fire(ordered("orders:ask:x"), initiative=LEVEL).asks == ("Red", "reply")
    assert fire(ordered("retreats:ask:x"), effect=3, result=4).asks == ("Red", "retreat")
    assert fire(ordered("retreats:ask:x", "retreats:auto:x"), effect=3, result=4).asks == ("Blue", "order")


@pytest.mark.rule("ww3", "house-d")
def test_an_order_to_hold_does_not_stop_a_stand_from_opening_fire():
    assert shooters(fire(duel("t72", "t72").do("orders:hold:a"))) == ["a"]


@pytest.mark.rule("ww3", "house-d")
@pytest.mark.parametrize("answer", ["orders:hold:x", "orders:ask:a+x", "retreats:ask:nobody"])
def test_orders_are_for_ones_own_stands(answer):
    assert duel("t72", "t72").refusal(answer) == "house-d"


@pytest.mark.rule("ww3", "house-d")
def test_the_orders_switch_makes_every_stand_ask_until_it_is_told_otherwise():
    assert duel("t72", "t72").game.view("Red")["position"]["counters"][2]["stance"]["orders"] == ["reply", "auto"]
    table = duel("t72", "t72", options={"orders": "ask"})
    assert table.game.view("Red")["position"]["counters"][2]["stance"]["orders"] == ["ask", "ask"]
    assert fire(table.do("orders:reply:a"), effect=3, result=4).asks == ("Red", "retreat")


@pytest.mark.rule("ww3", "house-d")
def test_standing_orders_are_secret_from_the_other_side():
    def known(table, side):
        previews = [table.preview(tool="act", over="x"), table.preview(tool="look", stands=["x"])]
        fair = Table(table.game.fair_copy(side, 1))
        played = play(fair, "fire:x", initiative=LEVEL, effect=3, result=(4, 1)).game.view(side)
        return table.game.view(side), table.game.log(side), previews, fair.game.state.orders, played

    holding, asking = ordered("orders:hold:x", "retreats:auto:x"), ordered("orders:ask:x", "retreats:ask:x")
    for side in ("Blue", None):
        assert known(holding.copy().do("unit:a"), side) == known(asking.copy().do("unit:a"), side)
        assert holding.game.log(side) == ordered().game.log(side)
    assert holding.game.view("Red") != asking.game.view("Red")
    assert "T64/T72 x" in holding.says("house-d", "Red")
    assert fire(Table(asking.game.fair_copy("Red", 1)), initiative=LEVEL).asks == ("Red", "reply")


@pytest.mark.rule("ww3", "house-d")
def test_standing_orders_survive_a_save(tmp_path):
    ordered("orders:hold:x", "retreats:ask:x").do("orders:ask:a").game.save(tmp_path / "game.wartable")
    table = fire(Table(wartable.load(tmp_path / "game.wartable")), initiative=LEVEL)
    assert table.asks == ("Blue", "shoot")
    assert shooters(play(table, "shoot:H_GUN", effect=3, result=4)) == ["a"]
    assert table.asks == ("Red", "retreat")
