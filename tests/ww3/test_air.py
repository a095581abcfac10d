"""Flights on station, raids, and the fire that meets them."""

import pytest

from tests.ww3.positions import feature, group, position, stand
from tests.ww3.shooting import (
    DUSK,
    HERE,
    LEVEL,
    NIGHT,
    duel,
    fire,
    marks,
    modifiers,
    needed,
    north,
    play,
    points,
    shooters,
    shots,
    to_turn_of,
    told,
)

FROM = "raid:x:6000,5500"  # 1,250 m short of the target
SAM = stand("s", "sa8", (7000, 7000))


def sky(flight, *red, x="t72 moved", blue=(), phase="raid", **more):
    """Blue has picked its flight `f`. The Red stand `x` is at (6000, 7000)."""
    return duel("t72", x, 3750, blue=[stand("f", flight), *blue], red=red, phase=phase, **more).do("unit:f")


def covering(flight, *red, **more):
    return sky(flight, *red, phase="air", **more).do("station")


def on_station(id, type):
    return stand(id, type, None, "station")


def short_of(phase, flight, command_points):
    rich = group(stand("b", "t72", (6400, 3000)), stand("other", flight))
    poor = group(stand("a", "t72", HERE), stand("f", flight), command_points=command_points)
    return position([poor, rich], group(stand("x", "t72", (6000, 7000), "moved")), phase=phase)


@pytest.mark.rule("ww3", "sequence-k")
@pytest.mark.parametrize("flight", ["as", "ewac"])
def test_a_station_costs_2_and_lasts_until_the_owners_next_phase_3(flight):
    assert short_of("air", flight, 1).refusal("unit:f") == "sequence-k"
    assert points(short_of("air", flight, 2).do("unit:f", "station")) == 0
    table = covering(flight)
    assert (points(table), table.at("f")) == (10, "On station")
    assert table.says("sequence-k").endswith("f goes on station (2 CP).")
    assert to_turn_of(table, "Red").at("f") == "On station"
    assert to_turn_of(table, "Blue", "Marches").at("f") == "On station"
    assert table.do("end").at("f") == "Off table"


@pytest.mark.rule("ww3", "sequence-k", "sequence-m")
def test_each_kind_of_flight_has_its_own_phase():
    flights = [stand("f", "as"), stand("c", "cas")]
    assert duel("t72", "t72", blue=flights, phase="air").refusal("unit:c") == "sequence-k"
    assert duel("t72", "t72", blue=flights, phase="raid").refusal("unit:f") == "sequence-m"


@pytest.mark.rule("ww3", "sequence-l", "types-r", "types-o")
def test_a_fighter_on_station_has_one_exchange_with_a_flight_on_station():
    red = on_station("y", "as"), stand("z", "as")
    assert sky("as", *red, phase="air").refusal("fire:y") == "sequence-l"
    table = covering("as", *red)
    assert (table.options, table.refusal("fire:z")) == (["fire:y", "rest"], "types-q")
    assert table.do("fire:y").asks == ("chance", "initiative-c")
    play(table, initiative=LEVEL, effect=4, result=(6, 2))
    assert shots(table) == [("f", "y", "destroyed"), ("y", "f", "pinned")]
    assert "aircraft and helicopters (types-o) needs 4" in told(table, "f")
    assert table.says("initiative-j").startswith("Initiative is 6 to 6")
    assert (points(table), table.when[2]) == (10, "Tactical moves")


@pytest.mark.rule("ww3", "sequence-l", "results-f", "results-s")
def test_an_ewac_cannot_answer_a_fighter_and_leaves_its_station_if_repulsed():
    table = play(covering("as", on_station("y", "ewac")), "fire:y", initiative=LEVEL, effect=4, result=6)
    assert shots(table) == [("f", "y", "repulsed")]
    assert (modifiers(told(table, "f")), table.at("y")) == ({"results-f": -2}, "Off table")


