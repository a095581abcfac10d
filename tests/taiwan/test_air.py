"""Air points, air defence fire, helicopters, and support."""

import pytest

from tests.taiwan.positions import unit
from tests.taiwan.waters import scenario, strait
from wartable.games.taiwan.places import AREAS
from wartable.games.taiwan.rules import helicopters

FIGHT = "inf 1712, roc 1713"
ADF = "S6.5-a"
CHART = {
    "air_points.csv": "turn,side,roll_0_2,roll_3_6,roll_7_9\n"
    "1,PRC,1,1,1\n1,Allies,1,1,1\n2,PRC,33,35,39\n2,Allies,9,13,15"
}
SHORT = {"scale": 3, "fixed": {"PRC": [12], "Allies": [4, 9]}}


def rolled(**more):
    return strait("", "air_points", files=CHART, fixed_seas=True, **more)


def fight(pieces="", prc=0, allies=0, level=0, **more):
    air = {"points": {"PRC": prc, "Allies": allies}, "level": level} | more.pop("air", {})
    return strait(f"{FIGHT}, {pieces}", "basic_combat", air=air, **more).attack("1713")


def points(t):
    return t.state.air_points["PRC"], t.state.air_points["Allies"]


@pytest.mark.rule("taiwan", "S6.1-a")
def test_each_side_rolls_its_air_points_less_its_losses_and_keeps_none_from_before():
    t = rolled(turn=3, air={"points": {"PRC": 7}, "lost": {"PRC": 2, "Allies": 14}})
    assert [points(t.copy().play(die, die)) for die in (2, 3, 6, 7)] == [(31, 0), (33, 0), (33, 0), (37, 1)]


@pytest.mark.rule("taiwan", "S6.1-b", "S6.1-c", "13.1-a")
@pytest.mark.parametrize(("weather", "left"), [("storm", (18, 7)), ("overcast", (27, 10))])
def test_bad_weather_cuts_both_sides_rolled_points_but_not_the_level(weather, left):
    t = rolled(weather=weather).play(4, 4)
    assert (points(t), t.state.air_level) == (left, 2)


@pytest.mark.rule("taiwan", "18.2-k", "S6.1-c")
@pytest.mark.parametrize(("weather", "left"), [("storm", (6, 5)), ("overcast", (12, 9))])
def test_a_storm_halves_fixed_points_and_cloud_leaves_them(weather, left):
    assert points(strait("", "air_points", air=SHORT, fixed_seas=True, weather=weather)) == left


@pytest.mark.rule("taiwan", "S6.2-a")
@pytest.mark.parametrize(
    ("lead", "level"), [(10, 0), (11, 1), (15, 1), (16, 2), (25, 2), (26, 3), (-10, 0), (-11, -1), (-26, -3)]
)
def test_the_lead_in_air_points_sets_the_level(lead, level):
    t = strait("", "air_points", fixed_seas=True, air={"fixed": {"PRC": [30 + lead], "Allies": [30]}})
    assert t.state.air_level == level


@pytest.mark.rule("taiwan", "18.2-n", "S6.2-b")
def test_rolled_points_are_cut_to_a_third_and_the_uncut_totals_set_the_level():
    t = rolled(air=SHORT | {"lost": {"PRC": 1}}, options={"rolled_air_points": True}).play(9, 0)
    assert (points(t), t.state.air_level) == ((12, 3), 3)
    t = rolled(air=SHORT | {"lost": {"PRC": 3}}, options={"rolled_air_points": True}).play(4, 9)
    assert (points(t), t.state.air_level) == ((9, 5), 1)  # 26 to 15
    t = rolled(air=SHORT | {"lost": {"PRC": 2}}, options={"rolled_air_points": True}).play(4, 4)
    assert (points(t), t.state.air_level) == ((10, 5), 2)  # 29 to 13; thrice the thirds would be a mere advantage


@pytest.mark.rule("taiwan", "18.2-o", "S6.5-b", "S6.2-b")
def test_a_lost_air_point_is_gone_for_good_and_the_level_is_worked_out_again():
    t = fight(prc=12, allies=8, level=1, air={"scale": 3, "fixed": {"PRC": [12], "Allies": [8]}}, fixed_seas=True)
    t.play("air:3", "air:0", 0)
    assert (t.support, t.state.air_level, t.state.vp["Allies"] > 0) == ((-1, 0), 0, True)
    assert t.says("S6.5-b") == "The air is contested.\nPRC 33 against Allies 24 at full scale (S6.2-b)."
    assert points(t.until("basic_movement", 3)) == (11, 8)


