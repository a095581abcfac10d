"""S2.3, S8.4.1 and 5.1.4: taking control of hexes and land areas."""

from fractions import Fraction

import pytest

from tests.taiwan.advanced.front import front
from tests.taiwan.field import Table, field
from tests.taiwan.positions import position, unit
from tests.taiwan.waters import strait
from wartable.games.taiwan.rules import clearing

ALLIES_MOVE, COMBAT = "second_movement", "basic_combat"


def operation(units, ground="urban", number=5):
    """The units, each "CLASS [STATUS]", are in 1505 under a marker."""
    entries = [
        f"P{n} {make} 1505 {' '.join(rest)}" for n, (make, *rest) in enumerate(map(str.split, units.split(",")), 1)
    ]
    return field(",".join(entries), "clearing", ground={"1505": ground}, clearing={"1505": number})


def attempt(units, ground):
    """The modifiers of an attempt on a 5, led by the best unit."""
    t = operation(units, ground)
    if t.asks[0] != "chance":
        t.do(t.options[0])
    return [line.rpartition(" (")[0] for line in t.do(0).lines("S8.4.1-d")[-1].detail]


@pytest.mark.rule("taiwan", "21.3-a", "6.6-a", "S8.4.1-b", "S8.4.1-d", "S8.4.1-e", "S8.4.1-f", "S12.1.1-a")
def test_the_rulebooks_example_of_clearing():
    units = {"PRC-1AM-1": unit("1514", "reduced"), "PRC-43-127": unit("1514", "reduced")}
    units |= {"PRC-1AM-2": "1614", "PRC-43-128": "1614", "ROC-6-B": "4710"}
    t = Table(position(units, turn=3, fixed_seas=True, initiative_turns=["contested"] * 4).game)
    t.do("unit:PRC-1AM-1", "hex:1513+PRC-43-127").until("clearing")
    assert (t.asks, t.owner("1513")) == (("chance", "S8.4.1-b"), "Allies")
    t.do(5, "unit:PRC-1AM-1", 6)
    assert t.says("S8.4.1-d").splitlines() == [
        "1/1 Amphibious leads the clearing of Kaohsiung (1513), needing 5 or more. Die 6 -2 = 4: it fails.",
        "-1 Each stacking point short (S8.4.1-d)",
        "+1 Mechanized infantry (S8.4.1-d)",
        "-1 Each installation in an urban or city hex (S8.4.1-d)",
        "-1 In the ROC (6.6-a)",
    ]
    assert (t.health("PRC-1AM-1", "PRC-43-127"), t.markers("clearing")) == ("eliminated reduced", ["1513"])
    t.until("basic_movement", 4).move("PRC-1AM-2", "1513").move("PRC-43-128", "1513").until("clearing")
    before = t.vp[0]
    t.do("unit:PRC-1AM-2", 8)
    assert ("short" in t.says("S8.4.1-d"), t.owner("1513"), t.markers("clearing")) == (False, "PRC", [])
    assert (t.vp[0] > before, len(t.lines("S8.4.1-b"))) == (True, 2)


@pytest.mark.rule("taiwan", "S2.3-a", "2.2-a")
def test_a_hex_that_needs_no_clearing_goes_to_whoever_last_entered_it():
    t = field("P1 inf 1504, R1 inf 1705", ground={"1505": "flat town", "1506": "flat airfield"}).move("P1", "1507")
    assert [t.owner(hex) for hex in ("1505", "1506", "1507", "1508")] == ["PRC", "PRC", "PRC", "Allies"]
    assert t.says("S2.3-a") == "The PRC takes control of 1506."
    assert t.until(ALLIES_MOVE).move("R1", "1505").owner("1505") == "Allies"


@pytest.mark.rule("taiwan", "S8.4.1-a", "2.2-a", "2.5-c")
def test_the_prc_stops_to_clear_where_the_allies_walk_back_in_except_at_the_factory():
    kinds = ["urban", "flat city", "flat port", "flat airbase", "flat factory"]
    ground = dict(zip(["1405", "1406", "1504", "1506", "1605"], kinds, strict=True))
    ours = field("P1 inf 1505", ground=ground).do("unit:P1")
    theirs = field("R1 inf 1505", ALLIES_MOVE, ground=ground, control=dict.fromkeys(ground, "PRC")).do("unit:R1")
    for hex in ground:
        assert ours.refusal(f"via:{hex}") == "S8.4.1-a"
        t = ours.copy().do(f"hex:{hex}")
        assert (t.owner(hex), t.markers("clearing")) == ("Allies", [hex])
        t = theirs.copy().do(f"hex:{hex}")
        assert (t.owner(hex), t.markers("clearing")) == (("PRC", [hex]) if hex == "1605" else ("Allies", []))


