"""The game screen of Next War: Taiwan, with its guide and its dials."""

from tests.browser.theatre import Theatre

# The kinds of question that any game of Kaohsiung with a landing puts to the PRC.
MET_IN_PLAY = {"season", "weather", "interdict", "move", "sail", "convoy", "landing", "beachhead"}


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

    def give(self, choice):
        if choice.get("seldom"):
            with self.acting():
                self.menu(f"{choice['label']}…")
                self.dialog.locator(".primary").click()
        elif choice.get("notch"):
            if self.page.locator(".dial").count():
                self.page.locator(f'[data-notch="{choice["id"]}"]').click()
            self.hit(self.red)
        else:
            super().give(choice)