@pytest.mark.rule("taiwan", "S6.3-a", "S9.5-a")
def test_the_attacker_spends_up_to_three_air_points_and_the_defender_two():
    t = fight(prc=9, allies=9)
    assert (t.asks, t.options) == (("PRC", "support"), [f"air:{n}" for n in range(4)])
    assert (t.do("air:3").asks, t.options) == (("Allies", "support"), ["air:0", "air:1", "air:2"])
    assert (t.do("air:2", 9, 9).support, points(t)) == ((-3, 2), (6, 7))
    assert fight(prc=1).options == ["air:0", "air:1"]


@pytest.mark.rule("taiwan", "S9.5-a")
def test_each_sides_support_is_capped_at_six():
    t = fight("sag 1512, sag2 1512, sag3 1512, zhi home", prc=4).play("air:3", 9, 9)
    assert t.support == (-6, 0)


@pytest.mark.rule("taiwan", "S6.5-b")
def test_air_defence_fire_cancels_one_or_two_points_of_support():
    t = fight(prc=3).play("air:3")
    assert [t.copy().play(die).support[0] for die in (0, 1, 2, 3, 4)] == [-1, -1, -2, -2, -3]
    assert [t.copy().play(die).state.air_lost["PRC"] for die in (0, 1)] == [1, 0]
    assert fight(prc=1).play("air:1", 1).support == (0, 0)
    assert t.play(2).says("S6.5-b") == "The fire cancels 1 point of support."


@pytest.mark.rule("taiwan", "S6.5-a")
def test_air_defence_fire_uses_the_column_of_the_side_that_flies():
    t = fight(prc=1, allies=1, level=2).play("air:1", "air:1", 2)
    assert t.says(ADF) == "Air defence fire on the PRC air points, with PRC air superiority. Die 2: no effect."
    assert t.results(ADF, 5, 6) == ["a hit (A1)", "no effect"]
    assert t.play(5).says(ADF).startswith("Air defence fire on the Allied air points, with PRC air superiority.")


@pytest.mark.rule("taiwan", "S6.5-a", "S6.5-b")
def test_each_helicopter_is_fired_on_at_minus_one_and_may_lose_a_step():
    t = fight("zhi home, zhi2 home, apache 1811").play("air:0", "air:0", 1, 5, 4)
    assert (t.support, t.steps("zhi"), t.steps("zhi2"), t.state.air_lost["PRC"]) == ((-1, 1), 1, 2, 0)
    assert fight("zhi home", weather="overcast").play("air:0", 4).support == (-1, 0)


@pytest.mark.rule("taiwan", "S9.5-b")
def test_an_attack_has_two_helicopters_and_a_defence_one():
    t = fight("zhi home, zhi2 home, zhi3 home, apache 1811, apache2 1811")
    assert t.bar("add:zhi3") == t.play("air:0").bar("add:apache2") == "S9.5-b"
    assert t.play("air:0", 9, 9, 9).support == (-2, 2)


@pytest.mark.rule("taiwan", "S6.4-a")
def test_a_helicopter_flies_once_a_segment_and_twice_a_turn():
    t = fight("zhi home missions=1, zhi2 home missions=2, zhi3 home supported")
    assert t.bar("zhi2") == t.bar("zhi3") == "S6.4-a"
    assert t.play("air:0", 9).support == (-1, 0)
    assert t.state.missions[t.state.kit.unit_numbers["zhi"]] == 2


@pytest.mark.rule("taiwan", "S4.1-a")
def test_under_cloud_a_helicopter_flies_one_mission():
    assert fight("zhi home missions=1, zhi2 home", weather="overcast").bar("zhi") == "S4.1-a"


@pytest.mark.rule("taiwan", "S6.4-a")
def test_a_helicopter_supports_within_24_hexes_of_its_base():
    t = strait("inf 3906, roc 4007, roc2 3907, apache 1514", "basic_combat", air={"points": {"Allies": 1}})
    assert t.copy().attack("4007").bar("apache") == "S6.4-a"  # 25 hexes
    assert t.attack("3907").play("air:0", 9).support == (0, 2)  # 24


