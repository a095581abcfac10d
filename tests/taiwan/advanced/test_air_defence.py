"""Missions under fire: which defences they meet, interception, SAMs and AAA, and troops in the air."""

import re

import pytest

from tests.taiwan.advanced.firing_range import firing_range
from tests.taiwan.advanced.skies import HELICOPTERS, skies
from wartable.games.taiwan.advanced.air import cover
from wartable.games.taiwan.advanced.air.cover import met_by
from wartable.games.taiwan.advanced.strikes import targets
from wartable.games.taiwan.missions import Mission
from wartable.games.taiwan.places import AREAS
from wartable.games.taiwan.state import DISRUPTED, SUPPORTED

DUEL = "P1 inf 1505, R1 inf 1506"
PRC_TRACKS, ALLIED_TRACKS = (6, 7, 2), (8, 8, 3)


def strike(pieces, target, *units, **more):
    """The units' side, which has the initiative, sends them close in."""
    side = "PRC" if units[0][0] in "PY" else "Allies"
    t = skies(pieces, "first_air_strikes", first=side, initiative=side, **more)
    return t.do(target).only(*units).do("launch")


def met(pieces, unit, place, kind="strike", **more):
    """The values that a mission meets."""
    t = skies(pieces, "basic_movement", **more)
    state, number = t.state, t.number(unit)
    side, goal = state.kit.units[number].side, AREAS.get(place) or int(place)
    found = cover.met_by(state, Mission(kind, side, goal, (number,), origin=state.at[number]))
    if found and found.defences:
        return found.defences.detection, found.defences.sam, found.defences.aaa
    return found and "local" + " overflight" * found.overflight


@pytest.mark.rule("taiwan", "21.8-a", "S24.4-a", "S24.4-b", "S22.6.3-d", "S22.6.3-h", "S23.2-a", "S23.3-a")
def test_example_21_8_die_for_die():
    """US counters stand for the ROK's, and Malaysian ones for the DPRK's."""
    up = "superiority missiles=standoff pilot=-1 range=U"
    pieces = (
        f"UKF16 jet japan {up}, UF4D jet japan rating=3 {up}, UF4E weasel japan strike=0, U1 attack japan,"
        f"YM29 jet malaysia-box {up}, YM23 jet malaysia-box rating=3 {up}"
    )
    t = strike(pieces, "site:0001:port", "U1", "UF4E", "UKF16", "UF4D", at_war={"MA": "PRC"})
    t.do(0, "intercept", "UKF16", 2, 6, 7, 5, "UF4E", 8, 2)
    assert t.shots == [
        "standoff YM29 UKF16 +0 +1 A",
        "standoff UKF16 YM29 +0 +0 -",
        "standoff YM23 UF4D +0 +1 -",
        "standoff UF4D YM23 +0 +0 Ad/D",
        "dogfight YM29 UF4E +1 -2 Ad/D",
        "dogfight UF4D YM23 +0 -1 DA",
    ]
    assert (t.boxes("UKF16", "UF4E", "YM23", "YM29"), t.steps("YM23")) == ("aborted lost aborted flown", (1,))
    assert t.do(9, 9, 9).fire[1:] == ["sam 7 +0 -", "aaa 2 +0 -"]
    assert t.boxes("U1", "UF4D") == "flown flown"


@pytest.mark.rule("taiwan", "S24.1-a", "S24.3-c", "S24.5-a", "S22.1-a")
def test_detection_decides_what_follows_in_the_columns_of_the_tracks_as_they_stand():
    worn = {"worn_defences": {"Allies": {"detection": 3, "sam": 6, "aaa": 1}}}
    t = strike("P1 attack home, R1 jet taiwan superiority", "site:1910:airbase", "P1", **worn)
    assert [t.copy().do(die).asks[1] for die in (0, 1, 3, 4)] == ["intercept", "S24.5-a", "S24.5-a", "S23.4.1-a"]
    assert t.do(3, 9, 9, 9).fire == ["detection 2_to_3 +0 D", "sam 5_to_6 +0 -", "aaa 0_to_1 +0 -"]
    assert t.boxes("P1", "R1") == "flown superiority"


