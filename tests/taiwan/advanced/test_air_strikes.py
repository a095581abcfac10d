"""Air strikes: targets, columns, modifiers, and strikes on the air defences."""

from collections import Counter

import pytest

from tests.taiwan.advanced.firing_range import firing_range
from wartable.games.taiwan import TAIWAN
from wartable.games.taiwan.advanced.air import cover
from wartable.games.taiwan.advanced.strikes import air_strikes, odds
from wartable.games.taiwan.kit.counters import read_counters
from wartable.games.taiwan.kit.tables import total

UNSEEN = 9  # a detection die


def strikes(pieces, **more):
    return firing_range(pieces, "first_air_strikes", **more)


@pytest.mark.rule("taiwan", "21.7-a", "S23.3-c")
def test_example_21_7_three_wild_weasels_strike_the_tracks():
    pieces = "U1 weasel japan, U2 weasel japan, U3 jammer japan, U4 fighter japan box=superiority"
    t = strikes(pieces, tracks={"PRC": (8, 8, 3)}).play("tracks", "add:U3", "add:U4", "launch", 4)
    assert t.roll("detection") == ("8", 3) and t.rolls("detection")[0].result == "D"
    t.play(5, 5, 1)
    assert t.roll("sam") == ("8", 6) and [roll.result for roll in t.rolls("sam")] == ["-", "-", "plus_1"]
    t.play(5, 8, 1)
    assert t.box("U3") == "aborted"
    t.play("track:detection", "track:sam", 2)
    assert t.roll("strike") == ("5", -1) and t.tracks("PRC") == (6, 8, 3)
    t.play(7)
    assert t.roll("strike") == ("5", -2) and t.tracks("PRC") == (6, 7, 3)
    assert [t.box(id) for id in ("U1", "U2", "U4")] == ["flown"] * 3


@pytest.mark.rule("taiwan", "21.9-a", "S23.4.1-a", "S27.0-a")
def test_example_21_9_a_strike_on_a_marked_supply_unit():
    t = strikes("P1 ace home, RM msu 2411 marker=target_2", tracks={"Allies": (8, 6, 1)}).raid("RM", 0, 5, 2, 3)
    assert [(roll.result, roll.terms) for roll in t.rolls("sam") + t.rolls("aaa")] == [("plus_1", ())] * 2
    assert t.says("S23.4.1-a").splitlines() == [
        "P1 strikes RM in 2411, column 3. Die 3 -1 = 2: Strike 1.",
        "-1 Pilot skill (S23.4.1-a)",
        "+2 SAM and AAA fire (S24.5-b)",
        "-2 Target marker (11.0-a)",
    ]
    assert (t.damage("RM"), t.mark("RM"), t.box("P1")) == (1, 2, "flown")


@pytest.mark.rule("taiwan", "S23.4.1-a", "S23.4.1-b")
@pytest.mark.parametrize(
    ("place", "column"),
    [
        ("2009", "7"),  # flat
        ("2810", "6"),  # rough
        ("2411", "6"),  # rough woods
        ("2419", "6"),  # flat woods
        ("2611", "5"),  # highland
        ("2412", "5"),  # highland woods
        ("2613", "4"),  # mountain
        ("1613", "4"),  # urban
        ("penghu", "6"),
    ],
)
def test_the_column_goes_by_strike_value_and_terrain(place, column):
    t = strikes(f"P1 s5 home, R1 inf {place} marker=detected").raid("R1", UNSEEN, 9)
    assert t.roll("strike") == (column, 0)


@pytest.mark.rule("taiwan", "S23.4.1-a", "S23.4.1-b")
def test_a_blank_in_the_chart_forbids_the_strike():
    pieces = "P1 s1 home, R1 inf 2611 marker=detected, R2 inf 2713 marker=detected"
    t = strikes(pieces)
    assert t.open("R1", "R2") == ["R1"] and t.bar("R2") == "S23.4.1-a"
    t = strikes(pieces + ", P2 s2 home")
    assert t.bar("R2", "P1") == "S23.4.1-a" and t.raid("R2", UNSEEN, 9).roll("strike") == ("1", 0)


