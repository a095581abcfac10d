"""The naval display, ships' moves, and the risk of them."""

import pytest

from tests.taiwan.waters import OPEN_SEAS, strait

ROLL = "S8.5.6-d"
ALLIED = {"inshore": "Allies", "strait": "Allies", "penghu": "Allies"}
CONTESTED = {"inshore": "none"}


def allies(pieces, **more):
    return strait(pieces, "second_movement", **more)


@pytest.mark.rule("taiwan", "5.1-a", "6.5-a")
def test_the_display_has_its_boxes_seas_inshore_boxes_and_land_areas():
    kit = strait().state.kit
    boxes, seas, inshores, lands = (
        {*map(kit.label, places)}
        for places in (kit.display.boxes, kit.display.seas, kit.display.inshores, kit.display.lands)
    )
    assert boxes == {
        f"{name} Box" for name in ("PRC", "Japan", "US", "Indian Ocean", "Malaysia", "Vietnam", "Philippines")
    }
    assert lands == {"Penghu", "Senkakus", "Paracels", "Spratlys"}
    assert (len(seas), len(inshores)) == (11, 6) and {"Marianas", "Central Approaches", "Ryukyu Islands"} < seas


@pytest.mark.rule("taiwan", "6.5.1.2-a", "6.5.1.2-b", "5.1.1-c", "5.1.3-d")
def test_the_prc_box_is_one_move_from_three_seas_the_inshore_box_and_the_map():
    t = strait("sag home, sag2 5110, sag3 1910, sag4 inshore", control={"1910": "PRC"})
    assert t.areas("sag") == {
        *("east-china-sea", "strait", "south-china-sea", "inshore"),
        *("senkakus-inshore", "yellow-sea-inshore", "paracels-inshore"),
    }
    assert {"1910", "1611", "3617"} <= t.places("sag")
    assert t.areas("sag2") == t.areas("sag3") == {"home", "strait", "inshore"}
    assert t.areas("sag4") == {"home", "strait"}
    assert t.do("sag", "south-china-sea").where("sag") == "south-china-sea"
    assert "unit:sag" not in t.options
    t = strait("sag home, sag2 1611", control={"strait": "Allies"})  # the direct way has no roll for the Strait
    assert (t.sail("sag", "1611").sail("sag2", "home").where("sag"), t.where("sag2")) == ("1611", "home")


@pytest.mark.rule("taiwan", "6.5.2.2-a", "6.5.2.2-b")
def test_japan_is_one_move_from_four_seas_and_three_inshore_boxes():
    owners = {"yellow-sea-inshore": "Allies", "senkakus-inshore": "Allies", "east-sea-inshore": "Allies"}
    t = allies("ussag japan, ussag2 east-sea-inshore", control=owners)
    assert t.areas("ussag") == {"northern-approaches", "ryukyus", "sea-of-japan", "east-china-sea", *owners}
    for inshore in owners:  # directly, and so with no roll for the sea outside
        assert t.copy().sail("ussag", inshore).where("ussag") == inshore
    assert t.sail("ussag2", "japan").where("ussag2") == "japan"


@pytest.mark.rule("taiwan", "S8.5.6-a", "5.1.3-a", "5.1.2-a")
def test_a_ship_enters_one_sea_box_and_may_go_on_through_its_inshore_box():
    t = allies("ussag ryukyus, ussag2 marianas", control=OPEN_SEAS)
    assert {"strait", "inshore", "5011", "1511", "senkakus-inshore"} <= t.places("ussag")
    assert {t.bar("ussag", "south-china-sea"), t.bar("ussag2", "inshore"), t.bar("ussag2", "5011")} == {"S8.5.6-a"}
    assert (
        t.sail("ussag", "5011")
        .says("S8.5.6-a")
        .endswith("By way of the Taiwan Strait and the Taiwan Strait Inshore Box.")
    )


@pytest.mark.rule("taiwan", "S8.5.6-b")
def test_a_ship_sails_outward_or_about_the_island_but_not_in_elite_reaction():
    t = strait("sag paracels-inshore, sag2 1611, sag3 spratly-sea", control={"5011": "PRC"})
    assert t.areas("sag") == {"south-china-sea", "home"} and "home" not in t.areas("sag3")
    assert {"5011", "3617"} <= t.places("sag2")
    assert (
        t.bar("sag2", "1513") == t.bar("sag2", "1612") == t.bar("sag2", "penghu") == t.bar("sag2", "1611") == "S8.5.6-a"
    )
    assert strait("ussag japan, bct 1712", "elite_reaction").bar("ussag") == "S3.1-b"