@pytest.mark.rule("taiwan", "S24.3-c", "S24.5-a")
def test_the_modifiers_of_detection_sam_and_aaa():
    pieces, target = "P1 attack home stealth, P2 attack home, RH hq 1908", "site:1910:airbase"
    t = strike(pieces, target, "P1", awacs=-3, weather="overcast").do(2, 9, 9)
    assert t.fire == [f"detection 8 {-1 - 2 + 5 + 1:+d} D", f"sam 8 {-1 + 3 + 1:+d} -", f"aaa 3 {3 + 2:+d} -"]
    assert strike(pieces, target, "P1", "P2", awacs=4).do(9).fire == ["detection 8 -1 -"]


@pytest.mark.rule("taiwan", "S24.5-a", "S24.5-b", "S24.5-c")
def test_fire_from_the_ground_adds_up_aborts_or_costs_a_step():
    t = strike("P1 attack home", "site:1910:airbase", "P1").do(5)
    assert [(hit.boxes("P1"), *hit.steps("P1"), len(hit.fire)) for hit in (t.copy().do(1), t.copy().do(2))] == [
        ("aborted", 1, 2),
        ("aborted", 2, 2),
    ]
    clean, harassed = t.copy().do(9, 9, 0), t.do(4, 5, 0)
    assert (clean.drm("S23.4.1-a"), harassed.drm("S23.4.1-a")) == (0, 3)


@pytest.mark.rule("taiwan", "S24.5-a")
def test_a_unit_that_stands_off_escapes_aaa():
    t = skies("P1 attack home standoff_strike, P2 attack home", "first_air_strikes")
    t.do("site:1910:airbase", "standoff", 5, 9, 9, 9)
    assert (t.asks[1], t.lines("S24.5-a")[-1].counters, len(t.fire)) == ("S23.4.1-a", ["P2"], 4)


@pytest.mark.rule("taiwan", "S22.6.3-h")
def test_a_bracketed_unit_that_survives_the_dogfight_does_not_fire_back():
    t = strike("P1 bomber home, R1 jet taiwan superiority", "site:1910:airbase", "P1").do(0, "intercept", 9)
    assert (t.shots, t.asks) == (["dogfight R1 P1 +3 -1 Ad/D"], ("chance", "S24.5-a"))


@pytest.mark.rule("taiwan", "S23.3-a", "S23.3-b", "S23.2-a")
def test_a_wild_weasel_shields_the_mission_and_shrugs_off_harassment_and_escorts_take_no_fire():
    pieces = "P1 attack home, P2 attack home, PW weasel home, PE jet home superiority"
    t = strike(pieces, "site:1910:airbase", "P1", "P2", "PW", "PE").do(4, 9, 9, 2, 9, 9, 9)
    assert t.fire == ["detection 8 +1 D", "sam 8 +2 -", "sam 8 +2 -", "sam 8 +2 plus_2", *["aaa 3 +0 -"] * 3]
    assert t.lines("S23.3-b")[0].counters == ["PW"]
    assert t.do(9, 9).boxes("PW", "PE") == "flown flown"


@pytest.mark.rule("taiwan", "S23.1-a", "13.2.2-a", "13.3-a", "13.3-b")
def test_who_may_fly_in_one_mission():
    escorts = "".join(f"U{n} jet japan superiority," for n in (3, 4, 5))
    pieces = f"{escorts} U6 jet japan superiority range=M, R1 attack taiwan, J1 attack japan, U1 attack japan"
    t = skies(f"{pieces}, U2 attack japan", "first_air_strikes", first="Allies").do("site:0001:port").only("R1")
    assert (t.refusal("add:J1"), t.refusal("U6")) == ("13.3-a", "13.2.2-a")
    t.do("add:U1", "add:U3", "add:U4")
    assert t.refusal("add:U2") == t.refusal("add:U5") == "S23.1-a"


