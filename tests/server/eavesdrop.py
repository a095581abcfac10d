"""Playing one of two twin games on a hosted server, and writing down every byte that the outsiders are sent.

Twins are played one after the other with the same id, tokens and clock, so nothing is masked when they are compared.
"""

import json
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from itertools import count

from msgspec.structs import replace
from sqlalchemy import select

from tests.server.harness import PATIENCE, until
from tests.server.patching import patched
from tests.server.people import Person, bearer
from wartable.server.company import digest
from wartable.server.layout import outbox
from wartable.server.matches import Match

ID = "0123456789abcdef"
GAME, ARMIES = "/api/games/{id:str}", "/api/catalog/{game:str}/armies"
LIVE = "WS", f"{GAME}/live"
# These read no stored game. Every other route must be in `requests`.
GAMELESS = {
    *(("GET", path) for path in ("/", "/assets/{name:str}", "/healthz", "/api/server", "/api/openapi.json")),
    *(("GET", f"/api/catalog{path}") for path in ("", "/{game:str}/rules", "/{game:str}/pictures/{name:path}")),
    *(("POST", path) for path in ("/api/games", "/api/games/import", "/api/lessons/{id:str}")),
    *(("POST", f"/api/catalog/{{game:str}}/odds{path}") for path in ("", "/forms")),
    *(("POST", f"/api/catalog/{{game:str}}/{path}") for path in ("packs/check", "packs/export", "print")),
    *(("POST", f"/api/catalog/{{game:str}}/drafts{path}") for path in ("", "/appearance", "/faults", "/pack")),
}


class Clock(datetime):
    time = None

    @classmethod
    def now(cls, zone=None):
        return cls.time


def requests(game, token, hook):
    """By route, what somebody might ask of a game. `lens` goes into the path, and the rest to httpx."""
    sides, board = game.title.sides, game.rules.board()
    seats = [{"params": {"seat": side}} for side in sides]
    terms = {"points": 100, "defends": False, "traits": False}
    played, draft = {"params": {"played": ID}}, {"army": {}, "terms": terms}
    stands = [counter.id for counter in game.rules.position(game.state, None).counters if board.tabletop]
    gestures = [{}, {"number": 0, "points": [[2600, 2950]]}, {"points": [[2600, 2950], [3400, 2950]]}]
    gestures += [{"tool": "look", "stands": [stand], "points": [[3400, 2950]]} for stand in stands[:1] + stands[-1:]]
    return {
        ("GET", "/api/games"): [{}],
        ("POST", "/api/games/mine"): [{"json": {"tokens": [token]}}],
        ("GET", GAME): [*seats, {"params": {"seat": ""}}, {"params": {"discreet": True, "since": 3}}],
        ("DELETE", GAME): [{}],
        ("POST", f"{GAME}/actions"): [
            {"json": {"id": "stale", "seat": side, "revision": -1, "do": "undo"}} for side in sides
        ],
        ("POST", f"{GAME}/advice"): [{"json": {"seat": side, "revision": -1}} for side in sides],
        ("GET", f"{GAME}/standings"): [{}],
        ("GET", f"{GAME}/board"): [{}],
        ("GET", f"{GAME}/changes"): [{}],
        ("GET", f"{GAME}/overlays/{{lens:str}}"): [
            {"lens": lens, "params": {"side": side, **past}}
            for lens in [each.id for each in board.lenses] or ["none"]
            for side in sides
            for past in ({}, {"seat": side, "line": 3})
        ],
        ("POST", f"{GAME}/preview"): [{"json": gesture} for gesture in (gestures if stands else [{}])],
        ("GET", f"{GAME}/replay"): [*seats, {"params": {"seat": ""}}],
        ("GET", f"{GAME}/dice"): [{}],
        ("POST", f"{GAME}/positions"): [{"json": {"seats": dict.fromkeys(sides, "human")}}],
        ("GET", f"{GAME}/draft"): [{}],
        ("GET", f"{GAME}/amendments"): [{}],
        ("GET", f"{GAME}/export"): [{}],
        ("POST", f"{GAME}/report"): [{"json": {"note": "Odd"}}],
        ("POST", f"{GAME}/links"): [{"json": {"id": "x" * 22, "kind": "invitation"}}],
        ("PUT", f"{GAME}/address"): [{"json": {"address": hook}}],
        ("GET", ARMIES): [played],
        ("POST", f"{ARMIES}/review"): [played | {"json": draft}],
        ("POST", f"{ARMIES}/export"): [played | {"json": draft}],
        ("POST", f"{ARMIES}/import"): [played | {"content": b""}],
        ("POST", f"{ARMIES}/suggest"): [{"params": {"played": ID, "seed": 1}, "json": terms}],
    }


