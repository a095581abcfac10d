"""`wartable odds`, as it is typed."""

import json
import shlex
from pathlib import Path

import pytest

from tests.odds.asking import GAMES, procedures, typed
from wartable.cli import app
from wartable.engine import registry
from wartable.errors import WartableError


@pytest.fixture
def odds(capsys):
    def run(text):
        app(["odds", *shlex.split(text)], standalone_mode=False)
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("game", GAMES)
def test_a_game_alone_lists_its_inputs_and_examples_that_work(odds, game):
    listing = odds(game)
    examples = [line.partition("wartable odds ")[2] for line in listing.splitlines() if line.startswith("For example")]
    for (id, procedure), example in zip(procedures(game).items(), examples, strict=True):
        assert all(f"  {input.id}" in listing for input in procedure.form.inputs)
        found = json.loads(odds(f"{example} --roll --json"))
        assert found["combat"] == id
        assert found["outcome"]


def test_no_name_that_has_been_published_is_lost():
    """A new name is added to names.txt."""
    names = {
        " ".join(
            [
                game,
                id,
                *(
                    f"{each.id}({','.join(part.id for part in each.parts)})" if each.parts else each.id
                    for each in procedure.form.inputs
                ),
            ]
        )
        for game in GAMES
        for id, procedure in procedures(game).items()
    }
    assert names == {*Path(__file__).with_name("names.txt").read_text("utf-8").splitlines()}


def test_it_prints_the_sums_the_chances_and_the_die(odds, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    lines = [" ".join(line.split()) for line in odds("showdown attacker=4+4 defender=5 city --die 1").splitlines()]
    assert lines[0] == "8 against 5 is +3: column 5"
    assert {"Attacker 2 4 8.2.1-f", "Ex 1 1/6 16.7% each side loses a step 8.2.4-d"} <= {*lines}
    assert "House values are in play: the combat table's results." in lines
    assert "Ex: each side loses a step (8.2.4-d)." in lines


def test_it_asks_for_the_next_die(odds):
    assert "Next die: The result on T64/T72 (target) (results-a)" in odds("ww3 shooter=m60 target=t72 --die 4")


@pytest.mark.parametrize(
    "text",
    [
        "attacker=6,armour,river+4 defender=3 rough-woods attacker-efficiency=7",
        "Standard ATTACKER=6,Type=Armor,river:yes attacker=+4 defender=3 RoughWoods attacker_efficiency=+7 town=no",
    ],
)
def test_any_usual_spelling_will_do(text):
    plain = "taiwan attacker=6,type:armor,river attacker=4 defender=3 terrain=rough_woods attacker_efficiency=7"
    assert typed(f"taiwan {text}") == typed(plain)


def test_a_pack_is_read(odds, tmp_path):
    stock = registry.title("ipw").pack.files["modifiers.csv"]
    (tmp_path / "modifiers.csv").write_text(stock.replace("envelopment,1", "envelopment,2"))
    found = json.loads(odds(f"ipw attacker=4 defender=2 envelopment --json --pack {shlex.quote(str(tmp_path))}"))
    assert found["headline"] == "4 against 2 is 2:1, die +2"
    assert "modifiers" not in found["house"][0]


REFUSALS = {
    "showdown atacker=4 defender=3": "'atacker' is not known. Did you mean 'attacker'?",
    "showdown attacker=4 defender=3 terrain=ruogh": "terrain: 'ruogh' is not known. Did you mean 'rough'?",
    "showdown attacker=4,montain defender=3": "attacker: 'montain' is not known. Did you mean 'mountain'?",
    "showdown bombardmnt": "Did you mean 'bombardment'?",
    "showdown attacker=4": "defender is not given",
    "showdown --roll": "attacker is not given",
    "showdown attacker defender=3": "attacker needs a value, as in attacker=5",
    "showdown attacker=4-4-10 defender=3": "strength is a whole number from 0 to 99, not '4-4-10'",
    "showdown attacker=4 defender=100": "defender is a whole number from 0 to 99, not 100",
    "showdown attacker=4 defender=3 defender=2": "defender is given twice",
    "showdown attacker=4 defender=3 attacker_support=1+2+3": "may be given at most 2 (rule 8.2.1-b)",
    "showdown attacker=4 defender=3 town=perhaps": "town is yes or no",
    "showdown attacker=4 defender=3 --die 7": "Die 1 shows 1 to 6, not 7",
    "showdown attacker=4 defender=3 --die 1 --die 2": "over after 1 die, and 2 are given",
    "showdown --attacker 4": "'--attacker' is not an option. An input has no dashes, as in attacker=",
    "taiwan attacker=4 defender=3 attacker_hq=2": "belongs to advanced",
    "taiwan attacker=4 defender=3,retreated+2": "(S9.4-c)",
    "taiwan attacker=4 defender=3 storm attacker_helicopter=2": "(S4.1-b)",
    "ww3 shooter=leopard22 target=t72": "Did you mean 'leopard2'?",
    "ww3 shooter=m60,own target=t72 exchange": "name the combat first",
    "ww3 exchange shooter=m60,own target=t72": "'own' could be weapon or armour",
}


@pytest.mark.parametrize("text", REFUSALS)
def test_bad_input_is_refused_in_words(odds, text):
    with pytest.raises(WartableError) as refused:
        odds(text)
    assert REFUSALS[text] in str(refused.value)