@pytest.mark.rule("taiwan", "13.3-c")
def test_the_prc_flies_with_no_other_nation():
    t = skies("P1 attack home, Y1 attack malaysia-box range=U", "first_air_strikes", at_war={"MA": "PRC"})
    assert t.do("site:1910:airbase").only("P1").refusal("add:Y1") == "13.3-c"


@pytest.mark.rule("taiwan", "S24.4-a", "13.2.2-a")
def test_two_units_in_range_may_intercept_from_the_air_superiority_box():
    fighters = "".join(f"R{n} jet taiwan superiority," for n in (1, 2, 3))
    pieces = f"{fighters} R4 jet taiwan, U1 jet japan superiority range=M, P1 attack home"
    t = strike(pieces, "site:1910:airbase", "P1").do(0)
    assert [t.refusal(answer) for answer in ("add:R3", "U1")] == ["S24.4-a", "13.2.2-a"]
    assert (t.units, t.do("none").boxes("R1"), t.asks[1]) == ("R1 R2 R3", "superiority", "S24.5-a")


@pytest.mark.rule("taiwan", "S24.4-c")
def test_escorts_are_engaged_first_and_strikers_fire_back_only_in_the_dogfight():
    striker, escorts = "P1 attack home missiles=standoff", "P2 jet home superiority, P3 jet home superiority rating=2"
    t = strike(f"{striker}, {escorts}, R1 jet taiwan superiority", "site:1910:airbase", "P1", "P2", "P3")
    assert (t.do(0, "intercept").units, t.refusal("P1")) == ("P2 P3", "S24.4-c")
    assert t.do("P2").asks == ("PRC", "gang_up")
    t = strike(f"{striker}, R1 jet taiwan superiority", "site:1910:airbase", "P1").do(0, "intercept", 9, 9)
    assert t.shots == ["dogfight R1 P1 +1 +0 -", "dogfight P1 R1 -1 +2 -"]


@pytest.mark.rule("taiwan", "S24.2-a")
def test_which_defences_cover_a_hex():
    pieces = "PA attack home, RA attack taiwan, PH hq 1504, R1 inf 1507, P1 inf 1808"
    assert [met(pieces, "PA", hex) for hex in ("1505", "1506", "1910")] == [None, ALLIED_TRACKS, ALLIED_TRACKS]
    assert [met(pieces, "RA", at) for at in ("1506", "1507", "1809", "prc-box")] == [
        PRC_TRACKS,
        None,
        "local",
        PRC_TRACKS,
    ]


@pytest.mark.rule("taiwan", "13.6-a")
def test_a_box_has_its_own_defences_whatever_becomes_of_the_tracks():
    files = {"areas.csv": lambda text: re.sub(r"(?m)^(japan-box.*port airbase),\d+,\d+,\d+", r"\1,5,4,1", text)}
    assert met("PA attack home", "PA", "japan-box", files=files, worn_defences={"Allies": {}}) == (5, 4, 1)
    assert met("PA attack home, RH hq senkakus", "PA", "senkakus", files=files) == (5, 4, 1)


@pytest.mark.rule("taiwan", "5.1.4.7-a", "5.1.4.7-b", "5.1.4.7-c")
@pytest.mark.parametrize(
    ("defenders", "values"),
    [
        ("", "local"),
        ("RS sag strait", "local"),
        ("RS sag inshore", (4, 4, 1)),
        ("RH hq penghu", ALLIED_TRACKS),
        ("RH hq penghu, RS sag inshore", ALLIED_TRACKS),
    ],
)
def test_a_land_area_is_covered_by_ships_or_an_allied_hq_or_else_locally(defenders, values):
    assert met(f"PA attack home, R1 inf penghu, {defenders}", "PA", "penghu") == values


