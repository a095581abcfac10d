"""Who gets into a hosted game, and how they leave it."""

import logging
import sqlite3
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

from tests.server.eavesdrop import GAME, requests
from tests.server.harness import action, frame, skirmish
from tests.server.people import HOSTED, REMOVAL, Person, bearer, closed, create, seat
from wartable.engine import saves
from wartable.server import live
from wartable.server.company import ID_LENGTH, digest

STRANGER = "This link opens no game. It may be mistyped, used or replaced"
NEW = {"game": "showdown", "seats": {"India": "human", "Pakistan": "human"}}


def statuses(server, token, id):
    """Of every route of a game, for a token."""
    found = {}
    for (method, route), [options, *_] in requests(skirmish(), token, "").items():
        if route.startswith(GAME):
            path = route.replace(":str", "").format(id=id, lens=options.pop("lens", ""))
            reply = server.http.request(method, path, headers=bearer(token), **options)
            found[method, route.removeprefix(GAME)] = reply.status_code
            assert reply.status_code != 401 or reply.json()["reason"] == STRANGER
    return found


def test_no_route_opens_a_game_without_its_token_or_says_whether_it_exists(club, monkeypatch):
    token, other = create(club)["seat"], create(club)["seat"]
    id, nowhere = token[:ID_LENGTH], "0" * ID_LENGTH
    monkeypatch.setattr(live, "TOKEN_SECONDS", 0.2)
    for wrong in ("", other, id + other[ID_LENGTH:], token[:-1], id + digest(token)):
        assert set(statuses(club, wrong, id).values()) == {401}
        with Person(club, wrong, id).live() as socket:
            assert closed(socket) == (4401, STRANGER)
    assert set(statuses(club, nowhere + token[ID_LENGTH:], nowhere).values()) == {401}
    with club.live(id) as silent:
        assert closed(silent) == (4401, STRANGER)
    assert id not in club.hall.tables
    assert club.http.get("/api/games", headers=bearer(token)).status_code == 403


def test_tokens_are_long_and_neither_stored_nor_logged(launch, caplog):
    caplog.set_level(logging.INFO)
    server = launch(settings=HOSTED)
    links = create(server)
    host, guest = Person(server, links["seat"]), Person(server, links["invitation"]).link("seat")
    renewed = [host.link("spectator"), host.link("seat")]
    with guest.live() as socket:
        frame(socket)
    sent = [guest.request("GET").text, str(saves.decode(guest.request("GET", "/export").content)), str(guest.listed())]
    assert host.request("GET").status_code == 401
    stored = b"".join(path.read_bytes() for path in server.home.iterdir() if path.is_file())
    with closing(sqlite3.connect(server.home / "games.sqlite")) as database:
        rows = [str(row) for row in database.execute("select * from games")]
    assert digest(guest.token) in "".join(rows)
    secrets = {token[ID_LENGTH:] for token in [*links.values(), guest.token, *(each.token for each in renewed)]}
    assert [len(secret) for secret in secrets] == [32] * 6
    for secret in secrets:
        assert secret.encode() not in stored
        assert secret not in caplog.text + "".join(sent + rows)
    assert digest(guest.token) not in "".join(sent)
    assert server.http.get("/").headers["referrer-policy"] == "no-referrer"


def test_an_invitation_shows_only_the_packs_changes_and_seats_one_person_once(club):
    links = create(club, seat="Pakistan", player="Ann")
    host, invited = Person(club, links["seat"]), Person(club, links["invitation"])
    found = statuses(club, invited.token, invited.id)
    assert found.pop(("GET", "/changes")) == 200 and set(found.values()) == {403}
    assert (invited.listed()["role"], invited.listed()["held"]) == ("invitation", ["India"])
    with host.live() as socket:
        assert [player["status"] for player in frame(socket)["players"]] == ["invited", "seated"]
        wanted = [{"id": uuid.uuid4().hex, "kind": "seat", "player": "Bob"} for _ in range(4)]
        with ThreadPoolExecutor(4) as pool:
            replies = list(pool.map(lambda body: invited.request("POST", "/links", json=body), wanted))
        assert [(each["name"], each["status"]) for each in frame(socket)["players"]] == [
            ("Bob", "seated"),
            ("Ann", "seated"),
        ]
    assert sorted(reply.status_code for reply in replies) == [200, 401, 401, 401]
    [(body, link)] = [(body, reply.json()) for body, reply in zip(wanted, replies, strict=True) if reply.is_success]
    assert invited.call("POST", "/links", json=body) == link, "a reply that was lost can be had again"
    assert Person(club, link["token"]).look()["held"] == ["India"]
    assert set(statuses(club, invited.token, invited.id).values()) == {401}
    refused = host.request("POST", "/links", json={"id": uuid.uuid4().hex, "kind": "invitation"})
    assert "No seat is free" in refused.text


def test_an_invitation_that_went_astray_can_be_replaced(club):
    links = create(club)
    fresh = Person(club, links["seat"]).link("invitation")
    wanted = {"id": uuid.uuid4().hex, "kind": "seat"}
    assert Person(club, links["invitation"]).request("POST", "/links", json=wanted).status_code == 401
    assert fresh.link("seat").look()["held"] == ["Pakistan"]


