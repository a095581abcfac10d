from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

import msgspec
import pytest
from websockets.exceptions import ConnectionClosed

import wartable
from tests.server.harness import PATIENCE, action, choices, frame, skirmish, until
from wartable.engine.game import Game
from wartable.engine.loop import Loop
from wartable.server import actions, hall, reels, sights, table


def moving():
    """A game in which India is about to choose a unit to move."""
    game = skirmish()
    while not (game.decision.side == "India" and game.decision.options[0].id.startswith("unit:")):
        game.apply(game.decision.options[-1])
    return game


def test_an_action_sent_again_does_nothing_even_after_a_restart(launch):
    server = launch()
    id = server.bring(moving())
    asked = server.asked(id)
    once = action(asked, choices(asked)[0])
    first = server.send(id, once).json()
    assert first["view"]["revision"] == asked["view"]["revision"] + 1
    assert server.send(id, once).json() == first
    server.stop()
    assert launch().send(id, once).json() == first


@pytest.mark.parametrize("do", ["answer", "instead", "undo", "undo_all", "resign"])
def test_an_action_from_an_old_view_is_stale(server, do):
    id = server.bring(moving())
    old = server.asked(id)
    now = server.act(old, choices(old)[0])
    reply = server.send(id, action(old, choices(now)[0], do))
    assert (reply.status_code, reply.json()["stale"]) == (409, True)
    assert server.asked(id) == now


@pytest.mark.parametrize("processes", [1, 2])
@pytest.mark.parametrize("same_id", [True, False])
def test_simultaneous_actions_have_one_effect(launch, processes, same_id):
    servers = [launch() for _ in range(processes)]
    id = servers[0].bring(moving())
    for do in ("answer", "answer", "undo"):
        asked = servers[-1].asked(id)
        sent = [action(asked, choices(asked)[0], do) for _ in range(6)]
        with ThreadPoolExecutor(6) as pool:
            replies = [pool.submit(servers[n % processes].send, id, sent[0 if same_id else n]) for n in range(6)]
        assert sorted(reply.result().status_code for reply in replies) == [200] + [200 if same_id else 409] * 5
        for server in servers:
            assert server.asked(id)["view"]["revision"] == asked["view"]["revision"] + 1


def test_an_illegal_action_is_refused_with_its_reason_and_changes_nothing(server):
    game = skirmish()
    id = server.bring(game)
    asked = server.asked(id)
    with pytest.raises(wartable.IllegalAction) as refused:
        game.apply("hex:2522")
    reply = server.send(id, action(asked, "hex:2522"))
    expected = {"reason": refused.value.reason, "rule": refused.value.rule, "hex": refused.value.hex, "stale": False}
    assert (reply.status_code, reply.json()) == (422, expected)
    for body, status, cause in [
        (action(asked, do="undo"), 422, "nothing to undo"),
        (action(server.snapshot(id, "Pakistan"), choices(asked)[0]), 422, "for India to decide"),
        (action(server.snapshot(id, "Pakistan"), do="undo"), 422, "for India to decide"),
        (action(asked, seat="China"), 422, "not a side"),
        (action(asked, seat=""), 422, "not a side"),
        (action(asked, id=""), 400, "id"),
        (action(asked, id="x" * 101), 400, "id"),
        (action(asked, do="win"), 400, "do"),
    ]:
        reply = server.send(id, body)
        assert reply.status_code == status
        assert cause in reply.json()["reason"]
    assert server.asked(id) == asked


def test_undo_all_goes_back_to_the_barrier(server):
    game = moving()
    for _ in range(3):
        game.apply(game.decision.options[0])
    asked = server.asked(server.bring(game))
    assert asked["view"]["undo"]["steps"] >= 3
    for _ in range(asked["view"]["undo"]["steps"]):
        game.undo()
    after = server.act(asked, do="undo_all")
    assert (after["view"], after["view"]["undo"]["steps"]) == (game.view("India"), 0)
    assert saved(server.store.load(after["summary"]["id"]).game) == saved(game)


def test_one_action_changes_the_selection_or_leaves_all_as_it_was(server):
    game = moving()
    first, second = [option.id for option in game.decision.options if option.id.startswith("unit:")][:2]
    selected = server.act(server.asked(id := server.bring(game)), first)
    assert server.send(id, action(selected, "unit:nobody", "instead")).status_code == 422
    assert server.asked(id)["view"] == selected["view"]

    changed = server.act(selected, second, "instead")
    game.apply(second)
    assert changed["view"]["prompt"] == game.view("India")["prompt"]
    assert server.store.load(id).game.view("India")["prompt"] == changed["view"]["prompt"]
    moved = server.act(changed, game.decision.options[0].id)
    assert (
        server.send(id, action(moved, game.decision.options[1].id, "instead")).json()["reason"] == "Nothing is selected"
    )


def test_after_a_resignation_nothing_more_is_played(server):
    id = server.bring(skirmish())
    over = server.act(server.snapshot(id, "Pakistan"), do="resign")
    assert server.call("GET", "/games")[0]["result"]["winner"] == "India"
    for do in ("answer", "undo", "resign"):
        assert server.send(id, action(over, "end", do)).json()["reason"] == "The game is over"


