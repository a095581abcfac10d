"""Airmobile moves, paradrops, and transport by air and sea."""

import pytest

from tests.taiwan.waters import OPEN_SEAS, strait
from wartable.games.taiwan.rules.stacking import efficiency

ADF, DROP, ROLL = "S6.5-a", "S8.5.2-c", "S8.5.6-d"
HELICOPTERS = {"airmobile": {"PRC": 2, "US": 1}}
BASES = {"1811": "PRC", "1514": "PRC"}  # an airbase and an airfield
PORTS = dict.fromkeys(("1513", "1910", "3306", "5011"), "PRC")


def allies(pieces, **more):
    return strait(pieces, "second_movement", **more)


def points_left(t, unit):
    return t.copy().play(unit).game.decision.prompt.partition(": ")[2]


@pytest.mark.rule("taiwan", "S8.5.3-c")
def test_airmobile_points_are_pooled_and_each_lifts_one_stacking_point_a_turn():
    t = strait("inf home, marine home, marine2 home, marine3 home, roc 1713", "initiative_movement", **HELICOPTERS)
    assert t.bar("inf", "airmobile", "1713") == "S8.5.3-c"
    t.do("inf", "airmobile", "1712", "add:marine", "add:marine2")
    assert t.bar("add:marine3") == "S8.5.3-c"
    t.do("go", 9)
    assert [*map(t.where, ("inf", "marine", "marine2"))] == ["1712"] * 3 and "unit:inf" not in t.options
    assert "hex:1713" in t.play("end").options
    assert t.until("basic_movement").bar("marine3", "airmobile") == "S8.5.3-c"


@pytest.mark.rule("taiwan", "S8.5.3-c")
def test_airmobile_points_serve_their_own_nation_and_no_unit_that_is_engaged():
    t = allies("bct 1513, roc 1513, bct2 1713, motor 1712", **HELICOPTERS)
    assert t.bar("roc", "airmobile") == t.bar("bct2", "airmobile") == "S8.5.3-c"
    assert "airmobile" in t.play("bct").options
    t = allies("bct 1513, roc 1513", airmobile={"US": 2, "ROC": 1})
    assert t.bar("bct", "airmobile", "1712", "roc") == "S8.5.3-c"
    assert strait("inf 1910", clearing={"1910": 0}, **HELICOPTERS).bar("inf", "airmobile") == "S8.5.3-c"


@pytest.mark.rule("taiwan", "S2.1-c")
def test_only_a_counter_with_the_trait_goes_by_helicopter():
    assert strait("motor 1712", **HELICOPTERS).bar("motor", "airmobile") == "S2.1-c"


@pytest.mark.rule("taiwan", "S8.5.3-a", "S8.5.3-b")
def test_an_airmobile_move_reaches_24_hexes_and_lands_in_the_heights_only_by_a_road():
    t = strait("inf 1612", **HELICOPTERS).play("inf", "airmobile")
    assert {"4007", "1318", "2612"} <= t.places()
    assert t.bar("4106") == "S8.5.3-a"
    assert {t.bar(hex) for hex in ("1616", "1517", "1716", "2713")} == {"S8.5.3-b"}


@pytest.mark.rule("taiwan", "5.1.4.1-a", "5.1.4-c")
def test_helicopters_link_the_senkakus_with_japan_and_the_north_of_taiwan():
    t = strait("inf 4106, inf2 4007, inf3 home, inf4 senkakus, roc senkakus", **HELICOPTERS)
    assert t.bar("inf2", "airmobile", "senkakus") == t.bar("inf3", "airmobile", "senkakus") == "5.1.4.1-a"
    assert min(t.places("inf4", "airmobile"))[:2] == "41"
    assert t.lift("inf", "airmobile", "senkakus", 9).where("inf") == "senkakus"
    assert allies("bct japan", **HELICOPTERS).areas("bct", "airmobile") == {"senkakus", "penghu"}