@pytest.mark.rule("taiwan", "6.5.1.1-a")
def test_helicopters_from_the_prc_box_reach_16_hexes_from_the_west_edge():
    t = strait("inf home", airmobile={"PRC": 1}).play("inf", "airmobile")
    assert "1417" in t.places() and t.bar("1518") == "6.5.1.1-a"
    t = strait("inf 1418, roc 1417, roc2 1518, zhi home", "basic_combat", air={"points": {"PRC": 1}})
    assert t.copy().attack("1518").bar("zhi") == "6.5.1.1-a"
    assert t.attack("1417").play("air:0", 9).support == (-1, 0)


@pytest.mark.rule("taiwan", "S2.2-a", "S6.4-b")
def test_a_helicopter_spends_a_mission_to_rebase_at_a_friendly_base_within_twice_its_range():
    t = strait("apache 1020, apache2 4810 missions=2, apache3 4607", "second_movement", control={"1811": "PRC"})
    assert t.bar("apache", "1811") == t.bar("apache", "1712") == "S2.2-a"
    assert t.bar("apache2") == "S6.4-a"
    assert t.do("apache", "4607").where("apache") == "4607"
    assert t.state.missions[t.state.kit.unit_numbers["apache"]] == 1 and "unit:apache" not in t.options
    files = {"helicopters.csv": lambda text: text.replace("AH-64,,2,24", "AH-64,,2,5")}
    t = strait("apache 1020", "second_movement", files=files)
    assert (t.places("apache"), t.bar("apache", "1811")) == ({"1514", "1714"}, "S6.4-b")


@pytest.mark.rule("taiwan", "6.5.1.1-b")
def test_prc_helicopters_rebase_either_way_across_the_strait_at_any_distance():
    t = strait("zhi home, zhi2 2219", control={"1020": "PRC", "2219": "PRC"})
    assert t.play("zhi", "1020", "zhi2", "home").where("zhi") == "1020"
    assert t.where("zhi2") == "home"
    t = strait("zhi 2219, roc 2118", "second_movement", control={"2219": "PRC"})  # 26 hexes from home
    assert t.play("roc", "2219", 9).where("zhi") == "home"


@pytest.mark.rule("taiwan", "6.5.2.3-a")
def test_helicopters_in_japan_rebase_to_taiwan():
    t = strait("usapache japan, usapache2 us-box", "second_movement")
    assert t.play("usapache", "1514").where("usapache") == "1514"
    assert t.bar("usapache2") == "S6.4-b"


@pytest.mark.rule("taiwan", "S2.2-a", "S7.3.2-a")
def test_an_amph_is_a_base_for_one_marine_helicopter():
    t = strait("usamph japan, cobra japan, cobra2 japan, usapache japan", "second_movement")
    assert t.bar("usapache", "board:usamph") == "S2.2-a"
    assert t.do("cobra", "board:usamph").where("cobra") == "usamph"
    assert t.bar("cobra2", "board:usamph") == "S7.3.2-a"


@pytest.mark.rule("taiwan", "S7.3.1-a", "S7.3-b")
def test_a_ship_within_two_hexes_supports_once_a_segment_less_its_damage_and_meets_no_fire():
    t = fight(
        "cv 1611 damage=1, sag 1512, sag2 1511, sag3 inshore, sag4 1512 supported, sag5 1513", control={"1513": "PRC"}
    )
    assert {t.bar(ship) for ship in ("sag2", "sag3", "sag4", "sag5")} == {"S7.3.1-a"}
    assert t.play("air:0").support == (-1, 0)
    assert fight("cv 1512 damage=1", prc=1).bar("cv") == "S7.3-b"
    assert fight("cvn 1512 damage=1", control={"inshore": "none"}).play("air:0").support == (0, 1)


@pytest.mark.rule("taiwan", "S7.3.1-a")
def test_a_ship_that_has_supported_one_combat_cannot_support_the_next():
    t = strait("inf 1712, inf2 1614, roc 1713, roc2 1514, sag 1512", "basic_combat", air={"points": {"PRC": 1}})
    t.play("1713", "leave:inf2", "attack:inf", "air:0", 9)
    while t.asks != ("PRC", "attack"):
        t.pass_once()
    assert t.attack("1514").bar("sag") == "S7.3.1-a"


@pytest.mark.rule("taiwan", "5.1.3-b")
def test_ships_in_an_inshore_box_support_its_land_area_unless_enemy_ships_are_there():
    def penghu(ships):
        return strait(f"marine penghu, roc penghu, {ships}", "basic_combat", air={"points": {"PRC": 1}}).attack(
            "penghu"
        )

    assert penghu("sag inshore").play("air:0").support == (-1, 0)
    assert penghu("sag inshore, rocsag inshore").bar("sag") == penghu("sag 1611").bar("sag") == "5.1.3-b"


