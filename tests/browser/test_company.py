"""Two people in two browsers: chat, names, consent, links, notices and the end of a game."""

import re
import shlex
import sys

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

import wartable
from tests.browser import serving
from tests.browser.hosting import Seat
from tests.browser.positions import position
from tests.browser.test_saving import ACTIONS
from tests.server.mocks import HookHost, MailServer
from wartable.cli import app

pytestmark = pytest.mark.usefixtures("bare_ground")

MARKUP = "<img src=x onerror=alert(1)> see a hat, uncle?"  # with most of the board's keys in it
SWAP_HASH = """([kept, other]) => {
    for (const [key, value] of Object.entries(localStorage)) localStorage.setItem(key, value.replace(kept, other));
}"""
IMPATIENT = "from wartable import cli; from wartable.server import patience; patience.PATIENCE_DAYS = 0; cli.main()"


def region(table, name):
    return table.page.get_by_role("region", name=name, exact=True)


def test_chat_and_names_are_text_and_typing_plays_nothing(meet, expected_errors):
    asha, bilal = meet(position("assault"))
    before = asha.data
    asha.page.keyboard.press("/")
    expect(asha.page.get_by_label("Message")).to_be_focused()
    asha.page.keyboard.type(f"{MARKUP}\n")
    expect(asha.page.get_by_role("log").last).to_contain_text(MARKUP)
    region(asha, "Chat").locator(".message p").click()
    asha.page.keyboard.type("ec")
    asha.page.get_by_label("Message").fill("Your move soon")
    asha.button("Send").click()
    expect(bilal.button("Chat, 2 unread")).to_be_visible()
    expect(asha.dialog).to_have_count(0)
    assert asha.data == before

    expected_errors.append("status of 429")
    asha.page.route(ACTIONS, lambda route: route.fulfill(status=429, json={"reason": "Too fast"}), times=1)
    asha.page.keyboard.type("One too many\n")
    expect(region(asha, "Chat").get_by_role("alert")).to_have_text("Too fast")
    expect(asha.page.get_by_label("Message")).to_have_value("One too many")

    asha.menu("Players and links")
    asha.page.get_by_label("Your name as India").fill("<b>Ash</b>")
    asha.button("Rename").click()
    expect(bilal.prompt).to_contain_text("Waiting for <b>Ash</b> (India)")
    bilal.button("Chat, 2 unread").click()
    expect(region(bilal, "Chat").locator(".message p")).to_have_text([MARKUP, "Your move soon"])
    expect(bilal.button("Chat")).to_be_visible()
    bilal.page.reload()
    expect(bilal.button("Chat")).to_be_visible()


def test_orders_answer_and_corrections_and_take_backs_need_consent(meet):
    asha, bilal = meet(position("unsupported"))

    def counters():
        return asha.view()["position"]["counters"]

    asha.menu("Correct the position…")
    asha.page.get_by_label("What to correct").select_option("remove")
    asha.click("2826")
    asha.button("Propose").click()
    expect(region(bilal, "Proposal")).to_contain_text("IN-MEC1")
    expect(asha.counter("IN-MEC1")).to_have_count(1)
    bilal.button("Accept").click()
    expect(asha.counter("IN-MEC1")).to_have_count(0)
    region(asha, "The answer to the proposal").get_by_label("Dismiss").click()
    start = counters()

    bilal.menu("Standing orders…")
    retreats = bilal.dialog.get_by_role("group", name="Retreats")
    retreats.get_by_role("combobox").select_option(label="Retreat, unless that costs a step too")
    retreats.get_by_label("This turn only").check()
    bilal.button("Leave the rest to the staff").click()
    bilal.button("Save").click()
    expect(bilal.dialog).to_have_count(0)
    bilal.menu("Standing orders…")
    expect(retreats).to_contain_text("Lapses at the end of turn 1")
    expect(bilal.dialog.get_by_role("group", name="SAM fire")).to_contain_text("Stands until you change it")
    bilal.button("Close").click()

    asha.choose("2523")
    asha.press(re.compile("^Attack with"))
    assert asha.view()["waiting_on"] == "India"
    for table, answer, told, words in (
        (asha, "Withdraw", bilal, "Asha (India): Withdrew"),
        (bilal, "Decline", asha, "Bilal (Pakistan): Declined"),
        (bilal, "Accept", asha, "Bilal (Pakistan): Accepted"),
    ):
        assert counters() != start
        asha.button("Take back").click()
        asha.dialog.get_by_role("radio").last.check()
        asha.button("Propose").click()
        expect(region(bilal, "Proposal")).to_contain_text(re.compile("Asha.*take-back.*struck out"))
        expect(region(asha, "Proposal").get_by_role("button")).to_have_text(["Withdraw"])
        table.button(answer).click()
        expect(region(told, "The answer to the proposal")).to_contain_text(words)
        region(told, "The answer to the proposal").get_by_label("Dismiss").click()
        expect(told.page.locator(".strip")).to_have_count(0)
    assert counters() == start