@pytest.mark.rule("taiwan", "5.1.4.2-a", "5.1.4.4-a", "5.1.4-b")
def test_helicopters_link_the_prc_box_with_the_paracels_and_penghu_and_penghu_with_all_taiwan():
    t = strait("inf home, inf2 paracels, inf3 penghu, inf4 1221", control={"paracels": "PRC"}, **HELICOPTERS)
    assert t.areas("inf", "airmobile") == {"paracels", "penghu"}
    assert t.places("inf2", "airmobile") == {"home"}
    assert {"home", "1020", "4913"} <= t.places("inf3", "airmobile")
    assert t.areas("inf4", "airmobile") == {"penghu"}


@pytest.mark.rule("taiwan", "5.1.4.2-a", "5.1.4.3-a")
def test_helicopters_link_the_southern_islands_with_the_nations_around_them():
    """Those nations are not at war in the standard game, so a position must put a unit in their boxes."""
    boxes = ("malaysia-box", "vietnam-box", "philippines-box")
    t = strait(f"inf {boxes[0]}, inf2 {boxes[1]}, inf3 {boxes[2]}, inf4 home", **HELICOPTERS)
    reach = [t.areas(unit, "airmobile") for unit in ("inf", "inf2", "inf3")]
    assert reach == [{"spratlys"}, {"spratlys", "paracels"}, {"spratlys"}]
    assert t.bar("inf4", "airmobile", "spratlys") == "5.1.4.3-a"


@pytest.mark.rule("taiwan", "5.1.4.4-b")
def test_penghu_alone_is_dropped_on_from_the_prc_box_japan_or_taiwan():
    t = strait("para home, para2 1811", control=BASES)
    assert t.areas("para", "paradrop") == t.areas("para2", "paradrop") == {"penghu"}
    assert t.bar("para", "paradrop", "senkakus") == "5.1.4.4-b"
    t = allies("bct japan, bct2 us-box")
    assert (t.areas("bct", "paradrop"), t.areas("bct2", "paradrop")) == ({"penghu"}, set())


@pytest.mark.rule("taiwan", "S6.5-c", "S6.5-a")
def test_any_hit_turns_a_lift_back_and_the_worst_costs_a_step_and_an_airmobile_point():
    t = strait("inf home, inf2 home", "initiative_movement", **HELICOPTERS).lift("inf", "airmobile", "1712")
    safe, hit, loss = (t.copy().play(die) for die in (5, 4, 1))
    assert [(each.where("inf"), each.steps("inf")) for each in (safe, hit, loss)] == [
        ("1712", 2),
        ("home", 2),
        ("home", 1),
    ]
    assert (hit.state.airmobile["PRC"], loss.state.airmobile["PRC"]) == (2, 1)
    assert "unit:inf" not in hit.options and "airmobile" in loss.play("inf2").options
    dropped = strait("para home", **HELICOPTERS).lift("para", "paradrop", "1712", 0)
    assert (dropped.where("para"), dropped.steps("para"), dropped.state.airmobile["PRC"]) == ("home", 1, 2)
    hit.lift("inf2", "airmobile", "1712", 4)
    assert hit.until("basic_movement").bar("inf", "airmobile") == "S8.5.3-c"


@pytest.mark.rule("taiwan", "S6.3-a", "S6.5-a")
def test_up_to_two_air_points_escort_a_lift():
    t = strait("para home, rocmech 1713", air={"points": {"PRC": 5}}, weather="overcast").do("para", "paradrop", "1712")
    assert t.options == ["go", "go:1", "go:2"]
    assert (t.do("go:2", 9).drm(ADF), t.state.air_points["PRC"]) == (2 - 1 + 1, 3)


