"""What every page shares: the themes, how the lobby arrives, and how dialogs treat the keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser import axe
from tests.browser.positions import position
from tests.browser.test_lobby import button

pytestmark = pytest.mark.usefixtures("bare_ground")

PAPER, NIGHT = "rgb(241, 233, 214)", "rgb(31, 26, 21)"
PRINTED = """() => [...document.querySelectorAll(".map, .map *")].map((each) => {
    const { color, fill, stroke, backgroundColor } = getComputedStyle(each);
    return [color, fill, stroke, backgroundColor].join();
})"""


def test_the_theme_follows_the_system_until_one_is_chosen_and_is_on_before_the_client_runs(new_page, server):
    page = new_page(color_scheme="dark")
    page.goto(server.url)
    expect(page.locator("body")).to_have_css("background-color", NIGHT)
    bare = page.context.new_page()
    bare.route("**/assets/index-*.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    bare.goto(server.url)

    page.get_by_role("radio", name="Light").check()
    for tab in (page, bare):
        expect(tab.locator("body")).to_have_css("background-color", PAPER)
    bare.reload()
    assert bare.evaluate("getComputedStyle(document.body).backgroundColor") == PAPER

    page.get_by_role("radio", name="System").check()
    expect(page.locator("body")).to_have_css("background-color", NIGHT)
    page.emulate_media(color_scheme="light")
    expect(page.locator("body")).to_have_css("background-color", PAPER)


def test_the_board_has_the_switch_and_the_map_keeps_its_colours(sit, page):
    table = sit(position("march"))
    by_day = page.evaluate(PRINTED)
    table.button("Menu").click()
    page.get_by_role("radio", name="Dark").check()
    expect(page.locator("body")).to_have_css("background-color", NIGHT)
    assert page.evaluate(PRINTED) == by_day


def test_a_dialog_keeps_the_keyboard_and_gives_it_back(page, server):
    page.goto(server.url)
    (opener := button(page, "Make it yours")).press("Enter")
    for _ in range(16):  # more than it has stops, so the focus goes all the way round
        page.keyboard.press("Tab")
        assert page.evaluate("document.activeElement.matches('body, dialog *')")
    button(page, "Close").press("Enter")
    expect(opener).to_be_focused()


def test_the_lobby_can_be_used_before_every_games_scenarios_have_come(page, server):
    held = []
    page.route("**/api/catalog", lambda route: held.append(route))
    with page.expect_request("**/api/catalog"):
        page.goto(server.url)
    expect(button(page, "Start game")).to_be_enabled()
    button(page, "Next War: Taiwan").click()
    expect(page.get_by_text("Reading its scenarios…")).to_be_visible()
    held[0].continue_()
    expect(page.get_by_role("radio", name="Attack on Kaohsiung")).to_be_checked()
    expect(page.locator(".lobby-lessons a")).to_have_text(["Learn", "Learn the air war"])


def test_the_checks_find_what_is_planted(page):
    page.set_content(
        '<html lang="en"><title>Planted</title><style>@media (prefers-color-scheme: dark) { p { color: #eee } }</style>'
        "<body style='background: #fff'><p>Pale in the dark</p><button></button>"
    )
    assert [found.split(" at ")[0] for found in axe.findings(page)] == ["light: button-name", "dark: color-contrast"]
    assert len(axe.small_targets(page)) == 1
