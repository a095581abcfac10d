"""15.0: the supply and recovery of aircraft. In 1971 maintenance is 4 for India, 3 for Pakistan and 5 for the USA."""

import pytest

from tests.ipw.skies import ROUGH_FIELDS, sky


@pytest.mark.rule("ipw", "15.0-a")
def test_aircraft_in_a_box_or_aboard_need_no_source_and_recover():
    t = sky("I1 gnat central_india, S1 su_fighter ussr broken", "logistics", depots="").do(4)
    assert t.health("I1", "S1") == "effective effective"
    units = "U0 us_task_force 0214, U1 us_f14 5th_fleet, U2 us_f18 5th_fleet broken, U3 us_f4 far_east"
    t = sky(units, "logistics", depots="", phasing="Pakistan").do(5)
    assert t.health("U1", "U2", "U3") == "effective effective effective"


@pytest.mark.rule("ipw", "15.0-b")
def test_aircraft_break_at_a_base_with_no_line_and_broken_ones_neither_suffer_nor_roll():
    units = "I1 gnat 1205, I2 gnat 1205 broken, I3 gnat 1306, P1 sabre 0515"
    t = sky(units, "logistics")
    assert (t.health("I1", "I2", "I3", "P1"), t.when[1]) == ("broken broken effective effective", "Pakistan")
    assert "I1 is broken for want of supply." in [line.text for line in t.lines("15.0-b")]


@pytest.mark.rule("ipw", "15.0-b")
def test_an_air_bases_line_is_a_land_units_with_its_own_nations_sources():
    assert sky("I1 gnat 1306, P9 inf_div 1308", "logistics").health("I1") == "broken"
    assert sky("I1 gnat 1208, S1 su_fighter 1208, P1 sabre 0508", "logistics").health("I1", "S1") == "effective broken"


@pytest.mark.rule("ipw", "15.0-c")
@pytest.mark.parametrize(
    ("unit", "era", "level"),
    [
        ("I1 gnat 1208", "1971", 4),
        ("I1 gnat 1208", "1965", 3),
        ("P1 gnat 0508", "1971", 3),
        ("U1 gnat far_east", "1971", 5),
    ],
)
def test_a_supplied_aircraft_recovers_on_its_nations_maintenance_level_or_less(unit, era, level):
    t = sky(f"{unit} broken", "logistics", era=era, phasing="India" if unit[0] == "I" else "Pakistan")
    assert (t.copy().do(level).health(unit[:2]), t.do(level + 1).health(unit[:2])) == ("effective", "broken")
    assert f"needing 1-{level}, and stays broken" in t.lines("15.0-c")[0].text


@pytest.mark.rule("ipw", "15.0-d")
@pytest.mark.parametrize(("terrain", "best"), [("desert", 3), ("mountain", 3), ("glacier", 3), ("salt_marsh", 4)])
def test_desert_mountain_and_glacier_add_one_to_an_aircrafts_roll_and_salt_marsh_does_not(terrain, best):
    t = sky(f"I1 gnat {ROUGH_FIELDS[terrain]} broken, I2 depot 1313", "logistics")
    assert (t.copy().do(best).health("I1"), t.do(best + 1).health("I1")) == ("effective", "broken")
    assert ("(15.0-d)" in t.says("15.0-c")) == (best == 3)