@pytest.mark.rule("taiwan", "S23.4.1-a")
@pytest.mark.parametrize(
    ("pieces", "target", "weather", "modifier"),
    [
        ("R1 inf 2610 marker=detected", "R1", "clear", 1),  # a city
        ("", "1714 airbase", "clear", 0),  # which shelters only units
        ("", "1813 bridge 1814", "clear", 2),
        ("", "2308 port", "overcast", 2),
        ("", "2308 port", "storm", 3),
        ("R1 mech 2009 marker=detected, R2 mech 2009, R3 mech 2009", "R1", "clear", -2),
    ],
)
def test_the_modifiers_of_a_strike(pieces, target, weather, modifier):
    assert strikes(f"P1 s3 home, {pieces}", weather=weather).raid(target, UNSEEN, 9).roll("strike")[1] == modifier


@pytest.mark.rule("taiwan", "S23.4.1-b")
def test_stand_off_is_chosen_at_launch_and_is_poor_against_men_on_foot():
    t = strikes("P1 glider home, R1 inf 2009 marker=detected, R2 mech 2108 marker=detected")
    assert t.copy().play("R1", "standoff", UNSEEN, 9).roll("strike")[1] == 3
    assert t.copy().play("R1", "launch", UNSEEN, 9).roll("strike")[1] == 0
    assert t.copy().play("R2", "standoff", UNSEEN, 9).roll("strike")[1] == 0
    assert [t.copy().play(id).options[0] for id in ("R1", "R2")] == ["launch", "standoff"]


@pytest.mark.rule("taiwan", "14.0-a", "S23.4.3-a")
def test_two_airbases_are_hardened():
    t = strikes("P1 s6 home")
    targets = ("2219 airbase", "3616 airbase", "3616 port", "2509 airbase")
    assert [t.copy().raid(each, UNSEEN, 9).roll("strike")[0] for each in targets] == ["5", "5", "7", "7"]


@pytest.mark.rule("taiwan", "S23.4-a")
def test_what_can_be_struck():
    pieces = "P1 s3 home, R1 inf 2009 marker=detected, RD depot 2108 marker=detected, R2 heli 1811, R3 sag 1513"
    t = strikes(f"{pieces}, U1 hq japan", tracks={"Allies": (1, 0, 0)}, beachheads={"1612": "Allies"})
    wanted = ["R1", "RD", "R2", "R3", "2807 factory", "1020 airfield", "1813 bridge 1814", "1612 beachhead", "tracks"]
    assert t.open(*wanted, "U1", "P0", "home port") == wanted
    assert (t.bar("U1"), t.bar("P0")) == ("S23.4-a", "S23.4-a")
    assert "site:2807:port or site:2807:factory" in t.reason("hex:2807")


@pytest.mark.rule("taiwan", "S23.4-a")
def test_a_target_may_be_struck_again():
    t = strikes("P1 s3 home, P2 s3 home").play("2308 port", "leave:P2", "launch", UNSEEN, 4)
    assert t.raid("2308 port", UNSEEN, 4).site("2308 port") == 2


@pytest.mark.rule("taiwan", "S16.2-a")
def test_missions_go_by_turns_and_a_pass_is_final():
    t = strikes("P1 s3 home, P2 s3 home, R1 s3 taiwan, R2 s3 taiwan")
    t.play("2308 port", "leave:P2", "launch", UNSEEN, 9)
    assert t.asks == ("Allies", "air_strike")
    assert t.play("home port", "leave:R2", "launch", UNSEEN, 9).asks == ("PRC", "air_strike")
    assert t.play("end").asks == ("Allies", "air_strike")
    assert t.raid("home port", UNSEEN, 9).state.now.kind == "movement"


@pytest.mark.rule("taiwan", "S16.2-a", "17.18-a")
def test_the_order_of_a_strike_phase():
    t = firing_range(
        "P1 s3 home, P2 heli 2509, P3 sag 1512, R1 sag inshore marker=area",
        "first_missiles",
        missiles={"PRC": 1},
        control={"2509": "PRC"},
        options={"bombardment": True},
    )
    asked = []
    while t.state.step.startswith("first_") and t.asks[0] == "PRC":
        asked.append(t.asks[1])
        t.pass_once()
    assert asked[:5] == ["missile", "air_strike", "gun_strike", "salvo", "bombard"]