@pytest.mark.rule("taiwan", "5.1.4.1-a", "5.1.4.4-a")
@pytest.mark.parametrize(
    ("land", "near", "far", "rule"),
    [("senkakus", "4207", "3616", "5.1.4.1-a"), ("penghu", "1020", "japan", "5.1.4.4-a")],
)
def test_helicopters_support_a_land_area_along_its_links(land, near, far, rule):
    t = strait(f"marine {land}, roc {land}, usapache {near}, usapache2 {far}", "basic_combat").attack(land)
    assert t.bar("usapache2") == rule
    assert t.play("air:0", 9).support == (0, 2)


@pytest.mark.rule("taiwan", "18.2-p", "18.2-q")
def test_six_air_points_hold_back_one_corps_until_the_reinforcement_phase_and_no_longer():
    t = scenario("taichung").until("interdiction")
    assert t.options == ["end", "interdict:ROC-8", "interdict:ROC-6"]
    t.do("interdict:ROC-6")
    assert (points(t)[0], t.bar("interdict:ROC-6")) == (6, "18.2-q")
    t.play("end").until("conversion")
    assert t.where("ROC-8-298") and t.where("ROC-8-564")
    assert t.where("ROC-6-269") is t.where("ROC-6-542") is None
    t.until("weather", 2)
    assert t.where("ROC-6-269")[:2] == t.where("ROC-6-542")[:2] == "42"
    assert t.play("clear").state.step == "initiative_movement"


@pytest.mark.rule("taiwan", "18.2-p")
@pytest.mark.parametrize(("has", "step"), [(5, "initiative_movement"), (6, "interdiction")])
def test_interdiction_needs_all_six_points(has, step):
    air = {"interdiction_cost": 6, "points": {"PRC": has}}
    assert strait("", "interdiction", turn=1, forces="kaohsiung", fixed_seas=True, air=air).state.step == step


@pytest.mark.rule("taiwan", "5.1.3-b", "S6.4-a")
def test_support_is_ones_own_helicopters_and_ships_in_play_and_a_helicopter_afloat_serves_its_land_area():
    t = strait("marine 1612, roc 1613, zhi home, zhi2 eliminated, apache 1714", "basic_combat").attack("1613")
    assert {t.bar(id) for id in ("marine", "apache", "zhi2")} == {"S9.5-a"}
    t = strait("usamph spratly-inshore, cobra usamph")
    assert helicopters.cannot_support(t.state, t.number("cobra"), AREAS["spratlys"]) is None
    assert helicopters.cannot_support(t.state, t.number("cobra"), AREAS["paracels"])


@pytest.mark.rule("taiwan", "S6.4-b", "S2.2-a", "S4.1-b")
def test_a_helicopter_flies_to_a_deck_within_twice_its_range_and_to_no_base_in_a_storm():
    t = strait("cobra 1714, usamph 1611, usamph2 strait, usamph3 1611, cobra2 usamph3", "second_movement")
    assert [id for id in t.copy().play("cobra").options if "board" in id] == ["board:usamph"]
    assert t.bar("cobra", "board:usamph2") == "S6.4-b"
    assert not t.play("cobra", "2509").untold("S6.4-b rebase")
    t = strait("cobra japan", weather="storm")
    assert not helicopters.rebasings(t.state, t.number("cobra"))


@pytest.mark.rule("taiwan", "S6.1-a", "S6.2-a", "18.2-p")
def test_the_log_gives_each_sides_air_points_and_an_interdiction_of_this_turns_corps():
    t = strait("", "air_points").play(0, 0)
    assert not t.untold("S6.1-a", "S6.1-a", "S6.2-a")
    way = {"entry": "edge", "step": "second_movement", "edge": "north", "left": 6}
    units = {"A": unit(None, like="ROC-10-200", turn=2, way=way), "B": unit(None, like="ROC-6-B", turn=3, way=way)}
    t = strait("", "interdiction", units=units, air={"interdiction_cost": 6, "points": {"PRC": 12}})
    assert t.options == ["end", "interdict:ROC-10"] and t.bar("interdict:ROC-6") == "18.2-q"
    assert "is not an answer" in t.reason("rest") and not t.play("interdict:ROC-10").untold("18.2-p interdicted")