@pytest.mark.rule("taiwan", "S17.4-a")
def test_ships_pool_their_best_values_less_their_damage():
    pieces = "RA attack taiwan, PS sag inshore damage=1, PC cv inshore damage=1, PD cv strait"
    t = skies(pieces, "naval_detection", first="Allies").do(0, 0).until("first_air_strikes")
    assert t.do("PS", "launch", 4, 9, 9).fire == ["detection 8 +0 D", "sam 5_to_6 +0 -", "aaa 0_to_1 -1 -"]


@pytest.mark.rule("taiwan", "S24.3-a", "S24.3-b")
def test_low_flyers_meet_local_fire_near_the_enemy_or_where_no_route_avoids_him():
    wall = ", ".join(f"R{n} inf {hex}" for n, hex in enumerate(("1806", "1807", "1808", "1809", "1810"), 1))
    ring = ", ".join(f"R{n} inf {hex}" for n, hex in enumerate(("1405", "1406", "1504", "1506", "1605", "1606"), 1))
    assert [met(f"PH heli home, {wall}", "PH", hex) for hex in ("1505", "1707")] == [None, "local"]
    assert met(f"PH heli home, {ring}", "PH", "1505") == "local overflight"
    assert met(f"P1 elite 1505, {ring}", "P1", "1909", "airmobile") == "local overflight"
    assert met(f"P1 elite 1505, {wall}", "P1", "1912", "airmobile") is None


def lift(pieces, mode, goal="1505", **more):
    t = skies(f"P1 {'light' if mode == 'paradrop' else 'elite'} home, {pieces}", "basic_movement", **more)
    return t.do("P1", mode, goal, "go")


@pytest.mark.rule("taiwan", "S25.0-a", "S25.0-b", "S24.3-a")
def test_an_airmobile_move_under_fire():
    t = lift("R1 inf 1506, RF jet taiwan superiority", "airmobile", airmobile={"PRC": 2}).do(0)

    def after(*dice):
        done = t.copy().do(*dice)
        disrupted = bool(done.state.status[t.number("P1")] & DISRUPTED)
        return done.where("P1"), *done.steps("P1"), done.state.airmobile["PRC"], disrupted

    assert t.fire == ["detection local +0 D"]
    assert [after(0), after(1)] == [("home", 1, 1, False), ("home", 2, 2, False)]
    assert [after(3, 9), after(3, 2)] == [("1505", 2, 2, False), ("1505", 2, 2, True)]
    assert "P1" not in t.do(1).units


@pytest.mark.rule("taiwan", "S25.0-b")
def test_fire_on_a_paradrop_adds_to_its_roll():
    t = lift("", "paradrop").do(5)
    assert t.copy().do(4, 6, 0).drm("S8.5.2-c") - t.do(9, 9, 0).drm("S8.5.2-c") == 3


@pytest.mark.rule("taiwan", "S25.0-c")
@pytest.mark.parametrize(
    ("die", "place", "steps"), [(0, "eliminated", 0), (2, "home", 1), (4, "home", 2), (7, "1505", 1)]
)
def test_an_interceptor_treats_a_paradrop_as_a_defenceless_unit(die, place, steps):
    t = lift("RF jet taiwan superiority rating=1", "paradrop").do(0, "intercept", die)
    assert t.shots[0].startswith("dogfight RF P1 +1 -1")
    if place == "1505":
        t.do(9, 9, 0)
    assert (t.where("P1"), t.steps("P1")) == (place, (steps,))


@pytest.mark.rule("taiwan", "S25.0-c", "S23.2-a")
def test_a_paradrop_may_have_escorts():
    t = lift("RF jet taiwan superiority, PF jet home superiority", "paradrop").do("add:PF", "go")
    assert t.copy().do(9).boxes("PF") == "flown"
    assert t.do(0, "intercept", 9, 9).shots == ["dogfight RF PF +0 +0 -", "dogfight PF RF +0 +0 -"]


