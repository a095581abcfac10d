"""What damage does: to units, sites and boxes, and collateral damage."""

import pytest

from tests.taiwan.advanced.firing_range import firing_range
from wartable.games.taiwan.rules import lifts

UNSEEN = 9  # a detection die
ONE, TWO, X = 5, 2, 0  # on column 6 or 7 of the strike chart


def strikes(pieces, **more):
    return firing_range(pieces, "first_air_strikes", **more)


@pytest.mark.rule("taiwan", "21.1-a", "6.5.3-a", "6.5.3-c", "6.5.3-d", "6.5.3.1-b", "6.5.3.2-b", "S20.2.3-d")
def test_example_21_1_raids_a_missile_and_air_strikes_on_the_prc_box():
    aircraft = ", ".join(f"U{n} s3 japan" for n in range(1, 5))
    t = firing_range(
        f"RS1 sof taiwan, RS2 sof taiwan, UB bomber japan, {aircraft}",
        "first_sof",
        initiative="Allies",
        missiles={"Allies": 1},
        submarines={"PRC": 3},
    )
    t.play("raid:ROC", "home airbase", "raid:ROC", "home port", 1)
    assert t.asks == ("chance", "S27.5-a")
    t.play(9, 0, 1, 0)
    assert (t.site("home airbase"), t.site("home port")) == (1, 1)
    t.until("first_missiles").play("home airbase", 2)
    assert t.site("home airbase") == 3
    t.until("second_air_strikes").raid("home airbase", UNSEEN, 4, 4).raid("home port", UNSEEN, 4, 4).play(9)
    assert (t.site("home airbase"), t.site("home port"), t.state.vp["Allies"]) == (2, 0, 4)
    assert t.state.bases_lost == {t.state.kit.places["box:prc_box"]: 1} and t.state.submarines["PRC"] == 3
    t.until("sea_control", 3)
    assert (t.site("home airbase"), t.state.submarines["PRC"]) == (1, 2)


@pytest.mark.rule("taiwan", "6.5.3.1-a", "6.5.3.2-a")
def test_a_boxs_airbase_is_in_rough_terrain_and_its_port_in_flat():
    t = strikes("R1 s3 taiwan")
    assert [t.copy().raid(each, UNSEEN, 9).roll("strike")[0] for each in ("home airbase", "home port")] == ["4", "5"]


@pytest.mark.rule("taiwan", "6.5.3-b", "S27.0-b", "6.5.3.1-b")
def test_an_x_in_a_box_scores_at_once_and_can_be_repeated():
    t = strikes("R1 s6 taiwan, R2 s6 taiwan").raid("home airbase", UNSEEN, X)
    assert (t.state.vp["Allies"], t.site("home airbase")) == (2, 0)
    t.play(X, 9)
    assert (t.state.vp["Allies"], [*t.state.bases_lost.values()], t.roll("collateral")[0]) == (4, [2], "airbase_x")


@pytest.mark.rule("taiwan", "6.5.3.2-b")
def test_a_port_destroyed_in_japan_lowers_the_asw_level_only_in_the_reinforcement_phase():
    t = strikes("P1 s6 home", japan_level=4, submarines={"Allies": 3}).raid("japan port", UNSEEN, X)
    assert t.until("second_movement").state.submarines["Allies"] == 3
    assert t.until("sea_control", 3).state.submarines["Allies"] == 2


@pytest.mark.rule("taiwan", "6.5.3.1-c")
@pytest.mark.parametrize(("sites", "flown"), [([], 0), ([{"hex": "prc-box", "kind": "airbase", "damage": 1}], 1)])
def test_a_marker_on_a_boxs_airbase_grounds_an_aircraft(sites, flown):
    t = firing_range("P1 s3 home, P2 s3 home", "struck_bases", sites=sites).until("sea_control")
    assert [t.box("P1"), t.box("P2")].count("flown") == flown