@pytest.mark.rule("taiwan", "3.3-a")
def test_the_airborne_units():
    pack = strait(forces="red-dragon", us_level=4, japan_level=4).state.kit.units
    airborne = {unit.id for unit in pack if "airborne" in unit.traits}
    assert {id.rpartition("-")[0] for id in airborne} == {"PRC-43", "PRC-44", "PRC-45", "USA-82", "USA-25", "JPN"}
    assert len(airborne) == 9 + 3 + 1 + 1
    assert strait("inf home").bar("inf", "paradrop") == "3.3-a"


@pytest.mark.rule("taiwan", "S8.5.2-a", "S8.5.2-b")
def test_where_a_drop_starts_and_lands():
    t = strait("para 1811, para2 1514, para3 2509, rocmech 2510, roc 1713", control=BASES)
    assert t.bar("para2", "paradrop") == t.bar("para3", "paradrop") == "S8.5.2-b"
    t.play("para", "paradrop")
    assert {t.bar(hex) for hex in ("1616", "1318", "2612", "2713")} == {"S8.5.2-a"}
    assert {t.bar(hex) for hex in ("1513", "1714", "1713")} == {"S8.5.2-b"}
    assert "4913" in t.places() and t.play("1712", "go", 9, 0).where("para") == "1712"
    assert "unit:para" not in t.options and "hex:1713" in t.play("end").options


@pytest.mark.rule("taiwan", "S8.5.2-a", "S8.5.2-c")
def test_each_unit_rolls_for_its_drop_and_may_be_disrupted_or_lose_a_step():
    t = strait("para home, para2 home, para3 home, roc 1815").play("para", "paradrop", "1715", "add:para2", "add:para3")
    t.play("go", 9, 6, 7, 9)
    units = ("para", "para2", "para3")
    assert [*map(t.steps, units)] == [2, 2, 1]
    numbers = [t.state.kit.unit_numbers[unit] for unit in units]
    assert [efficiency(t.state, n) - t.state.face(n).efficiency for n in numbers] == [0, -1, -1]
    assert t.play("end").bar("para2") == "S8.5.2-c"


@pytest.mark.rule("taiwan", "S8.5.2-c", "S8.5.2-b")
def test_a_drop_is_harder_under_cloud_and_beside_the_enemy_and_penghu_is_rough():
    assert strait("para home, rocmech 1713", weather="overcast").lift("para", "paradrop", "1712", 9, 0).drm(DROP) == 2
    assert strait("para home").lift("para", "paradrop", "penghu", 9).results(DROP, 6, 7) == [
        "a clean drop",
        "disrupted",
    ]


@pytest.mark.rule("taiwan", "6.3-a", "6.3-b")
def test_the_prc_drops_four_stacking_points_a_segment_and_the_us_any_number():
    t = strait(", ".join(f"para{n} home" for n in range(5)), "initiative_movement")
    t.play("para0", "paradrop", "1712", "add:para1", "add:para2", "add:para3", "go", 9, 0, 0, 0, 0)
    assert t.bar("para4", "paradrop") == "6.3-a"
    assert "paradrop" in t.until("basic_movement").play("para4").options
    t = allies(", ".join(f"bct{n} japan" for n in range(5)))
    t.play("bct0", "paradrop", "1712", "add:bct1", "add:bct2", "add:bct3", "go", 9, 0, 0, 0, 0)
    assert "paradrop" in t.play("bct4").options


@pytest.mark.rule("taiwan", "S8.5.1-a", "5.1.4-b")
def test_air_transport_joins_friendly_bases_land_areas_and_boxes_outside_enemy_zones():
    t = strait("inf home, inf2 2509, inf3 1712, inf4 penghu, rocmech 2510", control=BASES)
    assert t.places("inf", "air_transport") == {"1811", "1514", "penghu"}
    assert t.places("inf4", "air_transport") == {"1811", "1514", "home"}
    assert t.bar("inf2", "air_transport") == t.bar("inf3", "air_transport") == "S8.5.1-a"
    assert t.bar("inf", "air_transport", "senkakus") == "5.1.4-b"
    t = strait("inf home", control=BASES, sites=[{"hex": "1811", "kind": "airbase", "damage": 3}])
    assert t.bar("inf", "air_transport", "1811") == "S8.5.1-a"


