import asyncio
import threading

import pytest

from tests.server.harness import PATIENCE
from wartable.server import thinking
from wartable.server.thinking import Clock


def clock(seconds=PATIENCE):
    wound = Clock(seconds)
    wound.seconds_left = seconds
    return wound


def test_games_think_in_turn(monkeypatch):
    monkeypatch.setattr(thinking, "TURN_SECONDS", PATIENCE)
    order = []

    async def play(name):
        own = clock()
        for _ in range(3):
            await own.think(lambda: order.append(name))

    async def all_play():
        await asyncio.gather(*map(play, "abcde"))

    asyncio.run(all_play())
    assert "".join(order) == "abcde" * 3


def test_a_slow_decision_holds_up_no_other_game(monkeypatch):
    monkeypatch.setattr(thinking, "TURN_SECONDS", 0.01)
    passed = threading.Event()

    async def both():
        return await asyncio.gather(clock().think(lambda: passed.wait(PATIENCE)), clock().think(passed.set))

    assert asyncio.run(both()) == [True, None]


def test_only_a_few_think_at_once_and_waiting_costs_no_time(monkeypatch):
    monkeypatch.setattr(thinking, "TURN_SECONDS", 0)
    started, go, now = threading.Semaphore(0), threading.Event(), [0.0]
    monkeypatch.setattr(thinking, "monotonic", lambda: now[0])
    clocks = [clock() for _ in range(thinking.AT_ONCE + 1)]

    async def crowd():
        thoughts = asyncio.gather(*(each.think(lambda: (started.release(), go.wait(PATIENCE))) for each in clocks))
        for _ in range(thinking.AT_ONCE):
            assert await asyncio.to_thread(started.acquire, timeout=PATIENCE)
        assert not await asyncio.to_thread(started.acquire, timeout=0.05)
        now[0] = 7
        go.set()
        await thoughts

    asyncio.run(crowd())
    assert [PATIENCE - each.seconds_left for each in clocks] == [7] * thinking.AT_ONCE + [0]


def test_an_endless_decision_gives_up_its_place():
    def endless():
        while True:
            pass

    async def one_after_another():
        for _ in range(thinking.AT_ONCE + 1):
            with pytest.raises(TimeoutError):
                await clock(0.01).think(endless)
        return await clock().think(lambda: "played")

    assert asyncio.run(one_after_another()) == "played"
