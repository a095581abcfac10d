"""17: the optional rules that change the forces, and every option's price."""

from collections import Counter

import pytest

import wartable
from tests.taiwan.advanced.world import WING, deployed, scenario, world
from tests.taiwan.positions import unit
from wartable.games.taiwan import TAIWAN

BOMBERS = ("B-52H", "B-2A", "B-1B")
TO_PRC = {"f22": 10, "early_deployment": 10, "long_range_bombers": 15, "f35b": 7, "f35c": 10, "ah1z_weasels": 3}
TO_PRC |= {"prc_single_support": 5, "japanese_brigade": 3, "budget_restored": 10, "commonwealth": 5}
TO_ALLIES = {"national_support": 10, "prc_carrier_air": 3, "prc_stealth": 15}
FREE = ("stealth_weasels", "un_mandate", "coup_de_main", "bombardment", "typhoon", "refugees", "second_korean_war")


def coming(t, *types):
    """The Allied squadrons of some types that are yet to arrive, each as its type and its group or else its turn."""
    units = t.state.kit.units
    return sorted((units[n].type, due.group or due.turn) for n, due in t.state.due.items() if units[n].type in types)


@pytest.mark.rule("taiwan", "17.1-a", "17.2-a", "17.3-a", "17.4-a", "17.5-a", "17.6.1-a", "17.7-a", "17.7.1-a")
@pytest.mark.rule("taiwan", "17.8-a", "17.11-a", "17.12.1-b", "17.12.2-a", "17.13-a", "17.16-b")
@pytest.mark.parametrize("option", [*TO_PRC, *TO_ALLIES, *FREE])
def test_an_option_costs_what_the_lobby_says(option):
    t = world({"ROC-6-B": "5012"}, "options", turn=1, options={option: True})
    assert t.vp == (TO_PRC.get(option, 0), TO_ALLIES.get(option, 0)) and not any(t.state.turn_vp.values())
    price = TAIWAN.options[option].price
    assert t.vp == tuple(price.points if price and price.side == side else 0 for side in ("PRC", "Allies"))


@pytest.mark.parametrize(
    ("name", "option"), [("red-dragon", "f22"), ("tactical", "supply"), ("res-nullius", "un_mandate")]
)
def test_an_option_is_refused_where_it_does_not_apply(name, option):
    with pytest.raises(wartable.WartableError, match="is offered only in"):
        scenario(name, **{option: True})


@pytest.mark.rule("taiwan", "17.1-a", "17.1-b", "1.0-c")
def test_f22s_come_with_the_first_f15_and_the_f15s_lose_their_long_range_missiles():
    def eagles(t):
        return [unit.missiles for unit in t.state.kit.units if unit.type == "F-15C"]

    groups = {"A": (5, "USAF-F15C-3"), "B": (3, "USAF-F15E-1")}
    assert coming(world(groups=groups, options={"f22": True}), "F-22A") == [("F-22A", "B")] * 2
    assert coming(world(groups=groups), "F-22A") == []
    assert (eagles(deployed("strategic")), eagles(deployed("strategic", f22=True))) == (
        ["long_range"] * 4,
        ["standoff"] * 4,
    )


@pytest.mark.rule("taiwan", "17.1-c")
@pytest.mark.parametrize(("name", "there"), [("strategic", 0), ("tactical", 2), ("extended", 2)])
def test_with_warning_both_f22s_are_there_from_the_start(name, there):
    assert deployed(name, f22=True).types("japan")["F-22A"] == there


@pytest.mark.rule("taiwan", "17.2-a", "17.2-b")
def test_early_deployment_puts_group_rs_b2_and_an_f22_in_japan():
    t = deployed("strategic", early_deployment=True, f22=True)
    assert (t.types("japan")["B-2A"], t.types("japan")["F-22A"], len(coming(t, "F-22A"))) == (1, 1, 1)
    assert ("B-2A", "R") in {*coming(deployed("strategic"), "B-2A")} - {*coming(t, "B-2A")}
    assert deployed("strategic", early_deployment=True).types("japan")["F-22A"] == 0


