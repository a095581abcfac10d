"""A lesson needs no key and no link, and leaves nothing behind."""

from dataclasses import replace

from sqlalchemy import func, select

from tests.server.people import HOSTED, bearer
from wartable.server.layout import games
from wartable.server.schooling import NOT_STORED


def test_a_lesson_is_played_on_a_locked_server_and_is_not_stored(launch):
    server = launch(settings=replace(HOSTED, creation_key="the operator's key, which a learner lacks"))
    page = server.call("POST", "/lessons/showdown", json={"do": "open"})
    game = f"/games/{page['snapshot']['summary']['id']}"

    def turn(do, **more):
        return server.http.post("/api/lessons/showdown", json={"do": do, "place": page["place"], **more})

    page = turn("next").json()
    page = turn("next").json()
    assert server.call("GET", f"{game}/board")["scenario"].startswith("Lesson")
    advice = server.call("POST", f"{game}/advice", json={"seat": "India", "revision": 0}, headers=bearer(page["place"]))
    assert advice["answers"] == ["unit:IN-INF1", "hex:3119"]
    refusal = turn("answer", answer="unit:PA-INF10")
    assert refusal.status_code == 422 and refusal.json()["rule"]
    assert turn("follow").json() == turn("follow").json()
    page = turn("follow").json()
    reel = server.call("GET", f"{game}/replay", params={"seat": "India"}, headers=bearer(page["place"]))
    assert "IN-INF1 moves" in reel["takes"][-1]["lines"][-1]["text"]

    assert server.http.get(f"/api{game}/export").json()["reason"] == NOT_STORED
    assert server.http.get(f"/api{game}/board", headers=bearer("nowhere")).status_code == 422
    assert server.http.post("/api/lessons/chess", json={"do": "open"}).status_code == 404
    with server.store.transaction() as connection:
        assert connection.scalar(select(func.count()).select_from(games)) == 0
