import threading

import pytest

import wartable
from tests.server.harness import PATIENCE, action, choices, frame, skirmish, until
from wartable.engine import audit
from wartable.engine.game import Game
from wartable.server.computer import Opponents


class Scripted:
    def __init__(self, choose):
        self.choose = choose


def playing(choose, **deadlines):
    return Opponents(lambda name: Scripted(choose), **deadlines)


def notices(snapshot):
    return [line["text"] for line in snapshot["log"] if line["text"].startswith("The computer")]


def spin(game):
    while True:
        pass


def raises(game):
    raise KeyError("a secret")


@pytest.mark.soak
def test_the_staff_plays_a_whole_game_with_no_fallback(launch):
    server = launch(opponents=Opponents(lambda name: wartable.bot(name, 1), PATIENCE, 10 * PATIENCE))
    id = server.start("staff", "staff", seed=5)
    frames, log = 0, []
    with server.live(id) as socket:
        while not (shown := frame(socket))["view"]["result"]:
            assert shown["thinking"]["side"] == shown["view"]["waiting_on"]
            log[shown["log_from"] :] = shown["log"]
            frames += 1
    log[shown["log_from"] :] = shown["log"]
    assert (shown["thinking"], shown["summary"]["fallbacks"], notices({"log": log})) == (None, 0, [])
    assert log == server.snapshot(id)["log"]
    assert frames < shown["view"]["revision"]
    assert audit.verify(server.export(id)).rolls > 0


def test_each_seat_keeps_one_player(launch):
    made = []
    server = launch(opponents=Opponents(lambda name: made.append(name) or wartable.bot("random", 1)))
    over = server.asked(server.bring(skirmish(), "staff,random"))
    assert over["view"]["result"]
    assert made == ["staff", "random"]


def test_the_computers_choices_owe_nothing_to_the_games_seed(launch):
    server = launch(opponents=Opponents())  # the product's own, where other tests' are seeded
    ids = [server.bring(skirmish(seed=1), "random,random") for _ in range(3)]
    assert len({str(server.asked(id)["log"]) for id in ids}) > 1


@pytest.mark.parametrize(
    ("choose", "deadlines", "said"),
    [
        (raises, {}, "met an error"),
        (lambda game: "hex:0000", {}, "met an error"),
        (lambda game: game.apply(game.decision.options[0]), {}, "met an error"),
        (spin, {"decision_seconds": 0.05}, "ran out of time"),
    ],
    ids=["raises", "answers illegally", "plays on the game and gives no answer", "stalls"],
)
def test_a_failing_player_is_played_for_and_it_is_said_and_counted(launch, choose, deadlines, said):
    server = launch(opponents=playing(choose, **deadlines))
    id = server.bring(skirmish(), "staff,staff")
    over = server.asked(id)
    assert over["view"]["result"]
    assert notices(over)[0] == f"The computer {said} while playing India, and is making safe moves instead."
    assert "a secret" not in str(over)
    assert not any(line.get("kind") == "combat" for line in over["log"])
    record = server.export(id)
    chosen = sum(answer.by == "player" for act in record.acts for answer in act.answers)
    assert over["summary"]["fallbacks"] == chosen > 0
    assert audit.verify(record).unchecked_acts == 0
    until(lambda: not any(thread.name == "computer" for thread in threading.enumerate()))


def test_once_a_turns_time_is_spent_the_player_is_not_asked_until_the_next(launch):
    turns, never = [], threading.Event()
    server = launch(opponents=playing(lambda game: turns.append(game.state.turn) or never.wait(), turn_seconds=1))
    id = server.bring(skirmish(), "staff,human")
    while not (asked := server.asked(id))["view"]["result"]:
        server.act(asked, choices(asked)[-1])
    never.set()
    assert turns == [1, 2]
    assert asked["summary"]["fallbacks"] > 2


def test_an_answer_that_faults_the_rules_gives_way_to_another(launch, monkeypatch):
    apply = Game.apply

    def faulty(game, answer):
        if str(answer) == "hex:2523":
            raise wartable.RuleFault("injected")
        apply(game, answer)

    monkeypatch.setattr(Game, "apply", faulty)
    server = launch(opponents=playing(lambda game: game.decision.options[0]))
    over = server.asked(server.bring(skirmish(), "staff,staff"))
    assert over["view"]["result"]
    assert over["summary"]["fallbacks"] > 0


def test_when_every_answer_faults_the_computer_says_so_and_stops(server, monkeypatch):
    def faulty(game, answer):
        raise wartable.RuleFault("injected")

    monkeypatch.setattr(Game, "apply", faulty)
    id = server.bring(skirmish(), "random,human")
    stuck = until(lambda: (shown := server.snapshot(id, "Pakistan")) and not shown["thinking"] and shown)
    assert [notice[:25] for notice in notices(stuck)] == ["The computer cannot go on"]
    assert server.act(stuck, do="resign")["view"]["result"]["winner"] == "India"


def test_while_it_thinks_pages_are_answered_and_a_resignation_gets_through(launch):
    thinking, go = threading.Event(), threading.Event()

    def slow(game):
        thinking.set()
        go.wait()
        return game.decision.options[0]

    server = launch(opponents=playing(slow, decision_seconds=PATIENCE, turn_seconds=PATIENCE))
    id = server.bring(skirmish(), "staff,human")
    assert thinking.wait(PATIENCE)
    waiting = server.snapshot(id, "Pakistan")
    assert waiting["thinking"] == {"side": "India", "decisions": 0}
    assert server.send(id, action(waiting, "end", seat="India")).status_code == 403
    over = server.send(id, action(waiting, do="resign", revision=-1)).json()
    go.set()
    until(lambda: not server.hall.tables[id].in_use)
    assert over["view"]["result"]["winner"] == "India"
    assert server.snapshot(id, "Pakistan") == over


def test_it_plays_on_after_a_restart_without_being_visited(launch):
    first = launch(opponents=playing(spin, decision_seconds=PATIENCE))
    first.bring(skirmish(), "random,random")
    first.stop()
    second = launch()
    assert until(lambda: second.call("GET", "/games")[0]["result"])
    assert second.call("GET", "/games")[0]["fallbacks"] == 0


def test_two_processes_playing_one_game_leave_one_sound_record(launch):
    one, other = launch(), launch()
    id = one.bring(skirmish(), "random,random")
    assert other.asked(id)["log"] == one.asked(id)["log"]
    assert audit.verify(one.export(id)).unchecked_acts == 0
