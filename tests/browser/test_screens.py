"""Every screen off the board, in both themes: axe finds nothing serious, it fits, and a finger can work it."""

import pytest
from playwright.sync_api import expect

from tests.browser import axe
from tests.browser.editor import Editor
from tests.browser.hosting import Seat
from tests.browser.positions import position
from tests.browser.table import Table
from tests.browser.test_lobby import button, pick, row
from tests.browser.test_packs import upload
from wartable.engine import components, registry

pytestmark = pytest.mark.usefixtures("bare_ground")

DEVICES = {
    "laptop": {"viewport": {"width": 1366, "height": 768}},
    "tablet": {"viewport": {"width": 820, "height": 1180}, "has_touch": True},
    "phone": {"viewport": {"width": 390, "height": 844}, "has_touch": True},
}
GAMES = ("showdown", "ipw", "ww3", "taiwan")
SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("dialog:modal, .sheet-body")]
    .filter((each) => each.scrollWidth > each.clientWidth + 1 || each.getBoundingClientRect().right > innerWidth)
    .map((each) => `${each.tagName}.${each.className} is ${each.scrollWidth} px wide`)"""


class Inspection:
    """Gathers the faults of one screen after another, so that a run names them all."""

    def __init__(self, page, touch):
        self.page, self.touch, self.faults = page, touch, []
        self.dialog = page.get_by_role("dialog")

    def look(self, name, within=None):
        found = axe.findings(self.page, within) + self.page.evaluate(SIDEWAYS)
        found += axe.small_targets(self.page, within) if self.touch else []
        self.faults += [f"{name}: {fault}" for fault in found]

    def look_at_dialog(self, name):
        expect(self.dialog).to_be_visible()
        self.look(name, "dialog:modal")
        button(self.dialog, "Close").click()
        expect(self.dialog).to_have_count(0)


def choose_title(page, server, game):
    page.goto(server.url)
    button(page.get_by_role("navigation", name="Games"), registry.title(game).title).click()
    expect(button(page, "Start game")).to_be_enabled()


def lobby(tour, server, tmp_path, **_):
    page, game = tour.page, position("march")
    id = server.import_game(game, "human,staff")
    game.save(save := tmp_path / "march.wartable")
    choose_title(page, server, "showdown")
    tour.look("lobby")
    button(row(page, id), "Delete").click()
    tour.look_at_dialog("delete")
    pick(page, save)
    tour.look_at_dialog("import")


def titles(tour, server, **_):
    for game in GAMES[1:]:
        choose_title(tour.page, server, game)
        tour.page.locator("details").evaluate_all("all => all.forEach((each) => { each.open = true; })")
        tour.look(f"lobby-{game}", ".lobby-title")


def rules(tour, server, **_):
    choose_title(tour.page, server, "taiwan")
    button(tour.page, "Rules").click()
    tour.page.get_by_role("searchbox").fill("storm")
    expect(tour.page.locator(".rules mark").first).to_be_visible()
    tour.look_at_dialog("rules")


def packs(tour, server, tmp_path, **_):
    page, table = tour.page, tmp_path / "crt.csv"
    text = components.own_files(registry.title("showdown"))[table.name]
    choose_title(page, server, "showdown")
    button(page, "Make it yours").click()
    table.write_text(text.replace(",Ex,", ",Oops,", 1))
    upload(page, "Upload…", table)
    expect(page.get_by_role("table", name="Faults")).to_be_visible()
    tour.look("pack-faults", "dialog:modal")
    table.write_text(text.replace(",Ex,", ",De,", 1))
    upload(page, "Upload again…", table)
    expect(page.get_by_label("Changes to crt.csv")).to_be_visible()
    tour.look("pack-changes", "dialog:modal")
    button(page, "Keep this pack").click()
    expect(page.locator(".pack-kept")).to_be_visible()
    tour.look_at_dialog("packs")


def odds(tour, server, **_):
    for game in GAMES:
        tour.page.goto(f"{server.url}/#/odds/{game}")
        expect(tour.page.get_by_label("Game", exact=True)).to_have_value(game)
        expect(tour.page.locator('.odds-result[aria-busy="false"]')).to_be_visible()
        tour.look(f"odds-{game}")


def editor(tour, server, **_):
    for game in ("showdown", "ww3"):
        bench = Editor(tour.page, server, game)
        tour.page.wait_for_selector(".editor-bar")
        bench.button("Open…").click()
        expect(bench.dialog.get_by_label("Scenario")).to_be_visible()
        tour.look_at_dialog(f"editor-{game}-open")
        tour.page.wait_for_selector(".editor .map[data-ready]", state="attached")
        for number, tool in enumerate(tour.page.get_by_role("toolbar").get_by_role("button").all()):
            tool.click()
            tour.look(f"editor-{game}-{number}", ".editor-panel" if number else None)


def invitation(tour, host, **_):
    page = tour.page
    page.goto(Seat(host, host.invite(scenario="meghna")["invitation"]).link)
    expect(page.get_by_role("region", name="Invitation")).to_contain_text("Pakistan never split")
    tour.look("invitation")
    page.get_by_role("button", name="Take the seat").click()
    tour.look_at_dialog("own-link")


def hosting(tour, host, **_):
    choose_title(tour.page, host, "showdown")
    tour.look("hosted-lobby")
    button(tour.page, "Start game").click()
    expect(tour.dialog).to_contain_text("This link works only on this computer")
    tour.look_at_dialog("invite")


def charts(tour, server, **_):
    table = Table(tour.page, server, server.import_game(position("march")))
    if not table.button("Charts").count():  # on a narrow screen it is in the menu
        table.button("Menu").click()
    table.button("Charts").click()
    tour.look_at_dialog("charts")


def company(tour, host, **_):
    mine, _ = host.pair(position("march", "unit:IN-INF1", "hex:2523"))
    table = Seat(host, mine).sit(tour.page)
    for item in ("Standing orders…", "Take back…", "Dice and luck", "Players and links", "Report a problem", "Resign…"):
        table.menu(item)
        tour.page.wait_for_load_state("networkidle")
        tour.look_at_dialog(item.split()[0].strip("…"))
    table.menu("Correct the position…")
    expect(tour.page.locator(".correction .form")).to_be_visible()
    tour.look("correction", ".correction")
    button(tour.page, "Close the correction").click()
    tour.page.locator(".chat-button").click()
    tour.page.locator(".chat").get_by_role("textbox").fill("Good luck!")
    tour.page.keyboard.press("Enter")
    expect(tour.page.locator(".message")).to_be_visible()
    tour.look("chat", ".chat")


TOURS = (lobby, hosting, invitation, titles, rules, charts, packs, odds, editor, company)
QUICK = {(lobby, "phone"), (invitation, "phone")}


@pytest.mark.parametrize(
    ("walk", "device"),
    [
        pytest.param(walk, device, marks=() if (walk, device) in QUICK else pytest.mark.soak)
        for walk in TOURS
        for device in DEVICES
    ],
)
def test_a_screen_is_accessible_in_both_themes(walk, device, new_page, server, host, tmp_path):
    tour = Inspection(new_page(**DEVICES[device]), touch="has_touch" in DEVICES[device])
    walk(tour, server=server, host=host, tmp_path=tmp_path)
    assert not tour.faults, "\n".join(tour.faults)
