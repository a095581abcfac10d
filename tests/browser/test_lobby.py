"""The lobby: starting, listing, resuming, importing, exporting and deleting games, and reading the rules."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

import wartable
from tests.browser.positions import position
from tests.browser.table import Table

pytestmark = pytest.mark.usefixtures("bare_ground")

MARKUP = '<img src=x onerror="alert(1)"> & co'


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def row(page, game_id):
    return page.locator(f'[data-game="{game_id}"]')


def stored(server):
    return server.call("GET", "/api/games")


def pick(page, path):
    with page.expect_file_chooser() as chooser:
        button(page, "Import a saved game…").click()
    chooser.value.set_files(path)
    return page.get_by_role("dialog")


@pytest.mark.parametrize(
    ("seat", "players"),
    [("Play India", ["human", "staff"]), ("Play Pakistan", ["staff", "human"]), ("Hot-seat", ["human", "human"])],
)
def test_two_clicks_start_a_game(page, server, seat, players):
    page.goto(server.url)
    page.get_by_role("radio", name=seat).click()
    button(page, "Start game").click()
    table = Table(page, server)
    assert server.snapshot(table.id)["summary"]["seats"] == dict(zip(["India", "Pakistan"], players, strict=True))


def test_a_double_click_starts_one_game_and_its_name_stays_text(page, server):
    page.goto(server.url)
    page.get_by_label("Name").fill(MARKUP)
    page.get_by_label("Opponent").select_option("random")
    button(page, "Start game").dblclick()
    table = Table(page, server)
    assert [game["seats"]["Pakistan"] for game in stored(server) if game["name"] == MARKUP] == ["random"]
    page.go_back()
    expect(row(page, table.id).get_by_role("heading")).to_contain_text(MARKUP)


def test_the_lobby_says_what_is_ours_and_whose_game_it_is(page, server):
    entry = server.call("GET", "/api/catalog")[0]
    house = entry["scenarios"][0]["house"]
    page.goto(server.url)
    assert house
    for words in (*house, entry["credit"], "unofficial", "drawn for play only", "forecast"):
        expect(page.locator("footer")).to_contain_text(words)


def test_games_that_wait_on_a_person_come_first_and_resume(page, own_server):
    page.goto(own_server.url)
    expect(page.get_by_text("No games yet")).to_be_visible()
    waiting = own_server.import_game(position("march"), "human,staff", "Older")
    finished = position("march")
    finished.resign("India")
    over = own_server.import_game(finished, "human,staff", "Newer")
    page.reload()
    expect(page.locator("[data-game] h3")).to_have_text(["Older Your move", "Newer Pakistan won"])
    expect(row(page, waiting)).to_contain_text("Turn 1 · Movement")
    expect(row(page, over)).to_contain_text(finished.result.level)
    row(page, waiting).get_by_role("link", name="Resume").click()
    assert Table(page, own_server).where()["IN-INF1"] == "2522"


def test_deleting_asks_first(page, server):
    doomed, spared = (server.import_game(position("march"), name=name) for name in ("Doomed", "Spared"))
    page.goto(server.url)
    button(row(page, spared), "Delete").click()
    button(page.get_by_role("dialog"), "Go back").click()
    button(row(page, doomed), "Delete").click()
    expect(page.get_by_role("dialog")).to_contain_text("Doomed")
    button(page.get_by_role("dialog"), "Delete").click()
    expect(row(page, doomed)).to_have_count(0)
    assert {doomed, spared} & {game["id"] for game in stored(server)} == {spared}


@pytest.mark.soak
def test_an_unreadable_game_says_so_and_can_be_deleted(page, own_server):
    game_id = own_server.import_game(position("march"))
    (log,) = own_server.home.rglob("*-wal")
    with closing(sqlite3.connect(str(log).removesuffix("-wal"))) as database, database:
        database.execute("UPDATE games SET summary = x'00'")
    page.goto(own_server.url)
    expect(row(page, game_id).get_by_role("heading")).to_contain_text("Damaged")
    expect(row(page, game_id).locator("a, button")).to_have_text(["Delete"])
    button(row(page, game_id), "Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.get_by_text("No games yet")).to_be_visible()


@pytest.mark.soak
def test_a_hot_seat_export_warns_and_comes_back_with_other_seats(page, own_server, tmp_path):
    game = position("march", "unit:IN-INF1", "hex:2523")
    first = own_server.import_game(game, name="Club night")
    page.goto(own_server.url)
    button(row(page, first), "Export").click()
    expect(page.get_by_role("dialog")).to_contain_text("both sides' secrets")
    with page.expect_download() as download:
        button(page.get_by_role("dialog"), "Export").click()
    assert download.value.suggested_filename == "Club night.wartable"
    download.value.save_as(save := tmp_path / "Club night.wartable")
    assert wartable.load(save).view("India")["position"] == game.view("India")["position"]

    dialog = pick(page, save)
    dialog.get_by_role("radio", name="Play the first side against the computer (India, Blue or the PRC)").click()
    button(dialog, "Import").click()
    expect(page.get_by_role("status")).to_contain_text("Imported “Club night”")
    assert [each["seats"]["Pakistan"] for each in stored(own_server)] == ["staff", "human"]


def test_a_refused_export_gives_the_reason(page, server, expected_errors):
    expected_errors.append("/export")
    game_id = server.import_game(position("march"), "human,staff")
    page.goto(server.url)
    expect(row(page, game_id)).to_be_visible()
    server.call("DELETE", f"/api/games/{game_id}")
    reason = server.http.get(f"/api/games/{game_id}/export").json()["reason"]
    button(row(page, game_id), "Export").click()
    expect(row(page, game_id).get_by_role("alert")).to_have_text(reason)


@pytest.mark.parametrize("damage", [lambda save: save[: len(save) // 2], lambda save: b"", lambda save: b"hex,terrain"])
def test_a_bad_file_is_refused_in_words_and_nothing_is_stored(page, server, expected_errors, tmp_path, damage):
    expected_errors.append("/import")
    position("march").save(save := tmp_path / "bad.wartable")
    save.write_bytes(damage(save.read_bytes()))
    reason = server.http.post("/api/games/import", content=save.read_bytes()).json()["reason"]
    before = len(stored(server))
    page.goto(server.url)
    for _ in range(2):  # the same file can be picked again
        dialog = pick(page, save)
        button(dialog, "Import").click()
        expect(dialog.get_by_role("alert")).to_have_text(f"Not imported. {reason}")
        button(dialog, "Cancel").click()
    assert len(stored(server)) == before


def test_without_the_server_the_lobby_says_so_and_keeps_the_form(page, server, expected_errors):
    expected_errors.append("ERR_FAILED")
    page.route("**/api/games?*", lambda route: route.abort())
    page.goto(server.url)
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.unroute("**/api/games?*")
    button(page, "Try again").click()
    page.get_by_label("Name").fill("Kept")
    page.route("**/api/games", lambda route: route.abort())
    button(page, "Start game").click()
    expect(page.get_by_role("form").get_by_role("alert")).to_contain_text("cannot be reached")
    expect(page.get_by_label("Name")).to_have_value("Kept")


def test_the_rules_are_all_there_and_can_be_searched(page, server):
    reference = server.call("GET", "/api/catalog/showdown/rules")
    page.goto(server.url)
    button(page, "Rules").click()
    expect(page.locator(".rule-id")).to_have_text([rule["id"] for rule in reference["rules"]])
    shown = set(page.locator(".ruling b").all_text_contents())
    assert shown == {f"Ruling {ruling['number']}" for ruling in reference["rulings"]}
    page.get_by_role("navigation", name="Sections").get_by_role("button", name="17.0").click()
    expect(page.locator('[data-rule="17.0-a"]')).to_be_in_viewport()

    search = page.get_by_role("searchbox")
    search.fill("temporary BRIDGE")
    expect(page.locator('[data-rule="2.3-a"]')).to_have_count(0)
    found = page.locator("[data-rule]").evaluate_all("all => all.map((each) => each.dataset.rule)")
    wanted = {rule["id"] for rule in reference["rules"] if "temporary bridge" in rule["text"]}
    assert wanted
    assert wanted <= set(found)
    search.fill("8.3-k")
    expect(page.locator('[data-rule="8.3-k"]')).to_be_in_viewport()
    search.fill("(*[\\")
    expect(page.get_by_text("No rule has “(*[\\” in it.")).to_be_visible()


@pytest.mark.soak
def test_older_games_come_a_page_at_a_time(page, own_server):
    ids = {own_server.new_game(pakistan="human") for _ in range(52)}
    page.goto(own_server.url)
    expect(page.locator("[data-game]")).to_have_count(50)
    button(page, "Show older games").click()
    expect(page.locator("[data-game]")).to_have_count(52)
    assert set(page.locator("[data-game]").evaluate_all("all => all.map((each) => each.dataset.game)")) == ids
    expect(button(page, "Show older games")).to_have_count(0)