@pytest.mark.rule("taiwan", "S8.4.1-a")
def test_troops_who_unload_in_a_hex_that_is_being_cleared_stop_there():
    more = {"ground": {"1503": "flat city beach"}, "beachheads": {"1503": "PRC"}, "clearing": {"1503": 0}}
    t = field("P1 inf 1503, P2 inf prc-box", control={"1503": "Allies", "taiwan-inshore": "PRC"}, **more)
    t.do("unit:P2", "sea_transport", "hex:1503", "go")
    while t.asks[0] == "chance":
        t.do(0)
    assert (t.at("P2"), t.refusal("unit:P2")) == ("1503", "S8.3-a")


@pytest.mark.rule("taiwan", "S8.4.1-b", "S1.0-f")
def test_a_marker_is_unknown_to_both_until_it_is_turned_up_and_is_one_of_those_not_in_use():
    mix = {"clearing_markers.csv": "clearing_number,markers\n3,2\n4,4\n5,4\n6,2"}
    ground = dict.fromkeys(("1505", "1705", "1905"), "urban")
    t = field("P1 inf 1504, P2 inf 1705, P3 inf 1905", ground=ground, clearing={"1705": 3, "1905": 4}, files=mix)
    t.move("P1", "1505")
    assert t.seen("PRC")["markers"] == t.seen("Allies")["markers"]
    assert t.game.state.clearing[1505].number == 0
    decision = t.until("clearing").game.decision
    assert dict(zip(t.options, decision.weights, strict=True)) == {"3": 1, "4": 3, "5": 4, "6": 2}
    assert t.do(6).says("S8.4.1-b") == "The clearing marker in 1505 is a 6."


@pytest.mark.rule("taiwan", "S8.4.1-b")
def test_a_second_set_of_markers_is_added_when_the_first_runs_out():
    ground, mix = dict.fromkeys(("1505", "1705", "1905"), "urban"), "clearing_number,markers\n3,1\n6,1"
    more = {"clearing": {"1505": 0, "1705": 3, "1905": 3}, "files": {"clearing_markers.csv": mix}}
    t = field("P1 inf 1505, P2 inf 1705, P3 inf 1905", ground=ground, **more)
    assert clearing.unseen(t.game.state) == {6: 2}


@pytest.mark.rule("taiwan", "S8.4.1-c", "S8.4.1-d")
@pytest.mark.parametrize(("ground", "short"), [("urban", -3), ("flat city", -2), ("flat airbase", -1)])
def test_each_point_short_of_the_safe_stack_is_one_off_the_die(ground, short):
    assert attempt("inf,militia", ground) == [f"{short:+d} Each stacking point short", "-1 In the ROC"]


@pytest.mark.rule("taiwan", "S8.4.1-d")
@pytest.mark.parametrize(
    ("units", "ground", "terms"),
    [
        ("elite,inf", "flat port", ["+1 Lead unit's efficiency less the number"]),
        ("armor,inf", "flat city port airbase airfield", ["+1 Armor with infantry", "-2 Each installation"]),
        ("armor,motor", "urban", []),
        ("armor,mech,inf", "flat port", ["-2 Lead unit's efficiency less the number", "+1 Mechanized infantry"]),
        ("light dropped,light dropped", "flat airbase", ["-1 All were dropped this turn"]),
        ("light dropped,inf", "flat airbase", []),
    ],
)
def test_the_other_modifiers_of_a_clearing_roll(units, ground, terms):
    found = [term.removesuffix(" in an urban or city hex") for term in attempt(units, ground)]
    assert found == [*terms, "-1 In the ROC"]


@pytest.mark.rule("taiwan", "S8.4.1-d", "S8.4.1-e", "S8.4.1-f")
def test_a_safe_stack_succeeds_on_the_number_and_loses_nothing_by_failing():
    t = operation("big", "flat airbase")
    won, lost = t.copy().do(6), t.do(5)
    assert (won.owner("1505"), won.markers("clearing"), won.vp) == ("PRC", [], (2, 0))
    assert (lost.owner("1505"), lost.markers("clearing"), lost.health("P1")) == ("Allies", ["1505"], "full")
    assert len(lost.until("basic_movement").lines("S8.4.1-d")) == 1


