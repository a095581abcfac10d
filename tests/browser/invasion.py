"""The game screen of Next War: Taiwan, with its guide and its dials."""

import uuid

from playwright.sync_api import expect

from tests.browser.theatre import Theatre

# The kinds of question that any game of Kaohsiung with a landing puts to the PRC.
MET_IN_PLAY = {"season", "weather", "interdict", "move", "sail", "convoy", "landing", "beachhead"}
FEW_ANSWERS = 15  # more are slower to send than the game is to import


class Invasion(Theatre):
    def __init__(self, page, server, game_id=None):
        super().__init__(page, server, game_id)
        self.guide = page.get_by_role("region", name="Guide")
        self.red = page.locator(":is(.prompt-bar, .cards) .primary")

    def spot(self, place):
        if place in self.cells:
            return super().spot(place)
        return self._element(self.page.locator(f'[data-box="{place}"]:not([data-echo]) .map-berth-name'))

    def click_counter(self, id):
        """In the card if it is offered there, as one that is off the table is."""
        offered = self.card.locator(f'[data-tray="{id}"]')
        offered.click() if offered.count() else super().click_counter(id)

    def shortcut(self, name):
        return self.guide.get_by_role("button", name=name)

    def hit(self, control):
        with self.acting():
            control.click()
            self.confirm_if_asked()

    def unfold(self):
        while (folded := self.card.locator('.listing-head[aria-expanded="false"]')).count():
            folded.first.click()

    def give(self, choice):
        self.unfold()
        if (entry := self.card.locator(f'[data-entry~="{choice.get("id")}"]')).count():
            entry.click()
            self.hit(self.red)
        elif choice.get("seldom"):
            with self.acting():
                self.menu(f"{choice['label']}…")
                self.dialog.locator(".primary").click()
        elif choice.get("notch"):
            if self.page.locator(".dial").count():
                self.page.locator(f'[data-notch="{choice["id"]}"]').click()
            self.hit(self.red)
        else:
            if (choice.get("hex") or choice.get("box")) and self.page.locator(".air-display").count():
                self.page.get_by_role("navigation", name="Map or air display").get_by_text("Map").click()
            super().give(choice)


def answer_by_mouse(table, answer):
    prompt = table.view()["prompt"]
    if prompt["suggested"]:
        default = next(choice for choice in prompt["choices"] if choice["id"] == prompt["suggested"])
        red = [text.strip() for text in table.red.all_inner_texts()]
        assert red == [default["label"]], (prompt["kind"], red)
    with table.page.expect_response("**/actions*") as reply:
        table.give(next(choice for choice in prompt["choices"] if choice["id"] == answer))
    assert (reply.value.ok, reply.value.request.post_data_json["answer"]) == (True, answer)


def play(page, server, game, route, wanted):
    """Gives the first answer to each wanted kind of question by mouse, and the rest unseen. Takes those kinds out."""
    table, unseen = None, []
    for answer in route:
        side, kind = game.decision.side, game.decision.kind
        revision = game.revisions[side]
        if kind in wanted:
            if not table or len(unseen) > FEW_ANSWERS:
                table, unseen = Invasion(page, server, server.import_game(game)), []
            while unseen:
                server.call("POST", f"/api/games/{table.id}/actions", json=unseen.pop(0))
            if game.decision.private:
                table.wait("covered")
                table.uncover()
            asking = f'main[data-state="asking"][data-seat="{side}"][data-revision="{revision}"][data-prompt="{kind}"]'
            expect(page.locator(asking)).to_be_attached()
            answer_by_mouse(table, answer)
            wanted.remove(kind)
        else:
            unseen.append(
                {"id": uuid.uuid4().hex, "seat": side, "revision": revision, "do": "answer", "answer": answer}
            )
        game.apply(answer)
        if table and not unseen and table.data["seat"] == side and int(table.data["revision"]) > game.revisions[side]:
            table = None  # the page has confirmed a party of one
