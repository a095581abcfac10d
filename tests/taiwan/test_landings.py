"""Boarding, amphibious assaults, beachheads, and the coasts."""

import re

import pytest

from tests.taiwan.field import field
from tests.taiwan.waters import OPEN_SEAS, strait
from wartable.games.taiwan.rules import boarding

LOADED = "amph inshore, regiment amph, marine amph"
PORT = {"1910": "PRC"}


def always(result):
    """A pack whose combat chart has one result."""
    return {"crt.csv": f"roll,{','.join(f'c{n}' for n in range(1, 14))}\n0{f',{result}' * 13}"}


@pytest.mark.rule("taiwan", "3.1-a")
def test_only_marines_board():
    t = strait("amph home, marine home, regiment home, para home, inf home")
    assert t.bar("para", "board:amph") == t.bar("inf", "board:amph") == "3.1-a"
    t.do("marine", "board:amph", "regiment", "board:amph")
    assert t.where("marine") == t.where("regiment") == "amph"


@pytest.mark.rule("taiwan", "S7.3.2-a")
def test_an_amph_takes_three_stacking_points_of_its_own_nation():
    t = strait("amph home, sag home, regiment home, regiment2 home, marine home, marine2 home, marine3 home")
    assert t.bar("marine", "board:sag") == t.bar("amph", "load", "add:marine3") == "S7.3.2-a"
    t.do("amph", "load", "board")
    assert [*map(t.where, ("regiment", "marine", "marine2", "marine3"))] == ["amph", "amph", "amph", "home"]
    assert t.bar("marine3", "board:amph") == t.bar("amph", "load") == "S7.3.2-a"
    t = strait("usamph 1513", "second_movement", units={"ROC-MAR99": "1513"})
    assert t.bar("ROC-MAR99", "board:usamph") == "S7.3.2-a"


@pytest.mark.rule("taiwan", "S7.3.2-b")
def test_marines_board_from_the_ships_port_or_a_beach_beside_it_before_either_moves():
    t = strait("amph 1512, amph2 1910, marine 1612, marine2 1910, marine3 1613, marine4 1711, marine5 1910")
    assert (
        t.bar("marine3", "board:amph") == t.bar("marine4", "board:amph") == t.bar("marine2", "board:amph") == "S7.3.2-b"
    )
    t.play("marine", "board:amph", "marine2", "board:amph2").sail("amph2", "1710")
    assert (t.where("marine"), t.where("marine2"), t.where("amph2")) == ("amph", "amph2", "1710")
    assert t.bar("marine4", "board:amph2") == "S7.3.2-b"
    t = strait("amph 1910, marine 1811, marine2 1910").play("marine", "via:1910")
    assert t.bar("board:amph") == "S7.3.2-b"


@pytest.mark.rule("taiwan", "3.1.1-a")
def test_an_amphibious_division_boards_only_in_the_prc_box():
    assert strait("amph 1910, regiment 1910").bar("regiment", "board:amph") == "3.1.1-a"


@pytest.mark.rule("taiwan", "5.1.3-c")
def test_marines_in_a_land_area_board_in_its_inshore_box():
    t = strait("amph inshore, amph2 1611, marine penghu")
    assert t.bar("marine", "board:amph2") == "S7.3.2-b"
    assert t.play("marine", "board:amph").where("marine") == "amph"


@pytest.mark.rule("taiwan", "S8.5.8-a", "S8.5.8-c", "2.6-a")
def test_marines_land_on_an_empty_beach_and_go_no_farther_but_may_attack():
    t = strait(f"{LOADED}, roc 1613").do("amph", "1611")
    assert (t.asks, t.places()) == (("PRC", "landing"), {"1612", "1711"})
    t.do("1612", "go", "none")
    assert (t.where("regiment"), t.where("marine"), t.owner("1612")) == ("1612", "1612", "PRC")
    assert not {"unit:regiment", "unit:amph"} & {*t.options}
    assert "hex:1613" in t.play("end").options


@pytest.mark.rule("taiwan", "S8.5.8-a")
@pytest.mark.parametrize("start", ["home", "strait", "1510"])
def test_an_assault_starts_from_the_inshore_box(start):
    t = strait(f"amph {start}, marine amph").sail("amph", "1611")
    assert (t.asks, t.bar("marine")) == (("PRC", "move"), "S8.5.8-a")


