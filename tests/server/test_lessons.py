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
    assert server.call("POST", "/lessons/showdown", json={"do": "open", "place": "A" * 7000})["number"] == 1
    assert server.http.post("/api/lessons/chess", json={"do": "open"}).status_code == 404
    with server.store.transaction() as connection:
        assert connection.scalar(select(func.count()).select_from(games)) == 0


def test_an_overlay_of_the_past_is_found_by_a_line_of_ones_own_log(launch):
    server = launch(settings=HOSTED)
    first = page = server.call("POST", "/lessons/taiwan-air", json={"do": "open"})
    while page["number"] < page["steps"] - 2:
        page = server.call("POST", "/lessons/taiwan-air", json={"do": "next", "place": page["place"]})
    assert not page["snapshot"]["view"]["result"]
    own = page["snapshot"]["view"]["side"]

    def overlay(at, **more):
        path = "/api/games/lesson-taiwan-air/overlays/air_defence"
        return server.http.get(path, params={"side": own, **more}, headers=bearer(at["place"]))

    assert overlay(page, line=0).json() == overlay(first).json() != overlay(page).json()
    assert overlay(page, line=10**20).json() == overlay(page).json()
    assert [overlay(page, line=0, seat=seat).status_code for seat in (own, "", "PRC")] == [200, 200, 403]
    assert overlay(page, line=-1).status_code == 400
