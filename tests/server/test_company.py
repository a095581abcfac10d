"""Two people in a hosted game: chat, consent, standing orders, deltas and the dice."""

import gzip
import hashlib
import json
from concurrent.futures import ThreadPoolExecutor
from random import Random
from unittest.mock import AsyncMock, patch

import pytest
from typer.testing import CliRunner

from tests.conformance import open_table
from tests.conformance.playouts import HexPlayer
from tests.server.harness import action, choices, frame, skirmish, until
from tests.server.patching import patched
from tests.server.people import HOSTED, MELEES, REMOVAL, Person, melee, seat
from tests.taiwan.advanced.test_air_superiority import SORTIES, skies
from wartable import cli
from wartable.engine import orders, saves
from wartable.errors import BadFile
from wartable.server import quarantine, talk
from wartable.server.computer import Opponents
from wartable.server.deadline import Abandoned

each_game = pytest.mark.parametrize("game", MELEES)


def chooser(game, seed=1):
    return (open_table.Player if game.rules.board().tabletop else HexPlayer)(Random(seed), True)


def texts(lines):
    return [line["text"] for line in lines]


def test_chat_reaches_the_players_as_text_and_no_spectator(club, annex):
    people = seat(club, skirmish())
    india, pakistan = people["India"], people["Pakistan"]
    asked, watched = india.look(), people[""].look()
    with india.at(annex).live() as socket:
        frame(socket)
        said = action(pakistan.look(), " <b>'; --\n\u202e%s {0} ", "say", revision=-1)
        assert pakistan.send(said).json() == pakistan.at(annex).send(said).json()
        assert [(line["side"], line["text"]) for line in frame(socket)["chat"]] == [("Pakistan", "<b>'; --  %s {0}")]
    assert people[""].look() == watched
    assert "; --" not in str(saves.decode(people[""].request("GET", "/export").content))
    assert india.send(action(asked, choices(asked)[0])).is_success, "chat makes no move stale"
    india.do("rename", "<i>Ann</i>")
    assert people[""].look()["players"][0]["name"] == "<i>Ann</i>"
    for do, text, cause in [("say", "\n", "empty"), ("say", "x" * 501, "500"), ("rename", "x" * 41, "40")]:
        reply = india.attempt(do, text)
        assert (reply.status_code, cause in reply.text) == (422, True)


def test_chat_is_limited_in_pace_and_length(club, annex, monkeypatch):
    monkeypatch.setattr(talk, "MESSAGES_A_MINUTE", 3)
    monkeypatch.setattr(talk, "MESSAGES_KEPT", 2)
    monkeypatch.setattr(talk, "SLACK", 2)
    people = seat(club, skirmish())
    *_, refused = (people["India"].attempt("say", text) for text in "abcd")
    assert (refused.status_code, refused.headers["retry-after"], "3 messages" in refused.text) == (429, "60", True)
    people["Pakistan"].do("say", "e")
    assert texts(people["Pakistan"].do("say", "f")["chat"]) == ["c", "e", "f"]
    assert texts(people["India"].at(annex).look()["chat"]) == ["c", "e", "f"]


def past_a_roll(game):
    """Plays on until a die has been rolled. Returns the side that set it off."""
    player = chooser(game)
    while True:
        side, act, answered = game.decision.side, game.loop.act.number, len(game.loop.act.answers)
        game.apply(player.choose(game))
        if any(each.by == "seed" for past in game.loop.act.from_start(act) for each in past.answers[answered:]):
            return side