@pytest.mark.rule("ww3", "sequence-l")
def test_a_fighter_may_engage_a_helicopter_but_the_ground_cannot_open_fire_on_a_station():
    assert needed(play(covering("as", x="heli1"), "fire:x"), "f") == 4
    assert duel("sa6", "t72", red=[on_station("y", "as")]).do("unit:a").refusal("fire:y") == "sequence-l"


@pytest.mark.rule("ww3", "types-j", "types-p", "types-r")
@pytest.mark.parametrize("sam", ["sa8", "sa6"])
def test_an_ewac_attacks_a_sam_within_6000_m_of_its_base_edge(sam):
    def table(y):
        return covering("ewac", stand("s", sam, (7000, y)), stand("near", "sa8", (5000, 5000)))

    assert (table(6126).refusal("fire:s"), table(6126).refusal("fire:x")) == ("effect-b", "effect-c")
    table = play(table(6125), "fire:s", effect=4, result=6)
    assert "against SAM (types-p) needs 4" in told(table, "f")
    assert marks(table, "s") == (0, "destroyed")
    assert table.says("types-j").startswith("Electronic warfare flight f engages SA")
    assert table.lines("types-r")[0].counters == ["f"]


@pytest.mark.rule("ww3", "types-j", "types-p")
def test_only_an_ewac_can_reach_a_sam_off_the_table():
    def table(flight, phase, depth):
        red = group(stand("x", "t72", (6000, 5000)), stand("s", "sa6"), stand("near", "sa8", (5000, 5000)))
        return position(group(stand("a", "t72", HERE), stand("f", flight)), red, phase=phase, depth=depth).do("unit:f")

    assert shooters(play(table("ewac", "air", 6000), "station", "fire:s", initiative=LEVEL)) == ["f", "s"]
    assert table("ewac", "air", 6001).do("station").refusal("fire:s") == "effect-b"
    assert table("strike", "raid", 6000).refusal("raid:s") == "effect-c"


@pytest.mark.rule("ww3", "types-r")
def test_an_area_sam_needs_neither_detection_nor_sight_but_a_point_sam_does():
    wood = [feature("wood", (6000, 4000), 1000, 500)]
    table = fire(duel("sa6", "heli1", 8000, features=wood), initiative=LEVEL)
    assert (needed(table), table.says("types-r")) == (4, "SA6/13 a has no need to detect Helicopter 1 x.")
    assert "a scores 6: die 3 (initiative-c); +3" in table.says("initiative-j")
    assert duel("sa6", "heli1", 8001).do("unit:a").refusal("fire:x") == "effect-b"
    assert duel("sa8", "heli1", 2001).do("unit:a").refusal("fire:x") == "detection-e"


@pytest.mark.parametrize(
    ("flight", "cost", "rule"),
    [
        pytest.param("strike", 3, "sequence-r", marks=pytest.mark.rule("ww3", "sequence-r")),
        pytest.param("cas", 4, "sequence-s", marks=pytest.mark.rule("ww3", "sequence-s")),
    ],
)
def test_the_price_of_an_attack(flight, cost, rule):
    assert short_of("raid", flight, cost - 1).refusal("unit:f") == rule
    table = play(short_of("raid", flight, cost), "unit:f", FROM)
    assert (points(table), shooters(table)) == (0, ["f"])
    assert table.says(rule).endswith(f"f is sent against T64/T72 x ({cost} CP).")


@pytest.mark.rule("ww3", "sequence-m")
def test_a_flight_is_placed_short_of_its_target_within_45_degrees_of_its_own_edge():
    table = sky("cas")
    for point in ("6000,8000", "7000,7000", "7040,6000", "4960,6000", "6000,7000"):
        assert table.refusal(f"raid:x:{point}") == "sequence-m"
    assert table.preview(tool="raid", stands=["x"], points=[(7000, 6000)]).tracks[0].points == [(7000, 6000)]
    assert table.do("raid:x:7000,6000").at("f") == (7000, 6000)
    assert (shots(play(table, effect=5, result=2)), table.at("f")) == ([("f", "x", "pinned")], "Off table")