@pytest.mark.rule("taiwan", "S8.4.1-d")
def test_the_chance_that_is_shown_is_that_of_every_marker_and_die():
    t = operation("elite,inf", "flat city", 0)
    wins = Fraction(0)
    for marker, weight in zip(t.options, t.game.decision.weights, strict=True):
        turned = t.copy().do(int(marker), "unit:P1")
        wins += Fraction(weight, 120) * sum(turned.copy().do(die).owner("1505") == "PRC" for die in range(10))
    assert clearing.chance(t.game.state, 1505, t.game.state.stack(1505, "PRC")) == pytest.approx(wins)


@pytest.mark.rule("taiwan", "S1.0-e", "S8.4.1-b")
def test_the_first_player_clears_first_and_every_marker_is_rolled_for():
    ground, markers = {"1505": "urban", "1705": "urban", "1905": "flat factory"}, {"1505": 6, "1705": 6, "1905": 6}
    t = field("P1 inf 1505, P2 inf 1705, R1 inf 1905", "clearing", ground=ground, clearing=markers, initiative="Allies")
    assert [line.side for line in t.do(0, 0, 0).lines("S8.4.1-d")] == ["Allies", "PRC", "PRC"]


@pytest.mark.rule("taiwan", "S8.4.1-g")
def test_units_under_a_marker_have_no_zone_no_attack_and_no_cover():
    units = "P1 big 1505, P2 inf 1705, R1 inf 1506, R2 inf 1706, P3 inf 1505"
    more = {"ground": {"1505": "urban port", "1705": "flat city airbase"}, "clearing": {"1505": 0, "1705": 0}}
    t = field(units, COMBAT, **more)
    assert (t.refusal("unit:P1"), t.refusal("hex:1506")) == ("S8.4.1-g", "S8.4.1-g")
    assert not t.game.state.in_enemy_zone(1506, "Allies")
    t.until("second_combat")
    assert (t.strengths("1505"), t.terms("1705", "shifts"), t.terms("1705", "modifiers")) == ((4, 10), [], [])
    t = field(units, **more)
    assert t.move("P3", "1504").markers("clearing") == ["1505", "1705"]
    assert (t.move("P1", "1504").markers("clearing"), t.owner("1505")) == (["1705"], "Allies")


@pytest.mark.rule("taiwan", "S8.4.1-e", "S8.2-a")
def test_a_stack_that_has_cleared_its_hex_has_its_zone_back():
    assert operation("big", "flat airbase").do(9).game.state.in_enemy_zone(1506, "Allies")


BASES = {"1505": "flat airfield", "1908": "flat airbase", "1503": "flat port"}


@pytest.mark.rule("taiwan", "S2.3-b")
def test_a_helicopter_flees_to_another_base_or_is_lost():
    t = field("P1 inf 1504, R1 heli 1505", ground=BASES).move("P1", "1505")
    assert [t.copy().do(die).health("R1") for die in (2, 3)] == ["reduced", "full"]
    assert t.do(3).at("R1") == "1908"
    short = {"helicopters.csv": lambda text: text.replace(",24,", ",3,")}
    assert field("P1 inf 1504, R1 heli 1505", ground=BASES, files=short).move("P1", "1505").do(9).vp == (14, 0)
    t = field("P1 inf 1504, R1 heli 1505", ground=BASES, control={"1908": "PRC"}).move("P1", "1506").do(9)
    assert (t.health("R1"), t.at("P1")) == ("eliminated", "1506")


@pytest.mark.rule("taiwan", "S2.3-b")
def test_a_ship_flees_its_port_to_the_sea_or_is_lost():
    t = field("P1 inf 1504, R1 sag 1503", ground=BASES).move("P1", "1503").do(2)
    assert (t.at("R1"), t.game.state.damage) == ("1502", {1: 1})
    t = field("P1 inf 1504, R1 sag 1503, P2 cv 1502", ground=BASES).move("P1", "1503").do(3)
    assert (t.health("R1"), t.vp) == ("eliminated", (5, 0))


def flown_to(t, id, area):
    t.do(f"unit:{id}", "airmobile", f"box:{area}").do(t.options[0])
    while t.asks[0] == "chance":
        t.do(9)
    return t


LIFT = {"airmobile": {"PRC": 4, "ROC": 4}}


@pytest.mark.rule("taiwan", "5.1.4-a", "5.1.4.5-a")
def test_both_sides_share_a_land_area_with_three_points_each():
    t = field("P1 elite prc-box, P2 elite prc-box, P3 big penghu, R1 big penghu, R2 inf penghu", **LIFT)
    assert flown_to(t, "P1", "penghu").at("P1") == t.at("R1") == "Penghu"
    assert t.do("unit:P2", "airmobile").refusal("box:penghu") == "5.1.4.5-a"


