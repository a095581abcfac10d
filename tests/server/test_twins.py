"""Two hosted games that differ only in a secret send the opponent and the spectator the same bytes."""

import gzip
from contextlib import suppress
from random import Random

import pytest

import wartable
from tests.conformance.playouts import POSITIONS
from tests.server.eavesdrop import GAMELESS, LIVE, Clock, Twin, requests
from tests.server.harness import SKIRMISH, Threaded, skirmish
from tests.server.mocks import HookHost
from tests.server.people import HOSTED, MELEES, melee
from tests.showdown.test_support import FACING, position
from tests.taiwan.advanced.test_air_superiority import SORTIES, skies
from wartable.engine import history, trust
from wartable.engine.loop import Loop
from wartable.server import app, matches, notices
from wartable.server.settings import Notices, Settings


@pytest.fixture(scope="module")
def venue(tmp_path_factory):
    with HookHost() as host, pytest.MonkeyPatch.context() as patch:
        patch.setattr(notices, "POLL_SECONDS", 0.04)
        patch.setattr(matches, "datetime", Clock)
        wanted = Notices(webhook_hosts=(host.origin,), delay_seconds=0, open_tab_seconds=0)
        settings = Settings(True, "https://games.test", limits=HOSTED.limits, notices=wanted)
        server = Threaded(tmp_path_factory.mktemp("twins"), settings=settings)
        yield server, host
        server.stop()


@pytest.fixture
def alike(venue, monkeypatch):
    """Plays `script(twin, second)` in each twin. Secret dice under the rule `rigged` come out lowest, then highest."""

    def compare(begin, keeper, script, rigged=None, true_dice=False):
        def roll(loop, decision):
            """A real die depends on the number of its act, which counts secret acts too."""
            if decision.rule == rigged:
                return decision.options[-second]
            random = Random(f"{history.first_line(loop.act, None)}/{decision.prompt}")
            return random.choices(decision.options, decision.weights)[0]

        if not true_dice:
            monkeypatch.setattr(Loop, "roll", roll)
        twins = []
        for second in (False, True):
            with Twin(*venue, begin(), keeper) as twin:
                script(twin, second)
            twins.append(twin)
        one, other = twins
        for mine, yours in zip(one.heard, other.heard, strict=False):
            if mine != yours:
                pytest.fail(f"{mine[0]} gives the secret away:\n{difference(mine, yours)}", pytrace=False)
        assert len(one.heard) == len(other.heard)
        assert one.kept[-2:] != other.kept[-2:], "the twins do not differ"
        return one.heard

    return compare


def difference(*entries):
    bodies = [entry[-1] for entry in entries]
    with suppress(OSError):
        bodies = [gzip.decompress(body) for body in bodies]
    at = next((n for n, (one, other) in enumerate(zip(*bodies, strict=False)) if one != other), 0)
    return "\n".join(
        f"{entry[:2]!r:.99}: {body[max(0, at - 200) : at + 100]}" for entry, body in zip(entries, bodies, strict=True)
    )


def played_to(game, kind, side):
    while (game.decision.kind, game.decision.side) != (kind, side):
        game.apply(game.decision.options[0])
    return game


def play_on(twin, answers, random):
    for _ in range(answers):
        twin.answer(random.choice(twin.asked()["prompt"]["choices"])["id"])


def take_back(twin, side):
    point = twin.people[side].call("GET", "/amendments")["take_backs"][0]["id"]
    twin.act(side, "propose", amendment={"kind": "take_back", "id": point})
    [other] = set(twin.game.title.sides) - {side}
    twin.act(other, "accept", str(twin.look(other)["proposal"]["number"]))


def test_the_twins_try_every_route(monkeypatch, venue):
    monkeypatch.setattr(app, "guarded", lambda inner, settings: inner)
    served = {
        (method, route.path)
        for route in app.application(venue[0].hall).routes
        for method in getattr(route, "methods", None) or ["WS"]
        if method != "OPTIONS"
    }
    assert served == {*requests(skirmish(), "", ""), LIVE, *GAMELESS}


def test_showdowns_nuclear_stock(alike):
    def script(twin, second):
        play_on(twin, 4, Random(1))
        twin.overhear()

    alike(lambda: wartable.new_game("showdown", seed=1), "Pakistan", script, rigged="12.0-b")


def test_showdowns_choice_of_markers(alike):
    def script(twin, second):
        twin.answer(twin.asked()["prompt"]["choices"][-second]["id"])
        twin.overhear()

    alike(lambda: position(FACING, "markers", allotments=[(5, 0)]).game, "India", script)