@pytest.mark.rule("ww3", "arcs-c")
def test_a_flight_shoots_only_to_its_front():
    assert (sky("cas").refusal(f"{FROM}@46"), sky("cas").refusal(f"{FROM}@314")) == ("arcs-c", "arcs-c")
    assert shooters(play(sky("cas"), f"{FROM}@45")) == ["f"]


@pytest.mark.rule("ww3", "types-t")
@pytest.mark.parametrize(("flight", "reach", "score"), [("strike", 3000, 4), ("cas", 1500, 5)])
def test_a_flight_attacks_from_within_its_range_and_must_detect(flight, reach, score):
    table = sky(flight)
    assert table.refusal(f"raid:x:6000,{6749 - reach}") == "types-t"
    least = 5 if reach > 2500 else 2
    assert shooters(play(table.copy(), f"raid:x:6000,{6750 - reach}", detection=least - 1)) == []
    assert needed(play(table, f"raid:x:6000,{6750 - reach}", detection=least), "f") == score
    assert sky(flight, x="rg").refusal("raid:x:6000,6249") == "detection-e"


@pytest.mark.rule("ww3", "types-t", "ground-f")
def test_a_flight_sees_over_a_wood_but_not_into_it():
    assert shooters(play(sky("cas", features=[feature("wood", (6000, 6200), 1000, 500)]), FROM)) == ["f"]
    deep = sky("cas", features=[feature("wood", (6000, 7000), 1000, 500)])
    assert deep.refusal("raid:x:6000,6499") == "ground-f"
    assert needed(play(deep, "raid:x:6000,6500"), "f") == 6


@pytest.mark.rule("ww3", "sequence-n")
@pytest.mark.parametrize(
    ("type", "reach", "score"), [("rg", 500, 6), ("vulcan", 2000, 6), ("heli2", 2000, 6), ("sa8", 5000, 5)]
)
def test_each_defender_in_range_has_one_shot_before_the_attack(type, reach, score):
    def table(gap):
        return sky("cas", stand("s", type, (5750 - gap, 5500), facing=90))

    assert shooters(play(table(reach + 1), FROM)) == ["f"]
    assert shooters(play(table(reach), FROM, detection=(1, 6))) == ["f"]
    table = play(table(reach), FROM)
    assert (shooters(table), needed(table, "s"), table.stance("s")["fire"]) == (["s", "f"], score, True)
    assert table.says("sequence-n").endswith("s engages the raid.")


@pytest.mark.rule("ww3", "sequence-n")
def test_fighters_on_station_and_sam_behind_the_edge_defend_too():
    red = on_station("y", "as"), stand("z", "as"), stand("s", "sa6"), stand("t", "aaa_sp")
    assert shooters(play(sky("strike", *red), "raid:x:6000,3875")) == ["y", "s", "f"]
    assert shooters(play(sky("strike", *red), "raid:x:6000,3874")) == ["y", "f"]


@pytest.mark.rule("ww3", "sequence-n", "house-d")
def test_the_defender_picks_who_fires_and_when_to_stop():
    red = [stand(id, "sa8", (7000 + 300 * n, 7000), order="ask") for n, id in enumerate("stu")]
    table = sky("cas", *red, stand("v", "sa8", (5000, 7000), order="hold")).do(FROM)
    assert (table.asks, table.options) == (("Red", "defend"), ["unit:s", "unit:t", "unit:u", "hold"])
    assert play(table, "unit:t").options == ["unit:s", "unit:u", "hold"]
    assert shooters(play(table, "hold")) == ["t", "f"]


@pytest.mark.rule("ww3", "sequence-o", "results-s")
@pytest.mark.parametrize(("face", "place"), [(4, "Off table"), (6, "Destroyed")])
def test_a_flight_that_is_repulsed_or_destroyed_makes_no_attack(face, place):
    table = play(sky("cas", SAM, stand("t", "vulcan", (5000, 6500))), FROM, effect=5, result=face)
    assert (shooters(table), table.at("f")) == (["s"], place)
    assert table.says("sequence-o") == "Close support flight f has not come through, and makes no attack."