@pytest.mark.rule("taiwan", "5.1.1-b", "6.5.3-a")
def test_the_us_box_and_the_boxes_of_neutrals_cannot_be_struck():
    t = strikes("P1 s3 home, U1 sag us-box")
    assert t.open("us-box port", "indian-ocean port", "vietnam-box port", "japan port") == ["japan port"]
    assert t.bar("us-box") == t.bar("us-box port") == "5.1.1-b"
    assert strikes("P1 s3 home", at_war={"VN": "Allies"}).open("vietnam-box port")


@pytest.mark.rule("taiwan", "6.5.1.3-a", "6.5.1.3-b")
def test_a_destroyed_prc_port_diverts_an_amph_for_two_turns():
    t = strikes("R1 s6 taiwan, P1 amph inshore, P2 amph home, PM marine P1").raid("home port", UNSEEN, X)
    assert t.asks == ("PRC", "divert")
    t.play("P1")
    assert (t.where("P1"), t.where("PM")) == (None, "home")
    assert t.until("basic_movement", 4).where("P1") is None and sea_lift(t) == 4
    assert t.until("basic_movement", 5).where("P1") == "home" and sea_lift(t) == 5


@pytest.mark.rule("taiwan", "6.5.1.3-c")
def test_with_only_sags_left_sea_transport_alone_is_cut():
    t = strikes("R1 s6 taiwan, P1 amph home converted").raid("home port", UNSEEN, X)
    assert (t.where("P1"), sea_lift(t)) == ("home", 4) and "until the end of turn 4" in t.says("6.5.1.3-c")
    assert sea_lift(t.until("basic_movement", 5)) == 5


def sea_lift(t):
    return lifts.capacity(t.state, t.number("P0"), "sea_transport") // 2


@pytest.mark.rule("taiwan", "18.3.7-q", "18.3.7-r")
@pytest.mark.parametrize(("level", "levels"), [(3, [2, 2, 3]), (1, [0, 0, 0])])
def test_in_res_nullius_the_submarine_threat_comes_back_unless_it_reached_zero(level, levels):
    t = strikes("R1 s6 taiwan", air_naval_only=True, submarines={"PRC": level}).raid("home port", UNSEEN, X)
    assert [t.until("sea_control", turn).state.submarines["PRC"] for turn in (3, 4, 5)] == levels


@pytest.mark.rule("taiwan", "18.3.7-j")
def test_in_res_nullius_taiwan_is_struck_and_raided_as_a_box():
    t = strikes("P1 s6 home", air_naval_only=True)
    assert t.open("taiwan port", "taiwan airbase", "interdict") == ["taiwan port", "taiwan airbase"]
    assert t.raid("taiwan port", UNSEEN, X).state.vp["PRC"] == 2
    t = firing_range("P1 sof home, R1 inf taiwan", "first_sof", air_naval_only=True).play("raid:PRC", "taiwan port", 1)
    assert t.roll("raid") == ("2", 0) and t.site("taiwan port") == 1


@pytest.mark.rule("taiwan", "6.5.2.1-a")
def test_a_strike_on_japan_brings_it_in_even_if_it_misses():
    quiet = {"us_level": 1, "japan_level": 0}
    air = strikes("P1 s3 home", **quiet).raid("japan port")
    missile = firing_range("", "first_missiles", missiles={"PRC": 1}, **quiet).play("japan airbase", 9)
    raid = firing_range("P1 sof home", "first_sof", **quiet).play("raid:PRC", "japan port", 9)
    assert [(t.state.level("JPN"), t.state.level("US")) for t in (air, missile, raid)] == [(4, 3)] * 3
    assert strikes("P1 s3 home", **quiet).raid("2308 port", UNSEEN, 9).state.level("JPN") == 0


@pytest.mark.rule("taiwan", "S27.0-a", "S27.0-b", "S27.1-b")
@pytest.mark.parametrize(
    ("before", "die", "after"), [(1, ONE, (2, 2)), (2, TWO, (1, 1)), (0, X, (1, 0)), (2, 7, (2, 2))]
)
def test_every_three_points_cost_a_ground_unit_a_step(before, die, after):
    t = strikes(f"P1 s6 home, R1 inf 2009 marker=detected damage={before}").raid("R1", UNSEEN, die)
    assert (t.steps("R1"), t.damage("R1")) == after


