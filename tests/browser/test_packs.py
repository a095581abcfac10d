"""The owner's journey: from the lobby's workbook to a combat with the box's own values."""

import re

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.hosting import Seat
from tests.browser.positions import SCENARIOS
from tests.browser.table import Table
from tests.browser.test_combat import CHANCES, strengths
from tests.browser.test_lobby import MARKUP, button, row
from tests.server.test_packs import armour

pytestmark = pytest.mark.usefixtures("bare_ground")

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.querySelector("dialog").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def type_over(book, sheet, column, value, /, **key):
    """Changes one cell, in the row that has these values. Gives the row's number."""
    rows = list(book[sheet].iter_rows())
    header = next(names for row in rows if column in (names := [cell.value for cell in row]))
    (found,) = (row for row in rows if all(str(row[header.index(name)].value) == it for name, it in key.items()))
    found[header.index(column)].value = value
    return found[0].row


def upload(page, control, *paths):
    with page.expect_file_chooser() as chooser:
        button(page, control).click()
    chooser.value.set_files(paths)


def lines(table):
    expect(table).to_be_visible()
    return table.locator("tbody tr").evaluate_all("rows => rows.map(row => [...row.cells].map(it => it.textContent))")


def test_an_owners_values_go_from_the_workbook_into_a_combat(page, server, tmp_path):
    path = tmp_path / "My box.xlsx"
    page.goto(server.url)
    expect(page.get_by_label("Components")).to_have_count(0)
    button(page, "Make it yours").click()
    with page.expect_download() as download:
        button(page, "Download the workbook").click()
    assert download.value.suggested_filename == "Showdown.xlsx"
    download.value.save_as(path)

    book = openpyxl.load_workbook(path)
    counter = type_over(book, "counters", "attack", "lots", id="IN-ARM1")
    cell = type_over(book, "crt", "result", "Dee", die="6", column="12")
    book.save(path)
    upload(page, "Upload…", path)
    faults = lines(page.get_by_role("table", name="Faults"))
    assert [fault[:3] for fault in faults] == [
        ["sheet counters", str(counter), "attack"],
        ["sheet crt", str(cell), "result"],
    ]
    expect(button(page, "Keep this pack")).to_have_count(0)

    type_over(book, "counters", "attack", 19, id="IN-ARM1")
    type_over(book, "crt", "result", "De", die="6", column="12")
    book.save(path)
    upload(page, "Upload again…", path, SCENARIOS / "unsupported.toml")
    assert lines(page.get_by_label("Changes to counters.csv")) == [[f"IN-ARM1 (row {counter})", "attack", "7", "19"]]
    assert [line[1:] for line in lines(page.get_by_label("Changes to crt.csv"))] == [["result", "Ex", "De"]]
    button(page, "Keep this pack").click()
    expect(page.locator(".pack-kept")).to_have_count(1)
    button(page, "Play").click()

    expect(page.get_by_role("radio", name="India is about to attack")).to_be_checked()
    page.get_by_role("radio", name="Hot-seat").check()
    page.get_by_label("Roll our own dice").check()
    button(page, "Start game").click()
    table = Table(page, server)
    table.uncover()
    table.choose("2523")
    assert strengths(table)[0] == "22"  # with the infantry's 3
    odds = table.card.locator(".chances").evaluate(CHANCES)
    assert next(code for faces, code, *_ in odds["rows"] if "6" in faces) == "De"
    table.press(re.compile("^Attack with"))
    table.press("It is a 6")
    expect(table.dice).to_contain_text("De, ")
    expect(table.counter("PA-INF1")).to_have_count(0)

    page.goto(server.url)
    expect(row(page, table.id).locator(".lobby-tags span")).to_have_text(
        ["Owner's pack: My box", "Dice rolled by hand"]
    )


@pytest.mark.soak
def test_a_pack_is_dropped_updated_renamed_and_deleted_and_its_game_stays_as_it_was(page, server, tmp_path):
    def attack_in(changes):
        return lines(changes.get_by_label("Changes to counters.csv"))[0][-1]

    def update(attack):
        (path := tmp_path / "Counters.CSV").write_text(armour(attack)["counters.csv"].replace(",", "\t"))
        upload(page, "Update…", path)

    page.goto(server.url)
    button(page, "Make it yours").click()
    expect(button(page, "Upload…")).to_be_enabled()
    page.evaluate(DROP, ["counters.csv", armour(9)["counters.csv"]])
    button(page, "Keep this pack").click()
    button(page, "Play").click()
    button(page, "Start game").click()
    page.wait_for_url("**/#/game/*")
    id = page.url.rpartition("/")[2]

    page.goto(server.url)
    expect(page.get_by_label("Components").locator(":checked")).to_have_text("My pack")
    button(page, "Make it yours").click()
    kept = page.locator(".pack-kept")
    update("ten")
    expect(page.get_by_role("alert")).to_contain_text("Not imported: 1 fault")
    button(page, "Cancel").click()
    button(kept, "Changes").click()
    assert attack_in(kept) == "9"
    update(10)
    button(page, "Update the pack").click()
    button(kept, "Rename").click()
    page.get_by_label("New name").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(kept.get_by_role("heading")).to_contain_text(MARKUP)
    button(kept, "Changes").click()
    assert attack_in(kept) == "10"
    button(kept, "Delete").click()
    button(kept, "Delete the pack").click()
    expect(kept).to_have_count(0)
    page.keyboard.press("Escape")

    expect(page.get_by_label("Components")).to_have_count(0)
    button(row(page, id), "Changes").click()
    assert attack_in(page.get_by_role("dialog")) == "9"


@pytest.mark.soak
def test_an_invitation_tells_of_the_pack_and_the_dice(page, host):
    page.goto(Seat(host, host.invite(pack=armour(9), pack_name=MARKUP, dice="manual")["invitation"]).link)
    terms = page.locator(".lobby-terms")
    expect(terms).to_contain_text(f"An owner's pack, “{MARKUP}”")
    expect(terms).to_contain_text("Rolled by hand")
    button(page, "See what it changes").click()
    assert lines(page.get_by_label("Changes to counters.csv")) == [["IN-ARM1 (row 2)", "attack", "7", "9"]]
