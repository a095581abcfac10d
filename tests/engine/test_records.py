import gzip
import json
import os
from pathlib import Path

import msgspec
import pytest

import wartable
from tests.engine.duel import Duel, DuelRules, play, snapshot
from wartable import BadFile
from wartable.engine import audit, history, redaction, saves
from wartable.engine.game import Game


@pytest.fixture
def game():
    return play(wartable.new_game("duel", seed=3), "step", "2", "fight", "bid:0", "press", "bow", "step")


def document(game):
    return msgspec.json.decode(msgspec.json.encode(game.record()))


def opened(document):
    return Game.resume(saves.decode(json.dumps(document).encode()))


def test_history_is_read_without_running_a_rule(game, tmp_path, monkeypatch):
    game.save(tmp_path / "old")
    monkeypatch.setattr(DuelRules, "hit_bonus", 50)
    assert snapshot(wartable.load(tmp_path / "old")) == snapshot(game)


def test_a_rules_fix_in_the_unfinished_act_keeps_its_rolls_and_is_logged(duel, tmp_path, monkeypatch):
    play(duel(), "fight", "bid:1", "press", 4, 5).save(tmp_path / "old")
    monkeypatch.setattr(DuelRules, "hit_bonus", 50)
    game = wartable.load(tmp_path / "old")
    assert (game.decision.kind, game.state.points["Red"]) == ("gloat", 4 + 5 - 1 + 50)
    assert "come out differently" in game.log()[-1].text


def test_a_new_question_is_asked_and_the_later_rolls_are_still_reused(duel, tmp_path, monkeypatch, reloaded):
    play(duel(), "fight", "bid:1", "press", 4, 5).save(tmp_path / "old")
    monkeypatch.setattr(DuelRules, "asks_stance", True)
    game = wartable.load(tmp_path / "old")
    assert game.decision.kind == "stance"
    for copy in (game.clone(), reloaded(game), game):
        copy.apply("high")
        assert (copy.decision.kind, copy.state.points["Red"]) == ("gloat", 4 + 5 - 1)


def test_a_question_that_a_fix_removed_is_passed_over(duel, tmp_path, monkeypatch):
    monkeypatch.setattr(DuelRules, "asks_stance", True)
    play(duel(), "fight", "bid:1", "press", "high", 4, 5).save(tmp_path / "old")
    monkeypatch.setattr(DuelRules, "asks_stance", False)
    game = wartable.load(tmp_path / "old")
    assert (game.decision.kind, game.state.points["Red"]) == ("gloat", 4 + 5 - 1)


def test_a_notice_is_kept_by_clone_and_save_and_does_not_bar_undo(game, reloaded):
    game.notice("The computer stumbled")
    assert snapshot(reloaded(game)) == snapshot(game.clone()) == snapshot(game)
    assert game.log()[-1].text == "The computer stumbled"
    game.undo()
    assert game.decision.kind == "turn"


def test_settled_lines_are_never_undone(game):
    play(game, "1", "step", "2")
    settled = history.settled(game.loop, "Red")
    kept, whole = game.log("Red")[:settled], len(game.log("Red"))
    while game.view("Red")["undo"]["steps"]:
        game.undo()
    assert 0 < settled <= len(game.log("Red")) < whole
    assert game.log("Red")[:settled] == kept


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not a Wartable save"),
        (lambda data: b"hex,terrain\n", "not a Wartable save"),
        (lambda data: gzip.compress(b'{"other": 1}'), "not a Wartable save"),
        (lambda data: gzip.compress(b"[" * 10**6), "nested too deeply"),
        (lambda data: data[: len(data) // 2], "cut off"),
        (lambda data: data[:-3], "cut off"),
        (lambda data: data[:-6] + bytes([data[-6] ^ 1]) + data[-5:], "damaged"),
        (lambda data: data + bytes(saves.MAX_FILE_BYTES), "too large"),
        (lambda data: gzip.compress(b" " * (saves.MAX_JSON_BYTES + 1), 1), "too large"),
        (lambda data: gzip.compress(b'{"wartable": 2, "new": []}'), "needs a newer Wartable"),
        (lambda data: gzip.compress(b'{"wartable": 0}'), "no format 0"),
        (lambda data: gzip.compress(gzip.decompress(data).replace(b'"duel"', b'"chess"', 1)), "'chess' is not one of"),
    ],
)
def test_a_bad_save_is_refused_by_its_cause_and_left_alone(game, tmp_path, spoil, cause):
    path = tmp_path / "bad"
    path.write_bytes(data := spoil(saves.encode(game.record())))
    with pytest.raises(BadFile, match=cause):
        wartable.load(path)
    assert path.read_bytes() == data


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(BadFile, match="No such file"):
        wartable.load(tmp_path / "none")
    with pytest.raises(BadFile, match="not a file"):
        wartable.load(tmp_path)


def test_an_older_format_goes_through_its_migration(game, monkeypatch):
    old = document(game) | {"wartable": 0}
    old["head"] = old.pop("header")
    monkeypatch.setitem(saves.MIGRATIONS, 0, lambda old: old | {"header": old["head"]})
    assert snapshot(opened(old)) == snapshot(game)