@pytest.mark.rule("taiwan", "5.1.4-a", "5.1.4.6-a", "5.1.4.6-b")
def test_a_land_area_is_fought_over_as_rough_ground_from_which_nobody_retreats():
    t = field("P1 inf penghu, P2 inf 1503, R1 inf penghu", COMBAT, result="-/-R")
    assert t.column("box:penghu") == 6
    assert t.copy().do("box:penghu").refusal("unit:P2") == "5.1.4.6-a"
    assert (t.attack("box:penghu").at("R1"), t.at("P1"), len(t.lines("5.1.4.6-b"))) == ("Penghu", "Penghu", 1)


@pytest.mark.rule("taiwan", "5.1.4.8-a", "5.1.4.8-b", "5.1.4.8-d", "6.6-a", "S12.1.1-a")
def test_a_land_area_is_cleared_once_one_side_is_alone_there():
    t = field("P1 inf penghu, R1 militia penghu, R2 inf spratlys", COMBAT, result="-/1", clearing={"spratlys": 5})
    t.attack("box:penghu")
    assert (t.owner("penghu"), len(t.lines("5.1.4.8-b"))) == ("Allies", 1)
    t.until("clearing").do(5, 7)
    assert (t.owner("penghu"), t.vp) == ("PRC", (6, 0))
    assert t.lines("S8.4.1-d")[-1].detail == ["-1 Each stacking point short (S8.4.1-d)", "-1 In the ROC (6.6-a)"]
    assert t.do(6).lines("S8.4.1-d")[-1].detail == ["-1 Each stacking point short (S8.4.1-d)"]
    assert t.vp == (6, 5)


@pytest.mark.rule("taiwan", "5.1.4.8-c")
def test_the_marker_comes_off_when_the_enemy_arrives():
    t = flown_to(field("P1 inf penghu, R1 elite 1505", ALLIES_MOVE, clearing={"penghu": 4}, **LIFT), "R1", "penghu")
    assert (t.game.state.clearing, t.says("5.1.4.8-c")) == ({}, "The clearing marker comes off Penghu.")


@pytest.mark.rule("taiwan", "5.1.4.8-e", "5.1.4.8-a")
@pytest.mark.parametrize(("area", "owner"), [("penghu", "Allies"), ("senkakus", "Allies"), ("paracels", "PRC")])
def test_the_allies_retake_penghu_and_the_senkakus_without_clearing(area, owner):
    t = field(f"P1 militia {area}, U1 inf {area}", "second_combat", result="-/1", control={area: "PRC"})
    place = next(id for id in t.options if id.startswith("box:"))
    assert (t.attack(place).owner(place[4:]), bool(t.game.state.clearing)) == (owner, owner == "PRC")


@pytest.mark.rule("taiwan", "5.1.4.8-b", "5.1.4.8-e")
def test_a_land_area_does_not_change_hands_when_both_sides_are_wiped_out():
    t = field("P1 militia penghu, R1 militia penghu", COMBAT, result="1/1", control={"penghu": "PRC"})
    assert (t.attack("box:penghu").owner("penghu"), t.vp) == ("PRC", (1, 1))


@pytest.mark.rule("taiwan", "S2.3-b", "S12.1.1-a", "5.1.4.8-c")
def test_the_log_tells_of_flight_capture_and_markers():
    ground = {"1506": "flat airfield town", "1910": "flat airfield"}
    t = field("P1 inf 1505, R1 heli 1506", ground=ground).move("P1", "1506").do(9)
    assert not t.untold("S2.3-a captured", "S12.1.1-a", "S2.3-b flight", "S2.3-b flee")
    t = field("P1 inf 1505, R1 heli 1506", ground={"1506": "flat airfield"}).move("P1", "1506").do(9)
    assert not t.untold("S2.3-b trapped", "S2.3-b eliminated")
    t = strait(
        "marine penghu, usamph inshore, usmc usamph",
        "second_movement",
        control={"penghu": "Allies", "inshore": "none"},
        clearing={"penghu": 0},
    )
    assert not t.play("usmc", "penghu").untold("5.1.4.8-c marker_removed")


@pytest.mark.rule("taiwan", "S22.6.1-b")
@pytest.mark.parametrize(("damage", "lost"), [(2, 1), (3, 0)])
def test_a_base_that_is_captured_counts_against_the_aircraft_unless_it_was_destroyed(damage, lost):
    t = front(
        "P1 inf 1505", ground={"1506": "flat airfield"}, sites=[{"hex": "1506", "kind": "airfield", "damage": damage}]
    )
    assert sum(t.do("unit:P1", "hex:1506").state.bases_lost.values()) == lost