@pytest.mark.rule("taiwan", "S25.0-d")
def test_air_transport_is_fired_on_only_within_two_hexes_of_an_enemy_hq():
    field = {"ground": {"1505": "flat airfield"}, "control": {"1505": "PRC"}}
    assert lift("RH hq 1508", "air_transport", **field).where("P1") == "1505"
    assert lift("RH hq 1507", "air_transport", **field).do(9).fire == [f"detection 8 {-1 + 1:+d} -"]


@pytest.mark.rule("taiwan", "S25.0-a", "S25.0-c", "8.2.2-e")
def test_a_reinforcement_that_flies_in_can_be_shot_at_and_intercepted():
    pieces = "U1 inf - turn=2, PH hq 1908, PF jet home superiority"
    t = skies(pieces, "arrivals", air={"level": -1}).do("1910")
    assert (t.copy().do(9).where("U1"), t.copy().do(0).asks) == ("1910", ("PRC", "intercept"))
    assert (t.do(5, 0).where("U1"), t.steps("U1")) == ("japan", (1,))


@pytest.mark.rule("taiwan", "21.10-a", "S23.5-b", "S23.3-a")
def test_example_21_10_die_for_die():
    """The SAM dice and two of the AAA dice are not given: any miss will do."""
    pieces = "UA1 bomber japan support=4, UA2 bomber japan support=4, UW weasel japan, RH heli 1910"
    t = skies(f"{DUEL}, {pieces}", "second_combat").attack("1505").only("UA1", "UA2", "UW", "RH")
    t.do("commit", 2, 3, 5, 7, 0, 3, 8, 5)
    assert t.fire == [
        "detection local +1 D",
        *["sam local +2 -"] * 3,
        *("aaa local +0 A", "aaa local +0 -", "aaa local +0 -"),
        "detection local -1 -",
    ]
    assert (t.support, t.boxes("UA1", "UA2", "UW")) == ((-6, 0), "aborted flown flown")


def combat(pieces, **more):
    return skies(f"{DUEL}, {pieces}", "basic_combat", **more).attack("1506")


@pytest.mark.rule("taiwan", "S23.5-a")
def test_two_air_units_support_an_attack_and_one_a_defence():
    t = combat("PA attack home, PB attack home, PC attack home, PF jet home, RA attack taiwan, RB attack taiwan")
    assert (t.chosen, t.refusal("add:PC"), t.refusal("PF")) == ("PA PB", "S23.5-a", "S23.5-a")
    assert (t.do("commit").chosen, t.refusal("add:RB")) == ("RA", "S23.5-a")
    assert t.do("commit", 9, 9).support == (-4, 2)


@pytest.mark.rule("taiwan", "13.5-a", "S23.5-b")
def test_halves_count_only_in_pairs():
    t = combat("PA attack home support=0.5, PB attack home support=0.5")
    assert t.copy().do("commit", 9).support == (-1, 0)
    assert t.copy().do("commit", 5, 9, 2, 9).support == t.do("leave:PB", "commit", 9).support == (0, 0)
    assert combat("PA attack home support=0.5").asks == ("chance", "S9.7-a")


@pytest.mark.rule("taiwan", "S23.5-c")
def test_harassment_and_interception_lower_support():
    t = combat("PA attack home support=5, RF jet taiwan superiority").do("commit")
    assert t.copy().do(5, 4, 5).support == (-2, 0)
    assert t.copy().do(0, "intercept", 9, 9, 4, 3).support == (0, 0)
    assert t.do(0, "intercept", 9, 9, 9, 9).support == (-3, 0)
    assert t.says("S23.5-c").endswith("gives 3 of 5 points of support.")


@pytest.mark.rule("taiwan", "S24.5-c", "S24.3-b")
def test_a_helicopter_that_is_hit_loses_a_step_and_its_mission():
    t = combat("PH heli home, RF jet taiwan superiority").do("commit", 0, 0)
    assert (t.support, t.steps("PH"), t.state.missions[t.number("PH")]) == ((0, 0), (1,), 1)


