"""A save whose advanced game is impossible is refused, with the cause."""

from functools import cache

import pytest

import wartable
from tests.taiwan.advanced.world import deployed
from wartable.engine import saves
from wartable.engine.game import Game

NO_PLACE, NO_UNIT, TANK = 77, 9999, "ROC-8-298"
PORT = {"kind": "site", "side": "Allies", "place": 1513, "site": "port"}
ORDER = {"task": "missile", "side": "PRC", "target": PORT}
SHOT = {"round": "dogfight", "firer": NO_UNIT, "target": 0, "difference": 0, "terms": [], "die": 0, "result": "-"}


@cache
def saved():
    game = deployed("tactical").until("sorties").game
    return saves.encode(game.record()), game.state.kit.unit_numbers[TANK]


def load(**change):
    record = saves.decode(saved()[0])
    record.open_act.change.update(change)
    return Game.resume(record)


def test_the_whole_save_opens():
    assert load().state.step == "sorties"


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("levels", {"US": 5}, "level of intervention"),
        ("politics", {"held": [NO_UNIT]}, "waits for its nation"),
        ("politics", {"us_entry": 17}, "off the turn track"),
        ("politics", {"invaded": [1513]}, "no land area"),
        ("politics", {"diverted": ["Z"]}, "group"),
        ("supply_points", {"PRC": 1}, "track is missing"),
        ("missiles", {"PRC": -1, "Allies": 0}, "off their track"),
        ("defences", {"PRC": {"sam": 11}, "Allies": {}}, "air defence marker"),
        ("awacs", 99, "AWACS"),
        ("air_boxes", {str(NO_UNIT): "flown"}, "air unit"),
        ("sorties", {"PRC": [NO_UNIT]}, "sortie"),
        ("bases_lost", {str(NO_PLACE): 1}, "base"),
        ("box_damage", {"nowhere": 1}, "box's damage"),
        ("contacts", {str(NO_UNIT): 1}, "naval detection"),
        ("marks", {"nobody": 1}, "target marker"),
        ("marks", {TANK: 3}, "target marker"),
        ("marks", {"1513 spaceport": 1}, "target marker"),
        ("orders", [ORDER | {"unit": NO_UNIT}], "names a unit"),
        ("orders", [ORDER | {"task": "raid"}], "no team"),
        ("hits", [[PORT | {"place": NO_PLACE}, 1]], "no such target"),
        ("mission", {"kind": "strike", "side": "PRC", "place": 1513, "units": []}, "air mission"),
        ("engagements", [{"prc": [0], "allied": [1], "shots": [SHOT]}], "names a unit"),
        ("engagements", [{"prc": [0], "allied": [1], "shots": [SHOT | {"terms": [["luck", 1]]}]}], "modifier"),
    ],
)
def test_an_impossible_field_is_refused(field, value, cause):
    with pytest.raises(wartable.BadFile, match=cause):
        load(**{field: value})


def test_a_ground_unit_has_no_negative_damage_and_joins_no_carriers_wing():
    tank = str(saved()[1])
    with pytest.raises(wartable.BadFile, match="impossible damage"):
        load(damage={tank: -1})
    with pytest.raises(wartable.BadFile, match="cannot arrive in that way"):
        load(at={"items": {tank: 0}}, due={tank: {"turn": 2, "entry": "wing"}})