@pytest.mark.soak
def test_each_link_is_replaced_and_the_old_one_opens_nothing(host, page, new_page, expected_errors):
    expected_errors.append("status of 40[13]")
    links = host.invite(position("assault"))
    asha = Seat(host, links["seat"]).sit(page)
    asha.menu("Players and links")
    expect(asha.dialog).to_contain_text("Nobody has taken this seat yet")
    names = {"invitation": "Invitation", "spectator": "Spectator link", "seat": "Your own link"}
    made = {}
    for kind, name in names.items():
        region(asha, name).get_by_role("button", name=re.compile("Replace|Make one")).click()
        asha.button("Make a new link").click()
        expect(region(asha, name)).to_contain_text("This link is new")
        made[kind] = region(asha, name).get_by_role("textbox").input_value().rpartition("/")[2]
    mine = host.call("POST", "/api/games/mine", json={"tokens": [*made.values(), *(links[kind] for kind in names)]})
    assert {game["token"]: game["role"] for game in mine["games"]} == dict(enumerate(names))

    Seat(host, made["invitation"]).new_link("seat", player="Bilal")
    expect(asha.dialog).to_contain_text("Bilal")
    expect(region(asha, "Invitation")).to_have_count(0)

    watcher = new_page()
    watcher.goto(Seat(host, made["spectator"]).link)
    watcher.get_by_role("button", name="Menu").click()
    expect(watcher.locator("#game-menu")).to_contain_text("Dice and luck")
    expect(watcher.get_by_role("button", name=re.compile("Chat|Take back|Correct|orders|Resign|links"))).to_have_count(
        0
    )


@pytest.mark.soak
def test_the_report_the_resignation_and_the_check_of_the_dice(host, page):
    india, pakistan = (Seat(host, token) for token in host.pair(position("unsupported")))
    pakistan.act("order", order={"topic": "retreat", "choice": "staff"})
    asha = india.sit(page)
    asha.choose("2523")
    asha.press(re.compile("^Attack with"))
    die = int(asha.dice.get_by_role("img", name="Die").get_attribute("aria-label")[-1])
    expect(region(asha, "Abandoned game")).to_have_count(0)

    with page.expect_download() as report:
        asha.menu("Report a problem")
    assert wartable.load(report.value.path()).log(None)[-1].text == india.snapshot()["log"][-1]["text"]
    asha.button("Done").click()

    asha.menu("Dice and luck")
    row = asha.dialog.get_by_role("row", name=re.compile("^Attacks"))
    expect(row.get_by_role("cell")).to_have_text(["1", f"{die}.0", "3.5 ± 3.4", ""])
    mark, band = (row.locator(part).bounding_box() for part in (".mark", "rect"))
    assert (mark["x"] + mark["width"] / 2 > band["x"] + band["width"] / 2) == (die <= 3)  # low is lucky in Showdown
    expect(asha.dialog).to_contain_text("Secret until the game is over")
    published = asha.dialog.locator("code").inner_text()
    asha.button("Close").click()

    asha.menu("Resign…")
    asha.press("Resign")
    asha.button("Check the dice").click()
    expect(page.locator(".seal")).to_contain_text(india.snapshot()["seal"]["seed"])
    with page.expect_download() as save:
        asha.button("Export the game").click()
    command = shlex.split(page.locator(".command").inner_text())
    assert command[-1] == published
    checked = CliRunner().invoke(app, [str(save.value.path()) if word == "FILE" else word for word in command[1:]])
    assert (checked.exit_code, "Verified" in checked.output) == (0, True), checked.output

    expect(page.locator(".seal")).to_contain_text("It is the hash that this browser first saw")
    page.evaluate(SWAP_HASH, [published, other := published[::-1]])
    asha.reload()
    asha.button("Check the dice").click()
    expect(asha.dialog.get_by_role("alert")).to_contain_text(f"first saw another hash: {other}")
    expect(page.locator(".command")).to_contain_text(other)


@pytest.mark.soak
def test_notices_are_set_and_an_abandoned_game_is_claimed(own_host, page, monkeypatch, expected_errors):
    expected_errors.append(r"status of 4\d\d .*/address")
    monkeypatch.setattr(serving, "SEEDED", [sys.executable, "-P", "-c", IMPATIENT])
    with MailServer() as mailer, HookHost() as hooks:
        mail = {"SMTP_HOST": "127.0.0.1", "SMTP_PORT": mailer.settings.port, "SMTP_SECURITY": "none"}
        host = own_host(**mail, SMTP_FROM="games@games.test", WEBHOOK_HOSTS=hooks.origin, PUBLIC_URL=hooks.origin)
        slow, seat = (Seat(host, token) for token in host.pair(position("assault")))
        expect(region(slow.sit(page), "Time is short")).to_contain_text("Bilal (Pakistan) may claim the win")
        bilal = seat.sit(page)
        bilal.menu("Turn notices…")
        page.get_by_label("Mail address or webhook").fill("bilal@games.test")
        bilal.button("Mail me the code").click()
        expect(page.get_by_label("Code")).to_be_focused()
        page.keyboard.type("wrong\n")
        expect(bilal.dialog.get_by_role("alert")).to_contain_text("not the code")
        page.get_by_label("Code").fill(re.search(r"in the game: (\S+)", mailer.letters[0][1].get_content())[1])
        bilal.button("Use this address").click()
        expect(bilal.dialog).to_contain_text("Notices go to bilal@games.test")
        page.get_by_label("Mail address or webhook").fill(f"{hooks.origin}/turns")
        bilal.button("Use this address").click()
        expect(bilal.dialog).to_contain_text(f"Notices go to {hooks.origin}/turns")
        bilal.button("Stop them").click()
        expect(bilal.dialog).to_contain_text("No notices are sent")
        assert seat.snapshot()["address"] == ""
        bilal.button("Close").click()

        bilal.button("Claim the win…").click()
        bilal.press("Claim the win")
        expect(bilal.dialog).to_contain_text("Pakistan wins")