@pytest.mark.rule("taiwan", "S8.5.1-a")
def test_motorized_units_fly_to_airbases_only_and_mechanized_units_not_at_all():
    t = allies("", units={"USMC-I-LAR": "japan-box", "USMC-I-ARM": "japan-box"})
    assert "1811" in t.places("USMC-I-LAR", "air_transport")
    assert t.bar("USMC-I-LAR", "air_transport", "1514") == t.bar("USMC-I-ARM", "air_transport") == "S8.5.1-a"


@pytest.mark.rule("taiwan", "6.2-a")
def test_air_transport_carries_one_prc_stacking_point_a_segment_and_three_allied():
    t = strait("inf home, marine home", control=BASES).lift("inf", "air_transport", "1811")
    assert t.bar("marine", "air_transport") == "6.2-a"
    t = allies("bct japan, bct2 japan, bct3 japan, usmc japan").play(
        "bct", "air_transport", "1811", "add:bct2", "add:bct3"
    )
    assert t.bar("add:usmc") == "6.2-a"


@pytest.mark.rule("taiwan", "S8.5.1-b", "S8.5-a")
def test_after_air_transport_a_unit_has_half_its_move_and_no_second_lift():
    t = strait("para home, inf 1811", control=BASES, **HELICOPTERS).do("para", "air_transport", "1811", "go")
    assert points_left(t, "para") == "2 movement points left"
    assert t.bar("para", "airmobile") == t.bar("inf", "via:1812", "airmobile") == "S8.5-a"


@pytest.mark.rule("taiwan", "S8.5.1-b")
def test_enemy_air_supremacy_bars_air_transport_and_drops():
    t = strait("para home", air={"level": -3}, **HELICOPTERS)
    assert t.bar("para", "air_transport") == t.bar("para", "paradrop") == "S8.5.1-b"
    assert {"paradrop", "air_transport"} <= {*strait("para home", air={"level": -2}).play("para").options}


@pytest.mark.rule("taiwan", "S6.5-a")
@pytest.mark.parametrize(("enemy", "level", "fired_on"), [("1814", 0, False), ("1813", 0, True), ("1814", -1, True)])
def test_air_transport_is_fired_on_near_the_enemy_or_under_his_air(enemy, level, fired_on):
    t = strait(f"inf home, roc {enemy}", control=BASES, air={"level": level}).lift("inf", "air_transport", "1811")
    assert (t.asks == ("chance", ADF)) is fired_on


@pytest.mark.rule("taiwan", "S6.5-a")
def test_a_flight_between_boxes_is_never_fired_on():
    assert allies("bct us-box", air={"level": 2}).lift("bct", "air_transport", "japan").where("bct") == "japan"


@pytest.mark.rule("taiwan", "S8.5.7-a", "5.1.4-b", "5.1.1-a")
def test_sea_transport_joins_friendly_ports_beachheads_land_areas_and_boxes():
    sites = [{"hex": "3306", "kind": "port", "damage": 3}]
    owners = dict.fromkeys(("1910", "2308", "3306", "paracels"), "PRC")
    t = strait(
        "motor home, inf 2308, inf2 penghu, inf3 3306, inf4 1712, rocmech 2309",
        control=owners,
        beachheads={"1612": "PRC"},
        sites=sites,
    )
    assert t.places("motor", "sea_transport") == {"1910", "1612", "penghu", "paracels"}
    assert t.places("inf2", "sea_transport") == {"1910", "1612", "home", "paracels"}
    assert {t.bar(unit, "sea_transport") for unit in ("inf", "inf3", "inf4")} == {"S8.5.7-a"}


