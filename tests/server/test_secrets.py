"""Secrets on a local server: the computer's, and those of a shared screen. test_twins.py has a hosted server's."""

import gzip
import re

import pytest
from websockets.exceptions import ConnectionClosed

import wartable
from tests.server.harness import SKIRMISH, action, frame, skirmish
from wartable.engine import saves
from wartable.engine.game import Game
from wartable.server.computer import Opponents

SEED = 271828182845904523536028747135266249


def variant(tmp_path, stock, seed=SEED, top=""):
    path = tmp_path / "twin.toml"
    path.write_text(top + SKIRMISH.read_text().replace("stock = 5", f"stock = {stock}"))
    return wartable.new_game("showdown", path, seed=seed)


def overheard(server, id):
    """Everything that India or a spectator can ask for, without the game's id and the clock."""
    paths = ["", "?seat=India", "?seat=India&discreet=true", "/replay", "/replay?seat=India"]
    texts = [server.http.get(f"/api/games/{id}{path}").text for path in paths]
    india = server.snapshot(id, "India")
    texts += [server.send(id, action(india, answer)).text for answer in ("marker:artillery+4", "nonsense")]
    texts += [str(game) for game in server.call("GET", "/games") if game["id"] == id]
    for seat in ("", "India"):
        with server.live(id, seat) as socket:
            texts.append(str(frame(socket)))
    return [re.sub(r"\d{4}-\d\d-\d\dT[\d:.+]+", "", text.replace(id, "")) for text in texts]


def to_pakistans_marker(game):
    while not (game.decision.side == "Pakistan" and game.decision.kind == "support"):
        game.apply(game.decision.options[0])
    return game


def test_the_computers_face_down_marker_does_not_show(launch):
    markers = iter(["marker:artillery+2", "marker:artillery+4"])

    class Placer:
        def choose(self, game):
            return next(markers)

    server = launch(opponents=Opponents(lambda name: Placer()))
    heard = []
    for _ in range(2):
        id = server.bring(to_pakistans_marker(skirmish(SEED)), "human,staff")
        assert server.asked(id)["view"]["prompt"]["kind"] == "support"
        heard.append([*overheard(server, id), server.export(id)])
    assert heard[0] == heard[1]
    assert next(markers, None) is None
    assert str(SEED) not in str(heard)


def test_a_secret_answer_and_its_undo_send_the_other_side_no_frame(server, tmp_path):
    game = variant(tmp_path, 3, top='released = true\nphasing = "Pakistan"\n')
    strike = next(option for option in game.decision.options if "nuclear" in option.label.lower())
    id = server.bring(game)
    with server.live(id, "India") as socket:
        first, before = frame(socket), server.snapshot(id, "India")
        aiming = server.act(server.asked(id), strike.id)
        assert server.snapshot(id, "India") == before
        server.act(server.act(aiming, do="undo"), do="resign")
        last = frame(socket)
    assert last["view"]["result"]
    assert last["view"]["revision"] == first["view"]["revision"] + 1


def test_the_computers_seat_is_closed_until_the_game_is_over(server):
    id = server.bring(skirmish(), "human,staff")
    for path in ("?seat=Pakistan", "?seat=Pakistan&discreet=true", "/replay?seat=Pakistan"):
        assert server.http.get(f"/api/games/{id}{path}").status_code == 403
    assert server.send(id, action(server.asked(id), do="resign", seat="Pakistan")).status_code == 403
    with server.live(id, "Pakistan") as socket, pytest.raises(ConnectionClosed, match="4403"):
        frame(socket)
    server.act(server.asked(id), do="resign")
    assert server.snapshot(id, "Pakistan")["view"]["side"] == "Pakistan"
    assert server.export(id).header.seed == "1"


def test_an_export_of_a_game_against_the_computer_has_other_dice(server):
    game = wartable.new_game("showdown", seed=SEED)
    while game.state.phase != "movement":
        game.apply(game.decision.options[0])
    id = server.bring(game, "human,random")
    asked = server.asked(id)
    record = server.export(id)
    assert str(SEED).encode() not in gzip.decompress(saves.encode(record))
    assert record.header.players == {"India": "human", "Pakistan": "random"}
    assert Game.resume(record).view("India")["position"] == asked["view"]["position"]


def test_a_discreet_view_is_a_spectators_and_withholds_a_secret_question(server):
    id = server.start()
    asked = server.asked(id)["view"]
    assert server.snapshot(id, asked["side"], discreet=True)["view"]["prompt"] == asked["prompt"]
    id = server.bring(to_pakistans_marker(skirmish()))
    spectator, discreet = server.snapshot(id), server.snapshot(id, "Pakistan", discreet=True)
    assert (discreet["view"]["position"], discreet["log"]) == (spectator["view"]["position"], spectator["log"])
    assert (discreet["view"]["prompt"], discreet["view"]["waiting_on"]) == (None, "Pakistan")
    assert discreet["orders"] == server.snapshot(id, "Pakistan")["orders"] != []
    with server.live(id, "Pakistan", discreet=True) as socket:
        assert frame(socket) == discreet
    reply = server.send(id, action(discreet, "marker:artillery+4"), discreet=True).json()
    assert reply["log"] == server.snapshot(id)["log"] != server.snapshot(id, "Pakistan")["log"]