@pytest.mark.rule("taiwan", "5.3-a", "5.3-b")
@pytest.mark.parametrize(("senkakus", "beyond"), [("Allies", set()), ("PRC", {"central-approaches"})])
def test_prc_ships_keep_to_the_near_seas_and_the_senkakus_open_one_more(senkakus, beyond):
    t = strait("sag ryukyus, sag2 spratly-sea", control={"senkakus": senkakus})
    near = {"strait", "inshore", "east-china-sea", "senkakus-inshore", "yellow-sea-inshore"}
    assert t.areas("sag") == near | beyond
    assert t.areas("sag2") == {"south-china-sea", "paracels-inshore", "spratly-inshore"}
    assert t.bar("sag", "northern-approaches") == "5.3-a"


@pytest.mark.rule("taiwan", "6.5.1-a", "6.5.2-a", "6.5-a")
def test_a_box_admits_only_its_own_nations():
    t = allies("ussag east-china-sea, rocsag ryukyus, ussag2 celebes-sea, roc 1811", units={"JPN-SAG": "ryukyus"})
    assert (t.bar("ussag", "home"), t.bar("rocsag", "japan"), t.bar("ussag2", "malaysia-box")) == (
        "6.5.1-a",
        "6.5.2-a",
        "6.5-a",
    )
    assert t.bar("roc", "air_transport", "japan") == "6.5.2-a"
    assert "japan" in t.areas("ussag") & t.areas("JPN-SAG") and "indian-ocean" in t.areas("ussag2")


@pytest.mark.rule("taiwan", "S7.3-a")
def test_enemy_ships_share_a_box_but_not_a_hex():
    t = strait("sag home, rocsag 1611, rocsag2 inshore", control=CONTESTED)
    assert t.bar("sag", "1611") == "S7.3-a" and "1611" not in t.places("sag")
    assert t.sail("sag", "inshore", 0).where("sag") == "inshore"


@pytest.mark.rule("taiwan", "S8.5.6-c")
@pytest.mark.parametrize(
    ("enemy", "control", "mines", "contested"),
    [
        ("", {}, {"west_2": 1}, False),
        ("rocsag 1513, rocsag2 strait", {}, {}, False),
        ("", CONTESTED, {}, True),
        ("rocsag 5110", {}, {}, True),
        ("", {}, {"west_1": 1}, True),
    ],
)
def test_a_move_is_contested_by_doubtful_waters_enemy_ships_or_mines(enemy, control, mines, contested):
    t = strait(f"amph home, {enemy}", control=control, mines=mines).sail("amph", "1611")
    assert (t.asks == ("chance", ROLL)) is contested


@pytest.mark.rule("taiwan", "S8.5.6-c")
def test_a_ship_that_leaves_port_enters_the_inshore_box():
    assert strait("amph 1910", control=CONTESTED | {"1910": "PRC"}).sail("amph", "strait").asks == ("chance", ROLL)
    assert strait("amph inshore", control=CONTESTED).sail("amph", "strait").where("amph") == "strait"


@pytest.mark.rule("taiwan", "S8.5.6-c")
def test_a_stack_rolls_once_and_those_left_out_stay_free_to_move():
    t = strait("amph home, amph2 home, sag home", control=CONTESTED).do("amph", "1611", "leave:amph2", "sail", 0)
    assert [*map(t.where, ("amph", "amph2", "sag"))] == ["1611", "home", "1611"]
    assert {"unit:amph2"} == {*t.options} & {"unit:amph", "unit:amph2", "unit:sag"}


@pytest.mark.rule("taiwan", "S8.5.6-d")
def test_the_contested_movement_chart():
    t = strait("amph home", control=CONTESTED).sail("amph", "1611")
    assert t.results(ROLL, 5, 6, 8, 9) == ["safe", *["turn back, or take 1 damage"] * 2, "turn back, or take 2 damage"]


