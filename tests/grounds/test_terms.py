"""What a scenario file can state for a designer, and how its faults are found."""

from functools import cache

import pytest
from msgspec.structs import replace

import wartable
from tests.grounds.lands import GAMES, begun, blank, saved, stock, through_a_browser
from wartable.engine import checking, registry
from wartable.engine.drafts import DraftUnit
from wartable.engine.map_drafts import pack_files
from wartable.games.ipw.rules.lifts import can_leave_for_central_india
from wartable.games.showdown.rules.routes import preferences
from wartable.games.taiwan.rules.setup import corps_area


@cache
def ground(game):
    """The files of a small map: 8 columns of 6."""
    return pack_files(stock(game), stock(game).starter([blank(game, 8, 6)]), "new")


def files_for(game, text, **more):
    return ground(game) | {"scenarios/new.toml": f'game = "{game}"\n{text}'} | more


def opened(game, text):
    return begun(registry.setup_with(game, files_for(game, text), "new"))


def counter(game, id):
    return next(each for each in game.view(None)["position"]["counters"] if each["id"] == id)


def pass_until(game, done):
    while not done():
        options = [str(option) for option in game.decision.options]
        game.apply("end" if "end" in options else options[0])


def test_a_showdown_reinforcement_comes_on_its_turn_and_gives_way_to_a_unit_in_its_hex():
    game = opened("showdown", 'units = { IN-INF1 = "0108", IN-ARM1 = { hex = "0108", turn = 2, depleted = true } }')
    assert counter(game, "IN-ARM1")["box"] == "Arrives on turn 2"
    pass_until(game, lambda: counter(game, "IN-ARM1")["hex"])
    assert (game.state.turn, game.state.phasing, game.state.phase) == (2, "India", "movement")
    assert (counter(game, "IN-ARM1")["hex"], counter(game, "IN-ARM1")["ratings"]) == ("0107", [4, 3, 6])
    assert "unit:IN-ARM1" in map(str, game.decision.options)
    assert any("arrives in" in line.text for line in game.log())


def test_a_showdown_scenario_sets_its_length_and_objectives():
    game = opened("showdown", 'last_turn = 14\nturn = 14\nindia_needs = 1\nunits = { IN-INF1 = "0108" }')
    city = game.state.kit.objectives["India"][0]
    game = opened("showdown", f'last_turn = 14\nturn = 14\nindia_needs = 1\nunits = {{ IN-INF1 = "{city:04d}" }}')
    pass_until(game, lambda: game.over)
    assert (game.state.turn, game.result.winner) == (14, "India")


@pytest.mark.parametrize(("edge", "india", "pakistan"), [("east", 305, 303), ("north", 404, 204), ("west", 303, 305)])
def test_a_retreat_is_toward_the_edge_that_the_scenario_gives(edge, india, pakistan):
    for id, hex in (("IN-INF1", india), ("PA-INF1", pakistan)):
        state = opened("showdown", f'india_edge = "{edge}"\nunits = {{ {id} = "0304" }}').state
        homeward = preferences(state, state.kit.unit_numbers[id], [], False)[-1][0]
        assert [near for near in (305, 303, 404, 204) if homeward((near,))] == [hex]


def test_showdown_has_a_sea_only_on_a_map_with_one():
    draft = stock("showdown").starter([blank("showdown", 8, 6)])
    sheet = draft.sheets[0].sheet
    draft.sheets[0].sheet = replace(sheet, cells=(replace(sheet.cells[0], terrain="sea"), *sheet.cells[1:]))
    draft.units = [DraftUnit("IN-ARM1", "IN-ARM1", "0102")]
    game = begun(saved(stock("showdown"), draft))
    pass_until(game, lambda: game.state.phase == "movement")
    game.apply("unit:IN-ARM1")
    with pytest.raises(wartable.IllegalAction, match=r"5\.2-f"):
        game.apply("hex:0101")
    assert "sea" in [entry.terrain for entry in game.rules.board().terrain]
    assert "sea" not in [entry.terrain for entry in stock("showdown").setup.rules.board().terrain]


