"""Every modifier that play knows can be had from the form, and every input of a form does something."""

import ast
import inspect
import os
from functools import cache
from random import Random

import msgspec
import pytest

from tests.odds.asking import GAMES, chances, cited, procedures
from wartable.engine import registry
from wartable.engine.odds import reckoning
from wartable.engine.reference import reference
from wartable.errors import WartableError
from wartable.games.ipw.events import combat as ipw_words
from wartable.games.ipw.rules import strengths as ipw_strengths
from wartable.games.ipw.view import odds as ipw_odds
from wartable.games.showdown.rules import strengths as showdown_strengths
from wartable.games.showdown.view import odds as showdown_odds
from wartable.games.taiwan.events import combat as taiwan_words
from wartable.games.taiwan.kit.tables import Tables
from wartable.games.ww3.events import wording as ww3_words
from wartable.games.ww3.kit import charts as ww3_charts
from wartable.games.ww3.rules import aiming

# Where each form's inputs are tried one at a time: some do nothing unless another is given too.
STARTS = {
    ("showdown", "attack"): [{"terrain": "mountain", "attacker_support": [{"value": 3}]}, {}],
    ("ipw", "land"): [
        {"attacker": [{"strength": 4, "type": "armour"}, {"strength": 2}]},
        {"terrain": "mountain", "city": True},
        {"terrain": "mountain"},
    ],
    ("taiwan", "standard"): [
        {"defender": [{"strength": 1}, {"strength": 1}], "attacker": [{"strength": 20, "type": "armor"}]},
        {"terrain": "urban", "attacker_air": 1},
        {"terrain": "rough"},
    ],
    ("taiwan", "advanced"): [
        {"defender": [{"strength": 2}, {"strength": 2}], "attacker": [{"strength": 20}]},
        {"city": True},
        {"terrain": "urban"},
    ],
    ("ww3", "shot"): [
        {"target": [{"type": "m60", "arc": "flank"}]},
        {"shooter": [{"type": "ig"}], "target": [{"type": "m2", "arc": "flank"}]},
        {"shooter": [{"type": "striker"}]},
        {"shooter": [{"type": "aaa_foot"}], "target": [{"type": "cas"}], "light": "night"},
    ],
    ("ww3", "exchange"): [
        {
            "shooter": [{"type": "m60", "arc": "flank", "cover": "cover"}],
            "target": [{"type": "m60", "arc": "flank", "cover": "cover"}],
        },
        {"shooter": [{"type": "aaa_foot"}], "target": [{"type": "cas"}], "light": "night", "range": 0},
        {"shooter": [{"type": "as"}], "target": [{"type": "cas", "weapon": "as"}], "light": "night"},
        {"shooter": [{"type": "mortars"}], "target": [{"type": "rg"}], "light": "night", "range": 0},
        {"shooter": [{"type": "ewac"}], "target": [{"type": "aaa_foot", "weapon": "pd_sam"}], "light": "night"},
    ],
}
FEW_CHOICES = 12


def usual(inputs):
    return {each.id: [usual(each.parts)] * each.low if each.kind == "list" else each.default for each in inputs}