@each_game
def test_a_take_back_and_a_correction_need_consent_and_are_logged_and_the_dice_verify(club, annex, tmp_path, game):
    seed = Random(game).getrandbits(128)
    played = melee(game, seed)
    side = past_a_roll(played)
    people = seat(club, played)
    [other] = (person.at(annex) for name, person in people.items() if name not in ("", side))
    proposer, spectator = people[side], people[""]
    before, offered = spectator.look(), proposer.call("GET", "/amendments")
    assert offered["consent_needed"]
    back = {"kind": "take_back", "id": offered["take_backs"][0]["id"]}

    proposer.do("propose", amendment=back)
    assert "struck out" in other.look()["proposal"]["text"]
    assert "to answer the proposal" in proposer.attempt("accept", "1").text
    assert "can withdraw" in other.attempt("withdraw", "1").text
    assert "answered or withdrawn first" in other.attempt("propose", amendment=back).text
    other.do("decline", "1")
    assert (spectator.look()["view"], spectator.look()["log"]) == (before["view"], before["log"])

    proposer.do("propose", amendment=back)
    assert other.attempt("accept", "1").status_code == 409
    other.do("accept", "2")
    after = spectator.look()
    assert (after["view"]["waiting_on"], after["proposal"]) == (side, None)
    assert texts(after["log"])[: len(before["log"])] == texts(before["log"])
    assert any(f"Play goes back to a decision by {side}" in text for text in texts(after["log"]))

    [form] = (form for form in other.call("GET", "/amendments")["corrections"] if form["id"] == "remove")
    correction = REMOVAL | {"values": {"counter": form["blanks"][0]["choices"][-1]["id"]}}
    words = other.do("propose", amendment=correction)["proposal"]["text"]
    assert spectator.look()["log"] == after["log"]
    assert any(words in text for text in texts(proposer.do("accept", "3")["log"]))
    assert texts(other.look()["chat"])[-2:] == ["Proposed a correction.", "Accepted the correction."]

    published = before["seal"]["hash"]
    assert published == hashlib.sha256(f"wartable seed {seed}".encode()).hexdigest()
    for person in people.values():
        replies = [person.request("GET", path).content for path in ("", "/dice", "/replay")]
        replies += [gzip.decompress(person.request("GET", "/export").content)]
        assert str(seed).encode() not in b"".join(replies)
    assert other.do("resign")["seal"] == {"hash": published, "seed": str(seed)}
    dice = spectator.call("GET", "/dice")
    assert (dice["seal"]["seed"], bool(dice["luck"])) == (str(seed), True)
    (path := tmp_path / "over.wartable").write_bytes(spectator.request("GET", "/export").content)
    verified = json.loads(replay(path, published).stdout)["verified"]
    assert (verified["take_backs"], verified["corrections"], verified["unchecked_acts"]) == (1, 1, 0)
    assert verified["rolls"]
    assert isinstance(replay(path, published[::-1]).exception, BadFile)


def replay(path, published):
    return CliRunner().invoke(cli.app, ["replay", str(path), "--verify", "--hash", published, "--json"])


def test_whoever_imports_a_game_does_not_know_its_dice_or_give_the_other_sides_orders(club, tmp_path):
    played = melee("showdown", 7)
    past_a_roll(played)
    played.set_order("India", "support", "staff")
    played.set_order("Pakistan", "support", "staff")
    with patch.object(quarantine, "vet", AsyncMock()):  # test_uploads.py has it
        made = club.call("POST", "/games/import", params={"seat": "India"}, content=saves.encode(played.record()))
    india, pakistan = Person(club, made["links"]["seat"]), Person(club, made["links"]["invitation"]).link("seat")
    assert [each.look()["orders"][0]["chosen"] for each in (india, pakistan)] == ["staff", "ask"]
    shown = pakistan.look()
    assert "all that is hidden from that side, have been drawn afresh" in texts(shown["log"])[-1]
    assert int(pakistan.do("resign")["seal"]["seed"]).bit_length() > 64
    (path := tmp_path / "over.wartable").write_bytes(india.request("GET", "/export").content)
    assert replay(path, shown["seal"]["hash"]).exit_code == 0


def test_a_proposal_lapses_with_the_next_move_and_a_bad_one_is_refused(club):
    people = seat(club, skirmish())
    india, pakistan = people["India"], people["Pakistan"]
    for amendment, cause in [
        (None, "needs its amendment"),
        ({"kind": "take_back", "id": "9.9"}, "no such point"),
        (REMOVAL | {"values": {"counter": "nobody"}}, "not among the choices"),
    ]:
        reply = pakistan.attempt("propose", amendment=amendment)
        assert (reply.status_code, cause in reply.text) == (422, True)
    pakistan.do("propose", amendment=REMOVAL)
    assert india.do("answer", choices(india.look())[0])["proposal"] is None
    assert india.attempt("accept", "1").status_code == 409
    assert texts(pakistan.look()["chat"]) == ["Proposed a correction.", "Played on, so the correction has lapsed."]