def test_central_india_joins_the_map_where_its_exits_are():
    sheet = blank("ipw", 8, 6)
    cells = tuple(replace(cell, country="India" if cell.hex[2:] > "03" else "Pakistan") for cell in sheet.sheet.cells)
    draft = stock("ipw").starter([replace(sheet, sheet=replace(sheet.sheet, cells=cells))])
    (way_out,) = [cell.hex for cell in draft.sheets[0].sheet.cells if "exit_edge" in cell.features][:1]
    draft.units = [DraftUnit("A", "India: inf_div", way_out), DraftUnit("B", "India: heli_lift", "0804")]
    game = begun(saved(stock("ipw"), draft))
    assert way_out.endswith("06")
    assert [can_leave_for_central_india(game.state, unit) for unit in (0, 1)] == [True, False]
    assert game.rules.board().boxes[0].note == "Linked to the map's south edge"


def test_ipw_objectives_are_picked_on_the_map_and_priced_in_a_list():
    draft = stock("ipw").starter([blank("ipw", 8, 6)])
    town = draft.sheets[0].sheet.places[0]
    draft.settings |= {"india_objectives": ["0101", "0102", town.hex], "pakistan_objectives": ["0102"]}
    draft.settings |= {"india_points": f"0101 Somewhere: 12\n\n{town.name.upper()} 7", "pakistan_points": ""}
    found = {hex: [*each.points.values()] for hex, each in saved(stock("ipw"), draft).rules.kit.objectives.items()}
    assert found == {101: [12, 0], 102: [3, 3], int(town.hex): [7, 0]}
    draft.settings["india_points"] = "lots"
    assert [fault.setting for fault in stock("ipw").faults(draft) if not fault.warning] == ["india_points"]


def test_a_taiwan_reinforcement_arrives_where_it_is_told_to_once_the_enemy_has_gone():
    units = 'ROC-8-A = { turn = 1, arrives = "0107" }\nROC-8-B = { turn = 1, arrives = "0607" }\nPRC-MAR1-1 = "0607"'
    game = opened("taiwan", f'step = "arrivals"\n[units]\n{units}')
    pass_until(game, lambda: game.state.turn == 2)
    assert (counter(game, "ROC-8-A")["hex"], counter(game, "ROC-8-B")["box"]) == ("0107", "Arrives on turn 2")