@pytest.mark.rule("ww3", "sequence-o")
def test_a_pinned_flight_attacks_at_1_more():
    table = play(sky("cas", SAM), FROM, effect=(5, 1), result=(2, 1))
    assert (shooters(table), needed(table, "f")) == (["s", "f"], 6)


@pytest.mark.rule("ww3", "results-t", "results-s")
@pytest.mark.parametrize("flight", ["cas", "strike"])
def test_a_flight_that_is_driven_off_has_used_its_sortie_but_is_no_loss(flight):
    table = play(sky(flight, SAM, stand("t", "sa8", (5000, 7000))), FROM, effect=5, result=3)
    assert [effect for _, _, effect in shots(table)] == ["pinned", "repulsed"]
    assert "is driven off with 3 suppression markers, and does not count as lost" in table.says("results-s")
    assert table.group("B1")["morale"].count("(now 0)") == 2
    assert table.game.rules.scores(table.game.state) == {"Blue": 0, "Red": 0}
    assert "2 of 3 attacks left" in table.counter("f")["detail"] if flight == "cas" else table.at("f") == "Left play"


@pytest.mark.rule("ww3", "results-t", "morale-j")
@pytest.mark.parametrize(("others", "face", "state"), [("gone", 2, "waiting"), ("destroyed", 1, "broken")])
def test_a_group_with_nothing_left_is_broken_only_if_most_of_it_was_destroyed(others, face, state):
    flights = group(stand("f", "strike"), stand(None, "strike", None, others), stand(None, "strike", None, others))
    blue = [flights, group(stand("a", "t72", HERE)), group(stand("b", "t72", (500, 500)))]
    table = position(blue, group(stand("x", "t72", (6000, 7000), "moved"), SAM), phase="raid")
    assert play(table, "unit:f", FROM, 4, effect=5, result=face).group("B1")["state"] == state


@pytest.mark.rule("ww3", "sequence-p")
def test_a_strike_flight_leaves_for_good():
    table = play(sky("strike", blue=[stand("c", "cas")]), FROM)
    assert table.at("f") == "Left play"
    assert table.says("sequence-p") == "Strike flight f has no attacks left, and flies off for good."
    assert "unit:f" not in to_turn_of(table, "Blue", "Air attacks").options


@pytest.mark.rule("ww3", "sequence-q")
def test_close_support_attacks_three_times_and_once_a_turn():
    table = play(sky("cas", blue=[stand("c", "cas")]), FROM)
    assert table.says("sequence-q") == "Close support flight f flies home, with 2 of 3 attacks left."
    assert table.refusal("unit:f") == "sequence-m"
    for place in ("Off table", "Left play"):
        assert play(to_turn_of(table, "Blue", "Air attacks"), "unit:f", FROM).at("f") == place
    assert shooters(table) == ["f"] * 3


@pytest.mark.parametrize(
    ("flight", "escort", "rules"),
    [
        pytest.param("cas", None, {}, marks=pytest.mark.rule("ww3", "results-e", "results-f")),
        pytest.param("cas_armoured", None, {"results-e": -1}, marks=pytest.mark.rule("ww3", "results-e")),
        pytest.param("cas", on_station("e", "ewac"), {"results-f": -2}, marks=pytest.mark.rule("ww3", "results-f")),
        pytest.param("cas", stand("e", "ewac"), {}, marks=pytest.mark.rule("ww3", "results-f")),
        pytest.param("cas", on_station("e", "as"), {}, marks=pytest.mark.rule("ww3", "results-f")),
    ],
)
def test_armour_and_an_escort_protect_a_flight(flight, escort, rules):
    table = sky(flight, SAM, on_station("their", "ewac"), blue=[escort] * bool(escort)).do(FROM)
    pins = 2 - sum(rules.values())
    assert [shots(play(table.copy(), effect=5, result=face))[0][2] for face in (pins - 1, pins)] == ["", "pinned"]
    assert modifiers(told(play(table, effect=5), "s")) == rules


