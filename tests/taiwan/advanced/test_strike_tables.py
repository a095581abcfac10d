"""A fault in one of the advanced game's tables is named."""

import pytest

import wartable
from tests.taiwan.positions import position
from tests.taiwan.test_tables import changed
from wartable.games.taiwan import TAIWAN


@pytest.mark.parametrize(
    ("name", "key", "column", "value", "problem"),
    [
        ("air.csv", "PRC-J7-1", "strike", "7", "from 0 to 6"),
        ("air.csv", "PRC-J7-1", "support", "0.75", "support goes by halves"),
        ("air.csv", "PRC-J7-1", "range", "XL", "'XL' is not known"),
        ("air.csv", "PRC-J7-1", "missiles", "stand off missiles", "Did you mean 'standoff'?"),
        ("air.csv", "PRC-J7-1", "traits", "stelth", "Did you mean 'stealth'?"),
        ("air.csv", "PRC-J7-1", "red_strike", "", "the cell is empty"),
        ("air.csv", "PRC-J7-2", "id", "PRC-J7-1", "PRC-J7-1 is listed twice"),
        ("headquarters.csv", "ROC-6-HQ", "range", "far", "'far' is not a"),
        ("headquarters.csv", "ROC-6-HQ", "uses_per_turn", "-1", "from 0 to 9"),
        ("markers.csv", "sof,ROC", "marker", "commando", "'commando' is not one of"),
        ("markers.csv", "sof,ROC", "count", "21", "from 0 to 20"),
        ("strike_columns.csv", "air_2", "urban", "10", "from 1 to 9"),
        ("strike_columns.csv", "air_2", "firer", "air_1", "air_1 is listed twice"),
        ("sof_columns.csv", "recon,msu", "woods", "7", "from 1 to 6"),
        ("sof_columns.csv", "recon,msu", "target", "naval", "'naval' is not one of"),
        ("sof_columns.csv", "recon,msu", "mission", "sabotage", "'sabotage' is not one of"),
        ("air_superiority.csv", "superiority", "advanced_min_ratio", "2", "a higher ratio than the one below"),
        ("air_superiority.csv", "advantage", "recon_range_holder", "-1", "is not a whole number"),
        ("detection_attempts.csv", "ROC", "nation", "PRC", "PRC is listed twice"),
        ("detection_attempts.csv", "ROC", "storm", "", "the cell is empty"),
        ("areas.csv", "ryukyus", "denial", "1", "from -9 to 0"),
        ("areas.csv", "ryukyus", "prc_missiles", "maybe", "'maybe' is not one of"),
        ("areas.csv", "japan-box", "facilities", "port factory", "'factory' is not one of"),
        ("areas.csv", "japan-box", "sam", "", "the cell is empty"),
        ("areas.csv", "japan-box", "detection", "", "the cell is empty"),
        ("dice.csv", "sam,5_to_6,,0", "column", "05-Jun", "'05-Jun' is not one of"),
        ("dice.csv", "detection,4,,1", "column", "4_to_5", "'4_to_5' is not known"),
        ("dice.csv", "aaa,3,,0", "result", "ED", "'ED' is not one of"),
    ],
)
def test_a_bad_cell_is_named_by_file_row_and_column(name, key, column, value, problem):
    text, row = changed(name, key, column, value)
    with pytest.raises(wartable.BadFile) as raised:
        position({}, files={name: text}, rules="advanced")
    assert f"{name}, row {row}, column {column}: " in str(raised.value)
    assert problem in str(raised.value)


@pytest.mark.parametrize(
    ("name", "key", "message"),
    [
        ("strike_columns.csv", "ship_2", "strike_columns.csv has no row for ship_2"),
        ("sof_columns.csv", "raid,msu", "sof_columns.csv has no row for raid msu"),
        ("air_superiority.csv", "supremacy", "air_superiority.csv has no row for supremacy"),
        ("dice.csv", "aaa,0_to_1", "dice.csv has no aaa column for 0_to_1"),
    ],
)
def test_a_missing_row_is_named(name, key, message):
    text = "\n".join(line for line in TAIWAN.pack.files[name].splitlines() if not line.startswith(f"{key},"))
    with pytest.raises(wartable.BadFile, match=message):
        position({}, files={name: text}, rules="advanced")
