"""A fault in a table of the pack, or in a position, is named."""

import pytest

import wartable
from tests.taiwan.field import field
from tests.taiwan.positions import position
from wartable.games.taiwan import TAIWAN


def changed(name, key, column, value):
    """A table with one cell changed, and that cell's row. `key` is how the row begins."""
    lines = TAIWAN.pack.files[name].splitlines()
    row = next(n for n, line in enumerate(lines) if line.startswith(f"{key},"))
    cells = lines[row].split(",")
    cells[lines[0].split(",").index(column)] = value
    lines[row] = ",".join(cells)
    return "\n".join(lines), row + 1


@pytest.mark.parametrize(
    ("name", "key", "column", "value", "problem"),
    [
        ("terrain.csv", "rough", "leg", "0", "a cost is P, or a number above 0"),
        ("terrain.csv", "highway", "leg", "0.25", "costs go by sixths of a point"),
        ("terrain.csv", "rough", "armor_attack", "0", "a multiplier is above 0"),
        ("terrain.csv", "rough", "terrain", "flat", "flat is listed twice"),
        ("crt.csv", "4", "c7", "01-Feb", "'01-Feb' is not a result such as 1/2R"),
        ("crt.csv", "4", "roll", "3", "row 8 has the same"),
        ("crt_columns.csv", "rough", "2:1", "3", "'3' is not a whole number from 7 to 13"),
        ("crt_columns.csv", "rough", "terrain", "urban", "row 2 has the same"),
        ("modifiers.csv", "shift,city", "key", "citty", "Did you mean 'city'?"),
        ("dice.csv", "weather,all,5", "roll_min", "6", "it leaves a gap"),
        ("numbers.csv", "stacking", "value", "four", "'four' is not a number"),
        ("clearing_markers.csv", "4", "clearing_number", "3", "row 2 has the same"),
        ("victory_levels.csv", "marginal", "min_lead", "0", "row 2 has the same"),
        ("ground.csv", "ROC-6-B", "stack", "0.75", "stacking points go by halves"),
        ("ground.csv", "ROC-6-B", "red_defence", "", "the cell is empty"),
        ("ground.csv", "ROC-6-C", "id", "ROC-6-B", "ROC-6-B is listed twice"),
        ("ships.csv", "PRC-SAG-1", "type", "frigate", "'frigate' is not one of"),
        ("map/hexes.csv", "1612", "zone", "south-1", "a zone's name begins with west"),
    ],
)
def test_a_bad_cell_is_named_by_file_row_and_column(name, key, column, value, problem):
    text, row = changed(name, key, column, value)
    with pytest.raises(wartable.BadFile) as raised:
        position({}, files={name: text})
    assert f"{name}, row {row}, column {column}: " in str(raised.value)
    assert problem in str(raised.value)


@pytest.mark.parametrize(
    ("name", "key", "message"),
    [
        ("terrain.csv", "urban", "terrain.csv has no row for urban"),
        ("crt.csv", "4", "crt.csv needs one row for each roll"),
        ("crt_columns.csv", "marsh", "crt_columns.csv has no row for marsh"),
        ("modifiers.csv", "shift,city", "modifiers.csv has no row for shift city"),
        ("dice.csv", "weather", "dice.csv has no weather column"),
        ("air_points.csv", "2", "air_points.csv needs a row for PRC in each turn"),
        ("victory_levels.csv", "draw", "victory_levels.csv needs a draw"),
    ],
)
def test_a_missing_row_is_named(name, key, message):
    text = "\n".join(line for line in TAIWAN.pack.files[name].splitlines() if not line.startswith(f"{key},"))
    with pytest.raises(wartable.BadFile, match=message):
        position({}, files={name: text})


@pytest.mark.parametrize(
    ("units", "message"),
    [
        ("P1 inf 1505, R1 inf 1505", "both sides are in 1505"),
        ("P1 militia 1505 reduced", "P1 has no other side"),
        ("P1 cv 1502, P2 elite P1", "P2 cannot be aboard P1"),
    ],
)
def test_an_impossible_position_is_refused(units, message):
    with pytest.raises(wartable.BadFile, match=message):
        field(units)
