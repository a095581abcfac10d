"""The army builder, from the lobby to a file, to paper and into a pick-up battle."""

import csv
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import wartable
from tests.browser.open_table import OpenTable, sit_at

pytestmark = pytest.mark.usefixtures("bare_ground")

FIXTURE = Path(__file__).parents[1] / "fixtures" / "ww3-army-format-1.csv"
NASTY = "=1+<img src=x onerror=alert(1)>"


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def type_of(page, name):
    return page.locator(".army-type").filter(has=page.locator("b").get_by_text(name, exact=True))


def points(page):
    return page.get_by_role("status", name="Points")


def card(page, name):
    return page.get_by_role("region", name=name, exact=True)


def add_stock(page, name):
    card(page, "Add a battle group").get_by_role("button", name=name).click()


def load(page, path):
    with page.expect_file_chooser() as chooser:
        button(page, "Load…").click()
    chooser.value.set_files(path)


@pytest.mark.soak
def test_an_army_is_built_saved_loaded_printed_and_fielded(page, server, tmp_path):
    page.goto(server.url)
    button(page, "World War 3").click()
    page.get_by_role("link", name="Army builder").click()
    page.get_by_label("Army's name").fill("Jersey")
    page.get_by_label("Budget").fill("600")
    page.get_by_label("Show what each holds").check()
    expect(page.get_by_role("listitem").filter(has_text="Soviet advance guard")).to_contain_text("T64/T72")
    add_stock(page, "Soviet advance guard")
    expect(points(page)).to_contain_text("229.5 of 600 points")

    button(page, "Empty group").click()
    mine = card(page, "Battle group 1")
    button(page, "Design your own…").click()
    form = page.get_by_role("dialog")
    form.get_by_role("textbox", name="Name").fill(NASTY)
    form.get_by_role("combobox", name="Class").select_option(label="Tank minus (25 pts)")
    form.get_by_role("checkbox", name="Light ATGW").check()
    expect(form).to_contain_text("A 60 · B 45 · C 30 · D 15")
    button(form, "Keep this type").click()
    type_of(page, NASTY).click(click_count=6)
    button(page, "Foot").click()
    expect(type_of(page, "M113")).to_have_count(0)
    type_of(page, "Rifle group").click(click_count=5)
    expect(mine).to_contain_text("it has 11 stands, and a battle group has 12")
    expect(button(page, "Play with it…")).to_be_disabled()
    button(mine, "One more Rifle group").click()
    expect(mine).to_contain_text(re.compile(r"✓ 12/12\s*189 pts"))
    button(mine, "Grade A").click()
    expect(points(page)).to_contain_text("607.5 of 600 points · 7.5 over")
    button(mine, "Grade B").click()
    expect(points(page)).to_contain_text("513 of 600 points · 87 left ✓ Legal")

    with page.expect_download() as download:
        button(page, "Save").click()
    assert download.value.suggested_filename == "Jersey.csv"
    download.value.save_as(file := tmp_path / "Jersey.csv")
    rows = csv.DictReader(file.read_text("utf-8-sig").splitlines())
    assert [row["value"] for row in rows if row["entry"] == "type"] == [f"'{NASTY}"]
    button(page, "Clear").click()
    expect(mine).to_have_count(0)
    load(page, file)
    expect(points(page)).to_contain_text("513 of 600 points")

    button(page, "Print…").click()
    roster = page.get_by_role("dialog", name="Roster")
    roster.get_by_label("Scale").select_option("15 mm")
    sheet = card(roster, "Battle group 1")
    expect(sheet).to_contain_text("Morale: 4+")
    row = sheet.get_by_role("row").filter(has_text=NASTY)
    expect(row).to_contain_text(re.compile(r"45HQ23456MA12 / 6 in.*60 / 18 in.*Medium gun18 in 1,500 m522345"))
    page.emulate_media(media="print")
    expect(roster.get_by_role("heading", name="Results", exact=True)).to_be_visible()
    expect(page.locator("button:visible")).to_have_count(0)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 2
    page.emulate_media(media="screen")
    button(roster, "Back to the list").click()

    button(page, "Play with it…").click()
    expect(page.get_by_role("radio", name="Pick-up battle")).to_be_checked()
    button(page, "Start game").click()
    table = OpenTable(page, server)
    button(page, "Use that list").click()
    expect(points(page)).to_contain_text("513 of 600 points")
    table.press("Field this army")
    expect(page.locator('.battlefield [data-counter^="B"]')).to_have_count(24)
    assert re.search(r"Blue fields Jersey: 2 battle groups, 513 points\.\nRed fields", table.log())
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_a_bad_file_names_its_cell_and_the_list_outlasts_it_and_a_reload(page, server, tmp_path, expected_errors):
    expected_errors.append("/import")
    page.goto(f"{server.url}/#/army/ww3")
    load(page, FIXTURE)
    expect(card(page, "1-7")).to_be_visible()
    (bad := tmp_path / "bad.csv").write_bytes(FIXTURE.read_bytes().replace(b"FV 432", b"FV 423"))
    load(page, bad)
    expect(page.get_by_role("alert")).to_contain_text("bad.csv, row 17, column value")
    button(card(page, "1-7"), "Remove").click()
    expect(card(page, "1-7")).to_have_count(0)
    button(page, "Undo").click()
    page.reload()
    expect(card(page, "1-7")).to_contain_text("FV 432")
    expect(points(page)).to_contain_text("of 1,200 points")


@pytest.mark.soak
def test_at_one_screen_the_first_list_is_kept_from_the_second_player(page, server):
    page.goto(f"{server.url}/#/army/ww3")
    page.get_by_label("Army's name").fill("Hush")
    add_stock(page, "German panzer")
    table = sit_at(page, server, wartable.new_game("ww3", "pick-up", 1), "human,human")
    table.uncover()
    button(page, "Use that list").click()
    table.press("Field this army")
    expect(table.cover).to_contain_text("For Red's eyes only")
    assert "Hush" not in page.content()
    table.uncover()
    expect(page.get_by_role("heading", name="Red's army")).to_be_visible()
    expect(points(page)).to_contain_text("0 of 500 points")
    assert "Hush" not in page.content() + str(server.snapshot(table.id, "Red"))
    add_stock(page, "Soviet tank")
    table.press("Field this army")
    table.uncover()
    assert "Blue fields Hush" in table.log()