@pytest.mark.rule("taiwan", "S8.5.7-a")
def test_sea_transport_takes_the_safest_chain_of_seas_and_no_enemy_inshore_box():
    t = allies("bct us-box, sag ryukyus", control=OPEN_SEAS).lift("bct", "sea_transport", "5011")
    assert "Central Approaches" in t.says("S8.5.7-a") and "Ryukyu" not in t.says("S8.5.7-a")
    t = allies("bct us-box, sag central-approaches", control=OPEN_SEAS).lift("bct", "sea_transport", "5011")
    assert "Ryukyu" in t.says("S8.5.7-a")
    assert allies("bct us-box").bar("bct", "sea_transport", "5011") == "S8.5.7-a"


@pytest.mark.rule("taiwan", "S8.5.7-b")
def test_a_transport_that_presses_on_loses_steps_and_then_has_half_its_move():
    t = strait("motor home, inf home", control=PORTS | {"inshore": "none"}).do(
        "motor", "sea_transport", "1513", "add:inf", "go"
    )
    back = t.copy().play(9, "abort")
    assert (back.where("motor"), back.steps("motor"), "unit:motor" in back.options) == ("home", 2, False)
    t.do(9, "press_on", "inf", "motor")
    assert (t.where("motor"), t.where("inf"), t.steps("motor"), t.steps("inf")) == ("1513", "1513", 1, 1)
    assert points_left(t, "inf") == "2 movement points left"


@pytest.mark.rule("taiwan", "S7.4.4-a")
def test_transport_to_a_beachhead_meets_its_mines():
    t = strait("inf home", control=PORTS, beachheads={"1612": "PRC"}, mines={"west_1": 1})
    assert t.copy().lift("inf", "sea_transport", "1612", 0).drm(ROLL) == 2 - 1
    assert t.lift("inf", "sea_transport", "1513").where("inf") == "1513"


@pytest.mark.rule("taiwan", "5.1.4.8.1-b")
def test_penghu_hinders_transport_only_between_the_prc_box_and_taiwan():
    t = strait("inf home, inf2 1910", control=PORTS | {"penghu": "Allies"})
    assert (
        t.copy().lift("inf", "sea_transport", "1513").asks
        == t.copy().lift("inf2", "sea_transport", "home").asks
        == ("chance", ROLL)
    )
    assert t.lift("inf2", "sea_transport", "1513").where("inf2") == "1513"


@pytest.mark.rule("taiwan", "6.4-a")
def test_sea_transport_carries_five_prc_stacking_points_a_segment_and_three_allied():
    t = strait("motor home, motor2 home, inf home, marine home", control=PORTS)
    t.play("motor", "sea_transport", "1513", "add:motor2", "go").lift("inf", "sea_transport", "1910")
    assert t.bar("marine", "sea_transport") == "6.4-a"
    t = allies("bct japan, bct2 japan, bct3 japan, usmc japan").play(
        "bct", "sea_transport", "us-box", "add:bct2", "add:bct3"
    )
    assert t.bar("add:usmc") == "6.4-a"


@pytest.mark.rule("taiwan", "2.7-a", "S8.5.7.4-a")
@pytest.mark.parametrize(("port", "limit"), [("1513", 4), ("3306", 3), ("5011", 3), ("1910", 2)])
def test_what_each_port_unloads(port, limit):
    t = strait(", ".join(f"inf{n} home" for n in range(5)) + ", marine home", control=PORTS)
    for n in range(limit):
        t.lift(f"inf{n}", "sea_transport", port).play(f"inf{n}")
        t.play(next(id for id in t.options if id.startswith("hex:")))
    assert t.bar("marine", "sea_transport", port) == "2.7-a"


@pytest.mark.rule("taiwan", "S8.5.7.4-b")
def test_a_beachhead_unloads_two_stacking_points_in_each_segment():
    t = strait("motor home, inf home", "initiative_movement", beachheads={"1612": "PRC"})
    assert t.lift("motor", "sea_transport", "1612").bar("inf", "sea_transport", "1612") == "S8.5.7.4-b"
    assert "1612" in t.until("basic_movement").places("inf", "sea_transport")