def others(input, value):
    """Each of its other values, with the path of the input or part that differs."""
    if input.kind == "list":
        entries = value or [usual(input.parts)]
        yield input.id, [*entries, entries[0]][: max(input.high, 1)] if value else entries
        for part in input.parts:
            for _, other in others(part, entries[-1].get(part.id, part.default)):
                yield f"{input.id}.{part.id}", [*entries[:-1], entries[-1] | {part.id: other}]
    elif input.kind == "number":
        yield from ((input.id, each) for each in {input.low, input.high, min(input.high, 3)})
    else:
        ids = [choice.id for choice in input.choices] or [not value]
        yield from ((input.id, each) for each in (ids if len(ids) <= FEW_CHOICES else ids[:: len(ids) // 3]))


@cache
def tried(game):
    """The words of every reckoning, and the inputs that changed one."""
    words, telling = [], set()
    for id, procedure in procedures(game).items():
        for start in STARTS.get((game, id), [{}]):
            values = usual(procedure.form.inputs) | start
            before = reckoning.reckon(procedure, values)
            for input in procedure.form.inputs:
                for path, other in others(input, values[input.id]):
                    try:
                        after = reckoning.reckon(procedure, values | {input.id: other})
                    except WartableError:  # such as a lead unit that does not count
                        continue
                    words.append(msgspec.json.encode(after).decode())
                    telling |= {(id, path)} if after != before else set()
    return "\n".join(words), telling


def rules_in(*modules):
    """Those that the code gives as a term's or a refusal's rule."""
    nodes = [node for module in modules for node in ast.walk(ast.parse(inspect.getsource(module)))]
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    return {text for text in texts if cited(text) == {text}}


def test_showdown_has_no_modifier_that_the_form_lacks():
    to_come = {"8.2.1-b"}  # markers that have yet to be placed
    assert rules_in(showdown_strengths, showdown_odds) - cited(tried("showdown")[0]) == to_come


def test_ipw_has_no_modifier_that_the_form_lacks():
    words = tried("ipw")[0]
    left_out = {"6.1-a", "17.2-b"}  # units over the stacking limit; the Task Force, which is entered as close support
    pack_only = {"8.2-f"}  # no single terrain of ours is worth more than the limit
    assert rules_in(ipw_strengths, ipw_odds) - cited(words) == left_out | pack_only
    assert [label for label, _ in ipw_words.MODIFIERS.values() if label not in words] == []
    assert {*registry.setup("ipw").rules.kit.tables.modifiers} == {*ipw_words.MODIFIERS, "irregulars"}


def test_taiwan_has_no_modifier_that_the_form_lacks():
    words, modifiers = tried("taiwan")[0].lower(), Tables(registry.title("taiwan").pack).modifiers
    labels = [each.label for table in ("shift", "combat") for each in modifiers[table].values()]
    labels += [label for label, _ in (*taiwan_words.CHANGES.values(), *taiwan_words.HANDICAPS.values())]
    assert [label for label in labels if label.lower() not in words] == []
    assert {*modifiers["standard_adf"]} == {"low_flying", "bad_weather", "ezoc", "escort"}  # the last two are for lifts


def test_ww3_has_no_modifier_that_the_form_lacks():
    found = cited(tried("ww3")[0])
    tables = {*ww3_charts.MODIFIERS} - {"command_total", "tactical_points", "obstacle_die"}
    assert {ww3_words.MODIFIERS[key][1] for table in tables for key in ww3_charts.MODIFIERS[table]} - found == set()
    by_eye = {*ww3_words.SHELTERS, "smoke-e"}  # at a table the players judge sight and cover
    assert rules_in(aiming) - found - by_eye <= {"types-h", "types-q", "morale-g"}  # who may be named as a target


@pytest.mark.parametrize("game", GAMES)
def test_every_input_changes_some_combat(game):
    paths = {
        (id, path)
        for id, procedure in procedures(game).items()
        for input in procedure.form.inputs
        for path in [f"{input.id}.{part.id}" for part in input.parts] or [input.id]
    }
    assert paths - tried(game)[1] == set()


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_that_is_cited_can_be_opened(game):
    forms = msgspec.json.encode([each.form for each in procedures(game).values()]).decode()
    assert cited(forms + tried(game)[0]) - {rule.id for rule in reference(registry.title(game)).rules} == set()


def any_value(input, random):
    if input.kind == "list":
        return [any_values(input.parts, random) for _ in range(random.randint(input.low, min(input.high, 6)))]
    if input.kind == "number":
        return random.choice(
            [*input.stops[:4], input.low, input.high, input.default, random.randint(input.low, input.high)]
        )
    return random.choice(input.choices).id if input.choices else random.random() < 0.2


def any_values(inputs, random):
    return {each.id: any_value(each, random) for each in inputs if each.needed or random.random() < 0.6}


@pytest.mark.parametrize("game", GAMES)
def test_any_filled_form_has_chances_that_add_up_and_dice_that_end(game):
    random, fought = Random(1), 0
    for procedure in [*procedures(game).values()] * (200 if os.environ.get("WARTABLE_SOAK") else 20):
        try:
            found = reckoning.reckon(procedure, any_values(procedure.form.inputs, random), roll=True)
        except WartableError as error:
            assert cited(str(error)) & {"S9.4-c", "S4.1-b"}
            continue
        assert all(chances(found, n) for n in range(len(found.chances)))
        assert bool(found.outcome) == bool(found.chances)
        assert all(cast.face in cast.faces for cast in found.dice)
        fought += bool(found.outcome)
    assert fought > 5