def test_a_corps_has_the_rows_that_the_scenario_gives_it_or_else_the_whole_map():
    kit = opened(
        "taiwan", "corps_rows = { ROC-8 = [2, 3], ROC-6 = [40, 99] }\nunits = { ROC-8-A = {}, ROC-6-A = {} }"
    ).state.kit
    assert [{hex // 100 for hex in corps_area(kit, unit)} for unit in kit.units] == [{2, 3}, {1, 2, 3, 4, 5, 6}]


EDITS = {
    "showdown": ("IN-INF1", {"attack": 9, "move": 1}, [9, None, 1]),
    "ipw": ("India: inf_div", {"combat": 9, "move": 1}, [9, None, 1]),
    "taiwan": ("+ROC-6-B", {"attack": 9, "movement": 1}, [9, None, 1]),
}


@pytest.mark.parametrize("game", GAMES)
def test_units_are_added_rerated_and_removed_and_stay_so_when_opened_again(game):
    drafter, (template, changes, printed) = stock(game), EDITS[game]
    draft = drafter.starter([blank(game, 8, 6)])
    gone = next(unit for unit in draft.units if unit.place == "PRC Box" or game != "taiwan")
    values = next(each.values for each in drafter.palette().templates if each.id == template) | changes
    hex = next(cell.hex for cell in draft.sheets[0].sheet.cells[::-1] if all(u.place != cell.hex for u in draft.units))
    draft.units = [*(unit for unit in draft.units if unit is not gone), DraftUnit("EXTRA", template, hex, None, values)]
    setup = saved(drafter, draft)
    shown = counter(begun(setup), "EXTRA")
    assert (shown["hex"], shown["ratings"][::2]) == (hex, printed[::2])
    assert shown["ratings"] == drafter.appearance(draft).counters[-1].ratings
    assert gone.id not in [each["id"] for each in begun(setup).view(None)["position"]["counters"]]
    again = setup.title.drafter(setup)
    reopened = registry.setup_with(game, pack_files(drafter, draft, "new") | again.files(again.draft(), "new"), "new")
    assert reopened.rules.kit.units == setup.rules.kit.units


@pytest.mark.parametrize("game", GAMES)
def test_a_unit_off_the_map_is_pointed_at(game):
    draft = stock(game).starter([blank(game, 8, 6)])
    unit = next(unit for unit in draft.units if (unit.place or "").isdecimal())
    unit.place = "5050"
    assert [(fault.unit, fault.text) for fault in stock(game).faults(draft) if not fault.warning] == [
        (unit.id, f"{unit.id} is off the map.")
    ]


@pytest.mark.parametrize("game", GAMES)
def test_a_half_made_draft_is_drawn_and_refused_in_words(game):
    drafter, whole = stock(game), stock(game).starter([blank(game, 6, 4)])
    for junk in (None, "x", -1, ["x"], True):
        draft = through_a_browser(whole)
        draft.settings = dict.fromkeys(draft.settings, junk)
        draft.kept = dict.fromkeys(draft.kept, junk)
        for unit in draft.units:
            unit.values, unit.kept = dict.fromkeys(unit.values, junk), dict.fromkeys(("like", "base", "way"), junk)
        draft.units[0].template = "no such thing"
        assert len(drafter.appearance(draft).counters) == len(draft.units) - 1
        assert draft.units[0].id in [fault.unit for fault in drafter.faults(draft)]
        with pytest.raises(wartable.BadFile):
            drafter.files(draft, "new")


STACK = "\n".join(f'U{n} = {{ class = "inf_div", nation = "India", at = "0801" }}' for n in range(5))
FAULTS = [
    ("showdown", 'map = "mop"\nunits = {}', "map", "Did you mean 'map'"),
    ("showdown", "units = { IN-INF1 = { turn = 2 } }", "units.IN-INF1", "needs the hex where it arrives"),
    ("showdown", 'units = { X = { like = "IN-AB1", ratings = { atack = 1 } } }', "units.X.ratings", "'attack'"),
    ("ipw", "era = 1971\nobjective_points = { Lahore = { India = 1 } }", "objective_points.Lahore", "Lahore"),
    ("ipw", f"era = 1971\n[units]\n{STACK}", "units.U4", "overstacks"),
    ("taiwan", 'units = { ROC-8-A = { turn = 1, arrives = "0101" } }', "units.ROC-8-A", "cannot arrive"),
    ("taiwan", "units = { ROC-8-A = { ratings = { efficiency = 9 } } }", "units.ROC-8-A.ratings", "from 1 to 8"),
    ("taiwan", 'units = { ROC-8-298 = "0107", ROC-8-564 = "0107", ROC-6-A = "0107" }', "units.ROC-6-A", "overstacks"),
]


@pytest.mark.parametrize(("game", "text", "key", "words"), FAULTS)
def test_a_fault_names_its_key(game, text, key, words):
    fault = checking.faults(registry.title(game), files_for(game, text))[0]
    assert (fault.file, fault.column) == ("scenarios/new.toml", key)
    assert words in fault.problem


@pytest.mark.parametrize(
    ("game", "text", "place"),
    [
        ("showdown", "", r"counters\.csv, row \d+, column setup_hex: hex 3821 is not on the map"),
        ("ipw", 'era = 1965\nsetup = "1965"', r"setup_1965\.csv, row 2, column place"),
        ("taiwan", 'forces = "kaohsiung"', r"ground\.csv, row \d+, column start: '1513' is not a hex in play"),
    ],
)
def test_a_table_that_names_a_hex_of_another_map_is_faulted_by_row(game, text, place):
    with pytest.raises(wartable.BadFile, match=place):
        opened(game, text)


@pytest.mark.parametrize(("scenario", "folder"), [("invasion", "map"), ("meghna", "meghna")])
def test_a_showdown_save_carries_only_its_own_map(scenario, folder, tmp_path):
    game = wartable.new_game("showdown", scenario, seed=1)
    game.save(tmp_path / "game.wartable")
    loaded = wartable.load(tmp_path / "game.wartable")
    assert {name.partition("/")[0] for name in loaded.loop.setup.pack.files if "/" in name} == {folder}
    assert loaded.view(None) == game.view(None)
    assert loaded.rules.board().sheets[0].relief == f"{folder}/relief.webp"
    drafter = loaded.title.drafter(loaded.loop.setup)
    assert [*pack_files(drafter, drafter.draft(), "new")] == ["scenarios/new.toml"]
