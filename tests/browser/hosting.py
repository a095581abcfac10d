"""A real `wartable serve` process, and the people who hold its links."""

import secrets

from tests.browser.serving import Server
from tests.browser.table import Table
from wartable.engine import registry
from wartable.server.company import ID_LENGTH


class Host(Server):
    hosted = True
    command = ("serve",)

    def invite(self, game="showdown", player="Asha", **more):
        """Starts the named title, or imports a game object, with `player` on the first side. Gives the links."""
        if isinstance(game, str):
            seats = dict.fromkeys(registry.title(game).sides, "human")
            return self.call("POST", "/api/games", json={"game": game, "seats": seats, "player": player, **more})[
                "links"
            ]
        game.save(save := self.home / "imported.wartable")
        query = {"seats": "human,human", "player": player, **more}
        return self.call("POST", "/api/games/import", params=query, content=save.read_bytes())["links"]

    def pair(self, game="showdown", guest="Bilal", **more):
        """The creator's token and the guest's, with both seats taken."""
        links = self.invite(game, **more)
        return links["seat"], Seat(self, links["invitation"]).new_link("seat", player=guest)


class Seat:
    """The server as the holder of one token reaches it. It stands in for the server of a `Table`."""

    hosted = True

    def __init__(self, host, token):
        self.host, self.token = host, token
        self.url, self.id = host.url, token[:ID_LENGTH]
        self.link = f"{host.url}/#/join/{self.id}/{token}"

    def sit(self, page, table=Table):
        page.goto(self.link)
        page.wait_for_url(f"**/#/game/{self.id}/*")
        return table(page, self)

    def call(self, method, path, **options):
        return self.host.call(method, path, headers={"Authorization": f"Bearer {self.token}"}, **options)

    def snapshot(self, game_id=None, seat=None):
        return self.call("GET", f"/api/games/{self.id}", params={"seat": seat} if seat else {})

    def act(self, do, answer="", **more):
        """Acts past the page, as from another device."""
        view = self.snapshot()["view"]
        action = {"id": secrets.token_hex(16), "seat": view["side"], "revision": view["revision"], "do": do}
        return self.call("POST", f"/api/games/{self.id}/actions", json={**action, "answer": answer, **more})

    def new_link(self, kind, **more):
        wanted = {"id": secrets.token_hex(16), "kind": kind, **more}
        return self.call("POST", f"/api/games/{self.id}/links", json=wanted)["token"]