def test_a_take_back_goes_where_it_said_whatever_its_proposer_does_in_secret(club):
    def accepted(*meanwhile):
        people = seat(club, skies(SORTIES, "sorties").game)
        proposer, [other] = people.pop("PRC"), [people[side] for side in people if side]
        question = proposer.look()["view"]["prompt"]
        proposer.do("answer", "leave:P1")
        back = proposer.call("GET", "/amendments")["take_backs"][0]
        proposer.do("propose", amendment={"kind": "take_back", "id": back["id"]})
        seen = other.look()
        for do, status in meanwhile:
            assert proposer.attempt(do, "leave:P2").status_code == status
        assert other.look() == seen
        shown = other.do("accept", "1")
        assert proposer.look()["view"]["prompt"] == question
        return shown["view"], shown["log"]

    assert accepted() == accepted(("answer", 200), ("undo", 200), ("undo", 422), ("undo_all", 422), ("instead", 422))


def test_of_simultaneous_answers_to_a_proposal_one_counts(club, annex):
    people = seat(club, skirmish())
    india, pakistan = people["India"], people["Pakistan"]
    india.do("propose", amendment=REMOVAL)
    senders = [
        (pakistan, "accept"),
        (pakistan.at(annex), "accept"),
        (pakistan, "decline"),
        (india.at(annex), "withdraw"),
    ]
    sent = [(person, action(person.look(), "1", do)) for person, do in senders]
    with ThreadPoolExecutor(4) as pool:
        statuses = list(pool.map(lambda each: each[0].send(each[1]).status_code, sent))
    assert sorted(statuses) == [200, 409, 409, 409]
    assert [person.send(body).status_code for person, body in sent] == statuses
    shown = india.look()
    assert (len(shown["chat"]), shown["view"]["revision"]) == (2, int(200 in statuses[:2]))


def test_two_seats_may_use_the_same_action_id(club):
    people = seat(club, skirmish())
    for side in ("India", "Pakistan"):
        shown = people[side].do("say", side, id="1")
    assert texts(shown["chat"]) == ["India", "Pakistan"]


def test_a_person_who_plays_the_computer_needs_no_consent(club):
    wanted = {"game": "ipw", "seats": {"India": "random", "Pakistan": "human"}}
    person = Person(club, club.call("POST", "/games", json=wanted)["links"]["seat"])
    person.do("answer", choices(person.look())[0])
    offered = person.call("GET", "/amendments")
    shown = person.do("propose", amendment={"kind": "take_back", "id": offered["take_backs"][0]["id"]})
    assert (offered["consent_needed"], shown["proposal"]) == (False, None)
    assert any("Play goes back" in text for text in texts(shown["log"]))


def out_of_turn(game):
    """The answer that puts a question to the other side in this side's turn, with the game just before it."""
    player = chooser(game)
    while True:
        option, trial = player.choose(game), game.clone()
        trial.apply(option)
        if (topic := orders.topic_of(trial)) and trial.decision.side != game.decision.side:
            return option.id, topic
        game.apply(option)