def test_the_board_offers_each_answer_of_a_strike_phase():
    pieces = "PS sof home, P1 s3 home, P2 s3 home, P3 sag 1511"
    more = {"missiles": {"PRC": 1}, "tracks": {"Allies": (1, 1, 0)}, "options": {"bombardment": True}}
    t = firing_range(pieces, "first_sof", **more).do("raid:PRC", "interdict", "2613", 9, 0)
    t.until("first_missiles").do("2807 factory", 9, "tracks", "leave:P2", "launch", UNSEEN, "track:sam", 9)
    t.do("japan port", "launch", UNSEEN, 9, "1513 port", 9)
    assert len(t.rolls("strike")) == 4


@pytest.mark.rule("taiwan", "S23.3-d", "S23.3-e")
def test_an_x_takes_three_levels_but_no_track_falls_below_zero():
    t = strikes("U1 weasel japan", tracks={"PRC": (5, 2, 3)}).raid("tracks", UNSEEN)
    assert t.roll("detection")[0] == "5"
    assert t.copy().play("track:detection", 1).tracks("PRC") == (2, 2, 3)
    assert t.copy().play("track:sam", 1).tracks("PRC") == (5, 0, 3)
    assert t.play("track:aaa", 1).roll("strike") == ("5", 1) and t.tracks("PRC") == (5, 2, 2)


@pytest.mark.rule("taiwan", "S23.3-e")
def test_a_weasel_that_a_sam_turns_back_still_shields_the_rest_from_that_volley():
    t = strikes("U1 jammer japan, U2 s3 japan", tracks={"PRC": (8, 10, 0)}).play("tracks", "add:U1", "launch", 5, 1, 1)
    assert [sum(value for _, value in roll.terms) for roll in t.rolls("sam")] == [2, 2]
    assert (t.box("U1"), t.box("U2")) == ("aborted", "aborted")


@pytest.mark.rule("taiwan", "17.6.2-a")
@pytest.mark.parametrize(("on", "column", "hidden"), [(False, "2", 0), (True, "5", 1)])
def test_us_stealth_fighters_may_be_wild_weasels_against_the_tracks(on, column, hidden):
    t = strikes("U1 F-35 japan", tracks={"PRC": (5, 0, 0)}, options={"stealth_weasels": on})
    assert t.copy().raid("home port", UNSEEN).roll("detection")[1] == 0
    assert t.raid("tracks", UNSEEN, 9).roll("strike")[0] == column and t.roll("detection")[1] == hidden


@pytest.mark.rule("taiwan", "S23.4.2-a", "2.4-a", "S27.6-b")
def test_interdiction():
    t = strikes("P1 s5 home")
    assert t.bar("interdict", "2009") == "S23.4.2-a"
    rolls = [t.copy().interdict(hex, "launch", UNSEEN, 9).roll("strike") for hex in ("2613", "2713", "4711", "4712")]
    assert rolls == [("6", 0), ("6", -2), ("6", -2), ("6", -2)]
    assert [t.copy().interdict("2613", "launch", UNSEEN, die).state.interdicted for die in (0, 2, 6, 7)] == [
        {2613: 3},
        {2613: 2},
        {2613: 1},
        {},
    ]
    assert t.interdict("2613", "launch", UNSEEN, 0).until("basic_movement").state.interdicted
    assert not t.until("basic_movement", 3).state.interdicted


@pytest.mark.rule("taiwan", "S17.2-a")
def test_a_ship_must_be_detected_and_a_sag_screens_the_others():
    fleet = "P1 s3 home, U1 cvn strait marker={0}, U2 amph strait marker={0}, U3 sag strait marker={0} damage={1}"
    assert strikes(fleet.format("area", 0)).open("U1", "U2", "U3") == ["U3"]
    assert strikes(fleet.format("area", 0)).bar("U1") == "S17.2-a"
    for marker, damage in (("area", 1), ("point", 0)):
        assert strikes(fleet.format(marker, damage)).open("U1", "U2", "U3") == ["U1", "U2", "U3"]
    assert strikes("P1 s3 home, U3 sag strait").bar("U3") == "S17.2-a"


