import json

import msgspec
import pytest

from tests.server.harness import skirmish
from wartable.engine import redaction, saves, trust


@pytest.fixture
def game():
    """Two attacks with support, played to the end."""
    game = skirmish()
    while not game.over:
        options = game.decision.options
        game.apply(options[0] if game.state.phase == "combat" else options[-1])
    return game


def test_replay_shows_a_spectators_log_or_a_sides(run, game, tmp_path):
    game.save(tmp_path / "game.wartable")
    assert game.log(None) != game.log("India")
    for side, flags in [(None, []), ("India", ["--side", "india"])]:
        shown = json.loads(run("replay", "game.wartable", "--json", *flags).stdout)
        assert shown["log"] == json.loads(msgspec.json.encode(game.log(side)))
        assert (shown["side"], shown["result"]["winner"], shown["verified"]) == (side, game.result.winner, None)
    text = run("replay", "game.wartable").stdout
    assert all(words in text for line in game.log(None) for words in [line.text, *line.detail])
    assert "India or Pakistan" in run("replay", "game.wartable", "--side", "China", fails=True).stderr


def test_verify_passes_a_true_record_and_fails_an_edited_roll(run, game, tmp_path):
    record = game.record()
    rolls = [answer for act in record.acts for answer in act.answers if answer.by == "seed"]
    saves.write(tmp_path / "true.wartable", record)
    assert f"{len(rolls)} rolls match the seed" in run("replay", "true.wartable", "--verify").stdout
    rolls[0].id = "1" if rolls[0].id != "1" else "2"
    saves.write(tmp_path / "edited.wartable", record)
    assert "but the seed gives" in run("replay", "edited.wartable", "--verify", fails=True).stderr


def test_verify_compares_the_seed_with_the_published_hash_and_shows_the_luck(run, game, tmp_path):
    game.save(tmp_path / "game.wartable")
    published = trust.seal(skirmish()).hash
    shown = run("replay", "game.wartable", "--hash", published.upper()).stdout
    assert "is the published one" in shown and published in shown and "Luck of India" in shown
    assert "not the one that was published" in run("replay", "game.wartable", "--hash", "0" * 64, fails=True).stderr


def test_verify_says_what_it_could_not_check(run, tmp_path):
    game = skirmish()
    game.apply("end")
    saves.write(tmp_path / "export.wartable", redaction.record_for(game, "India", 1))
    assert "Not checked" in run("replay", "export.wartable", "--verify").stdout


def test_text_in_a_save_is_printed_as_text_on_any_terminal(run, tmp_path):
    game = skirmish()
    game.notice("[/bold] :smile: \x1b[2J लाहौर")
    game.save(tmp_path / "game.wartable")
    assert "[/bold] :smile:  [2J लाहौर" in run("replay", "game.wartable").stdout
    assert "[2J ?????" in run("replay", "game.wartable", PYTHONIOENCODING="ascii").stdout


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda save: save[:-30], "cut off"),
        (lambda save: save[:200] + bytes(50) + save[250:], "damaged"),
        (lambda save: save + bytes(saves.MAX_FILE_BYTES), "too large"),
        (lambda save: b'{"wartable": 999}', "newer Wartable"),
        (lambda save: b"\x89PNG", "not a Wartable save"),
    ],
)
def test_a_bad_save_is_refused_and_left_alone(run, tmp_path, spoil, cause):
    spoiled = spoil(saves.encode(skirmish().record()))
    (tmp_path / "bad.wartable").write_bytes(spoiled)
    assert cause in run("replay", "bad.wartable", fails=True).stderr
    assert (tmp_path / "bad.wartable").read_bytes() == spoiled
