"""Where aircraft are based, how far they fly, and what grounds them."""

import pytest

from tests.taiwan.advanced.skies import skies
from wartable.errors import BadFile
from wartable.games.taiwan.advanced.air import bases
from wartable.games.taiwan.places import AREAS

FIELDS = {f"19{n:02d}": "flat airfield" for n in range(4, 9)}
ROC = ", ".join(f"R{n} jet taiwan rating={n}" for n in range(1, 6))
PHILIPPINES = {"at_war": {"PH": "Allies"}}


def reached(t, unit, places):
    goals = {place: AREAS.get(place) or int(place) for place in places.split()}
    return " ".join(name for name, goal in goals.items() if not bases.cannot_fly(t.state, t.number(unit), goal))


def goals(t, unit):
    """Where a unit may rebase."""
    t = t.copy().do(unit)
    return " ".join(sorted(t.copy().do(option).where(unit) for option in t.options))


def damage(points, *hexes):
    return [{"hex": hex, "kind": "airbase" if hex == "1910" else "airfield", "damage": points} for hex in hexes]


@pytest.mark.rule("taiwan", "13.2-a")
def test_range_counts_sea_boxes():
    t = skies(", ".join(f"U{range} jet japan range={range}" for range in "SMLU"), "basic_movement")
    near = "sea-of-japan east-china-sea ryukyus northern-approaches senkakus"
    places = f"japan-box {near} 1505 penghu prc-box paracels"
    assert reached(t, "US", places) == "japan-box"
    assert reached(t, "UM", places) == f"japan-box {near}"
    assert reached(t, "UL", places) == f"japan-box {near} 1505 penghu prc-box"
    assert reached(t, "UU", places) == places


@pytest.mark.rule("taiwan", "13.2-b")
def test_short_range_units_cross_the_strait_both_ways():
    t = skies("P1 jet home range=S, R1 jet taiwan range=S", "basic_movement")
    across = "prc-box taiwan-inshore penghu taiwan 1505"
    assert reached(t, "P1", f"{across} taiwan-strait senkakus") == across
    assert reached(t, "R1", f"{across} taiwan-strait senkakus") == f"{across} taiwan-strait"


@pytest.mark.rule("taiwan", "S17.5-a")
def test_carrier_aircraft_fly_from_their_ship_until_it_has_two_damage_and_sink_with_it():
    wing = "N1 jet UC naval_air range=M all_weather, UC cvn"
    assert reached(skies(f"{wing} ryukyus damage=1", "basic_movement"), "N1", "1505 prc-box") == "1505"
    assert not reached(skies(f"{wing} ryukyus damage=2", "basic_movement"), "N1", "1505 ryukyus")
    t = skies(f"{wing} south-china-sea damage=2", "weather", options={"typhoon": True}).do(9, "add:UC", "go")
    assert t.boxes("N1") == "lost"


@pytest.mark.rule("taiwan", "17.15.1-a")
def test_a_ship_may_ride_out_a_typhoon_for_one_damage():
    t = skies("P1 sag south-china-sea, P2 cv south-china-sea", "weather", options={"typhoon": True}).do(9)
    t.do("add:P1", "go", "home")
    assert (t.where("P1"), t.where("P2"), t.state.damage) == ("south-china-sea", "home", {t.number("P1"): 1})
    assert skies("P1 sag strait", "weather").do(9).asks[1] != "ride_out"


@pytest.mark.rule("taiwan", "S22.1-b", "13.4-a", "13.4-b", "13.4-c", "13.4-d")
def test_a_ready_unit_rebases_where_its_service_may_and_has_then_flown():
    pieces = "U1 jet japan, M1 jet japan, N1 jet UC naval_air, UC cvn ryukyus, UD cvn marianas, U2 jet japan flown"
    t = skies(f"{pieces}, R1 jet taiwan, J1 jet japan, P1 jet home", "air_rebasing")
    assert (t.units, [goals(t, unit) for unit in ("U1", "M1", "N1")]) == ("M1 N1 U1", ["taiwan", "UC UD taiwan", "UD"])
    assert [t.refusal(unit) for unit in ("R1", "J1", "U2", "P1")] == ["13.4-a", "13.4-a", "S22.1-b", "S22.1-b"]
    assert t.copy().do("N1").refusal("japan") == t.copy().do("U1").refusal("board:UC") == "13.4-c"
    assert (t.do("U1").refusal("guam"), t.refusal("japan")) == ("13.4-b", "S22.1-b")
    assert (t.do("taiwan").boxes("U1"), t.says("S22.1-b")) == ("flown", "USAF U1 #U1 rebases to Taiwan.")