def test_a_failed_save_leaves_the_earlier_one_and_no_litter(game, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    game.save(tmp_path / "game")
    earlier = (tmp_path / "game").read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadFile, match="No space left"):
        play(game, "1").save(tmp_path / "game")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [earlier]


def test_a_whole_game_verifies(game):
    play(game, "1", "end", "fight").resign("Red")
    assert audit.verify(game.record()).rolls == 4


def test_verification_catches_an_edited_roll_answer_position_or_log(game):
    def roll(record):
        answer = record["acts"][2]["answers"][3]
        answer[3] = str(int(answer[3]) % 6 + 1)

    edits = {
        "the seed gives": roll,
        "not an answer": lambda record: record["acts"][1]["answers"][1].__setitem__(3, "9"),
        "differs in points": lambda record: record["acts"][2]["change"].update(points={"Red": 99, "Blue": 0}),
        "stored log differs": lambda record: record["acts"][2]["events"][1].update(text="[6, 6]"),
        "does not begin": lambda record: record["start"].update(steps=[3, 0]),
    }
    for cause, edit in edits.items():
        edit(record := document(game))
        with pytest.raises(BadFile, match=cause):
            audit.verify(msgspec.convert(record, type(game.record())))


def test_a_record_for_one_side_is_the_same_for_twins_and_plays_on(duel):
    answers = ("end", "plot", "more", "done", "end", "step", "1", "step")
    one, other = (redaction.record_for(play(duel(blue=stock), *answers), "Red", 9) for stock in (0, 2))
    assert saves.encode(one) == saves.encode(other)
    game = Game.resume(one)
    assert game.view("Red") == play(duel(), *answers).view("Red")
    game.undo()
    game.undo()
    assert audit.verify(play(game, "2", "lottery", "win", "step", "1").record()).acts > 0


def test_a_record_for_one_side_asks_a_face_down_choice_again_and_keeps_what_followed(duel):
    one, other = (redaction.record_for(play(duel(), "fight", bid, "feint"), "Red", 9) for bid in ("bid:0", "bid:2"))
    assert saves.encode(one) == saves.encode(other)
    game = Game.resume(one)
    assert game.decision.kind == "bid" and play(game, "bid:0").decision.prompt == "Hit"


FIXTURE = Path(__file__).parents[1] / "fixtures" / "showdown-format-1.wartable"


def test_a_format_1_save_opens_in_mid_combat_and_plays_to_the_end():
    game = wartable.load(FIXTURE)
    assert game.decision.kind == "support" and len(game.view(None)["position"]["battle"]["tokens"]) == 1
    player = wartable.bot("random", seed=1)
    while not game.over:
        game.apply(player.choose(game))
    assert game.log()[0].text == "Set-up"


def test_a_save_whose_pack_is_damaged_says_that_the_fault_is_in_the_save():
    record = json.loads(gzip.decompress(FIXTURE.read_bytes()))
    del record["pack"]["crt.csv"]
    with pytest.raises(BadFile, match=r"This save's own copy .* no crt\.csv"):
        opened(record)


def test_a_damaged_past_position_is_refused_when_it_is_first_used(game):
    record = document(play(game, "1", "step", "2"))
    record["acts"][3]["change"]["steps"] = [-1, 0]
    loaded = opened(record)
    with pytest.raises(BadFile, match="before act 4: a side is off the track"):
        history.frames(loaded.loop, "Red")
    with pytest.raises(BadFile, match="before act 4"):
        loaded.undo()
    with pytest.raises(BadFile, match="before act 4"):
        audit.verify(loaded.record())
    assert snapshot(loaded) == snapshot(game)
    record["acts"][4]["change"]["steps"] = [-1, 0]
    with pytest.raises(BadFile, match="off the track"):
        opened(record)


@pytest.mark.parametrize("later", ["abcde", "abcdeX", "abCde", "acde", "bacde", "bcdea", "", "Xy"])
def test_a_change_to_a_dict_keeps_its_order_and_leaves_the_earlier_checkpoint_alone(later):
    def state(keys):
        return Duel(steps=[], stocks={}, points={key.lower(): key.isupper() + 0 for key in keys})

    before, after = state("abcde"), state(later)
    change = json.loads(json.dumps(before.change_to(after)))
    assert list(before.changed(change).points.items()) == list(after.points.items())
    assert before == state("abcde")
    if later in ("abcdeX", "abCde", "acde"):
        assert sum(map(len, change["points"])) == 1


def test_any_part_of_the_log_is_numbered_as_the_whole_is(game, reloaded):
    play(game, "1", "plot", "more", "done", "step", "2").log("Red")
    game.undo()
    play(game, "1", "show", "end")
    for viewer in ("Red", "Blue", None):
        whole = reloaded(game).log(viewer)
        assert [line.number for line in whole] == list(range(len(whole)))
        assert all(history.lines(game.loop, viewer, n) == whole[n:] for n in reversed(range(len(whole) + 2)))