@pytest.mark.rule("ww3", "results-f")
def test_a_suite_of_its_own_is_worth_the_same_and_does_not_add_to_an_escort():
    design = {"name": "Raven", "price_class": "AIRCRAFT", "armour": "ACH", "weapons": ["CAS"], "features": ["ew"]}
    for escort in ([], [on_station("e", "ewac")]):
        blue = {"groups": [group(stand("a", "t72", HERE), stand("f", "Raven"), *escort)], "designs": [design]}
        table = position(blue, group(stand("x", "t72", (6000, 7000), "moved"), SAM), phase="raid")
        assert modifiers(told(play(table, "unit:f", FROM, effect=5), "s")) == {"results-f": -2}


@pytest.mark.rule("ww3", "results-j")
def test_at_night_a_shooter_without_radar_must_be_close_and_takes_2_off_its_result():
    red = stand("s", "aaa_foot", (6300, 6600)), stand("t", "aaa_foot", (5000, 6600)), stand("r", "vulcan", (8000, 6700))
    table = play(sky("cas", *red, **NIGHT), "raid:x:6000,6650", effect=6)
    assert sorted(shooters(table)) == ["f", "r", "s"]
    assert (modifiers(told(table, "s")), modifiers(told(table, "r"))) == ({"results-j": -2}, {})
    assert "An aircraft on radar (detection-b): 2 or more within 2,500 m" in str(table.lines("detection-c"))
    assert modifiers(told(play(sky("cas", red[0]), "raid:x:6000,6650", effect=6), "s")) == {}
    assert modifiers(told(fire(duel("aaa_foot", "heli1", 100, **NIGHT), effect=6))) == {}


@pytest.mark.rule("ww3", "types-u", "types-n")
@pytest.mark.parametrize(("flight", "score"), [("strike", 4), ("cas", 5)])
def test_a_battery_off_the_table_is_attacked_by_naming_it(flight, score):
    table = sky(flight, stand("g", "m109"), stand("s", "sa6", (6000, 11_500))).do("raid:g")
    assert table.asks == ("chance", "effect-a")
    assert "has no need to detect M109 g" in table.says("types-u")
    assert shots(table.do(score, 6)) == [("f", "g", "destroyed")]
    assert f"against artillery (types-n) needs {score}" in told(table, "f")


@pytest.mark.rule("ww3", "types-v")
@pytest.mark.parametrize(
    ("defender", "lead"),
    [(stand("s", "aaa_sp"), 0), (stand("s", "sa8"), 2), (stand("s", "sa6"), 5), (on_station("s", "as"), 5)],
)
def test_off_the_table_a_defender_shoots_only_with_the_higher_initiative(defender, lead):
    """The flight loses 2 against what it cannot harm, and a class that needs no detection has the 3 for it."""
    table = sky("strike", stand("g", "m109"), defender).do("raid:g")
    tied, won = (play(table.copy(), initiative=(die, 1 + lead)) for die in (1, 2))
    assert (shooters(tied), shooters(won)) == (["f"], ["s", "f"])
    assert "s may not shoot." in tied.says("types-v") and "s may shoot." in won.says("types-v")


@pytest.mark.rule("ww3", "army-i")
def test_a_support_groups_fighter_goes_on_station_freely_but_needs_4_to_engage():
    blue = [group(stand("a", "t72", HERE)), group(stand("f", "as"))]
    table = position(blue, group(stand("x", "t72", (6000, 7000)), on_station("y", "as")), phase="air")
    table.do("unit:f", "station", "fire:y")
    assert (shooters(play(table.copy(), 3)), shooters(play(table, 4))) == ([], ["f"])


@pytest.mark.rule("ww3", "sequence-l")
def test_a_fighter_engages_once_in_a_turn():
    table = play(covering("as", on_station("y", "as"), blue=[stand("e", "as")]), "fire:y")
    assert (table.when[2], table.refusal("unit:f")) == ("Air cover", "sequence-k")