@pytest.mark.rule("taiwan", "S8.5.8-a")
def test_enemy_ships_in_the_inshore_box_prevent_an_assault_and_those_in_a_hex_do_not():
    assert strait(f"{LOADED}, rocsag inshore").sail("amph", "1611", 0).bar("marine") == "S8.5.8-a"
    assert strait("amph 1611, marine amph, rocsag inshore").bar("amph", "land") == "S8.5.8-a"
    assert strait("amph 1611, marine amph", control={"inshore": "Allies"}).bar("amph", "land") == "S8.5.8-a"
    assert strait(f"{LOADED}, rocsag 5110", control=OPEN_SEAS).sail("amph", "1611", 0).places() == {"1612", "1711"}


@pytest.mark.rule("taiwan", "S8.5.8-c")
def test_an_amph_in_an_assault_hex_assaults_again_on_either_beach_within_the_stacking_limit():
    t = strait("amph 1611, regiment amph, marine amph, motor 1612, inf 1612").do("amph", "land", "1612")
    assert t.where("marine") == "1612"
    t.play("none")
    assert (t.places(), t.bar("1612")) == ({"1711"}, "S8.1-a")
    assert t.play("1711", "none").where("regiment") == "1711"
    assert strait("amph 1611, marine amph").sail("amph", "2107").places() == {"2108"}


@pytest.mark.rule("taiwan", "2.1-a")
def test_only_a_beach_is_assaulted_and_only_from_an_assault_hex_beside_it():
    t = strait("amph 1512, marine amph").play("marine")
    assert (t.places(), t.bar("1613"), t.bar("1711")) == ({"1612"}, "2.1-a", "2.1-a")
    unmarked = {"map/hexes.csv": lambda text: re.sub(r"(?m)^(1512,.*)assault", r"\1", text)}
    assert strait("amph 1512, marine amph", files=unmarked).bar("marine") == "2.1-a"


@pytest.mark.rule("taiwan", "S8.5.8-d")
def test_up_to_four_stacking_points_assault_a_defended_beach_and_must_attack_it():
    pieces = "amph 1611, amph2 1611, regiment amph, regiment2 amph2, marine amph, roc 1612, inf 1712"
    t = strait(pieces).do("regiment", "1612", "add:regiment2")
    assert t.bar("add:marine") == "S8.5.8-d"
    assert t.do("go").bar("marine", "1612") == "S8.5.8-d"
    assert (t.play("end").where("regiment"), t.bar("end")) == ("amph", "S8.5.8-d")
    assert t.attack("1612").asks == ("chance", "S9.7-a")
    tally = t.state.battle.tally
    assert (len(tally.attack), dict(tally.shifts)["amphibious"]) == (3, -1)


@pytest.mark.rule("taiwan", "S8.5.8-d")
def test_a_unit_that_cannot_attack_is_not_sent_against_a_defended_beach():
    assert strait("amph 1611, marine amph disrupted, roc 1612").bar("marine", "1612") == "S8.5.8-d"


@pytest.mark.rule("taiwan", "S8.5.8-e")
def test_marines_who_empty_the_beach_advance_into_it_and_no_farther():
    t = strait("amph 1611, regiment amph, roc 1612", files=always("-/2")).play("regiment", "1612", "end")
    t.attack("1612").play(4, "beachhead")
    assert (t.where("regiment"), t.steps("regiment"), t.state.beachheads) == ("1612", 2, {1612: "PRC"})
    assert t.state.step == "second_movement"


@pytest.mark.rule("taiwan", "S8.5.8-e")
def test_marines_who_fail_lose_another_step_and_stay_aboard():
    t = strait("amph 1611, regiment amph, roc 1612", files=always("-/-")).play("regiment", "1612", "end")
    t.attack("1612").play(4)
    assert (t.where("regiment"), t.steps("regiment"), t.state.step) == ("amph", 1, "second_movement")


@pytest.mark.rule("taiwan", "5.1.4-d", "S8.5.8-b")
def test_a_land_area_is_assaulted_from_its_inshore_box_as_the_amph_arrives():
    t = strait("amph home, marine amph, roc penghu", control=OPEN_SEAS)
    assert t.copy().sail("amph", "inshore", 0).do("penghu").where("marine") == "penghu"
    assert strait("amph 1611, marine amph", control=OPEN_SEAS).bar("marine", "penghu") == "5.1.4-d"
    assert strait(f"{LOADED}, rocsag inshore", control=OPEN_SEAS).bar("amph", "land") == "S8.5.8-a"


@pytest.mark.rule("taiwan", "S8.5.8-d")
def test_marines_fresh_on_a_land_area_attack_with_the_amphibious_shift():
    t = strait("amph inshore, marine amph, roc penghu", control=OPEN_SEAS).play("marine", "penghu", "end")
    assert dict(t.attack("penghu").state.battle.tally.shifts)["amphibious"] == -1