@pytest.mark.rule("taiwan", "13.4-e", "18.3.2.3-b")
def test_the_philippines_must_be_at_war_and_bases_beyond_japan_need_level_3():
    assert skies("U1 jet japan", "air_rebasing").do("U1").refusal("philippines-box") == "13.4-e"
    assert goals(skies("U1 jet japan", "air_rebasing", **PHILIPPINES), "U1") == "philippines-box taiwan"
    assert goals(skies("U1 jet guam", "air_rebasing", us_level=2, **PHILIPPINES), "U1") == "japan"


@pytest.mark.rule("taiwan", "17.12.1-a", "17.12.1-b")
def test_a_prc_carrier_takes_one_naval_fighter_and_nothing_else():
    pieces = "P1 jet home naval_air, P2 jet home naval_air, P3 jet home, PC cv strait, PD cv home"
    t = skies(pieces, "air_rebasing", options={"prc_carrier_air": True})
    assert t.units == "P1 P2"
    assert t.do("P1", "board:PC", "P2").refusal("board:PC") == "17.12.1-b"


@pytest.mark.rule("taiwan", "17.3-b", "17.3-c")
def test_long_range_bombers_stay_in_guam_and_rest_after_a_mission():
    pieces = "U1 bomber guam range=U cruise_launcher, U2 jet japan, R1 inf 1505, P1 inf 1506"
    option = {"options": {"long_range_bombers": True}}
    assert skies(pieces, "air_rebasing", **option).refusal("U1") == "17.3-b"
    assert "U1" in skies(pieces, "air_rebasing").units
    t = skies(pieces, "second_combat", **option).attack("1506").do("commit")
    assert (t.copy().do(9).boxes("U1"), t.do(0, 1).boxes("U1")) == ("recovery", "aborted")
    assert skies(pieces, "second_combat").attack("1506").do("commit", 9).boxes("U1") == "flown"


@pytest.mark.rule("taiwan", "S22.2-a", "S22.2-b")
def test_a_storm_grounds_fair_weather_units_on_both_shores_and_keeps_others_out():
    pieces = "P1 jet home, P2 jet home all_weather, R1 jet taiwan, U1 jet japan, U2 jet japan all_weather"
    t = skies(pieces, "weather").do(9).until("air_rebasing")
    assert t.boxes("P1", "P2", "R1", "U1") == "flown ready flown ready"
    assert (t.units, reached(t, "U1", "1505 senkakus"), reached(t, "U2", "1505")) == ("U2", "senkakus", "1505")
    assert t.do("end", "fly").refusal("U1") == "S22.2-b"


@pytest.mark.rule("taiwan", "S22.6.1-a", "13.4.1-a")
@pytest.mark.parametrize(("struck", "grounded"), [(0, 0), (1, 1), (3, 1), (4, 2)])
def test_the_owner_grounds_half_as_many_units_as_he_has_damaged_bases(struck, grounded):
    t = skies(f"{ROC}, J1 jet japan", "struck_bases", ground=FIELDS, sites=damage(1, *[*FIELDS][:struck]))
    for unit in ("R2", "R4")[:grounded]:
        assert (t.asks, t.units.count("J1")) == (("Allies", "air_ground"), 0)
        t.do(unit)
    assert (t.asks[1], t.boxes("R2", "R4").count("flown")) == ("sorties", grounded)


@pytest.mark.rule("taiwan", "S22.6.1-b")
def test_the_enemy_grounds_a_unit_for_a_captured_base_and_only_once():
    t = skies(f"{ROC}, P1 inf 1804", "basic_movement", ground=FIELDS).do("P1", "1904").until("struck_bases")
    assert t.asks == ("PRC", "air_ground")
    assert (t.do("R5").boxes("R5", "R4"), t.state.bases_lost) == ("flown ready", {})


@pytest.mark.rule("taiwan", "6.5.3.1-c", "13.4.1-a", "S22.6.1-c")
def test_strike_markers_in_a_box_ground_the_units_of_that_box():
    t = skies(f"{ROC}, J1 jet japan, J2 jet japan rating=5", "weather")
    t.game.correct(lambda state: state.box_damage.update({f"{AREAS['japan-box']:04d} airbase": 2}), "Struck")
    assert t.until("struck_bases").units == "J1 J2"
    assert t.do("J1").asks[1] == "sorties"


@pytest.mark.rule("taiwan", "13.4.2-a")
def test_without_a_base_the_aircraft_on_taiwan_fall_back_at_once():
    pieces = "R1 jet taiwan, U1 jet taiwan aborted, P1 inf 1804"
    t = skies(pieces, "basic_movement", ground={"1904": "flat airfield"}, sites=damage(3, "1910"), **PHILIPPINES)
    assert t.do("P1", "1904").asks == ("Allies", "air_base")
    t.do("philippines-box")
    assert (t.where("R1"), t.where("U1"), t.boxes("R1", "U1")) == ("japan", "philippines-box", "flown aborted")