@pytest.mark.rule("ww3", "initiative-m")
def test_a_flight_that_goes_on_station_has_moved_and_loses_its_fire_marker():
    table = duel("t72", "t72", blue=[stand("f", "as", None, "fire")], phase="air").do("unit:f", "station")
    assert not table.stance("f").get("fire")


@pytest.mark.rule("ww3", "sequence-n")
def test_the_best_shot_at_a_raid_is_taken_first():
    assert shooters(play(sky("cas", stand("t", "vulcan", (5000, 6500)), SAM), FROM)) == ["s", "t", "f"]


@pytest.mark.rule("ww3", "types-v")
def test_stands_on_the_table_do_not_fire_at_a_raid_off_it():
    table = sky("strike", stand("g", "m109"), stand("s", "sa6", (6000, 11_500), facing=0))
    assert shooters(play(table, "raid:g")) == ["f"]


@pytest.mark.rule("ww3", "effect-j")
def test_a_flight_has_the_flank_of_a_vehicle_on_the_table_but_not_of_one_off_it():
    assert needed(play(sky("cas", x_more={"facing": 90}), FROM), "f") == 3
    table = sky("cas", stand("t", "aaa_sp", order="hold"))
    assert needed(play(table, "raid:t"), "f") == 4


@pytest.mark.rule("ww3", "results-j")
def test_twilight_is_not_night_for_a_shooter_without_radar():
    table = play(sky("cas", stand("s", "aaa_foot", (6300, 6600)), **DUSK), "raid:x:6000,6650", effect=6)
    assert modifiers(told(table, "s")) == {}


@pytest.mark.rule("ww3", "results-f", "results-s")
def test_a_helicopter_has_no_escort_and_falls_back_like_a_ground_stand():
    table = fire(duel("sa8", "heli1", red=[on_station("e", "ewac")]), effect=5, result=4)
    assert (modifiers(told(table)), marks(table, "x"), table.at("x")) == ({}, (2, "repulsed"), (6000, 4250))


@pytest.mark.rule("ww3", "sequence-k", "sequence-l")
def test_a_flight_may_rest_for_nothing_and_goes_on_station_only_once():
    t = sky("as", blue=[stand("g", "as")], phase="air")
    assert (t.options, t.prompt["rule"]) == (["station", "rest"], "sequence-k")
    assert (points(t.do("rest")), t.at("f"), t.refusal("unit:f")) == (12, "Off table", "sequence-k")
    assert (t.options, t.refusal("unit:a")) == (["unit:g", "end"], "sequence-k")
    t = covering("as", on_station("y", "as"))
    assert t.prompt["rule"] == t.refusal("station") == "sequence-l"
    assert (t.refusal("fire:a"), t.refusal("fire:nobody")) == ("initiative-a", "army-d")
    assert (t.do("rest").at("f"), points(t), shots(t)) == ("On station", 10, [])


@pytest.mark.rule("ww3", "sequence-l", "types-j")
@pytest.mark.parametrize(
    ("flight", "target", "rule"),
    [("as", on_station("y", "as"), "sequence-l"), ("ewac", stand("y", "sa8", (7000, 5000)), "types-j")],
)
def test_a_flight_on_station_engages_for_nothing_if_it_has_a_target(flight, target, rule):
    def waiting(*red):
        return duel("t72", "t72", blue=[on_station("f", flight), stand("g", "as")], red=red, phase="air")

    assert waiting().refusal("unit:f") == "sequence-l"
    t = waiting(target).do("unit:f", "fire:y")
    assert points(t) == 12 and " f engages " in t.says(rule) and t.says(rule).endswith(" y.")


@pytest.mark.rule("ww3", "sequence-k")
def test_a_side_takes_only_its_own_flights_off_station_and_the_log_says_so():
    t = duel("t72", "t72", 6000, blue=[on_station("f", "as")], red=[on_station("y", "as")], phase="march").do("end")
    assert (t.at("f"), t.at("y")) == ("Off table", "On station")
    assert t.says("sequence-k").endswith("f leaves its station.")