@pytest.mark.rule("taiwan", "17.2-c")
def test_with_long_range_bombers_the_early_b2_starts_ready_at_guam():
    t = deployed("strategic", early_deployment=True, long_range_bombers=True)
    assert [(unit.type, t.air_box(unit.id)) for unit in t.pieces("guam")] == [("B-2A", "ready")]
    assert coming(t, "B-2A") == [("B-2A", 1)]


@pytest.mark.rule("taiwan", "17.3-a", "17.3-b", "17.11-b")
@pytest.mark.parametrize("budget", [False, True])
def test_the_long_range_bombers_all_enter_guams_recovery_box_in_turn_one(budget):
    options = {"long_range_bombers": True, "budget_restored": budget}
    groups = {"A": (4, "USAF-B52H-1 USAF-B1B-1", {"budget_units": "USAF-B52H-4"})}
    t = world(turn=1, groups=groups, options=options)
    assert t.types("guam") == {"B-52H": 3 + budget, "B-2A": 2, "B-1B": 2}
    assert {t.air_box(unit.id) for unit in t.pieces("guam")} == {"recovery"} and coming(t, *BOMBERS) == []


@pytest.mark.rule("taiwan", "17.4-a")
def test_f35bs_take_the_harriers_place():
    t = world(groups={"A": (2, "USMC-AV8B-1 USMC-AV8B-2")}, options={"f35b": True})
    assert t.types("japan") == {"F-35B": 2}


@pytest.mark.rule("taiwan", "17.5-a")
def test_the_allies_choose_which_hornets_the_three_f35cs_replace():
    groups = {"A": (2, WING), "B": (2, "USN-CVN-2 USN-FA18E-2 USN-FA18F-2 USN-FA18F-6")}
    t = world(groups=groups, options={"f35c": True}).play("arrive")
    assert (t.options[0], t.bar("USN-EA18G-1")) == ("unit:USN-FA18F-8", "17.5-a")
    t.play("USN-FA18E-1", "keep", "USN-FA18F-2", "USN-FA18F-6")
    assert t.types("USN-CVN-1") == {"F-35C": 1, "F/A-18F": 2, "EA-18G": 1}
    assert (t.types("USN-CVN-2"), t.where("USN-FA18E-1"), t.state.due) == ({"F-35C": 2, "F/A-18E": 1}, None, {})


@pytest.mark.rule("taiwan", "17.11-a")
def test_the_restored_budget_adds_the_listed_aircraft():
    plain, more = (
        Counter(coming(deployed("strategic", budget_restored=on), "A-10C", "B-52H", "F-16D")) for on in (False, True)
    )
    added = [("A-10C", letter) for letter in "HIN"] + [("B-52H", letter) for letter in "LPV"] + [("F-16D", "T")]
    assert more - plain == Counter(added)


@pytest.mark.rule("taiwan", "17.11-d")
@pytest.mark.parametrize(("on", "level", "points"), [(True, 4, 2), (False, 4, None), (True, 3, None)])
def test_a_divisions_last_brigade_brings_two_replacement_points(on, level, points):
    groups = {"A": (2, "USA-101-2 USA-101-3", {"last_bct": "USA-101-3"})}
    assert world(groups=groups, us_level=level, options={"budget_restored": on}).state.replacements.get("US") == points


@pytest.mark.rule("taiwan", "17.12.1-a", "17.12.1-b")
def test_each_prc_carrier_has_a_j15_only_by_the_option():
    assert not deployed("extended").pieces(type="J-15")
    t = deployed("extended", prc_carrier_air=True)
    assert t.types("PRC-CV-1") == t.types("PRC-CV-2") == {"J-15": 1}
    t = world(rows=["2,2,,pool,PRC-CV,1,,,"], options={"prc_carrier_air": True})
    assert t.types("PRC-CV-1") == {"J-15": 1}


@pytest.mark.rule("taiwan", "17.12.2-a")
def test_the_prc_may_start_with_three_stealth_squadrons():
    added = deployed("strategic", prc_stealth=True).types("home") - deployed("strategic").types("home")
    assert added == {"J-20": 2, "J-31": 1}


