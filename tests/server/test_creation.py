"""Starting and importing a game: a request that comes twice, and the importer's side."""

import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from unittest.mock import AsyncMock

import pytest

from tests.server.harness import skirmish
from tests.server.people import HOSTED, Person
from wartable.engine import saves
from wartable.server import quarantine
from wartable.server.settings import Limits, Settings

NEW = {"game": "showdown", "seats": {"India": "human", "Pakistan": "human"}}


@pytest.fixture(autouse=True)
def unvetted(monkeypatch):
    monkeypatch.setattr(quarantine, "vet", AsyncMock())  # test_uploads.py has it


def keyed():
    return {"Idempotency-Key": uuid.uuid4().hex}


def start(server, headers):
    return server.http.post("/api/games", json=NEW, headers=headers)


def bring(server, headers, **query):
    return server.http.post(
        "/api/games/import", content=saves.encode(skirmish().record()), headers=headers, params=query
    )


@pytest.mark.parametrize("make", [start, bring])
@pytest.mark.parametrize("settings", [Settings(), replace(HOSTED, limits=Limits(games_per_day=2))])
def test_a_request_that_is_repeated_makes_one_game_and_gets_the_same_links(launch, make, settings):
    servers, key = [launch(settings=settings) for _ in range(2)], keyed()
    with ThreadPoolExecutor(4) as pool:
        replies = [*pool.map(lambda server: make(server, key), servers * 2), make(servers[0], key)]
    assert {(reply.status_code, reply.text) for reply in replies} == {(201, replies[0].text)}
    assert len(servers[0].store.summaries()) == 1
    assert make(servers[0], keyed()).json()["id"] != replies[0].json()["id"]


def test_a_key_fetches_no_link_once_that_is_replaced_and_a_weak_one_is_refused(launch):
    server, key = launch(settings=replace(HOSTED, limits=Limits())), keyed()
    links = start(server, key).json()["links"]
    assert len(set(links.values())) == 3
    owner = Person(server, links["seat"]).link("seat")
    assert "has since been replaced" in start(server, key).json()["reason"]
    owner.call("DELETE")
    assert start(server, key).json()["links"]["seat"] != links["seat"]
    assert start(server, {"Idempotency-Key": "1"}).status_code == 400


def test_an_importer_can_name_a_side_by_its_place(club):
    for place, side in (("first", "India"), ("second", "Pakistan")):
        assert Person(club, bring(club, {}, seat=place).json()["links"]["seat"]).look()["held"] == [side]
    assert "one that a person plays: India" in bring(club, {}, seat="second", seats="human,staff").text
