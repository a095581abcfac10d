"""The seed's hash, each side's luck, and the problem report."""

import hashlib
from importlib.metadata import version

import msgspec
import pytest

import wartable
from tests.engine.duel import DuelRules, play
from wartable import BadFile, IllegalAction
from wartable.engine import audit, redaction, saves, trust
from wartable.engine.game import Game
from wartable.engine.records import EarlierSeed

FIGHT = "fight", "bid:0", "press", "bow"


def test_the_seed_is_shown_only_at_the_end_and_anybody_can_hash_it():
    game = wartable.new_game("duel")
    published = trust.seal(game)
    assert published.seed is None and trust.seal(play(game, *FIGHT)) == published
    game.resign("Red")
    assert hashlib.sha256(f"wartable seed {trust.seal(game).seed}".encode()).hexdigest() == published.hash
    assert audit.verify(game.record(), published.hash).rolls == 4


@pytest.mark.parametrize(
    ("field", "value"),
    [("seed", "4"), ("dealt_at", 2), ("earlier_seeds", (EarlierSeed("4", 3),)), ("dice", "manual")],
)
def test_a_save_cannot_get_round_the_published_hash(field, value):
    game = play(wartable.new_game("duel", seed=3), *FIGHT)
    setattr((record := game.record()).header, field, value)
    with pytest.raises(BadFile, match=r"published|by hand"):
        audit.verify(record, trust.seal(game).hash)


def test_an_imported_game_gets_new_dice_and_all_its_rolls_still_verify(reloaded):
    game = play(wartable.new_game("duel", seed=3), *FIGHT, *FIGHT[:2])
    for _ in range(2):
        old = trust.seal(game).hash
        trust.reseed(game)
        assert trust.seal(game).hash != old
        game = play(reloaded(game), *FIGHT[2:], *FIGHT[:2])
    verified = audit.verify(game.record(), trust.seal(game).hash)
    assert (verified.earlier_rolls, verified.rolls, verified.unchecked_acts) == (6, 2, 0)


@pytest.mark.parametrize(("good", "score", "verdict"), [("high", 100, "lucky"), ("low", 0, "unlucky")])
def test_luck_is_good_or_bad_as_the_game_reads_the_die(duel, monkeypatch, good, score, verdict):
    monkeypatch.setattr(DuelRules, "good", good)
    game = duel()
    for _ in range(3):
        play(game, "fight", "bid:0", "press", 6, 6, "bow")
    play(game, "end", "fight", "bid:0", "press", 1, 6)
    overall, hits, _, blue = trust.luck(game, None)
    assert (hits.rolls, hits.mean, hits.expected, hits.spread) == (6, 6, 3.5, round(1.96 * (35 / 12 / 6) ** 0.5, 2))
    assert (overall.mean, overall.expected) == (score, 50) and overall.verdict == hits.verdict == f"Unusually {verdict}"
    assert (blue.side, blue.mean, blue.verdict) == ("Blue", 3.5, "Too few rolls to tell")


def test_luck_reads_each_finished_act_once(monkeypatch, reloaded):
    game, read = play(wartable.new_game("duel", seed=1), *FIGHT * 20), []
    trust.luck(game, "Red")
    throws = DuelRules.throws
    monkeypatch.setattr(DuelRules, "throws", lambda *given: read.append(1) or throws(*given))
    luck = trust.luck(game := play(game.clone(), *FIGHT), "Red")
    assert len(read) == 2 and luck == trust.luck(reloaded(game), "Red")


def test_a_report_holds_no_secret_of_either_side_and_loads(duel):
    one, other = play(duel(0, 0), "step", "1", "fight", "bid:0"), play(duel(2, 2), "step", "1", "fight", "bid:2")
    other.set_order("Blue", "bids", "one")
    data = saves.encode(redaction.report(one, "It is wrong"))
    assert data == saves.encode(redaction.report(other, "It is wrong"))
    assert saves.decode(data).header.report.note == "It is wrong"
    assert Game.resume(saves.decode(data)).log() == one.log()
    with pytest.raises(IllegalAction, match="2,000"):
        redaction.report(one, "x" * 2001)


def test_a_save_names_its_rules_release_and_its_components():
    record = wartable.new_game("showdown").record()
    assert record.header.release == f"wartable {version('wartable')}"
    assert record.header.components == hashlib.sha256(msgspec.json.encode(record.pack)).hexdigest()
    record.pack = record.pack | {"crt.csv": record.pack["crt.csv"].replace("6,1,Ae", "6,1,De")}
    with pytest.raises(BadFile, match="components are not those"):
        audit.verify(record)