@pytest.mark.rule("taiwan", "17.7-a")
def test_by_option_support_must_share_a_nation_with_a_unit_in_the_combat():
    def defence(**options):
        pieces = "RA attack taiwan, UA attack japan, UC cvn 1502, P1 inf 1504, R1 inf 1503"
        return skies(pieces, "basic_combat", options=options).attack("1503")

    t = defence(national_support=True)
    assert (defence().units, t.units, t.refusal("UA"), t.refusal("UC")) == ("RA UA UC", "RA", "17.7-a", "17.7-a")


@pytest.mark.rule("taiwan", "17.7.1-a")
def test_by_option_the_prc_commits_one_air_unit():
    t = combat("PA attack home, PB attack home", options={"prc_single_support": True})
    assert (t.chosen, t.refusal("add:PB")) == ("PA", "17.7.1-a")


@pytest.mark.rule("taiwan", "S25.0-c", "S23.1-a", "13.3-c")
def test_a_lift_has_two_escorts_that_may_fly_together_and_none_where_it_cannot_be_intercepted():
    fighters = ", ".join(f"{id} jet home superiority" for id in ("PF", "PG", "PH", "YF"))
    t = lift(f"RF jet taiwan superiority, {fighters}", "paradrop", at_war={"MA": "PRC"}).do("add:PF")
    assert t.refusal("add:YF") == "13.3-c" and t.do("add:PG").refusal("add:PH") == "S23.1-a"
    assert t.refusal("RF") == "S25.0-c" and not t.do("go").untold("S25.0-c escorting")
    assert lift(fighters, "paradrop", at_war={"MA": "PRC"}).asks == ("chance", "S24.3-c")


@pytest.mark.rule("taiwan", "S25.0-a", "S25.0-b")
def test_the_log_tells_of_a_lift_that_is_turned_back_or_shaken():
    t = lift("R1 inf 1506", "airmobile", airmobile={"PRC": 2}).do(0)
    assert not t.copy().do(0).untold("S25.0-a reduced", "S25.0-a turned_back", "S25.0-a airmobile_point_lost")
    assert t.copy().do(0).state.airmobile_used == {"PRC": 0}
    assert not t.do(2, 9).untold("S8.5.3-c airmobile", "S25.0-b shaken", "S8.5.3-c touched_down")


@pytest.mark.rule("taiwan", "S24.3-b")
@pytest.mark.parametrize(("reach", "cover"), [(5, "local"), (6, None)])
def test_a_way_round_the_enemy_counts_only_if_it_is_within_range(reach, cover):
    wall = ", ".join(f"R{n} inf {hex}" for n, hex in enumerate(("1406", "1506", "1606"), 1))
    helicopters = HELICOPTERS.replace("Zhi-10,,1,24", f"Zhi-10,,1,{reach}")
    t = skies(
        f"PH heli 1504, {wall}",
        "basic_combat",
        ground={"1504": "flat airfield"},
        control={"1504": "PRC"},
        files={"helicopters.csv": helicopters},
    )
    mission = Mission("strike", "PRC", 1508, (t.number("PH"),), origin=1504)
    assert bool(met_by(t.state, mission)) == bool(cover)


@pytest.mark.rule("taiwan", "S24.2-a", "5.1.4.7-c", "18.3.7-j")
def test_where_a_mission_meets_no_defences_or_those_of_the_land():
    def rule(pieces, side, place, flier, target=None, **more):
        t = firing_range(f"P1 s3 home, U1 s3 japan, P2 heli home, {pieces}", "first_air_strikes", **more)
        aim = target and targets.of_unit(t.state, t.number(target))
        found = met_by(t.state, Mission("strike", side, AREAS.get(place) or int(place), (t.number(flier),), aim))
        return found and (found.rule, bool(found.defences))

    assert rule("", "PRC", "spratlys", "P1", control={"spratlys": "PRC"}) is None
    assert rule("R1 hq spratlys", "PRC", "spratlys", "P1") == ("5.1.4.7-c", False)
    assert rule("", "PRC", "vietnam-box", "P1") is None
    assert rule("R1 sag 1513", "PRC", "1513", "P1", "R1") == ("S24.2-a", True)
    assert rule("", "Allies", "taiwan", "U1", air_naval_only=True) is None
    assert rule("P3 marine taiwan", "Allies", "taiwan", "U1", air_naval_only=True) == ("S24.2-a", False)
    assert rule("", "PRC", "taiwan", "P2", air_naval_only=True) is None