class Twin:
    """`kept` is what the secret's `keeper` is sent, and `heard` what the others are."""

    def __init__(self, server, host, game, keeper):
        self.server, self.host, self.game, self.keeper = server, host, game, keeper
        self.people = {side: Person(server, f"{ID}token-of-{side}") for side in (*game.title.sides, "")}
        self.outsiders = [side for side in self.people if side != keeper]
        self.heard, self.kept, self._ids, self._tabs = [], [], {side: count() for side in self.people}, ExitStack()

    def __enter__(self):
        Clock.time = datetime(2020, 1, 1, tzinfo=UTC)
        match = Match.begin(self.game, dict.fromkeys(self.game.title.sides, "human"), "Twin")
        company = replace(match.company, apart=True, stirred=match.summary.updated)
        for side in self.game.title.sides:
            links = {"link": digest(self.people[side].token), "spectator": digest(self.people[""].token)}
            company = company.with_seats([side], address=self.host.origin * (side != self.keeper), **links)
        self.server.store.add(Match(self.game, replace(match.summary, id=ID), 1, company=company))
        self._sockets = {side: self._tabs.enter_context(self.people[side].live()) for side in self.outsiders}
        self._shown = {side: {"edition": -1} for side in self.outsiders}
        self._listen()
        return self

    def __exit__(self, failure, *_):
        """A last frame that everybody gets brings out any that came before it."""
        first, second = (self.people[side] for side in self.game.title.sides)
        with self._tabs:
            if not failure:
                self.act(self.game.title.sides[0], "rename", "The last frame")
        first.attempt("resign")
        until(lambda: not self._notices_waiting())
        self.host.calls.clear()  # or the next twin would hear of this one's end
        first.call("DELETE")
        second.call("DELETE")

    def look(self, side):
        return self.people[side].look(since=2**30)

    def asked(self):
        return self.look(self._shown[""]["view"]["waiting_on"])["view"]

    def act(self, side, do, answer="", refused=False, **more):
        shown = self._shown.get(side) or self.look(side)
        body = {"id": f"a{next(self._ids[side])}", "seat": side, "revision": shown["view"]["revision"], "do": do}
        reply = self.people[side].send(body | {"answer": answer, **more}, base=shown["tag"], since=shown["log_settled"])
        assert refused is None or reply.is_success != refused, reply.text
        if side == self.keeper:
            self.kept.append(reply.content)
        else:
            self._note(f"{side}: {do} {answer}", reply)
        self._listen()
        return reply

    def answer(self, *answers):
        for answer in answers:
            self.act(self._shown[""]["view"]["waiting_on"], "answer", answer)

    def pause(self):
        Clock.time += timedelta(minutes=1)

    def glance(self):
        """A cheap look, for a moment at which only one twin has been given secret answers."""
        for side in self.outsiders:
            self._note(f"{side or 'spectator'}: a glance", self.people[side].request("GET"))

    def overhear(self):
        """The outsiders try every route, and the players among them every kind of proposal and refusal."""
        for side in self.outsiders:
            token = self.people[side].token
            for (method, route), asked in requests(self.game, token, self.host.origin).items():
                for options in asked:
                    path = route.replace(":str", "").format(
                        id=ID, game=self.game.title.id, lens=options.get("lens", "")
                    )
                    sent = {name: value for name, value in options.items() if name != "lens"}
                    reply = self.server.http.request(method, path, headers=bearer(token), **sent)
                    self._note(f"{side or 'spectator'}: {method} {path} {sent}", reply)
            self._listen()
            if side:
                self._try_actions(side)
        self.kept.append(self.people[self.keeper].request("GET").content)
        self.pause()

    def _try_actions(self, side):
        for do, answer in [("answer", "nonsense"), ("claim_win", ""), ("accept", "0")]:
            self.act(side, do, answer, refused=True)
        wanted = {"seat": side, "revision": self._shown[side]["view"]["revision"]}
        self._note(f"{side}: advice", self.people[side].request("POST", "/advice", json=wanted))
        self._listen()
        offered = self.people[side].call("GET", "/amendments")
        wanted = [{"kind": "take_back", "id": point["id"]} for point in offered["take_backs"][-1:]]
        for form in offered["corrections"]:
            if form["id"] == "remove":
                counter = form["blanks"][0]["choices"][-1]["id"]
                wanted.append({"kind": "correction", "id": "remove", "values": {"counter": counter}})
        for amendment in wanted:
            if self.act(side, "propose", amendment=amendment, refused=None).is_success:
                self.act(side, "withdraw", str(self._shown[side]["proposal"]["number"]))

    def _note(self, what, reply):
        assert reply.status_code < 500 and reply.status_code != 400, (what, reply.text)
        headers = [header for header in reply.headers.raw if header[0] != b"date"]
        self.heard.append((what, reply.status_code, headers, reply.content))

    def _listen(self):
        """Every frame up to the present, and every notice."""
        for side, socket in self._sockets.items():
            edition = self.look(side)["edition"]
            while self._shown[side]["edition"] < edition:
                text = socket.recv(PATIENCE)
                self._shown[side] = patched(self._shown[side], json.loads(text))
                self.heard.append((f"{side or 'spectator'}: a frame", text.encode()))
        until(lambda: not self._notices_waiting())
        while self.host.calls:
            call = self.host.calls.pop(0)
            if call["path"] == "/":  # its id and key are one random number
                self.heard.append(("a notice", json.dumps(call | {"id": "", "key": ""}).encode()))

    def _notices_waiting(self):
        with self.server.store.transaction() as connection:
            return connection.execute(select(outbox.c.id)).all()
