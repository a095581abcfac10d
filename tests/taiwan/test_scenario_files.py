"""A scenario file, set-up or schedule that is wrong is refused with its cause."""

import re

import pytest

import wartable
from tests.taiwan.positions import position, unit

MARINE, AMPH = "PRC-MAR1-1", "PRC-AMPH-1"


@pytest.mark.parametrize(
    ("units", "file", "cause"),
    [
        ({"PRC-MAR1-9": "1612"}, {}, "units.PRC-MAR1-9: 'PRC-MAR1-9' is not known. Did you mean"),
        ({MARINE: "Kaohsung"}, {}, "Did you mean 'Kaohsiung'?"),
        ({MARINE: "9999"}, {}, "'9999' is not a hex in play"),
        ({MARINE: "1611"}, {}, "a ground unit cannot be in 1611"),
        ({AMPH: "penghu"}, {}, "a ship cannot be on Penghu"),
        ({AMPH: AMPH}, {}, "a ship cannot be aboard anything"),
        ({MARINE: AMPH}, {}, "PRC-AMPH-1 is not in this scenario"),
        ({MARINE: "PRC-SAG-1", "PRC-SAG-1": "1611"}, {}, "PRC-MAR1-1 cannot be aboard PRC-SAG-1"),
        ({"PRC-BDE3": AMPH, AMPH: "1611"}, {}, "carries only its own nation's Marines"),
        ({"PRC-1AM-1": AMPH, "PRC-1AM-2": AMPH, AMPH: "1611"}, {}, "units.PRC-AMPH-1: it has room for 3 SP"),
        ({MARINE: "japan-box"}, {}, "it cannot be in the Japan Box, which the enemy holds"),
        ({AMPH: "1611", "ROC-SAG-1": "1611"}, {}, "units.ROC-SAG-1: it cannot be in 1611"),
        ({"ROC-8-A": "1612"}, {"beachheads": {"1612": "PRC"}}, "units.ROC-8-A: it cannot be in 1612"),
        ({MARINE: "1612", MARINE.lower(): "1711"}, {}, "PRC-MAR1-1 is listed twice"),
        ({MARINE: unit("1612", turn=3)}, {}, "but not both"),
        ({MARINE: unit("1612", damage=1)}, {}, "only a ship has damage"),
        ({MARINE: unit("1612", missions=1)}, {}, "only a helicopter flies missions"),
        ({MARINE: unit("1612", "reduced")}, {}, "PRC-MAR1-1 has no other side"),
        ({MARINE: unit("1612", "tired")}, {}, "'tired' is not"),
        ({"MA-PARA8": {"turn": 3}}, {}, "only pieces of PRC, ROC, US"),
        ({"a b": unit("1612", like=MARINE)}, {}, "a copy needs a new id"),
        ({MARINE: "senkakus"}, {"areas": ["penghu"]}, "Senkakus is not among this scenario's areas"),
        ({}, {"areas": ["senkakus"]}, "areas: senkakus needs senkakus-inshore"),
        ({}, {"rows": [30, 20]}, "rows: the play area holds no land"),
        ({}, {"turn": 5, "turns": 4}, "turn: the game ends with turn 4"),
        ({}, {"step": "movement"}, "step: 'movement' is not known"),
        ({}, {"forces": "kinmen"}, "forces: 'kinmen' is not one of: kaohsiung"),
        ({}, {"air": {"fixed": {"PRC": [3]}}}, "air.fixed: it needs the points of both"),
        ({}, {"objectives": {"major": 2, "minor": 3}}, "objectives: minor must be"),
        ({}, {"mines": {"south": 1}}, "mines: 'south' is not"),
        ({}, {"clearing": {"1513": 0}}, "clearing: no unit is in Kaohsiung"),
        ({MARINE: "prc-box"}, {"clearing": {"prc-box": 0}}, "is no urban, city or installation hex"),
        ({}, {"beachheads": {"1513": "PRC"}}, "beachheads: Kaohsiung (1513) is not a beach"),
        ({}, {"sites": [{"hex": "1612", "kind": "port", "damage": 1}]}, "sites: 1612 is not an installation"),
        ({}, {"rolled_levels": ["US"]}, "rolled_levels: a level is rolled only in an advanced scenario"),
        ({}, {"rules": "advanced", "at_war": {"VN": "PRC"}}, "at_war: VN can join only the Allies"),
        ({}, {"bases": {"strategic": {"awacs": 7}}}, "bases.strategic: Expected `int` <= 4"),
        ({}, {"bases": {"tactical": {}}}, "bases: 'strategic' is not"),
        ({AMPH: "1611", "PRC-MAR1-HQ": AMPH, "PRC-MAR164-HQ": AMPH}, {"rules": "advanced"}, "it has room for one HQ"),
        ({}, {"wether": "storm"}, "wether"),
        ({}, {"turns": "four"}, "turns"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(units, file, cause):
    with pytest.raises(wartable.BadFile, match=re.escape(cause)):
        position(units, **file)


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("schedule.csv", "ROC-10-200,1,north,3", "ROC-10-200,1,,3", "row 2, column entry_edge: a unit that arrives in"),
        ("schedule.csv", "ROC-10-200,1,north,3", "ROC-10-200,1,north,-3", "column mp_left: '-3' is not a number from"),
        ("schedule.csv", "ROC-10-200", "ROC-8-A", "row 2, column item: ROC-8-A is already in"),
        ("schedule.csv", "1,1,,unit,USA-82-1", "1,2,,unit,USA-82-1", "row 4, column item: USA-82-1 is already in"),
        ("schedule.csv", "mp_left", "points", "schedule.csv has no column named mp_left"),
        ("setup.csv", "AH64,1,airbase airfield", "AH64,1,corps_area", "row 4, column where: 'corps_area' is not"),
        ("setup.csv", "PRC-AMPH,4", "PRC-AMPH,5", "column count: only 4 counters"),
        ("prices.csv", "f22,10,PRC", "f22,10,ROC", "prices.csv, row 2, column paid_to"),
        ("postures.csv", "us,passive", "prc,passive", "postures.csv has no row for us passive"),
        ("diplomacy.csv", "refusal,10", "refusal,ten", "'ten' is not a number"),
    ],
)
def test_a_bad_row_is_refused_with_its_cell(name, old, new, cause):
    with pytest.raises(wartable.BadFile, match=re.escape(cause)):
        position({}, files={name: lambda text: text.replace(old, new, 1)}, forces="kaohsiung", us_level=3)


def test_names_are_read_in_any_case_and_hexes_as_numbers():
    t = position(
        {"prc-amph-1": "Taiwan Strait Inshore", "prc-mar1-1": "prc-amph-1", "ROC-8-A": 920}, step="Basic Movement"
    )
    assert (t.counter(MARINE)["aboard"], t.at(AMPH), t.at("ROC-8-A")) == (AMPH, "Taiwan Strait Inshore", "0920")