@pytest.mark.rule("taiwan", "13.4.2-b", "13.4.2-c")
def test_roc_aircraft_in_japan_need_level_2_for_a_mission_but_not_to_go_home():
    pieces = "R1 jet japan, U1 jet guam"
    assert [reached(skies(pieces, "air_rebasing", japan_level=n), "R1", "1505") for n in (1, 2)] == ["", "1505"]
    assert goals(skies(pieces, "air_rebasing", japan_level=0), "R1") == "taiwan"
    assert skies(pieces, "air_rebasing", sites=damage(3, "1910")).do("U1").refusal("taiwan") == "13.4.2-a"


@pytest.mark.rule("taiwan", "S27.3-a")
def test_no_helicopter_takes_off_from_a_base_with_two_damage():
    def attack(points):
        pieces = "RH heli 1910, R1 inf 1505, P1 inf 1506, R2 attack taiwan"
        return skies(pieces, "second_combat", sites=damage(points, "1910")).attack("1506")

    assert (attack(1).units, attack(2).refusal("RH")) == ("R2 RH", "S27.3-a")


@pytest.mark.rule("taiwan", "S15.0-a")
@pytest.mark.parametrize(
    ("value", "column"),
    [("support=0.3", "support"), ("range=X", "range"), ("missiles=laser", "missiles"), ("steps=3", "steps")],
)
def test_a_bad_air_counter_is_refused_by_its_column(value, column):
    with pytest.raises(BadFile, match=rf"air\.csv.*{column}"):
        skies(f"P1 jet home {value}", "sorties")


@pytest.mark.rule("taiwan", "S17.5-a", "13.4-c", "S22.1-b")
@pytest.mark.parametrize(("damage", "open"), [(1, True), (2, False)])
def test_a_carrier_with_two_damage_takes_no_aircraft(damage, open):
    t = skies(f"M1 jet japan, UC cvn japan damage={damage}", "air_rebasing").do("M1")
    assert ("board:UC" in t.options) == open
    assert not t.do("board:UC").untold("S22.1-b air_rebased") if open else t.refusal("board:UC") == "S17.5-a"


@pytest.mark.rule("taiwan", "S22.1-a", "S22.1-b", "17.3-a", "13.2.2-a")
def test_only_aircraft_fly_and_only_american_bombers_are_long_range():
    pieces = (
        "P1 bomber home cruise_launcher, P2 jet home superiority range=S, U1 bomber guam cruise_launcher, U2 jet japan"
    )
    t = skies(pieces, "air_rebasing", options={"long_range_bombers": True})
    assert (t.refusal("R0"), t.refusal("P1")) == ("S22.1-a", "S22.1-b")
    assert [bases.long_range_bomber(t.state, t.number(id)) for id in ("P1", "U1", "U2")] == [False, True, False]
    assert bases.cannot_fly(t.state, t.number("P2"), AREAS["marianas"], "superiority")[1] == "13.2.2-a"


@pytest.mark.rule("taiwan", "S22.2-a", "S22.6.1-a", "S22.6.1-b")
def test_only_ready_aircraft_are_grounded_and_the_log_names_them():
    t = skies("P1 jet home, P2 jet home aborted, P3 jet eliminated", "storm_grounding", weather="storm")
    assert t.boxes("P1", "P2") == "flown aborted" and t.lines("S22.2-a")[-1].counters == ["P1"]
    sites = [{"hex": "1910", "kind": "airbase", "damage": 1}]
    t = skies("R1 jet taiwan, U1 jet japan", "struck_bases", sites=sites)
    assert t.boxes("R1", "U1") == "flown ready" and not t.untold("S22.6.1-a runways")
    t = skies("R1 jet taiwan, R2 jet taiwan rating=2", "struck_bases", ledger={"bases_lost": {AREAS["taiwan"]: 4}})
    assert t.boxes("R1", "R2") == "flown flown" and not t.untold("S22.6.1-b bases_lost")


@pytest.mark.rule("taiwan", "13.4.2-a", "13.4-e")
def test_us_aircraft_may_fall_back_on_the_philippines_once_it_is_at_war():
    t = skies("U1 jet taiwan, R1 jet taiwan", "renewal", control={"1910": "PRC"}, at_war={"PH": "Allies"})
    assert t.options == ["box:japan_box", "box:philippines_box"] and t.refusal("box:guam") == "13.4.2-a"
    t.do("box:philippines_box")
    assert (t.where("U1"), t.where("R1")) == ("philippines-box", "japan") and len(t.lines("13.4.2-a")) == 2
