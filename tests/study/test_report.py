import re
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path

import pytest
from msgspec.structs import replace

import wartable
from tests.study.plans import played, small, whole
from wartable.engine import registry
from wartable.engine.rules import Scenario
from wartable.engine.tally import LAST_TURN, Tally
from wartable.engine.views import Result
from wartable.study import course, maps, wording
from wartable.study.course import Course, Turn
from wartable.study.page import page
from wartable.study.playing import Played, replay
from wartable.study.report import report
from wartable.study.summary import Summary
from wartable.study.sweeps import swept

MILLFORD = Path(__file__).parents[2] / "examples" / "millford"
HEADINGS = "Outcomes", "Margins", "Length", "Cause of ending", "Losses", "The course of the game", "What was measured"


class Parts(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = Counter(), [], ""
        self.feed(html)
        self.links += re.findall(r"url\(['\"]?([^)]{0,40})", html)

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.text += data


def page_of(batch, games):
    return Parts(page(batch, report(batch, games), Summary(batch, games), "study"))


def check_whole(parts, title):
    assert all(words in parts.text for words in (*HEADINGS, "Where they fought", "Who held the ground"))
    digest = wartable.new_game(title.id).loop.setup.carried.digest
    assert all(words in parts.text for words in (title.credit, digest, "these computer players", "forecast"))
    assert parts.tags["svg"] >= 8
    assert not parts.tags["script"]
    assert all(link.startswith(("#", "data:")) for link in parts.links)


@pytest.mark.parametrize("title", wartable.games(), ids=lambda title: title.id)
def test_a_games_tally_agrees_with_its_board_and_makes_a_whole_report(title):
    batch = whole(title.id, {"ipw": "1971-east"}.get(title.id))
    batch = replace(batch, players=dict.fromkeys(title.sides, "staff")) if title.id == "ww3" else batch
    (game,) = played(batch)
    again, difference = replay(batch, game)
    noted, position, log = game.course, again.rules.position(again.state, None), again.log(None)
    assert (difference, noted.table) == ("", None)
    assert [turn.number for turn in noted.turns] == list(range(position.turn + 1))
    assert noted.turns[-1].scores == tuple(game.result.scores[side] for side in title.sides)
    gone = Counter(
        counter.side
        for counter in position.counters
        if counter.box == "Eliminated" or (counter.stance and counter.stance.destroyed)
    )
    assert noted.turns[-1].losses == (gone[title.sides[0]], gone[title.sides[1]]) != (0, 0)
    assert 0 < sum(noted.fought.values()) == sum(turn.combats for turn in noted.turns)
    if title.id != "ww3":
        assert Counter(line.hexes[0] for line in log if line.kind == "combat" and line.hexes) >= Counter(noted.fought)
        standing = {
            (counter.hex, counter.side) for counter in position.counters if counter.hex and not counter.aircraft
        }
        held = {(hex, side) for side, hexes in zip(title.sides, noted.held, strict=True) for hex in hexes}
        assert len(standing & held) > 0.8 * len(standing)
    parts = page_of(batch, [game])
    check_whole(parts, title)
    assert all(words in parts.text for words in ("unofficial", "house values are ours", "for play only"))


def test_the_default_tally_comes_to_what_a_games_own_does(monkeypatch):
    batch = small(8, ["staff", "staff"])
    own = [game.course for game in played(batch)]
    monkeypatch.setattr(type(batch.setup.rules), "tally", lambda rules: Tally(rules))
    assert [game.course for game in played(batch)] == [replace(each, cause=LAST_TURN) for each in own]
    assert any(any(each.turns[-1].losses) for each in own)
    monkeypatch.setattr(course, "TurnBegan", None)  # as for a game that does not announce its turns
    assert [game.course.turns[-2:] for game in played(batch)] == [each.turns[-2:] for each in own]


def test_a_game_from_another_package_is_studied_with_no_word_about_studies(command, monkeypatch, tmp_path):
    (stamp := tmp_path / "millford-1.0.dist-info").mkdir()
    (stamp / "METADATA").write_text("Metadata-Version: 2.1\nName: millford\nVersion: 1.0\n")
    (stamp / "entry_points.txt").write_text("[wartable.games]\nmillford = millford:GAME\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.syspath_prepend(MILLFORD)
    from millford import GAME

    monkeypatch.setitem(registry.titles(), "millford", GAME)
    monkeypatch.setitem(registry._shelf().releases, "millford", "millford 1.0")
    flags = ["--bots", "random,random", "--games", 20, "--seed", 1, "--workers", 1, "--out", "study"]
    printed = command("simulate", "millford", *flags, "--sensitivity", "--only", "units.csv:*:strength")
    assert "Unfinished: 0" in printed.out
    parts = Parts(Path("study/report.html").read_text("utf-8"))
    check_whole(parts, GAME)
    assert all(words in parts.text for words in ("with millford 1.0", "Which house values matter", "side=Amber"))
    assert "unofficial" not in parts.text
    assert command("replay", "study", "--row", 2, "--verify").err == ""


def ended(row, winner, *margins):
    turns = tuple(Turn(number, (margin, 0), (number, 0), 2) for number, margin in enumerate(margins))
    noted = Course("Time", turns, {"2523": 1, "4,8": 2}, (("2523",), ()) if winner == "India" else ((), ("2523",)))
    return Played(row, Result(winner, "victory", {"India": margins[-1], "Pakistan": 0}), course=noted)


def test_a_game_that_is_over_stays_in_the_later_turns_and_variants_stay_out_of_the_base():
    batch = swept(small(3), ["numbers:india_needs=3"])
    games = [
        ended(1, "India", 0, 4),
        ended(2, "India", 0, 99),
        ended(3, "Pakistan", 0, -1, -2),
        ended(5, "India", 0, 1),
    ]
    summary = Summary(batch, games)
    moments = summary.by_turn()
    assert [sorted(moments[turn].margins.elements()) for turn in (1, 2)] == [[-1, 1, 4], [-2, 1, 4]]
    assert [moments[turn].combats for turn in (1, 2)] == [6, 2]
    assert (summary.games, summary.held["2523"], summary.fought["2523"]) == (3, 1, 3)
    table = maps.board_of(whole("ww3").setup.rules, summary)
    assert maps._placed(table, {"4,8": 6, "5,9": 3}, 3, 2) == {(1250, 2250): 3}


@pytest.mark.parametrize(
    ("wins", "words"), [((0, 0), "No game had a winner"), ((7, 3), "no clear favourite"), ((1, 9), "favour Pakistan")]
)
def test_the_verdict_claims_no_more_than_the_interval(wins, words):
    found = replace(report(small(), []), wins=dict(zip(small().players, wins, strict=True)))
    assert words in wording.verdict(found, small().setup.title)


def test_a_users_text_stays_text_in_the_page_its_charts_and_its_maps():
    evil = "</svg><script>alert(1)</script>"
    scenario = Scenario(evil, small().scenario.text.replace("A skirmish", evil))
    batch = swept(replace(small(2), scenario=scenario, pack_name=evil), [f"counters:IN-ARM1:note={evil}"])
    parts = page_of(batch, played(batch))
    assert not parts.tags["script"]
    assert parts.text.count(evil) >= 6
    assert "What the variants change" in parts.text
