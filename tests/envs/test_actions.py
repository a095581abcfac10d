import hashlib
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wartable
from tests.conformance.kinds import kinds_in
from tests.envs.episodes import GAMES, MELEES, SCENARIOS, legal, length, questions
from wartable import IllegalAction
from wartable.envs.actions import DONE, WRITE, Actions
from wartable.envs.episode import Episode
from wartable.envs.pettingzoo import env

# A checksum of every name in each scenario's actions and observations. None may change: add a version instead.
PROMISED = {0: {"showdown": "07648e6eddf9", "ipw": "9b18edcf162e", "ww3": "363ae6caf43a", "taiwan": "d5c00ac54475"}}
OWN_CHECKSUMS = {("showdown", "meghna"): "1c1d5a2299c4"}  # of the scenarios that those leave out


class Probe(Episode):
    """It notes the answer that its actions come to, and does not play it."""

    reached = None

    def answer(self, answer):
        self.reached = answer


def ways(episode, taken=()):
    """Every run of legal actions, and the answer that it gives."""
    for action in episode.legal():
        probe = Probe(episode.terms, episode.game)
        probe.spelt, probe.begun, probe._listed, probe._legal = episode.spelt, True, episode.listed(), episode.legal()
        probe.step(action)
        if probe.reached is None:
            assert len(probe.legal()) > 1
            yield from ways(probe, (*taken, action))
        else:
            yield probe.reached, [*taken, action]


@pytest.mark.parametrize("case", SCENARIOS + MELEES, ids=str)
def test_the_legal_actions_lead_to_each_listed_answer_in_one_way_and_to_nothing_else(case):
    table = env(case.game, case.scenario, max_answers=length(150 if case in MELEES else 30))
    names, random, checked = table.actions.names, Random(0), set()
    assert len(set(names)) == len(names) < 900
    for _ in questions(table, 3):
        ids, found = [option.id for option in table.game.decision.options], list(ways(table._episode))
        assert sorted(answer for answer, _ in found) == sorted(ids)
        answer, actions = random.choice(found)
        assert table.actions_for(answer) == actions
        for id in set(ids) - checked:
            spelt = table.actions.spell(id)
            assert table.actions.read(spelt) == id
            assert not [n for n in spelt if re.match("character '[a-z]", names[n])], f"{id} has an unlisted word"
        checked.update(ids)
    assert checked


@pytest.mark.parametrize("game", GAMES)
def test_the_encodings_are_those_promised_by_the_version(game):
    """Each run of the tests has another hash seed, so this also shows that they do not depend on it."""

    def checksum(*scenarios):
        tables = [env(game, scenario) for scenario in scenarios]
        names = repr([(table.actions.names, table.layout) for table in tables])
        return hashlib.sha256(names.encode()).hexdigest()[:12]

    own = {scenario: promised for (of, scenario), promised in OWN_CHECKSUMS.items() if of == game}
    shared = [case.scenario for case in SCENARIOS if case.game == game and case.scenario not in own]
    assert checksum(*shared) == PROMISED[0][game]
    assert {scenario: checksum(scenario) for scenario in own} == own


@pytest.mark.parametrize("game", GAMES)
def test_every_kind_of_question_in_the_rules_has_its_own_figure(game):
    kinds = {kind for kind in kinds_in(f"wartable.games.{game}") if not kind.startswith("<")}
    assert kinds <= set(env(game)._terms.research.questions)


def test_answers_are_spelt_in_the_players_terms():
    def spelt(game, answer):
        actions = env(game).actions
        return [actions.names[action] for action in actions.spell(answer)[:-1]]

    assert spelt("showdown", "unit:IN-ARM1") == ["unit IN-ARM1"]
    assert spelt("showdown", "hex:3219") == ["hex 32..", "hex ..19"]
    assert spelt("showdown", "with:IN-INF1,IN-INF10") == [
        *("with", "character ':'", "unit IN-INF1", "character ','", "unit IN-INF10")
    ]
    move = spelt("ww3", "move:2770,748@356")
    assert move[4:8] == ["x 2 x 1000 m", "y 0 x 1000 m", "x 7 x 100 m", "y 7 x 100 m"]
    assert move[-2:] == ["facing 350", "facing +6"]


AWKWARD = Actions(["end", "A1", "hex"], ["A1", "A1-2", "0102", "é"], (5, 5), points=True)
PIECES = [
    "unit:",
    "hex:",
    "A1",
    "-2",
    "0102",
    "0909",
    "end",
    "é",
    "\\",
    "\\5c;",
    "@",
    "7",
    "0",
    "360",
    ",",
    "\n",
    "12,0",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=6).map("".join))
def test_any_text_has_a_spelling_that_reads_back_so_that_no_two_collide(answer):
    assert AWKWARD.read(AWKWARD.spell(answer)) == answer


@pytest.mark.parametrize("actions", [[WRITE], [DONE, 5], [-1], [10**6], ["end"], [2.0], [len(AWKWARD) - 5]])
def test_actions_that_spell_nothing_are_refused(actions):
    with pytest.raises(IllegalAction, match=r"No answer is spelt|An action is a whole number"):
        AWKWARD.read(actions)


PLACE = "place:2000,1200@30+B1-01"


def stand(table, id):
    return next(c["stance"] for c in table.game.view()["position"]["counters"] if c["id"] == id)


def test_an_unlisted_answer_can_be_passed_whole_or_written_by_a_side_that_may():
    plain, free = env("ww3"), env("ww3", free_form=["Blue"])
    for table in plain, free:
        table.reset(seed=7)
    assert WRITE not in legal(plain) and WRITE in legal(free)
    with pytest.raises(IllegalAction, match="free_form"):
        plain.actions_for(PLACE)
    plain.step(PLACE)
    for action in free.actions_for(PLACE):
        assert action in legal(free)
        free.step(action)
    assert stand(free, "B1-01") == stand(plain, "B1-01") and stand(free, "B1-01")["at"] == [2000, 1200]
    free.step("end")
    assert free.agent_selection == "Red" and WRITE not in legal(free)


def test_a_refused_writing_changes_nothing_and_cannot_be_repeated():
    table = env("ww3", free_form=True)
    table.reset(seed=7)
    before = table.game.state.copy()
    for action in (WRITE, *table.actions.spell("place:1000,2001+B1-01")):
        table.step(action)
    assert table.game.state == before and [table.actions.names[action] for action in legal(table)] == ["end"]


def test_writing_cannot_go_on_for_ever(monkeypatch):
    monkeypatch.setattr("wartable.envs.episode.MOST_WRITTEN", 3)
    table = env("ww3", free_form=True)
    table.reset(seed=7)
    for action in WRITE, 9, 9, 9:
        table.step(action)
    assert legal(table) == [DONE]


def test_a_whole_army_list_can_be_written():
    table = env("ww3", "pick-up", free_form=True)
    table.reset(seed=1)
    army = wartable.bot("staff", 1).choose(table.game)
    assert army.id.startswith("army:{")
    for action in table.actions_for(army):
        table.step(action)
    assert table.agent_selection == "Red"