@pytest.mark.rule("taiwan", "S27.2-a")
def test_three_points_eliminate_a_supply_unit_or_a_beachhead():
    t = strikes("P1 s6 home, RD depot 2009 marker=detected damage=1")
    assert [t.copy().raid("RD", UNSEEN, die).where("RD") for die in (ONE, TWO)] == ["2009", "eliminated"]
    t = strikes("R1 s6 taiwan, R2 s6 taiwan", beachheads={"1612": "PRC"}).raid("1612 beachhead", 0)
    assert t.site("1612 beachhead") == 2 and t.state.beachheads
    assert not t.play(3).state.beachheads and t.site("1612 beachhead") == 0


@pytest.mark.rule("taiwan", "S27.3-a")
def test_three_points_destroy_a_site_and_what_lay_there_flees():
    t = strikes("P1 s6 home, P2 s6 home, R1 sag 2308", submarines={"Allies": 2}).raid("2308 port", UNSEEN, TWO)
    assert (t.site("2308 port"), t.state.vp["PRC"]) == (2, 0)
    t.play(TWO)
    assert (t.site("2308 port"), t.state.vp["PRC"], t.state.submarines["Allies"]) == (3, 2, 1)
    assert t.asks == ("Allies", "flee") and t.play(t.options[0]).where("R1") != "2308"


@pytest.mark.rule("taiwan", "S27.3-a")
def test_nothing_is_rolled_against_what_is_destroyed_already():
    t = strikes("P1 s6 home, P2 s6 home, P3 s6 home, R1 heli 2509").raid("2509 airbase", UNSEEN, X, "1811")
    assert len(t.rolls("strike")) == 1 and "nothing left to hit" in t.says("S23.4-a")
    assert t.where("R1") == "1811" and not t.open("2509 airbase")


@pytest.mark.rule("taiwan", "S27.5-a", "S27.5-b", "14.0-b")
@pytest.mark.parametrize(
    ("site", "dice", "roll"),
    [
        ("2509 airbase", (ONE, 9), ("airbase_1", 0)),
        ("2509 airbase", (ONE, ONE), ("airbase_2", 0)),
        ("1020 airfield", (TWO, TWO), ("airfield_x", 0)),
        ("2219 airbase", (ONE, 9), ("airbase_1", 1)),
    ],
)
def test_collateral_damage_is_rolled_once_on_the_phases_total(site, dice, roll):
    t = strikes("P1 s6 home, P2 s6 home").raid(site, UNSEEN, *dice).play(9)
    assert t.roll("collateral") == roll and len(t.rolls("collateral")) == 1 and t.state.now.kind == "movement"


@pytest.mark.rule("taiwan", "S27.5-a")
def test_a_miss_or_a_port_brings_no_collateral_damage():
    for target, die in (("2509 airbase", 9), ("2308 port", TWO)):
        assert strikes("P1 s6 home").raid(target, UNSEEN, die).state.now.kind == "movement"


@pytest.mark.rule("taiwan", "S27.5-c")
def test_collateral_damage_takes_air_steps_from_that_base_and_an_airmobile_point():
    based = "R1 s1 taiwan box=flown, R2 s2 taiwan box=flown, U1 s1 japan box=flown"
    t = strikes(f"P1 s6 home, {based}", airmobile={"US": 1, "ROC": 1}).raid("2509 airbase", UNSEEN, TWO, 0)
    assert t.asks == ("PRC", "air_loss") and t.options == ["unit:R1", "unit:R2"]
    assert t.play("R2").asks == ("Allies", "air_loss")
    assert (t.play("R2").steps("R2"), t.steps("R1"), t.state.airmobile) == (0, 2, {"US": 1, "ROC": 0})
    unmet = strikes("P1 s6 home, U1 s1 japan box=flown").raid("2509 airbase", UNSEEN, TWO, 0)
    assert unmet.steps("U1") == 2 and unmet.state.now.kind == "movement"


@pytest.mark.rule("taiwan", "S27.5-b", "S27.5-c")
def test_a_helicopter_suffers_only_the_collateral_roll():
    t = strikes("P1 s6 home, R1 heli 2509 missions=2").raid("R1", UNSEEN, TWO)
    assert t.damage("R1") == 0 and [t.copy().play(die).steps("R1") for die in (0, 2, 3)] == [0, 1, 2]