@pytest.mark.rule("ww3", "sequence-m", "initiative-a")
def test_a_raid_names_an_enemy_and_a_point_or_is_not_flown():
    t = sky("cas", blue=[stand("g", "cas")])
    refused = [t.refusal(answer) for answer in ("raid:a", "raid:nobody", "raid:x:here", "raid:x:6000,7000", "fire:x")]
    assert refused == ["initiative-a", "army-d", "house-c", "sequence-m", "sequence-m"]
    assert (points(t.do("rest")), t.refusal("unit:f"), t.options) == (12, "sequence-m", ["unit:g", "end"])


@pytest.mark.rule("ww3", "army-g", "army-h")
@pytest.mark.parametrize(("with_the_tank", "rule"), [(True, "army-g"), (False, "army-h")])
def test_a_flight_with_no_target_in_call_stays_at_home(with_the_tank, rule):
    tank, flight = stand("a", "t72", HERE), stand("f", "strike")
    blue = [group(tank, flight)] if with_the_tank else [group(tank), group(flight)]
    red = group(stand("x", "t72", north(5001)))
    t = position([*blue, group(stand("b", "t72", (100, 100)), stand("g", "as"))], red, phase="air").do("end")
    assert t.when[2] == "Tactical moves"
    red = group(stand("x", "t72", north(5001)), stand("y", "t72", (100, 11_000)))
    far = group(stand("b", "t72", (100, 9000)), stand("g", "cas"))
    if with_the_tank:
        assert position([*blue, far], red, phase="raid").refusal("unit:f") == rule
    else:
        assert position([*blue, far], red, phase="raid").do("unit:f").refusal("raid:x") == rule


@pytest.mark.rule("ww3", "sequence-m", "types-t")
@pytest.mark.parametrize(
    ("flight", "x", "gaps"),
    [("cas", "t72", (1000, 1500)), ("strike", "t72", (1000, 2000)), ("strike", "t72 moved", (2500, 3000))],
)
def test_a_flight_is_offered_three_bearings_at_sure_detection_and_at_its_furthest(flight, x, gaps):
    aims = [option.value for option in sky(flight, x=x).game.decision.options if option.value]
    assert [aim.shooter.facing for aim in aims] == [0, 44, 316] * 2
    assert all(0 <= gaps[n // 3] - aim.gap <= 2 for n, aim in enumerate(aims))
    assert sky(flight, x=x).game.decision.find("raid:x").value == aims[0]


@pytest.mark.rule("ww3", "sequence-q", "sequence-o", "sequence-n")
def test_the_log_follows_a_raid_out_and_home():
    t = play(sky("cas", SAM), FROM, result=(6,), effect=6)
    assert t.says("sequence-s").endswith("f is sent against T64/T72 x (4 CP).")
    assert t.says("sequence-n").endswith("s engages the raid.")
    assert t.says("sequence-o").endswith("f has not come through, and makes no attack.") and not t.lines("sequence-q")
    t = play(sky("cas"), FROM)
    assert t.says("sequence-q").endswith("flies home, with 2 of 3 attacks left.")
    assert (t.at("f"), t.stance("f").get("fire", False)) == ("Off table", False)


@pytest.mark.rule("ww3", "types-q")
def test_a_sam_behind_the_edge_opens_fire_on_a_helicopter_in_range_and_on_nothing_else():
    def behind(y):
        return duel("t72", "t72", 8000, blue=[stand("s", "hawk")], red=[stand("h", "heli1", (6000, y))])

    assert behind(8126).refusal("unit:s") == "effect-b"
    t = behind(8125).do("unit:s")
    assert t.options == ["fire:h:B", "rest"]
    assert (t.refusal("move:6000,0"), t.refusal("fire:h:D"), t.refusal("shell:h")) == (
        "types-q",
        "deploy-b",
        "detection-i",
    )
    assert shooters(play(t, "fire:h")) == ["s"]
    t = duel("t72", "t72", blue=[stand("h", "heli1")]).do("unit:h")
    assert t.refusal("fire:x") == "deploy-b" and not [id for id in t.options if id.startswith("fire:")]
