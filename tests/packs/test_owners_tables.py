"""An owner's own tables are played as they were typed, or refused."""

import csv
import io
from datetime import datetime, time

import pytest

from tests.packs.making import uploaded, workbook
from wartable import BadFile
from wartable.engine import checking, components, registry
from wartable.games.ipw import IPW
from wartable.games.ipw.kit.tables import tables_for
from wartable.games.showdown import SHOWDOWN
from wartable.games.showdown.kit.table import CombatTable
from wartable.games.taiwan import TAIWAN
from wartable.games.taiwan.kit.tables import Tables


def rows_of(title, table):
    return list(csv.reader(io.StringIO(components.own_files(title)[f"{table}.csv"])))


def typed(title, table, rows):
    return uploaded({"a.xlsx": workbook({table: rows})}, title).files


def changes(title, files):
    return [(cell.column, cell.old, cell.new) for each in components.compared(title, files) for cell in each.cells]


def test_an_added_column_is_played_listed_and_the_owners_and_a_respelt_heading_is_no_change():
    rows = [[*row, "-/E"] for row in rows_of(IPW, "crt_combined_arms")]
    rows[0][1:] = [time(1, 3), "1/2", "1-1", "1,5/1", *(f"{n}/1" for n in range(2, 7)), "provenance", time(7, 1)]
    files = typed(IPW, "crt_combined_arms", rows)
    assert changes(IPW, files) == [("odds_7_to_1", "", "-/E")] * 8
    table = tables_for(components.pack_with(IPW, files)).crts["combined_arms"]
    assert " ".join(column.heading for column in table.columns) == "1:3 1:2 1:1 1.5:1 2:1 3:1 4:1 5:1 6:1 7:1"
    assert table.provenances == ["owner"] * 8


@pytest.mark.parametrize(("table", "heading", "cell"), [("crt", "c14", "-/4R"), ("crt_columns", time(11, 1), 13)])
def test_a_column_that_would_not_be_played_is_refused(table, heading, cell):
    rows = [[*row, cell] for row in rows_of(TAIWAN, table)]
    rows[0][-1] = heading
    with pytest.raises(BadFile, match=r"row 1, column (c14|11:01:00): the game has no such column"):
        Tables(components.pack_with(TAIWAN, typed(TAIWAN, table, rows)))


def test_results_in_a_column_that_no_heading_reaches_are_refused():
    files = {"crt.csv": components.own_files(SHOWDOWN)["crt.csv"] + "1,13,De,\n"}
    with pytest.raises(BadFile, match=r"row 74, column column: no row of crt_columns\.csv goes past column 12"):
        CombatTable(components.pack_with(SHOWDOWN, files))


def test_a_date_is_listed_as_what_was_typed():
    crt, terrain = rows_of(TAIWAN, "crt"), rows_of(SHOWDOWN, "terrain")
    crt[2][1], terrain[2][2] = datetime(2026, 2, 2), "01. Mai"
    assert changes(TAIWAN, typed(TAIWAN, "crt", crt)) == [("c1", "1/1", "2/2")]
    assert changes(SHOWDOWN, typed(SHOWDOWN, "terrain", terrain)) == [("move_cost", "2", "1.5")]


def test_a_formula_with_no_result_is_listed_with_the_other_faults():
    rows = [["turn", "india_markers", "pakistan_markers", "sum"], [1, "=2+2", 3, "=B2+C2"], [2, 4, "x", "=B3+C3"]]
    first, second = checking.faults(SHOWDOWN, typed(SHOWDOWN, "turn_track", rows))
    assert (first.place, second.place) == ("row 2, column india_markers", "row 3, column pakistan_markers")
    assert "formula has no stored result" in first.problem


@pytest.mark.parametrize("scenario", SHOWDOWN.scenarios)
def test_showdown_is_played_with_the_counters_that_the_box_has(scenario):
    rows = [row for row in rows_of(SHOWDOWN, "counters") if row[0] != "IN-ARM2"]
    files = typed(SHOWDOWN, "counters", [*rows, ["IN-NEW", *rows[1][1:]]])
    units = {unit.id: unit.provenance for unit in registry.setup_with("showdown", files, scenario).rules.kit.units}
    assert (units.get("IN-ARM2"), units["IN-NEW"], units["IN-ARM1"]) == (None, "owner", "house")


def test_an_army_list_names_every_fault():
    text = (
        "entry,group,value,count,grade,hq,traits,command_stand,class,armour,speed,weapons,features\n"
        "format,,1\npoints,,lots\ngroup,1,First,,Z,t72\nstand,1,t722,many\nstand,2,t72,3\n"
    )
    quartermaster = registry.title("ww3").quartermaster(registry.setup("ww3").rules)
    with pytest.raises(BadFile) as refused:
        quartermaster.read("a.csv", text.encode())
    cells = [(3, "value"), (4, "grade"), (5, "value"), (5, "count"), (6, "group")]
    places = [line.partition(":")[0] for line in str(refused.value).splitlines()]
    assert places == [f"a.csv, row {row}, column {column}" for row, column in cells]