@pytest.mark.rule("taiwan", "17.13-a", "17.13-b")
@pytest.mark.parametrize(
    ("on", "level", "kinds"),
    [(False, 4, ""), (True, 0, ""), (True, 1, "sof"), (True, 2, "sof air"), (True, 3, "sof air ground")],
)
def test_the_commonwealth_follows_the_us(on, level, kinds):
    t = world(groups={"A": (2, "CW-1 CW-FA18F-1")}, us_level=level, options={"commonwealth": on}).until("weather")
    assert {unit.kind for unit in t.pieces(nation="CW")} == {*kinds.split()}


def coup(*areas):
    t = scenario("strategic", coup_de_main=True, us_level=1, japan_level=0).until("coup").play(*areas)
    return t.play("end") if len(areas) < 4 else t


@pytest.mark.rule("taiwan", "17.17-a", "17.17-b", "17.17-c", "17.17-d", "17.17-f", "17.17-g")
def test_a_coup_on_penghu():
    t = coup("penghu")
    assert (t.owner("penghu"), t.where("ROC-MAR77"), t.types("inshore", side="PRC")) == (
        "PRC",
        "eliminated",
        {"AMPH": 1},
    )
    assert [unit.formation for unit in t.pieces("penghu")] == ["PRC-MAR1"] * 6
    assert (t.vp, t.levels) == ((t.state.kit.tables.points.capture_land_area + 1, 5), (1, 0))
    assert (coup().vp, coup().owner("penghu")) == ((0, 0), "Allies")


@pytest.mark.rule("taiwan", "17.17-d")
def test_the_77th_cannot_be_rebuilt_after_a_coup():
    units = {"ROC-MAR77": "penghu", "ROC-MAR66": "eliminated", "PRC-MAR1-1": "prc-box", "PRC-AMPH-1": "prc-box"}
    t = world(units, "coup", turn=1, replacements={"ROC": 9}, options={"coup_de_main": True}).play("penghu")
    assert t.until("replacements").options == ["unit:ROC-MAR66", "end"] and t.bar("ROC-MAR77") == "17.17-d"


@pytest.mark.rule("taiwan", "17.17-b", "17.17-c", "17.17-g")
def test_every_seized_area_gets_marines_and_an_amph():
    t = coup("penghu", "paracels", "spratlys", "senkakus").play(*["penghu"] * 3)
    assert t.bar("penghu") == "17.17-b"
    t.play("spratlys", "paracels")
    assert [len(t.pieces(area)) for area in ("penghu", "paracels", "spratlys", "senkakus")] == [3, 1, 1, 1]
    waters = {"inshore", "paracels-inshore", "spratly-inshore", "senkakus-inshore"}
    assert ({t.where(unit.id) for unit in t.pieces(type="AMPH", side="PRC")}, t.vp[1]) == (waters, 20)


@pytest.mark.rule("taiwan", "17.17-e")
def test_a_coup_widens_the_war_as_a_landing_would():
    t = coup("senkakus")
    assert (t.levels, t.due("JPN-SAG"), t.state.submarines["Allies"]) == ((3, 4), 1, 3)
    assert coup("spratlys").play(4, 4).state.level("VN") == 4


@pytest.mark.rule("taiwan", "17.17-a", "17.17-b", "17.17-c")
def test_the_log_tells_of_a_coup():
    units = {
        "PRC-MAR1-1": unit("prc-box"),
        "PRC-AMPH-1": unit("prc-box"),
        "PRC-MAR1-2": unit("0920"),
        "PRC-AMPH-2": unit("prc-box"),
    }
    t = world(units, "coup", turn=1, options={"coup_de_main": True}).play("penghu")
    assert (t.where("PRC-MAR1-1"), t.where("PRC-MAR1-2")) == ("penghu", "0920")
    assert not t.untold("17.17-a seized", "17.17-f captured", "17.17-c set_up", "17.17-b set_up")