def test_showdowns_face_down_marker(alike):
    def script(twin, second):
        twin.answer("marker:artillery+4" if second else "marker:artillery+2")
        twin.overhear()
        take_back(twin, "Pakistan")
        twin.overhear()

    heard = alike(lambda: played_to(skirmish(), "support", "Pakistan"), "Pakistan", script)
    assert {"a notice", "India: a frame", "spectator: a frame"} <= {entry[0] for entry in heard}


def test_showdowns_nuclear_strike_that_is_thought_better_of(alike, tmp_path):
    (path := tmp_path / "released.toml").write_text('released = true\nphasing = "Pakistan"\n' + SKIRMISH.read_text())

    def script(twin, second):
        twin.pause()
        if second:
            twin.answer("strike")
        twin.overhear()
        if second:
            twin.act("Pakistan", "undo")
        twin.answer("end")

    alike(lambda: wartable.new_game("showdown", path, seed=1), "Pakistan", script)


def test_ww3s_army_list(alike):
    def script(twin, second):
        for _ in range(1 + second):
            twin.answer(twin.asked()["prompt"]["choices"][second]["id"])
            twin.pause()
        twin.glance()
        if not second:
            twin.pause()
        twin.answer("done")
        twin.overhear()

    alike(lambda: wartable.new_game("ww3", "pick-up", 1, {"points": 2000}), "Blue", script)


def test_ww3s_obstacles(alike):
    def begin():
        game = wartable.new_game("ww3", "sinai", 1)
        while not game.decision.private:
            game.apply("end")
        return game

    def script(twin, second):
        twin.pause()
        if second:
            twin.answer("obstacle:0:anti-tank", "obstacle:0:anti-personnel")
        twin.glance()
        twin.answer("end")
        take_back(twin, twin.keeper)
        twin.answer("end")
        play_on(twin, 3, Random(1))
        twin.overhear()

    alike(begin, begin().decision.side, script, rigged="engineering-d")


def test_ww3s_orders_to_stands(alike):
    def script(twin, second):
        twin.pause()
        if second:
            twin.answer("orders:hold:bradley", "retreats:ask:bradley")
        twin.glance()
        twin.answer(twin.asked()["prompt"]["choices"][0]["id"])
        take_back(twin, "Blue")
        twin.overhear()

    def begin():
        game = wartable.new_game("ww3", POSITIONS / "ww3-melee.toml", 1)
        assert game.decision.side == "Blue"
        return game

    alike(begin, "Blue", script)


def test_taiwans_sorties_and_what_is_handed_to_the_staff(alike):
    def script(twin, second):
        twin.pause()
        if second:
            twin.answer("leave:P1")
        twin.glance()
        twin.answer("fly")
        twin.pause()
        if second:
            twin.act("PRC", "hand_over", twin.game.rules.branches[0].id)
        twin.overhear()

    alike(lambda: skies(SORTIES, "sorties").game, "PRC", script)


@pytest.mark.parametrize("game", MELEES)
def test_the_dice_to_come_and_the_opponents_standing_orders_and_address(alike, venue, monkeypatch, game):
    """Taiwan's face-down Clearing marker is a die to come. The seed's hash, which must differ, is left out."""
    monkeypatch.setattr(trust, "seed_hash", lambda *_: "the hash")
    start, seeds = melee(game), iter((2**127, 2**126))
    while not (rolling := [each for each in start.decision.options[:20] if rolls(start, each)]):
        start.apply(start.decision.options[0])
    assert game != "taiwan" or [marker.number for marker in start.state.clearing.values()] == [0]
    [keeper] = set(start.title.sides) - {start.decision.side}

    def begin():
        start.loop.seed = next(seeds)
        return start.clone()

    def script(twin, second):
        twin.pause()
        if second:
            for entry in twin.look(keeper)["orders"]:
                twin.act(keeper, "order", order={"topic": entry["topic"], "choice": "staff", "until": "turn"})
            twin.people[keeper].call("PUT", "/address", json={"address": f"{venue[1].origin}/own"})
            twin.people[keeper].link("spectator")
        twin.overhear()

    heard = alike(begin, keeper, script, true_dice=True)
    assert any(f'"{rolling[0].id}"'.encode() in entry[-1] for entry in heard)
    assert any(entry[0].endswith(": advice") and entry[1] == 200 for entry in heard)


def rolls(game, option):
    trial = game.loop.clone()
    trial.answer(trial.decision, option, "player")
    trial.run(stop_at_dice=True)
    return trial.decision is not None and trial.decision.side == "chance"