@pytest.mark.rule("taiwan", "S8.5.6-d", "S7.1-b")
@pytest.mark.parametrize(
    ("others", "goal", "more", "drm"),
    [
        ("sag home, cv 5110, amph2 1611, sag2 strait, amph3 inshore converted", "1611", {}, -3),
        ("sag inshore, sag2 1910", "1910", {}, -1),
        ("rocsag inshore, cvn 5110, usamph inshore, rocsag2 1513, rocsag3 strait", "1611", {}, 2),
        ("", "1611", {"air": {"level": 3}}, -1),
        ("", "1611", {"air": {"level": 2}, "submarines": {"PRC": 2, "Allies": 2}}, 0),
        ("", "1611", {"air": {"level": -3}}, 1),
        ("", "1611", {"submarines": {"PRC": 4, "Allies": 2}}, -1),
        ("", "1611", {"submarines": {"PRC": 1, "Allies": 2}}, 1),
    ],
)
def test_the_modifiers_of_a_contested_move(others, goal, more, drm):
    t = strait(f"amph home, {others}", control=CONTESTED | {"1910": "PRC"}, **more)
    assert t.sail("amph", goal, 0).drm(ROLL) == drm


@pytest.mark.rule("taiwan", "S8.5.6-d")
def test_the_inshore_box_counts_for_its_owner_and_ships_in_a_box_protect_nobody():
    assert strait("amph home, rocsag inshore").sail("amph", "1611", 0).drm(ROLL) == -1 + 1
    assert allies("usamph strait", control={"penghu": "Allies"}).sail("usamph", "5011", 0).drm(ROLL) == 1
    assert strait("amph 1910, sag home", control=CONTESTED | {"1910": "PRC"}).sail("amph", "home", 0).drm(ROLL) == 0


@pytest.mark.rule("taiwan", "S7.4.4-a")
def test_mines_cover_their_whole_zone_add_up_and_spare_their_owner():
    t = strait("amph home", mines={"west_1": 2})
    assert t.copy().sail("amph", "1511", 0).drm(ROLL) == t.copy().sail("amph", "1710", 0).drm(ROLL) == 2 * 2 - 1
    assert t.sail("amph", "1510").where("amph") == "1510"
    assert allies("rocsag 5110", control=ALLIED, mines={"west_1": 2}).sail("rocsag", "1511").where("rocsag") == "1511"


@pytest.mark.rule("taiwan", "5.1.4.8.1-a", "5.1.4.8.1-b")
@pytest.mark.parametrize(("goal", "drm"), [("strait", 1), ("inshore", 0), ("1511", 0), ("east-china-sea", 1)])
def test_an_enemy_land_area_contests_its_waters_at_plus_one(goal, drm):
    """A friendly inshore box is -1."""
    assert strait("amph home", control={"penghu": "Allies"}).sail("amph", goal, 0).drm(ROLL) == drm


@pytest.mark.rule("taiwan", "5.1.4.8.1-a")
def test_a_land_area_that_is_nobodys_hinders_no_ship():
    assert strait("amph home").sail("amph", "south-china-sea").where("amph") == "south-china-sea"


@pytest.mark.rule("taiwan", "21.4-a", "S8.5.6-e")
def test_the_example_of_naval_movement():
    """The Allies' two moves of a PRC initiative turn, through seas that the PRC controls."""
    t = strait("usamph japan, usmc usamph, usmc2 usamph", "reaction_movement", control={"penghu": "Allies"})
    assert t.bar("usamph", "5011") == "S8.5.6-a"
    t.do("usamph", "east-china-sea", "sail", 5)
    assert (t.where("usamph"), t.result(ROLL)) == ("east-china-sea", "safe")
    t.until("second_movement").do("usamph", "5011", "sail", 5)
    assert (t.result(ROLL), len(t.lines(ROLL)), t.options) == ("turn back, or take 1 damage", 2, ["press_on", "abort"])
    back = t.copy().do("abort")
    assert (back.where("usamph"), back.damage("usamph"), back.steps("usmc"), back.steps("usmc2")) == (
        "east-china-sea",
        0,
        2,
        2,
    )
    t.do("press_on")
    assert (t.where("usamph"), t.damage("usamph"), t.steps("usmc") + t.steps("usmc2")) == ("5011", 1, 3)


@pytest.mark.rule("taiwan", "S8.5.6-f")
def test_damage_falls_on_a_loaded_amph_and_costs_as_many_steps():
    pieces = "amph home, amph2 home, amph3 home, regiment amph, marine amph2"
    t = strait(pieces, control=CONTESTED).sail("amph3", "1510", 9, "press_on")
    assert (t.options, t.bar("amph3")) == (["unit:amph", "unit:amph2"], "S8.5.6-f")
    assert (t.do("amph").damage("amph"), t.where("regiment"), t.where("marine")) == (2, "eliminated", "amph2")


