from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

import wartable
from tests.study.plans import small, whole
from wartable.cli.findings import print_findings
from wartable.engine.views import Result
from wartable.study import edits, house, sensitivity
from wartable.study.page import page
from wartable.study.playing import Played, play
from wartable.study.report import report
from wartable.study.summary import Summary


def screened(only=(), by_row=False, games=1):
    batch = sensitivity.screened(small(), only, by_row)
    return replace(batch, games=sensitivity.games_of_each(batch, games))


@pytest.fixture(scope="module")
def counters():
    return screened(["counters.csv", "turn_track"], games=400)


def planted(batch, effects, seed, lost=()):
    """Games whose margins are the effects, the luck of their seed, noise, and a joint effect of two groups."""
    random, names = Random(seed), [change.name for change in batch.changes]
    for row in range(1, batch.rows + 1):
        ups = {names[n]: 1 if n % 2 else -1 for n in batch.variants[batch.variant(row)]}
        luck = Random(f"{seed}/{batch.number(row)}").gauss(0, 300) + 200 * ups[names[0]] * ups[names[2]]
        margin = round(sum(ups[name] * effect for name, effect in effects.items()) + luck + random.gauss(0, 30))
        result = Result("India" if margin > 0 else "Pakistan", "victory", {"India": margin, "Pakistan": 0})
        yield Played(row, fault="No") if row in lost else Played(row, result)


@pytest.mark.parametrize("groups", [1, 2, 3, 4, 8, 19, 20, 60])
def test_the_design_is_orthogonal_and_each_pack_is_followed_by_its_mirror(groups):
    signs = np.array(sensitivity._variants(groups)) % 2 * 2 - 1
    assert (signs[::2] == -signs[1::2]).all()
    assert (signs.T @ signs == len(signs) * np.eye(groups)).all()
    assert len(signs) <= 2 * groups + 16


def test_planted_effects_are_ranked_and_measured_and_the_rest_is_called_noise(counters):
    effects = {"turn_track.csv:*:pakistan_markers": -20, "counters.csv:side=India:move": 9}
    found = report(counters, planted(counters, effects, 1, lost=(5, 40, 41)))
    assert [lever.name for lever in found.sensitivity if lever.clear] == list(effects)
    for lever, effect in zip(found.sensitivity, effects.values(), strict=False):
        low, high = lever.margin.interval
        assert low < effect < high < low + 7
    assert found.sensitivity[0].wins.interval[1] < 0
    assert (found.games, found.unfinished) == (counters.rows, 3)
    assert sorted(counters.order()) == list(range(1, counters.rows + 1))


def test_pure_noise_is_seldom_called_clear_and_the_intervals_cover_it(counters):
    studies = [report(replace(counters, games=2), planted(replace(counters, games=2), {}, n)) for n in range(100)]
    levers = [lever for study in studies for lever in study.sensitivity]
    assert sum(any(lever.clear for lever in study.sensitivity) for study in studies) <= 10
    assert 0.03 < sum(lever.margin.excludes_zero for lever in levers) / len(levers) < 0.07


def test_results_that_never_differ_give_no_interval(counters):
    games = [Played(row, Result(None, "draw", {})) for row in range(1, counters.rows + 1)]
    assert {(lever.margin.interval, lever.clear) for lever in report(counters, games).sensitivity} == {(None, False)}


def test_nothing_is_estimated_from_too_few_finished_games(counters):
    found = report(counters, planted(counters, {}, 1, lost=range(9, counters.rows + 1)))
    assert {(lever.margin, lever.clear) for lever in found.sensitivity} == {(None, False)}
    assert "0 of the 10 groups stand out" in page(counters, found, Summary(counters, []), "study")