@pytest.mark.rule("taiwan", "S17.2-b", "3.4-a")
@pytest.mark.parametrize(
    ("make", "marker", "way", "modifier"),
    [
        ("glider", "area", "standoff", 0),
        ("glider", "point", "standoff", -1),
        ("s3", "area", "launch", -1),
        ("navy", "area", "launch", -2),
    ],
)
def test_the_column_and_modifiers_against_a_ship(make, marker, way, modifier):
    t = strikes(f"U1 {make} japan, P1 sag strait marker={marker}").play("P1", way, UNSEEN, 1)
    assert t.roll("strike") == ("2", modifier) and t.damage("P1") == 1


@pytest.mark.rule("taiwan", "3.4-a")
def test_the_naval_air_units_are_the_usns_and_the_j_15s():
    for unit in read_counters(TAIWAN.pack).values():
        assert ("naval_air" in unit.traits) == (unit.service == "USN" or unit.type == "J-15"), unit.id


@pytest.mark.rule("taiwan", "18.3.7-m", "18.3.7-n")
def test_in_res_nullius_an_aircraft_with_a_support_value_needs_an_even_die():
    t = strikes("P1 cas home, P2 s3 home", air_naval_only=True).play("taiwan port", "launch")
    assert len(t.copy().play(4, UNSEEN, 9, 9).rolls("strike")) == 2
    assert t.play(3).box("P1") == "flown" and t.play(UNSEEN, 9).rolls("strike")[0].units == (t.number("P2"),)
    t = strikes("UC cvn strait, U1 navy UC, P1 sag strait marker=area", air_naval_only=True)
    assert t.copy().raid("home port").asks == ("chance", "18.3.7-m")
    assert t.raid("P1").asks == ("chance", "S24.3-c")


def every_outcome(t, done, measure):
    """Plays every die, once for each run of faces that has the same result."""
    if done(t):
        return {measure(t): 1.0}
    lowest, found = t.copy().play(0), Counter()
    roll = lowest.rolls()[-1]
    results = [t.state.kit.tables.read(roll.table, die + total(roll.terms), roll.column or "all") for die in range(10)]
    for result, faces in Counter(results).items():
        after = t.copy().play(die) if (die := results.index(result)) else lowest
        for value, chance in every_outcome(after, done, measure).items():
            found[value] += chance * faces / 10
    return found


def damage_rolled(t):
    return sum({"-": 0, "1": 1, "2": 2, "X": 3}[roll.result] for roll in t.rolls("strike"))


@pytest.mark.rule("taiwan", "S23.4.1-a", "S24.5-a")
@pytest.mark.parametrize(
    ("pieces", "target", "way", "tracks"),
    [
        ("P1 s4 home, P2 glider home", "japan port", "standoff", (0, 0, 0)),
        ("P1 ace home, P2 jammer home", "1813 bridge 1814", "launch", (7, 10, 0)),
        ("P1 s6 home, U1 sag strait marker=point", "U1", "launch", (0, 0, 0)),
    ],
)
def test_the_odds_of_a_mission_are_those_of_its_dice(pieces, target, way, tracks):
    t = strikes(pieces, tracks={"Allies": tracks}, japan_level=4, files={"areas.csv": _weak_japan})
    aim = t.target(target)
    t.play(target, *["add:P2"] * ("jammer" in pieces))
    mission = air_strikes.mission_of(t.state, "PRC", aim, t.game.decision.about.chosen, way == "standoff")
    damage, fate = odds.damage(t.state, mission), odds.risk(t.state, mission).fates[t.number("P1")]
    outcomes = every_outcome(
        t.play(way),
        lambda t: t.state.mission is None,
        lambda t: (damage_rolled(t), t.steps("P1"), t.box("P1")),
    )
    totals = Counter()
    for (points, _, _), chance in outcomes.items():
        totals[points] += chance
    assert damage == pytest.approx(dict(totals))
    assert fate.hit == pytest.approx(sum(chance for (_, steps, _), chance in outcomes.items() if steps == 1))
    assert fate.aborted == pytest.approx(sum(chance for key, chance in outcomes.items() if key[1:] == (2, "aborted")))