@pytest.mark.rule("taiwan", "S8.5.7.4-b")
def test_a_unit_too_large_for_a_damaged_port_unloads_alone_and_waits_for_its_next_movement():
    sites = [{"hex": "1910", "kind": "port", "damage": 1}]
    t = strait("motor home, marine home, roc 1911, inf 1912", "initiative_movement", control=PORTS, sites=sites)
    assert t.bar("motor", "sea_transport", "1910", "add:marine") == "2.7-a"
    t.lift("motor", "sea_transport", "1910")
    assert t.where("motor") == "1910" and "unit:motor" not in t.options
    assert t.play("end").bar("motor") == "S8.5.7.4-b"
    assert "unit:motor" in t.until("exploitation_movement").options


@pytest.mark.rule("taiwan", "S3.1-c")
def test_exploitation_allows_helicopters_and_no_other_lift():
    t = strait("para home", "exploitation_movement", **HELICOPTERS)
    assert (t.copy().play("para").options, t.bar("para", "paradrop")) == (["airmobile"], "S3.1-c")


@pytest.mark.rule("taiwan", "S8.5-a", "S8.5.7-a", "18.2-b", "S8.5.2-b")
def test_a_lift_goes_to_land_in_play_with_those_of_the_stack_who_are_free_to_go():
    t = strait("para home, para2 home moved, inf home, marine 1612, amph home, marine2 amph", rows=[9, 24])
    assert (t.bar("para", "paradrop", "1611"), t.bar("para", "paradrop", "2509")) == ("S8.5.2-b", "18.2-b")
    assert t.bar("para", "sea_transport", "strait") == "S8.5.7-a"
    t.play("para", "paradrop", "1711")
    assert [t.bar(id) for id in ("para2", "inf", "marine", "marine2")] == ["S8.3-a", "3.3-a", "S8.5-a", "S8.5-a"]
    assert not t.play("go", 9, 0).untold("S8.5.2-b paradrop", "S6.5-a", "S8.5.2-c paradrop")


@pytest.mark.rule("taiwan", "S8.5.7.4-b", "S8.5.7-b")
def test_a_beachhead_with_two_damage_unloads_nothing_and_a_lift_may_be_lost_whole():
    sites = [{"hex": "1612", "kind": "beachhead", "damage": 2}]
    t = strait("marine home", beachheads={"1612": "PRC"}, sites=sites, rules="advanced")
    assert t.bar("marine", "sea_transport", "1612") == "S8.5.7.4-b"
    t = strait("marine home", beachheads={"1612": "PRC"}, control={"inshore": "none"}).lift(
        "marine", "sea_transport", "1612", 8
    )
    assert not t.copy().play("abort").untold("S8.5.6-e turned_back")
    assert t.play("press_on").where("marine") == "eliminated" and t.untold("S8.5.7-b set_down")


@pytest.mark.rule("taiwan", "S8.5.7-b", "S8.5.7.4-b", "S8.5.1-b", "S6.5-c")
def test_the_log_says_how_each_lift_ended():
    quay = {"control": {"1910": "PRC", "1714": "PRC"}}
    assert not strait("inf home", **quay).lift("inf", "sea_transport", "1910").untold("S8.5.7-a", "S8.5.7-b set_down")
    assert not strait("inf home", **quay).lift("inf", "sea_transport", "penghu").untold("S8.5.7-b arrived")
    assert not strait("inf home", **quay).lift("inf", "air_transport", "1714").untold("S8.5.1-b set_down")
    t = strait("motor home", sites=[{"hex": "1910", "kind": "port", "damage": 1}], **quay)
    assert not t.lift("motor", "sea_transport", "1910").untold("S8.5.7.4-b stalled")
    t = strait("para home", airmobile={"PRC": 2}).lift("para", "airmobile", "penghu", 0)
    assert not t.untold("S6.5-c turned_back", "S6.5-c reduced", "S6.5-c airmobile_point_lost")