@pytest.mark.parametrize("title", wartable.games(), ids=lambda title: title.id)
def test_only_house_values_are_nudged_and_each_in_one_group(title):
    setup = whole(title.id).setup
    groups, untried = house.groups(setup)
    cells = [cell for group in groups for cell in {(e.file, e.line, e.column) for e in group.down + group.up}]
    rows = {(file, row.line): row for file in {cell[0] for cell in cells} for row in edits.rows_of(setup, file)}
    assert len(cells) == len(set(cells)) > len(groups) > 10
    assert untried
    for file, line, column in cells:
        assert "house" in " ".join(rows[file, line].cells.values())
        assert f"{column}=printed" not in rows[file, line].text("exceptions").split()


def test_a_column_has_its_own_provenance_and_a_row_its_exceptions():
    def nudged(game, only):
        setup = whole(game).setup
        keys = {row.line: edits.key_of(row) for row in edits.rows_of(setup, only.partition(":")[0])}
        return {(keys[edit.line], edit.column) for group in house.groups(setup, [only])[0] for edit in group.up}

    assert nudged("showdown", "terrain.csv:clear|desert") == {("desert", "move_cost")}
    assert {column for _, column in nudged("ipw", "terrain.csv:desert")} == {
        *("defence_x", "defence_x_mech_helicopter", "light_attack_x")
    }


def test_a_die_chart_moves_by_a_row_and_a_reverse_with_its_front():
    setup = small().setup
    (chart,), _ = house.groups(setup, ["crt.csv"])
    rows = edits.rows_of(setup, "crt.csv")
    results, at = {(int(r.text("die")), r.text("column")): r.text("result") for r in rows}, {r.line: r for r in rows}
    assert chart.up
    assert all(e.text == results[int(at[e.line].text("die")) + 1, at[e.line].text("column")] for e in chart.up)
    (attack,), _ = house.groups(setup, ["counters.csv:IN-ARM1:attack"])
    assert [(edit.column, edit.text) for edit in attack.down] == [("attack", "6"), ("depleted_attack", "3")]


def test_a_study_is_narrowed_to_rows_and_plays_its_nudged_packs():
    batch = screened(["counters:side=India,size=division,type=armor:attack"], by_row=True)
    assert [change.name for change in batch.changes[::2]] == [f"counters.csv:IN-ARM{n}:attack" for n in (1, 2, 3)]
    assert {batch.setup_of(row).rules.kit.units[0].faces[2].attack for row in (1, 2)} == {6, 8}
    assert batch.seeds(1) == batch.seeds(2) != batch.seeds(3)
    assert play(batch, 2).result
    with pytest.raises(wartable.WartableError, match=r"no house values in numbers\.csv"):
        screened(["numbers.csv"])


def test_a_nudge_that_the_game_refuses_is_left_out_and_so_is_a_clash(monkeypatch):
    def fussy(setup, changes):
        made = {(change.name.partition("=India:")[2], change.value) for change in changes}
        clash = {("attack", "a step lower"), ("defense", "a step higher")} <= made
        if clash or ("move", "a step higher") in made:
            raise wartable.BadFile("No")
        return setup

    monkeypatch.setattr(sensitivity, "changed", fussy)
    batch = screened(["counters:side=India"])
    steps = {(change.name.rpartition(":")[2], change.value[7:]) for change in batch.changes if change.edits}
    assert steps == {
        ("move", "lower"),
        *((name, way) for name in ("attack", "sam_range") for way in ("lower", "higher")),
    }
    assert (batch.untried[-1].name, batch.untried[-1].why[:19]) == (
        *("counters.csv:side=India:defense", "The game refuses it"),
    )


def test_an_effect_that_unfinished_games_hide_is_not_called_noise(counters, capsys):
    found = report(counters, planted(counters, {}, 1, lost=range(1, counters.rows + 1, 2)))
    print_findings(counters, found)
    printed = capsys.readouterr().out
    assert "unknown" in printed and "noise?" not in printed
    assert f"For {len(found.sensitivity)}, too many games were unfinished" in printed