@pytest.mark.rule("taiwan", "S8.5.6-f")
def test_a_stack_that_turns_back_has_finished_moving_and_lands_nobody():
    t = strait("amph inshore, marine amph", control=OPEN_SEAS).sail("amph", "1611", 7, "abort")
    assert t.where("amph") == "inshore"
    assert not {"unit:amph", "unit:marine"} & {*t.options}


@pytest.mark.rule("taiwan", "S7.3-a", "S27.4-a")
@pytest.mark.parametrize(("die", "turn"), [(2, 4), (8, 7)])
def test_three_damage_sinks_a_ship_with_all_aboard_and_it_returns_whole_and_empty(die, turn):
    t = strait("amph home damage=2, regiment amph, marine amph", control=CONTESTED, fixed_seas=True)
    t.sail("amph", "1510", 6, "press_on", die)
    assert (t.where("amph"), t.where("regiment"), t.where("marine")) == (None, "eliminated", "eliminated")
    assert len(t.lines("S12.1.3-a")) == 3
    assert t.until("basic_movement", turn).where("amph") is None
    assert (t.until("basic_movement", turn + 1).where("amph"), t.damage("amph")) == ("home", 0)


@pytest.mark.rule("taiwan", "5.4-a")
def test_an_roc_ship_never_returns():
    t = allies("rocsag 5110 damage=2", control=OPEN_SEAS).sail("rocsag", "1511", 8, "press_on")
    assert (t.where("rocsag"), t.asks, t.says("5.4-a")) == ("eliminated", ("Allies", "move"), "rocsag sinks.")


@pytest.mark.rule("taiwan", "S3.3-a")
def test_reorganization_mends_ships_in_port_and_frees_helicopters_and_disrupted_units():
    pieces = (
        "sag home damage=2, sag2 1910 damage=1, sag3 1611 damage=1, zhi home missions=2, para 1712 disrupted, inf home"
    )
    t = strait(pieces, control={"1910": "PRC"}, fixed_seas=True, airmobile={"PRC": 1}).lift(
        "inf", "airmobile", "1713", 9
    )
    t.until("basic_movement", 3)
    assert [*map(t.damage, ("sag", "sag2", "sag3"))] == [1, 0, 1]
    assert t.state.missions == {} and "Disrupted" not in t.counter("para")["tags"]
    assert "airmobile" in t.play("inf").options


@pytest.mark.rule("taiwan", "S7.3.2.1-a")
def test_an_empty_amph_may_become_a_sag_for_good():
    t = strait("amph home, amph2 home, marine amph2, sag home, marine2 home", "conversion", fixed_seas=True)
    assert (t.options, t.bar("amph2")) == (["end", "unit:amph"], "S7.3.2.1-a")
    t.do("amph").until("basic_movement")
    assert t.bar("marine2", "board:amph") == t.bar("amph", "load") == "S7.3.2-a"
    assert t.until("basic_movement", 4).bar("amph", "load") == "S7.3.2-a"


@pytest.mark.rule("taiwan", "S8.5.6-a", "18.2-b", "S4.1-d")
def test_a_ship_keeps_to_the_play_area_and_one_that_cannot_sail_says_why():
    assert strait("amph inshore", rows=[9, 24]).bar("amph", "2508") == "18.2-b"
    t = strait("rocsag 1513, roc 2009", "second_movement", weather="storm")
    assert t.bar("rocsag") == "S4.1-d"


@pytest.mark.rule("taiwan", "S27.4-a", "S7.3-a")
@pytest.mark.parametrize(("turns", "due"), [(4, 4), (3, None)])
def test_a_sunk_ship_returns_only_if_the_game_lasts_that_long(turns, due):
    t = strait("sag home damage=2", control={"inshore": "none"}, turns=turns).sail("sag", "inshore", 9, "press_on", 0)
    assert getattr(t.state.due.get(t.number("sag")), "turn", None) == due
    assert t.where("sag") == (None if due else "eliminated") and not t.untold("S8.5.6-f damaged", "S7.3-a sunk")


@pytest.mark.rule("taiwan", "S3.3-a", "S7.3.2.1-a")
def test_a_ship_that_is_mended_keeps_no_marker_and_the_log_tells_of_it():
    t = strait("amph home damage=1", "recovery")
    assert t.state.damage == {} and not t.play("amph").untold("S3.3-a mended", "S7.3.2.1-a converted")
