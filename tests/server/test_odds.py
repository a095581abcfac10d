"""The odds routes, on a hosted server and with no seat."""

ROUTE = "/api/catalog/showdown/odds"
ATTACK = {"attacker": [{"strength": 4}, {"strength": 4}], "defender": 5, "terrain": "city"}


def test_anybody_may_ask(club):
    described = club.call("POST", "/catalog/showdown/odds/forms", json={})
    assert [form["id"] for form in described["forms"]] == ["attack", "bombardment"]
    assert {"showdown", "ipw", "ww3", "taiwan"} <= {*described["games"]}
    found = club.call("POST", "/catalog/showdown/odds", json={"inputs": ATTACK, "dice": [1]})
    assert found["headline"] == "8 against 5 is +3: column 5"
    assert found["outcome"][0]["text"] == "Ex: each side loses a step."
    assert club.call("POST", "/catalog/showdown/odds", json={"inputs": ATTACK, "roll": True})["dice"][0]["face"]


def test_a_bad_request_is_refused_in_words(club):
    for body, words in (
        ({"inputs": ATTACK | {"defender": True}}, "defender is a whole number"),
        ({"inputs": ATTACK | {"attacker": 4}}, "attacker is a list"),
        ({"inputs": ATTACK | {"terrain": [{}]}}, "terrain: "),
        ({"inputs": ATTACK | {"twon": True}}, "Did you mean 'town'?"),
        ({"inputs": ATTACK, "combat": "atack"}, "Did you mean 'attack'?"),
        ({"inputs": ATTACK, "dice": [0]}, "shows 1 to 6"),
    ):
        reply = club.http.post(ROUTE, json=body)
        assert (reply.status_code, words in reply.json()["reason"]) == (422, True), reply.text
    assert club.http.post("/api/catalog/chess/odds/forms", json={}).status_code == 404