def _weak_japan(text):
    """Few results on each roll keep the count of outcomes small."""
    rows = [row.split(",") for row in text.splitlines()]
    at = rows[0].index("detection")
    return "\n".join(
        ",".join([*row[:at], "5", "0", "0", *row[at + 3 :]] if row[0] == "japan-box" else row) for row in rows
    )


@pytest.mark.rule("taiwan", "S26.1-d")
def test_the_odds_of_a_missile_at_a_ship_are_those_of_its_dice():
    t = firing_range("U1 sag strait marker=point", "first_missiles", missiles={"PRC": 1})
    expected = odds.past_the_guns(t.state, t.target("U1"))
    assert expected == pytest.approx(
        dict(every_outcome(t.play("U1"), lambda t: t.state.step != "first_missiles", damage_rolled))
    )


@pytest.mark.rule("taiwan", "S23.1-a")
def test_a_mission_has_its_own_aircraft_a_striker_and_one_weasel_besides():
    t = firing_range("P1 s3 home, P2 jammer home, P3 jammer home, R1 s3 taiwan", "first_air_strikes").play(
        "1714 airbase"
    )
    assert t.bar("R1") == t.bar("add:P2", "add:P3") == t.bar("add:P2", "leave:P1") == "S23.1-a"


@pytest.mark.rule("taiwan", "S23.4-a", "S23.4.2-a")
def test_what_is_no_target_is_refused_under_its_own_rule():
    t = firing_range("P1 s3 home, R1 s3 taiwan, R2 inf 2009, R3 sag japan, U1 battalion japan", "first_air_strikes")
    assert [t.bar(each) for each in ("P1", "R1", "R2", "R3", "U1", "2008")] == [
        "S23.4-a",
        "S27.5-c",
        "S21.1-a",
        "S17.1-c",
        "S23.4-a",
        "S23.4-a",
    ]
    assert "name the target there" in t.reason("hex:1714") and t.bar("interdict", "2008") == "S23.4.2-a"
    assert firing_range("", "first_missiles", missiles={"PRC": 1}).bar("interdict") == "S23.4.2-a"


@pytest.mark.rule("taiwan", "S23.4.1-a", "S23.3-e", "S26.1.3-a")
def test_the_second_striker_finds_an_empty_track_or_stock_gone():
    t = firing_range("P1 s6 home, P2 s6 home", "first_air_strikes", tracks={"Allies": (0, 1, 0)}).raid("tracks", 9, 0)
    assert t.tracks("Allies") == (0, 0, 0) and not t.untold("S23.1-a", "S23.3-c track_lowered", "S23.4-a target_gone")
    t = firing_range("U1 weasel japan, U2 weasel japan", "first_air_strikes", missiles={"PRC": 1}).raid(
        "missiles", 9, 0
    )
    assert t.state.missiles["PRC"] == 0 and not t.untold("S26.1.3-a stock_lowered", "S23.4-a target_gone")


@pytest.mark.rule("taiwan", "S23.4.1-a")
def test_a_hex_that_is_just_full_is_not_overstacked():
    t = firing_range("P1 s3 home, R1 mech 2009 marker=detected, R2 mech 2009", "first_air_strikes")
    assert t.state.weight(t.state.stack(2009, "Allies")) == 8 and t.raid("R1", 9, 9).roll("strike")[1] == 0


@pytest.mark.rule("taiwan", "17.6.2-a")
def test_only_an_american_stealth_fighter_becomes_a_wild_weasel():
    t = firing_range("U1 F-35 japan, J1 F-35 japan, U2 s3 japan", "basic_movement", options={"stealth_weasels": True})
    assert [cover.is_weasel(t.state, t.number(id), True) for id in ("U1", "J1", "U2")] == [True, False, False]


@pytest.mark.rule("taiwan", "18.3.7-m")
def test_a_mission_whose_aircraft_are_all_wanted_elsewhere_is_not_flown():
    t = firing_range("P1 cas home, P2 s3 home", "first_air_strikes", air_naval_only=True).play("taiwan airbase")
    t.game.apply("only:P1")
    assert t.play("launch", 1).box("P1") == "flown" and t.asks == ("PRC", "air_strike") and t.untold("S23.1-a")
