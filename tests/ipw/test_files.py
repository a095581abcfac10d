"""Faults in packs and scenario files are refused by name, and old saves open."""

import re
from pathlib import Path

import pytest

import wartable
from tests.ipw.positions import position
from wartable import BadFile
from wartable.games.ipw import IPW


@pytest.mark.parametrize(
    ("name", "pattern", "new", "message"),
    [
        (
            "terrain.csv",
            r"\nrough,hex,2",
            "\nrough,hex,two",
            "terrain.csv, row 3, column mp_foot: 'two' is not a number",
        ),
        ("terrain.csv", r"\nrough,hex,2", "\nrough,hex,0", "column mp_foot: '0' is not a whole number from 1 to 20"),
        ("terrain.csv", r"\ntrack,.*", "", "terrain.csv needs a row for track"),
        ("crt_combined_arms.csv", r"\n1,[^,]*", "\n1,B", "row 2, column odds_1_to_3: 'B' is not the attacker's and"),
        ("crt_combined_arms.csv", r"\n1,[^,]*", "\n1,X/-", "row 2, column odds_1_to_3: 'X' is not one of"),
        ("crt_combined_arms.csv", r"\n3,.*", "", "row 4, column roll: the rolls must run on without a gap; 3 is due"),
        ("crt_combined_arms.csv", "odds_2_to_1", "1-Feb", "A spreadsheet may have made this date out of 1/2 or 2/1"),
        ("strike.csv", "from_3", "from_1", "strike.csv: two columns"),
        ("air_defence.csv", r",others,", ",other,", "air_defence.csv: the column other is not"),
        ("air_superiority.csv", r"\n2,-", "\n2,B", "row 2, column from_1: 'B' is not a result like"),
        ("strike.csv", r"\n-1,-", "\n-1,I I", "row 2, column from_1: 'I I' is not a result like"),
        ("land_counters.csv", r"\ninf_div,infantry", "\ninf_div,infantri", "Did you mean 'infantry'"),
        ("land_counters.csv", r"\ninf_div,infantry", "\ninf_div,tactical", "tactical is a type of air unit"),
        ("doctrine.csv", r"\n1965,Azad.*", "", "doctrine.csv gives Azad Kashmir no level in 1965"),
        (
            "setup_1965.csv",
            ",Lahore,",
            ",Lahor,",
            "column place: the place 'Lahor' is not known. Did you mean 'Lahore'",
        ),
        ("setup_1965.csv", ",Lahore,", ",Amritsar,", "both sides have land units in Amritsar"),
        ("setup_1965.csv", r"\nPK02", "\nPK01", "row 3, column id: PK01 is listed twice"),
        ("setup_1965.csv", r"\nPK02", "\nPK+2", "row 3, column id: 'PK+2' is not an id"),
        ("objectives.csv", "Lahore", "Karachi", "Karachi is off the map, or listed twice"),
        ("numbers.csv", r"\nstacking,4", "\nstacking,0", "row 2, column value: '0' is not a whole number from 1"),
        ("victory_levels.csv", r"\n0,tie.*", "", "needs a tie from margin 0"),
        ("west/coast.json", r"\[\[", "[", "west/coast.json: "),
    ],
)
def test_a_fault_in_a_pack_is_named(tmp_path, name, pattern, new, message):
    text, edits = re.subn(pattern, new, IPW.pack.files[name], count=1)
    assert edits
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(BadFile, match=re.escape(message)):
        wartable.new_game("ipw", pack=tmp_path)


@pytest.mark.parametrize(
    ("units", "more", "message"),
    [
        ("I1 inf_dib 1010", {}, "units.I1: 'inf_dib' is not known. Did you mean 'inf_div'"),
        ("I1 inf_div 9999", {}, "units.I1: hex 9999 is not on the map"),
        ("I1 inf_div 5101", {}, "units.I1: 5101 is on a map that the scenario does not use"),
        ("I1 inf_div 1010 tired", {}, "units.I1: 'tired' is not known. Did you mean 'fired'"),
        ("I1 inf_div 1010, P1 inf_div 1010", {}, "both sides have land units in 1010"),
        ("P1 inf_div central_india", {}, "units.P1: P1 cannot be in Central India"),
        ("I1 hunter 1010", {}, "units.I1: I1 cannot be in 1010"),
        ("I1 inf_div 1010 from:1011", {}, "units.I1: I1 cannot fly over 1010"),
        ("I1 inf_div any_sea_hex", {}, "only the Task Force arrives in any sea hex"),
        ("I1 us_task_force any_sea_hex", {}, "there is one Task Force, and it is American"),
        ("", {"era": "1947"}, "era: '1947' is not"),
        ("", {"turn": 9}, "its turn is off the turn track"),
        ("", {"interdicted": ["USSR"]}, "interdicted: a box cannot be marked"),
        ("", {"d_day": 1}, "a D-Day an intervention"),
        ("", {"setup": "1999"}, "setup: '1999' is not"),
        ("", {"weather": "rain"}, "unknown field `weather`"),
        ("", {"format": 2}, "needs a newer Wartable"),
        (", ".join(f"I{n} inf_bde 1010" for n in range(501)), {}, "India has more than 500 units"),
    ],
    ids=range(18),
)
def test_a_fault_in_a_scenario_is_named(units, more, message):
    with pytest.raises(BadFile, match=re.escape(message)):
        position(units, **more)


@pytest.mark.parametrize("options", [{"air": 0}, {"special_attacks": True}, {"special_attacks": 4}, {"air": "no"}])
def test_an_option_takes_only_its_own_values(options):
    with pytest.raises(wartable.WartableError, match="cannot be"):
        wartable.new_game("ipw", options=options)


def test_a_format_1_save_opens_in_mid_battle_and_plays_to_the_end():
    game = wartable.load(Path(__file__).parents[1] / "fixtures" / "ipw-format-1.wartable")
    seen = game.view(None)["position"]
    assert seen["battle"]["outcome"] and "flying" in [counter["aircraft"] for counter in seen["counters"]]
    assert "other rules code" not in game.log()[-1].text
    player = wartable.bot("random", seed=1)
    while not game.over:
        game.apply(player.choose(game))
    assert game.log()[0].text == "Turn 1 of 8, 3-4 December 1971"
