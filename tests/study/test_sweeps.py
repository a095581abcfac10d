import json
import tomllib

import pytest

import wartable
from tests.study.plans import SMALL, played, small, whole
from wartable.engine.views import Result
from wartable.study import edits
from wartable.study.playing import Played
from wartable.study.report import report
from wartable.study.sweeps import swept


def column(batch, row, file, name):
    return {edits.key_of(each): each.text(name) for each in edits.rows_of(batch.setup_of(row), file)}


def test_a_variant_changes_its_cells_and_no_other_and_reaches_the_rules():
    batch = swept(small(), ["counters:side=India,type=armor:attack=x-1,x,x*2", "numbers.csv:india_needs=3"])
    assert [batch.label(n).rpartition(":")[2] for n in range(4)] == [
        "base",
        "attack=x-1",
        "attack=x*2",
        "india_needs=3",
    ]
    base, weaker, doubled = (column(batch, row, "counters.csv", "attack") for row in (1, 2, 3))
    assert {id for id in base if base[id] != weaker[id]} == {id for id in base if id.startswith(("IN-ARM", "IN-AB"))}
    assert (base["IN-ARM1"], weaker["IN-ARM1"], doubled["IN-ARM1"]) == ("7", "6", "14")
    assert [batch.setup_of(row).rules.kit.numbers.india_needs for row in (1, 4)] == [4, 3]


def test_an_owners_table_is_varied_however_it_was_saved(tmp_path):
    lines = wartable.games()[0].pack.files["turn_track.csv"].splitlines()
    turned = [";".join(reversed(line.replace("house", "owner").split(","))) for line in lines]
    (tmp_path / "turn_track.csv").write_text("\n".join(["My track", "", *turned]), "utf-16")
    batch = swept(small(pack=tmp_path), ["turn_track.csv:2|3:india_markers=5"])
    assert [row.text("india_markers") for row in edits.rows_of(batch.setup_of(2), "turn_track.csv")[:4]] == [
        *("18", "5", "5", "14")
    ]
    with pytest.raises(wartable.BadFile, match=r"turn_track\.csv, row 5, column india_markers"):
        swept(small(pack=tmp_path), ["turn_track.csv:2:india_markers=many"])


def test_a_scenarios_value_and_an_option_are_varied():
    batch = swept(small(), ["scenario:india.stock=x-2", "scenario:last_turn=1", "scenario:units.IN-ARM1=2521"])
    original = tomllib.loads(batch.scenario.text)
    assert tomllib.loads(batch.setup_of(3).scenario.text) == original | {"last_turn": 1}
    assert batch.setup_of(2).rules.start().stocks["India"] == 5
    assert batch.setup_of(4).rules.start().at[0] == 2521
    batch = swept(whole("ipw", "1971-east"), ["air=on,off,no"])
    assert [(batch.label(row - 1), batch.setup_of(row).options["air"]) for row in range(1, batch.rows + 1)] == [
        *(("base", True), ("air=off", False))
    ]