@pytest.mark.rule("taiwan", "S8.5.8-b")
def test_arriving_off_a_quiet_land_area_of_ones_own_asks_nothing_but_allows_a_landing():
    t = strait("amph home, marine amph").sail("amph", "inshore")
    assert t.asks == ("PRC", "move")
    assert t.play("marine", "penghu").where("marine") == "penghu"


@pytest.mark.rule("taiwan", "S8.5.8-f")
def test_a_side_has_two_beachheads_and_may_move_or_lift_one():
    t = strait("amph 1611, marine amph, marine2 amph", beachheads={"2108": "PRC"})
    t.do("marine", "1612", "go", "beachhead", "marine2", "1711")
    assert t.options == ["move:1612", "move:2108", "none"]
    assert t.do("move:2108").state.beachheads == {1612: "PRC", 1711: "PRC"}
    assert t.do("lift:1612").state.beachheads == {1711: "PRC"}


@pytest.mark.rule("taiwan", "S8.5.8-f")
def test_a_beachhead_is_a_port_even_in_an_enemy_zone_until_the_enemy_enters_it():
    t = strait("inf home, rocmech 1712", beachheads={"1612": "PRC", "1711": "PRC"})
    assert t.lift("inf", "sea_transport", "1612").where("inf") == "1612"
    t = strait("roc 1712", "second_movement", beachheads={"1711": "PRC"}).play("roc", "1711")
    assert (t.state.beachheads, t.state.overrun) == ({}, (1711,))


@pytest.mark.rule("taiwan", "S8.5.8-g")
@pytest.mark.parametrize(("goal", "ashore"), [("1910", "1910"), ("1611", "1711")])
def test_an_amph_unloads_at_a_port_or_beachhead_with_no_assault_and_outside_the_limits(goal, ashore):
    t = strait("amph home, regiment amph, marine amph, motor home", control=PORT, beachheads={"1711": "PRC"})
    t.sail("amph", goal, ashore, "go")
    assert (t.where("regiment"), t.where("marine")) == (ashore, ashore)
    assert t.copy().play("marine").game.decision.prompt.endswith(": 2 movement points left")
    assert t.play("marine", "1811").lift(
        "motor", "sea_transport", "1711" if goal == "1910" else "1910"
    ).state.lifted == {"sea_transport": 4}


@pytest.mark.rule("taiwan", "S8.5.8-g")
def test_unloading_ends_a_ships_move_except_in_a_box():
    t = strait("amph 1910, marine amph, amph2 home, marine2 amph2", control=PORT).play(
        "marine", "1910", "marine2", "home"
    )
    assert ("unit:amph" in t.options, "unit:amph2" in t.options) == (False, True)


@pytest.mark.rule("taiwan", "2.6-a", "2.6-b")
@pytest.mark.parametrize(("level", "east"), [(-3, False), (2, False), (3, True)])
def test_the_east_coast_is_open_to_the_prc_only_with_air_supremacy(level, east):
    owners = dict.fromkeys(("1910", "3616", "5011"), "PRC")
    t = strait("inf home, amph 3617, marine amph, amph2 3616, marine2 amph2", control=owners, air={"level": level})
    assert t.places("inf", "sea_transport") == {"penghu", "1910", "5011", *["3616"] * east}
    if east:
        assert (t.places("marine"), t.places("marine2")) == ({"3516"}, {"3616"})
    else:
        assert t.bar("marine") == t.bar("marine2") == t.bar("inf", "sea_transport", "3616") == "2.6-b"


@pytest.mark.rule("taiwan", "2.6-c", "2.6-d", "2.6.2-a")
@pytest.mark.parametrize(("level", "west"), [(3, False), (-2, False), (-3, True)])
def test_the_west_coast_is_open_to_the_allies_only_with_air_supremacy(level, west):
    t = strait("bct japan, usamph 1611, usmc usamph", "second_movement", control=OPEN_SEAS, air={"level": level})
    ports = {place for place in t.places("bct", "sea_transport") if place.isdecimal()}
    assert ports - {"1513", "1910", "2308", "2807", "3306", "4207", "4908"} == {"2118", "3616", "4415", "4713", "5011"}
    assert len(ports) == 5 + 7 * west
    assert t.places("usmc") == {"1612", "1711"} if west else t.bar("usmc") == "2.6-d"