@pytest.mark.rule("taiwan", "S27.6-a", "S27.6-b")
def test_reorganization_takes_a_point_from_everything_but_ships_at_sea():
    ships = "R2 sag 1513 damage=2, R3 sag strait damage=2, P1 sag home damage=1"
    pieces = f"R1 inf 2009 damage=2, RD depot 1513 damage=1, {ships}"
    t = firing_range(pieces, "recovery", sites=[{"hex": "2308", "kind": "port", "damage": 2}])
    assert [t.damage(id) for id in ("R1", "RD", "R2", "R3", "P1")] == [1, 0, 1, 2, 0] and t.site("2308 port") == 1


@pytest.mark.rule("taiwan", "S27.2-a", "S27.0-a", "S27.3-a", "6.5.3-a", "S23.4.2-a")
def test_the_log_tells_what_each_strike_did_and_a_lost_beachhead_takes_its_marker_with_it():
    def struck(target, die, **more):
        return firing_range("P1 s6 home, R1 inf 2009 marker=detected", "first_air_strikes", **more).raid(target, 9, die)

    assert not struck("R1", 5).untold("S23.1-a", "S23.4.1-a", "S27.0-a damaged")
    assert not struck("1513 port", 5).untold("S27.3-a site_damaged")
    assert not struck("japan port", 5).untold("6.5.3-a site_damaged")
    assert not struck("japan port", 0).untold("6.5.3-b box_destroyed", "S12.1.2-a")
    ledger = {"marks": {"1612 beachhead": 2}}
    t = struck(
        "1612 beachhead",
        0,
        beachheads={"1612": "Allies"},
        ledger=ledger,
        sites=[{"hex": "1612", "kind": "beachhead", "damage": 1}],
    )
    assert (t.state.beachheads, t.state.marks.get("1612 beachhead"), t.state.sites) == ({}, None, {})
    assert not t.untold("S27.2-a beachhead_destroyed")


@pytest.mark.rule("taiwan", "6.5.1.3-a", "6.5.1.3-b")
def test_only_a_prc_amph_in_play_is_diverted_and_its_troops_go_home():
    pieces = "U1 s6 japan, PA amph inshore damage=1 marker=area, P1 marine PA, PB amph eliminated"
    t = firing_range(pieces, "first_air_strikes", turn=2, turns=5).raid("home port", 9, 0)
    assert (t.where("PA"), t.where("P1"), t.state.damage, t.state.contacts) == (None, "home", {}, {})
    assert not t.untold("6.5.1.3-a diverted", "6.5.1.3-a put_ashore", "6.5.1.3-b transport_cut")
    assert "until the end of turn 4" in t.says("6.5.1.3-b")
    assert lifts.ceiling_rule(t.state, t.number("P1"), "sea_transport") == "6.5.1.3-b"
    assert lifts.ceiling_rule(t.state, t.number("R0"), "sea_transport") == "6.4-a"
    assert lifts.ceiling_rule(t.state, t.number("P1"), "paradrop") == "6.3-a"


@pytest.mark.rule("taiwan", "S27.5-c")
def test_a_lost_airmobile_point_is_one_that_was_used_only_if_all_were():
    def left(used, target="1714 airbase", striker="P1 s6 home", **more):
        ledger = {"airmobile_used": {"ROC": used}}
        t = firing_range(striker, "first_air_strikes", airmobile={"ROC": 2, "PRC": 2}, ledger=ledger, **more)
        t.raid(target, *[9] * ("control" not in more), 5).until("first_collateral").play(1)
        assert not t.untold("S27.5-c airmobile_point_lost")
        return t.state.airmobile["ROC"], t.state.airmobile["PRC"], t.state.airmobile_used["ROC"]

    assert (left(4), left(1)) == ((1, 2, 2), (1, 2, 1))
    assert (
        left(0, "home airbase", "U1 s6 japan") == left(0, striker="U1 s6 japan", control={"1714": "PRC"}) == (2, 1, 0)
    )