@each_game
def test_a_standing_order_answers_from_the_store_or_from_the_question_and_tells_its_owner_alone(club, annex, game):
    played = melee(game, **{"orders": "ask"} if game == "ww3" else {})
    answer, topic = out_of_turn(played)
    mover = played.decision.side
    [owner] = set(played.title.sides) - {mover}

    def told(person):
        return [text for text in texts(person.look()["log"]) if "your standing order" in text]

    people = seat(club, played)
    people[owner].do("order", order={"topic": topic.id, "choice": "staff"})
    assert {entry["chosen"] for entry in people[mover].look()["orders"]} == {"ask"}
    people[mover].at(annex).do("answer", answer)
    assert told(people[owner])
    assert told(people[mover]) == told(people[""]) == []

    people = seat(club, played)
    people[mover].do("answer", answer)
    [entry] = (entry for entry in people[owner].look()["orders"] if entry["asked"])
    assert (entry["topic"], people[owner].listed()["waiting"]) == (topic.id, True)
    for order in (None, {"topic": topic.id, "choice": "panic"}, {"topic": "tea", "choice": "ask"}):
        assert people[owner].attempt("order", order=order).status_code == 422
    people[owner].do("order", order={"topic": topic.id, "choice": entry["choices"][1]["id"], "until": "turn"})
    assert told(people[owner])
    [kept] = (entry for entry in people[owner].at(annex).look()["orders"] if entry["topic"] == topic.id)
    assert (kept["chosen"], kept["until"]) == (entry["choices"][1]["id"], "turn")


def test_a_staff_that_stalls_is_cut_short_and_the_move_stands_with_the_question_left_to_its_owner(launch, monkeypatch):
    played, stopped = melee("showdown"), []

    def endless(self, game):
        with pytest.raises(Abandoned):
            until(lambda: False)
        stopped.append(True)

    answer, topic = out_of_turn(played)
    mover, owner = played.decision.side, next(side for side in played.title.sides if side != played.decision.side)
    played.set_order(owner, topic.id, "staff")
    monkeypatch.setattr(type(played.title.staff(1)), "choose", endless)
    people = seat(launch(opponents=Opponents(decision_seconds=0.2), settings=HOSTED), played)
    assert people[mover].do("answer", answer)["view"]["waiting_on"] == owner
    assert [entry["note"] != "" for entry in people[owner].look()["orders"] if entry["asked"]] == [True]
    until(lambda: stopped)


class Page:
    """What a browser holds: a snapshot, the whole log, and perhaps a socket."""

    def __init__(self, person):
        self.person, self.shown = person, person.look()
        self.log, self.deltas = self.shown["log"].copy(), 0

    def place(self):
        return {"base": self.shown["tag"], "since": self.shown["log_settled"]}

    def take(self, update):
        self.deltas += "patch" in update
        self.shown = patched(self.shown, update)
        self.log[self.shown["log_from"] :] = self.shown["log"]

    def check(self):
        fresh, partial = self.person.look(), dict.fromkeys(("log", "log_from", "tag"))
        assert self.shown | partial == fresh | partial
        assert self.log == fresh["log"]


@each_game
def test_pages_that_live_on_deltas_equal_a_fresh_load_through_do_undo_redo_and_reconnection(club, annex, game):
    played, random, undone = melee(game), Random(2), 0
    people, player = seat(club, played.clone()), chooser(played)
    pages = {side: Page(people[side]) for side in played.title.sides}
    watcher = Page(people[""])

    def act(side, do, answer=""):
        page = pages[side]
        if page.shown["view"]["revision"] != played.revisions[side]:
            with page.person.live("base={base}&since={since}".format(**page.place())) as socket:
                page.take(json.loads(socket.recv()))
        page.take(page.person.send(action(page.shown, answer, do), **page.place()).json())
        if do == "undo":
            played.undo()
        elif do == "answer":
            played.apply(answer)
        return page

    for server in (club, annex, club):
        with watcher.person.at(server).live("base={base}&since={since}".format(**watcher.place())) as socket:
            watcher.take(json.loads(socket.recv()))
            for _ in range(5):
                side, answer = played.decision.side, player.choose(played).id
                page = act(side, "answer", answer)
                if page.shown["view"]["undo"]["steps"] and random.random() < 0.5:
                    act(side, "undo").check()
                    act(side, "say", "Or not")
                    act(side, "answer", answer)
                    undone += 1
                page.check()
            while watcher.shown["view"]["revision"] < played.revisions[""]:
                watcher.take(json.loads(socket.recv(60)))
            watcher.check()
        answer = player.choose(played).id
        act(played.decision.side, "answer", answer)
    assert undone and watcher.deltas and sum(page.deltas for page in pages.values()) > 15