def test_a_fault_in_the_rules_leaves_the_game_as_it_was_and_quotes_nothing(server, monkeypatch):
    id = server.bring(skirmish())
    asked = server.asked(id)

    def broken(*_, **__):
        raise KeyError("Pakistan's stock is 5")

    with monkeypatch.context() as patch:
        patch.setattr(Loop, "run", broken)
        reply = server.send(id, action(asked, choices(asked)[0]))
    assert reply.status_code == 500
    assert "rules code" in reply.text
    assert "stock" not in reply.text
    assert server.asked(id) == asked


def test_page_store_and_engine_agree_through_random_play_undo_and_reconnection(server):
    random, game = Random(3), wartable.new_game("showdown", seed=3)
    id, undone = server.start(seed=3), 0
    for _ in range(4):
        log = server.snapshot(id, "India")["log"]
        with server.live(id, "India", since=server.snapshot(id, "India")["log_settled"]) as socket:
            shown = frame(socket)
            for _ in range(30):
                asked = server.asked(id)
                if asked["view"]["undo"]["steps"] and random.random() < 0.3:
                    server.act(asked, do="undo")
                    game.undo()
                    undone += 1
                else:
                    server.act(asked, answer := random.choice(choices(asked)))
                    game.apply(answer)
                while shown["view"]["revision"] < game.revisions["India"]:
                    settled, shown = shown["log_settled"], frame(socket)
                    assert shown["log_from"] == settled
                    log[shown["log_from"] :] = shown["log"]
                assert shown["view"] == game.view("India")
                assert log == msgspec.to_builtins(game.log("India"))
        stored = server.store.load(id).game
        assert saved(stored) == saved(game)
    assert undone > 5


def saved(game: Game):
    return msgspec.json.encode(game.record())


@pytest.mark.parametrize("limit", ["ACTS_IN_A_REEL", "COUNTERS_IN_A_REEL"])
def test_the_replay_ends_on_the_live_position_and_changes_nothing(server, monkeypatch, limit):
    monkeypatch.setattr(reels, limit, 2)
    id = server.bring(skirmish(), "human,random")
    asked = server.asked(id)
    while asked["view"]["position"]["turn"] == 1:
        server.act(asked, choices(asked)[-1])
        asked = server.asked(id)
    parts, since = [], 0
    while since is not None:
        parts.append(server.call("GET", f"/games/{id}/replay", params={"seat": "India", "since": since}))
        since = parts[-1]["more"]
    position, takes = parts[0]["opening"], [take for part in parts for take in part["takes"]]
    for take in takes:
        counters = {counter["id"]: counter for counter in position["counters"] + take["changes"]["counters"]}
        position = {**position, **take["changes"], "counters": list(counters.values())}
    assert len(parts) > 1 and position == asked["view"]["position"]
    assert [line for take in takes for line in take["lines"]] == asked["log"]
    assert server.asked(id) == asked


def test_a_move_builds_each_open_pages_snapshot_once_in_its_own_thread_and_no_other(server, monkeypatch):
    id = server.bring(moving())
    asked, built, whole = server.asked(id), [], sights.snapshot

    def counted(match, viewer, *more):
        built.append((viewer.seat, match is server.hall.tables[id].latest))
        return whole(match, viewer, *more)

    with server.live(id, "India") as own, server.live(id, "Pakistan") as other:
        since = frame(own)["log_settled"]
        frame(other)
        monkeypatch.setattr(sights, "snapshot", counted)
        played = server.send(id, action(asked, choices(asked)[0]), since=since).json()
        assert frame(own) == played and frame(other)["view"]["revision"] == played["view"]["revision"]
    assert built == [("India", False), ("Pakistan", False)]


def test_slow_moves_hold_up_no_other_game(server, monkeypatch):
    games = [server.asked(server.bring(moving())) for _ in range(hall.MOVES_AT_ONCE + 1)]
    all_begun = Barrier(len(games))
    monkeypatch.setattr(table, "play", lambda *given: (all_begun.wait(PATIENCE), actions.play(*given))[1])
    with ThreadPoolExecutor(len(games)) as pool:
        played = list(pool.map(lambda asked: server.act(asked, choices(asked)[0]), games))
    assert {each["view"]["revision"] for each in played} == {games[0]["view"]["revision"] + 1}


def test_a_page_hears_of_a_move_made_through_another_process(launch):
    one, other = launch(), launch()
    id = one.bring(moving())
    with one.live(id, "India") as socket:
        asked = frame(socket)
        moved = other.act(asked, choices(asked)[0])
        assert frame(socket)["view"] == moved["view"]


def test_deleting_a_game_closes_its_sockets(server):
    id = server.start()
    with server.live(id) as socket:
        frame(socket)
        server.call("DELETE", f"/games/{id}")
        with pytest.raises(ConnectionClosed, match=r"4404.*no such game"):
            frame(socket)


def test_an_idle_game_leaves_memory_and_a_watched_one_stays(launch):
    server = launch(idle_seconds=0.2)
    idle, watched = server.start(), server.start()
    with server.live(watched) as socket:
        frame(socket)
        before = server.asked(idle)
        until(lambda: idle not in server.hall.tables)
        assert watched in server.hall.tables
    until(lambda: not server.hall.tables)
    assert server.asked(idle) == before