@pytest.mark.rule("taiwan", "2.6.1-a")
def test_four_invasion_zones_are_western_and_three_eastern():
    island = strait().state.kit.island
    coasts = {island.zones[beach]: island.coast[beach] for beach in island.beaches}
    assert sorted(coasts.values()) == ["east"] * 3 + ["west"] * 4
    western = [beach // 100 for beach in island.beaches if island.coast[beach] == "west"]
    assert min(western) >= 15 and max(western) <= 43


@pytest.mark.rule("taiwan", "S7.3.2-a", "S7.3.2-b", "S3.1-b")
def test_marines_fill_an_amph_to_the_last_half_point_and_a_ship_says_why_it_loads_nobody():
    t = strait("amph home, regiment amph, marine amph, marine2 home, marine3 home moved, sag home, amph2 inshore")
    assert "board:amph" in t.copy().play("marine2").options and t.bar("marine2", "board:sag") == "S7.3.2-a"
    assert (t.bar("amph2", "load"), t.bar("amph2", "land"), t.bar("sag", "load")) == (
        "S7.3.2-b",
        "S7.3.2-a",
        "S7.3.2-a",
    )
    t.play("amph", "load")
    assert t.bar("marine3") == "S7.3.2-b" and t.bar("marine") == "S7.3.2-b" and t.bar("sag") == "3.1-a"
    assert t.play("board").where("marine2") == "amph" and not t.untold("S7.3.2-b boarded")
    assert "is full" in t.play("amph").reason("load")
    t = strait("usamph japan, usmc japan", "elite_reaction")
    assert boarding.cannot_board(t.state, t.number("usmc"), t.number("usamph"))[1] == "S3.1-b"


@pytest.mark.rule("taiwan", "S8.5.8-a", "S8.5.8-g", "S8.5.6-f", "18.2-b")
def test_marines_who_cannot_go_ashore_are_told_why():
    assert strait("amph central-approaches, marine amph").bar("marine") == "S8.5.8-a"
    assert strait("amph central-approaches, marine amph").bar("amph", "land") == "S8.5.8-a"
    assert strait("amph 1611, marine amph moved").bar("amph", "land") == "S8.5.6-f"
    ruined = {"control": {"1513": "PRC"}, "sites": [{"hex": "1513", "kind": "port", "damage": 3}]}
    assert strait("amph 1513, marine amph", **ruined).bar("marine") == "S8.5.8-g"
    t = strait("amph 1611, marine amph", rows=[9, 16])
    assert t.places("marine") == {"1612"} and t.bar("marine", "1711") == "18.2-b"


@pytest.mark.rule("taiwan", "S8.5.8-d", "S9.1-a")
def test_each_beach_has_its_own_assault_and_only_those_sent_against_it_attack():
    ships = "amph 1611, amph2 1611, amph3 1611, roc 1612, roc2 1711"
    t = strait(f"{ships}, regiment amph, regiment2 amph2, regiment3 amph3, marine amph")
    t.play("regiment", "1612", "add:regiment2")
    assert t.bar("add:regiment3") == "S8.5.8-d"
    t.play("go", "regiment3", "1711", "go")
    assert not t.untold("S8.5.8-d assaulting")
    t.play("end")
    assert (
        t.bar("marine") == t.bar("1612", "regiment3") == "S8.5.8-d"
        and t.bar("amph") == t.bar("1612", "roc") == "S9.1-a"
    )


@pytest.mark.rule("taiwan", "S8.5.8-c", "S8.5.8-f", "S8.5.8-g", "S8.5.8-e")
def test_the_log_follows_marines_ashore_and_their_beachhead():
    t = strait("amph 1611, marine amph").play("marine", "1612", "beachhead")
    assert not t.untold("S8.5.8-c landed", "S8.5.8-f beachhead") and not t.play("lift:1612").untold(
        "S8.5.8-f beachhead_lifted"
    )
    t = strait("amph 1611, marine amph", beachheads={"1612": "PRC"}).play("marine", "1612")
    assert not t.untold("S8.5.8-g unloaded")
    t = strait("roc 1613", "second_movement", beachheads={"1612": "PRC"}).play("roc", "1612")
    assert not t.untold("S8.5.8-f beachhead_overrun")
    ground = {"1502": "sea assault", "1503": "flat beach"}
    t = field("P1 elite P2, P2 amph 1502, R1 inf 1503", ground=ground, result="-/-").do("unit:P1", "hex:1503", "end")
    assert not t.attack("1503").untold("S8.5.8-e thrown_back", "S8.5.8-e reduced")


@pytest.mark.rule("taiwan", "S8.5.8-b")
def test_marines_are_asked_to_land_on_their_own_land_area_only_if_the_enemy_is_there():
    assert strait("amph home, marine amph, roc penghu").sail("amph", "inshore").asks == ("PRC", "landing")