def test_a_replaced_link_and_its_sockets_die_on_every_server(club, annex):
    people = seat(club, skirmish())
    india, pakistan, spectator = people["India"], people["Pakistan"], people[""]
    asked = india.look()
    with india.live() as near, india.at(annex).live() as far, spectator.at(annex).live() as watching:
        frame(near), frame(far), frame(watching)
        renewed = india.link("seat")
        move = action(asked, asked["view"]["prompt"]["choices"][0]["id"])
        assert india.at(annex).send(move).status_code == 401
        assert closed(near) == closed(far) == (4401, STRANGER)
        assert pakistan.link("spectator").look() == spectator.look()
        watcher = renewed.link("spectator")
        assert closed(watching) == (4401, STRANGER)
    for old in (india, spectator):
        assert set(statuses(annex, old.token, old.id).values()) == {401}
    assert (renewed.at(annex).look(), watcher.look()["held"]) == (asked, [])


def test_a_link_opens_its_own_seat_alone_and_a_spectators_changes_nothing(club):
    people = seat(club, skirmish())
    before = people["India"].look()
    for outsider in (people["Pakistan"], people[""]):
        for path in ("", "/replay", "/dice", "/amendments"):
            assert outsider.request("GET", path, params={"seat": "India"}).status_code == 403
        assert outsider.request("POST", "/preview", params={"seat": "India"}, json={}).status_code == 403
        for do in ("answer", "resign", "say", "rename", "order", "propose", "accept", "hand_over", "claim_win"):
            assert outsider.send(action(before, "end", do)).status_code == 403
        with outsider.live("seat=India") as socket:
            assert closed(socket)[0] == 4403
    found = statuses(club, people[""].token, people[""].id)
    assert {route for route, status in found.items() if status == 200} == {
        *(("GET", path) for path in ("/board", "/changes", "/dice", "/export")),
        *(("POST", path) for path in ("/preview", "/report")),
    }
    assert people[""].look()["view"]["position"] == skirmish().view(None)["position"]
    assert people["India"].look() == before
    people["India"].do("resign")
    opened = people[""].look(seat="India")
    assert (opened["view"]["side"], opened["held"], opened["orders"]) == ("India", [], [])
    assert people[""].send(action(opened, "Hello", "say")).status_code == 403


def test_one_link_holds_both_seats_of_a_hot_seat_game_and_never_the_computers(club):
    links = create(club, hot_seat=True)
    both = Person(club, links["seat"])
    assert (links["invitation"], both.look(seat="Pakistan")["held"]) == (None, ["India", "Pakistan"])
    seed = club.store.load(both.id).game.loop.seed
    assert str(seed) not in str(saves.decode(both.request("GET", "/export").content))
    alone = Person(club, create(club, pakistan="random")["seat"])
    assert "The computer plays Pakistan" in alone.request("GET", params={"seat": "Pakistan"}).text
    alone.call("DELETE")
    for wanted, cause in [
        ({"seats": {"India": "staff", "Pakistan": "staff"}}, "a person plays at least one side"),
        ({"seed": 1}, "draws the seed itself"),
        ({"seat": "China"}, "Your seat must be one that a person plays"),
    ]:
        assert cause in club.http.post("/api/games", json=NEW | wanted).text


def test_the_operators_key_is_needed_to_start_or_import_a_game_and_not_to_join_one(launch):
    server, key = launch(settings=replace(HOSTED, creation_key="open-sesame-1234")), bearer("open-sesame-1234")
    assert server.call("GET", "/server")["key_needed"]
    links = server.call("POST", "/games", json=NEW, headers=key)["links"]
    for wrong in ("", "open-sesame-123", links["seat"]):
        for path in ("/api/games", "/api/games/import"):
            reply = server.http.post(path, json=NEW, headers=bearer(wrong))
            assert (reply.status_code, "operator's key" in reply.text) == (401, True)
    guest = Person(server, links["invitation"]).link("seat")
    assert server.http.get(f"/api/games/{guest.id}", headers=key).status_code == 401
    assert len(server.store.summaries(10, None)) == 1


def test_my_games_lists_those_that_wait_on_me_first(club):
    mine, theirs, proposed, later, over = (seat(club, skirmish()) for _ in range(5))
    proposed["India"].do("propose", amendment=REMOVAL)
    over["India"].do("resign")
    later["India"].do("say", "Soon")
    people = [over["India"], theirs["Pakistan"], mine["India"], later["Pakistan"], proposed["Pakistan"], mine[""]]
    tokens = [*(person.token for person in people), "\0'", mine[""].id + "mistyped"]
    listed = club.call("POST", "/games/mine", json={"tokens": tokens})
    assert [(game["token"], game["waiting"], game["messages"]) for game in listed["games"]] == [
        *[(4, True, 1), (2, True, 0)],
        *[(3, False, 1), (1, False, 0), (5, False, 0), (0, False, 0)],
    ]
    assert listed["unknown"] == [6, 7]
    assert not proposed["India"].listed()["waiting"]
    assert "500" in club.http.post("/api/games/mine", json={"tokens": [""] * 501}).json()["reason"]


def test_a_shared_game_is_deleted_only_when_it_is_over_and_both_have_left(club):
    people = seat(club, skirmish())
    india, pakistan = people["India"], people["Pakistan"]
    assert "Resign first" in india.request("DELETE").text
    seen = pakistan.look()
    india.do("answer", india.look()["view"]["prompt"]["choices"][0]["id"])
    assert pakistan.send(action(seen, do="resign")).json()["view"]["result"]["winner"] == "India"
    india.call("DELETE")
    assert india.request("GET").status_code == people[""].request("GET").status_code == 401
    assert [player["status"] for player in pakistan.look()["players"]] == ["left", "seated"]
    pakistan.call("DELETE")
    assert club.store.listed([india.id]) == []