@pytest.mark.parametrize("title", wartable.games(), ids=lambda title: title.id)
def test_every_table_and_setting_of_every_pack_survives_being_rewritten(title):
    setup = whole(title.id).setup
    for file in "scenario", *(file for file in setup.pack.files if file.endswith(".toml")):
        before = tomllib.loads(setup.pack.files.get(file, setup.scenario.text))
        after = edits.edited(setup, edits.cells(setup, f"{file}:{next(iter(before))}"))
        assert tomllib.loads(after.pack.files.get(file, after.scenario.text)) == before
    for file in (file for file in setup.pack.files if file.endswith(".csv")):
        rows = edits.rows_of(setup, file)
        after = edits.edited(setup, edits.cells(setup, f"{file}:#{rows[0].line}:{rows[0].header[1]}"))
        assert [row.cells for row in edits.rows_of(after, file)] == [row.cells for row in rows]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("attack", "takes NAME=A,B"),
        ("attack=1,2", "no options. A pack's value is named as FILE:ROWS:COLUMN"),
        ("countrs.csv:*:attack=1", "Did you mean 'counters.csv'"),
        ("counters.csv:IN-ARM9:attack=1", "Did you mean 'IN-ARM"),
        ("counters.csv:sid=India:attack=1", "Did you mean 'side'"),
        ("counters.csv:side=China:attack=1", "no row has side=China"),
        ("counters.csv:IN-ARM1:atack=1", "Did you mean 'attack'"),
        ("counters.csv:IN-ARM1=1", "has no column"),
        ("counters.csv:IN-ARM1:attack=x-9", "row 2, column attack: '-2' is not a whole number"),
        ("counters.csv:IN-ARM1:type=x+1", "holds no number"),
        ("scenario:indya.stock=1", "Did you mean 'india'"),
        ("scenario:last_turn.x=1", "is one value"),
        ("scenario:last_tern=1", "last_tern"),
        ("counters.csv:IN-ARM1:attack=" + "1," * 30, "at most 24"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_game(text, message):
    with pytest.raises(wartable.WartableError, match=message):
        swept(small(), [text])


def test_an_option_that_the_scenario_does_not_offer_is_refused():
    with pytest.raises(wartable.WartableError, match="offered only in 1990c"):
        swept(whole("ipw"), ["air_campaign=on"])


def test_variants_share_the_seeds_of_a_plain_study_so_a_change_that_does_nothing_has_no_effect():
    batch = swept(small(6), ["counters.csv:IN-ARM1:note=fresh paint"])
    games = played(batch)
    assert [game.answers for game in games[::2]] == [game.answers for game in played(small(6))]
    assert [game.answers for game in games[::2]] == [game.answers for game in games[1::2]]
    assert len({game.answers for game in games}) == 6
    assert report(batch, games).effects[0].margin.interval == (0, 0)


def test_an_effect_is_taken_within_pairs_and_leaves_out_those_with_an_unfinished_game():
    batch = swept(small(4), ["numbers:india_needs=3"])

    def game(row, margin):
        winner = "India" if margin > 0 else "Pakistan"
        return Played(row, Result(winner, "victory", {"India": margin, "Pakistan": 0}))

    games = [*map(game, range(1, 8), [-1, 1, 50, 53, -90, -86, 7]), Played(8, fault="No")]
    found = report(batch, games)
    assert found == report(batch, reversed(games))
    (effect,) = found.effects
    assert (found.games, found.unfinished, found.wins["India"], effect.unfinished, effect.pairs) == (4, 0, 2, 1, 3)
    assert (effect.margin.mean, effect.margin.interval) == (3, (0.5159, 5.4841))
    assert (effect.shares["India"].mean, effect.shares["Pakistan"].mean) == (0.3333, -0.3333)
    assert [(fault.row, fault.number) for fault in found.faults] == [(8, 4)]


def test_the_command_sweeps_an_owners_pack(command, tmp_path):
    numbers = wartable.games()[0].pack.files["numbers.csv"]
    (tmp_path / "numbers.csv").write_text(numbers.replace("india_needs,4", "india_needs,0"))
    flags = ["--pack", ".", "--vary", "numbers:india_needs=4", "--bots", "random,random", "--games", 9, "--workers", 1]
    found = json.loads(command(*SMALL, *flags, "--json").out)
    (effect,) = found["effects"]
    assert found["wins"]["India"] > effect["wins"]["India"] == 0
    assert effect["shares"]["India"]["interval"][1] < 0
    assert found["components"]["digest"] != wartable.new_game("showdown").loop.setup.carried.digest


def test_a_value_that_is_varied_onto_itself_has_exactly_no_effect():
    told = []
    batch = swept(small(6), ["counters.csv:IN-ARM1:attack=7,x"], told.append)
    assert told == [f"counters.csv:IN-ARM1:attack={value} is the base's own value." for value in ("7", "x")]
    games = played(batch)
    answers = [game.answers for game in games]
    assert answers[::2] == answers[1::2] and len(set(answers)) == 6
    (effect,) = report(batch, games).effects
    assert (effect.pairs, effect.margin.mean, effect.margin.interval) == (6, 0, (0, 0))
    assert [share.mean for share in effect.shares.values()] == [0, 0]