@pytest.mark.rule("taiwan", "S24.4-a", "13.3-a")
def test_interceptors_fly_together_only_as_allies_may_and_no_more_than_two_fight_one():
    fighters = "RF jet taiwan superiority, JF jet japan superiority, UF jet japan superiority"
    t = skies(f"P1 attack home, {fighters}", "first_air_strikes").do("tracks", "launch", 0).only("RF")
    assert (t.refusal("add:JF"), t.refusal("P1")) == ("13.3-a", "S23.1-a")
    t.only("RF", "UF").do("intercept", 9, 9)
    assert not t.untold("S24.4-a intercepting", "S24.4-b engaged", "S24.4-b engaged", "S22.6.3-b")
    assert [(t.names(each.prc), t.names(each.allied)) for each in t.state.engagements] == [("P1", "RF UF")]


@pytest.mark.rule("taiwan", "S23.1-a", "S23.5-a", "13.3-c")
def test_who_may_fly_in_support():
    aircraft = "P1 attack home, P2 attack home flown, PW weasel home, PX weasel home, Y1 attack home"
    escorts = ", ".join(f"{id} jet home superiority" for id in ("PE", "PF", "PG"))
    t = skies(
        f"{aircraft}, {escorts}, PI inf 1505, R1 inf 1506, R2 attack taiwan", "basic_combat", at_war={"MA": "PRC"}
    )
    t.attack("1506").only("P1")
    assert [t.refusal(each) for each in ("PI", "R2", "P2", "add:Y1")] == ["S23.5-a", "S23.5-a", "S22.1-a", "13.3-c"]
    assert t.copy().do("add:PE").refusal("leave:P1") == t.copy().do("add:PW").refusal("leave:P1") == "S23.1-a"
    t.do("add:PW", "add:PE", "add:PF")
    assert t.refusal("add:PX") == t.refusal("add:PG") == "S23.1-a"
    assert t.game.decision.options[0].label == "Commit 2 points of support"
    assert t.do("none", "none").support == (0, 0) and t.boxes("P1", "PW", "PE") == "ready ready superiority"


@pytest.mark.rule("taiwan", "S7.3.1-a", "S17.1-c", "S9.5-b", "S23.5-b")
def test_a_ship_that_supports_is_spent_and_found_and_helicopters_keep_their_limit():
    rotors = ", ".join(f"P{n} heli home" for n in (1, 2, 3))
    t = skies(f"PS sag 1502, {rotors}, PI inf 1503, R1 inf 1504", "basic_combat").attack("1504")
    assert sorted(t.chosen.split()) == ["P1", "P2", "PS"]
    assert t.refusal("add:P3") == "S9.5-b"
    t.only("PS", "P1").do("commit", 9)
    assert (
        t.support == (-2, 0) and t.state.contacts == {t.number("PS"): 1} and t.state.status[t.number("PS")] & SUPPORTED
    )
    assert not t.untold("S9.5-a supports", "S23.5-b", "S23.5-c support_through")


@pytest.mark.rule("taiwan", "S23.2-a", "S24.4-a")
def test_an_escort_that_has_just_intercepted_does_not_fly_with_the_defenders_support():
    pieces = "P1 attack home, PI inf 1505, R1 inf 1506, R2 attack taiwan, RF jet taiwan superiority"
    t = skies(pieces, "basic_combat", options={"national_support": True}).attack("1506")
    t.do("commit", "add:RF", "commit", 0, "intercept", 9, 9, 9, 9)
    assert t.state.mission.side == "Allies" and not t.state.mission.escorts
