"""Two people, each in a browser of their own, on a hosted server. A breach of its content policy fails any test."""

import re

import pytest
from playwright.sync_api import expect

import wartable
from tests.browser.hosting import Seat
from tests.browser.invasion import Invasion
from tests.browser.open_table import OpenTable, near
from tests.browser.positions import position
from tests.browser.table import Table
from tests.browser.test_lobby import MARKUP, button, pick, row
from tests.browser.test_saving import ACTIONS, NO_NETWORK, moves_logged, sent_actions
from tests.browser.test_watching import hexes_of
from tests.browser.test_ww3_armies import add_stock
from tests.browser.test_ww3_orders import duel
from tests.browser.theatre import Theatre

pytestmark = pytest.mark.usefixtures("bare_ground")

TOKEN = re.compile(r"[0-9a-f]{16}[\w-]{32}")
KEY = "open-sesame-2026"
NO_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError"); },
})"""
HOLD_REPLAYS = "localStorage.setItem('wartable.replay-speed', 0.001)"
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def new_page(new_page):
    """No page may put a token in what it asks for, say where it came from, or keep a token in its address bar."""
    told, pages = [], []

    def open_page(**options):
        page = new_page(permissions=["clipboard-read", "clipboard-write"], **options)
        page.context.on("request", lambda request: told.extend([request.url, request.headers.get("referer", "")]))
        page.on("websocket", lambda socket: told.append(socket.url))
        pages.append(page)
        return page

    yield open_page
    assert told
    assert not [url for url in (*told, *(page.url for page in pages)) if TOKEN.search(url)]


def copied(page, label):
    field = page.locator(".link-field", has=page.get_by_label(label, exact=True))
    button(field, "Copy").click()
    expect(field.get_by_role("status")).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def welcomed(page, host):
    """Takes up a new seat from the dialog that gives its link."""
    seat = Seat(host, TOKEN.search(copied(page, "Your own link"))[0])
    expect(page.get_by_role("dialog")).to_contain_text("the only key to your seat")
    button(page, "Done").click()
    return Table(page, seat)


def lose_the_reply(page, pattern):
    def lose(route):
        route.fetch()
        route.abort()

    page.route(pattern, lose, times=1)


def hand_over(seat):
    """Gives the default or the last answer, past the page, until the other side is asked."""
    while prompt := seat.snapshot()["view"]["prompt"]:
        ending = [choice["id"] for choice in prompt["choices"] if choice.get("ends_phase")]
        seat.act("answer", prompt.get("suggested") or (ending or [prompt["choices"][0]["id"]])[0])


def is_live(table):
    table.wait("asking", "waiting")
    view = table.view()
    expect(table.root).to_have_attribute("data-revision", str(view["revision"]))
    places = {each["id"]: each["hex"] or each["box"] for each in view["position"]["counters"]}
    return table.where().items() <= places.items()  # a tall stack is not drawn whole


def test_a_friend_is_invited_and_takes_the_seat_once(new_page, own_host, expected_errors):
    expected_errors += ["status of 401 .*/api/games$", NO_NETWORK]
    host, asha, bilal, late = own_host(CREATION_KEY=KEY, GAMES_PER_DAY=1), new_page(), new_page(), new_page()
    asha.goto(host.url)
    asha.get_by_role("radio", name="Play Pakistan against a friend").click()
    asha.get_by_label("The game's name").fill(MARKUP)
    asha.get_by_label("Your name").fill(MARKUP)
    asha.get_by_label("Key, from").fill("ключ")
    button(asha, "Start game").click()
    expect(asha.get_by_role("alert")).to_contain_text("operator's key")
    asha.get_by_label("Key, from").fill(KEY)
    lose_the_reply(asha, "**/api/games")
    button(asha, "Start game").click()
    expect(asha.get_by_role("alert")).to_contain_text("cannot be reached")
    button(asha, "Start game").dblclick()
    invitation = copied(asha, "Invitation")
    first = welcomed(asha, host)
    expect(asha.locator(".notices")).to_contain_text("Nobody has come to play India yet")

    for page in (bilal, late):
        page.goto(invitation)
        expect(page.get_by_role("heading", level=2)).to_contain_text(f"{MARKUP} invites you to play Showdown")
        assert page.url == f"{host.url}/#/join/{first.id}"
    bilal.reload()
    bilal.get_by_label("Your name").fill("<b>Bilal</b>")
    lose_the_reply(bilal, "**/links")
    button(bilal, "Take the seat and play India").click()
    expect(bilal.get_by_role("alert")).to_contain_text("cannot be reached")
    button(bilal, "Take the seat and play India").click()
    second = welcomed(bilal, host)
    assert (first.data["seat"], second.data["seat"]) == ("Pakistan", "India")
    assert [player["name"] for player in first.server.snapshot()["players"]] == ["<b>Bilal</b>", MARKUP]
    expect(asha.locator(".notice")).to_have_count(0)

    expected_errors.append("status of 401 .*/links")
    button(late, "Take the seat and play India").click()
    expect(late.get_by_role("alert")).to_contain_text("It has been used or replaced")
    late.goto(f"{host.url}/#/game/{first.id}")
    expected_errors.append(f"status of 401 .*/{first.id}")
    expect(late.get_by_role("alert")).to_contain_text("This browser has no link for this game")
    bilal.goto(invitation)  # from the same mail, next day
    assert Table(bilal, second.server).data["seat"] == "India"
    asha.goto(host.url)
    expect(asha.locator("[data-game]")).to_have_count(1)
    expect(row(asha, first.id)).to_contain_text(re.compile(f"{re.escape(MARKUP)}.*against <b>Bilal</b>"))


def test_two_people_play_across_a_disconnect_and_a_restart(new_page, host, expected_errors):
    expected_errors.append(NO_NETWORK)
    pages, frames = [new_page(), new_page()], []
    pages[1].add_init_script(HOLD_REPLAYS)
    pages[1].on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    asha, bilal = (Seat(host, token).sit(page) for token, page in zip(host.pair(position("march")), pages, strict=True))
    expect(bilal.prompt).to_contain_text("Waiting for Asha")
    assert (asha.page.title().startswith("Your move"), bilal.page.title().startswith("Your move")) == (True, False)

    sent = sent_actions(asha.page)
    with asha.acting():
        asha.page.mouse.dblclick(*asha.spot("2522"))
    asha.page.route(ACTIONS, lambda route: route.abort(), times=1)
    asha.choose("2521")
    assert [action["answer"] for action in sent] == ["unit:IN-INF1", "hex:2521", "hex:2521"]
    expect(bilal.counter("IN-INF1")).to_have_attribute("data-at", "2521")
    expect(bilal.counter("IN-INF1")).to_be_in_viewport()
    assert '"patch"' in frames[-1]

    bilal.page.context.set_offline(True)
    expect(bilal.saving).to_contain_text("reconnecting")
    asha.select("IN-INF2")
    lose_the_reply(asha.page, ACTIONS)
    asha.choose("2525")
    asha.select("IN-ARM1")
    question = asha.prompt.inner_text()
    host.kill()
    try:
        asha.click("2721")
        expect(asha.saving).to_have_text("Not saved")
        assert asha.prompt.inner_text() == question
    finally:
        host.start()
    expect(asha.saving).to_have_text("Saved")
    assert moves_logged(asha) == ["2521", "2525", "2721"]
    hand_over(asha.server)

    bilal.page.context.set_offline(False)
    bilal.wait("replay")
    assert [bilal.where()[id] for id in ("IN-INF1", "IN-INF2", "IN-ARM1")] == ["2521", "2524", "2722"]
    bilal.press("Skip replay")
    assert is_live(bilal)
    expect(bilal.page).to_have_title(re.compile("^Your move"))
    while bilal.data["prompt"] != "move":
        bilal.end_phase()
    bilal.move("PA-ARM1", "2813")
    expect(asha.counter("PA-ARM1")).to_have_attribute("data-at", "2813")
    expect(asha.prompt).to_contain_text("Waiting for Bilal")
    log = bilal.page.locator(".log-list").text_content()
    bilal.reload()
    assert bilal.page.locator(".log-list").text_content() == log


def test_each_sees_one_seat_through_a_combat_a_reload_and_a_stale_tab(meet, new_page, host):
    asha, bilal = meet(position("assault", "hex:2523", "with:IN-ARM1,IN-INF1"))
    watcher = Seat(host, bilal.server.new_link("spectator")).sit(new_page())
    deaf = asha.page.context.new_page()
    deaf.route_web_socket("**/live*", lambda socket: None)
    stale = Table(deaf, asha.server, asha.id)
    markers = asha.page.locator("[data-pick], [data-choice]").first
    with asha.acting():
        markers.click()
    stale.page.locator("[data-pick], [data-choice]").first.click()
    expect(stale.refusal).to_contain_text("The game had moved on")
    assert stale.data == asha.data

    hand_over(asha.server)
    bilal.wait("asking")
    before = bilal.prompt.inner_text(), bilal.card.inner_text(), bilal.data
    bilal.reload()
    assert (bilal.prompt.inner_text(), bilal.card.inner_text(), bilal.data) == before
    expect(watcher.prompt).to_contain_text("Waiting for Bilal")
    assert [table.data.get("seat") for table in (asha, bilal, watcher)] == ["India", "Pakistan", None]
    assert [table.cover.count() + table.button("My secrets").count() for table in (asha, bilal, watcher)] == [0, 0, 0]


def test_what_was_missed_replays_once_and_ends_on_the_live_position(page, host):
    asha, bilal = (Seat(host, token) for token in host.pair(position("march")))
    for answer in ("unit:IN-INF1", "hex:2521"):
        asha.act("answer", answer)
    hand_over(asha)
    before = bilal.snapshot()
    page.goto(bilal.link)
    expect(page.locator(".prompt")).to_contain_text(re.compile("Replay: .*IN-INF1 moves"))
    table = Table(page, bilal)
    assert is_live(table)
    assert bilal.snapshot() == before
    table.hold_replays()
    assert table.data["state"] == "asking"
    expect(table.button("Watch them")).to_be_visible()

    hand_over(bilal)
    table.wait("waiting")
    page.evaluate(HIDE, True)
    while asha.snapshot()["view"]["prompt"]["kind"] != "move":
        asha.act("answer", "end")
    for answer in ("unit:IN-INF2", "hex:2525"):
        asha.act("answer", answer)
    expect(table.counter("IN-INF2")).to_have_attribute("data-at", "2525")
    page.evaluate(HIDE, False)
    expect(table.prompt).to_contain_text(re.compile("Replay: .*IN-INF2 moves"))


@pytest.mark.soak
def test_my_games_puts_my_moves_first_and_keeps_itself_fresh(page, host):
    page.clock.install()
    games = {name: [Seat(host, token) for token in host.pair(position("march"), name=name)] for name in "ABC"}
    watched = Seat(host, games["C"][0].new_link("spectator"))
    page.route("**/board", lambda route: route.fulfill(status=204))  # the links are kept, and no map need be drawn
    for seat in (games["A"][0], games["B"][1], watched):
        page.goto(seat.link)
        page.wait_for_url(f"**/game/{seat.id}/*")
    page.goto(f"{host.url}/#/")
    titles = page.locator("[data-game] h3")
    expect(titles.first).to_have_text("A Your move")
    assert sorted(titles.all_inner_texts()[1:]) == ["B Waiting for Asha", "C India to move"]
    expect(page).to_have_title(re.compile(r"^\(1\) Your move"))

    for name in "AB":
        hand_over(games[name][0])
    games["B"][0].act("say", "Over to you")
    games["C"][0].new_link("spectator")
    page.clock.fast_forward(16_000)
    expect(titles).to_have_text(["B Your move", "A Waiting for Bilal", "C Dead link"])
    expect(row(page, games["B"][1].id)).to_contain_text("1 new message")
    button(row(page, watched.id), "Forget").click()
    expect(titles).to_have_count(2)


@pytest.mark.soak
def test_a_busy_server_is_waited_for_and_a_replaced_link_says_so(page, host, expected_errors):
    expected_errors.append("status of (429|503|401)")
    table = Seat(host, host.pair(position("march", "unit:IN-INF1"))[0]).sit(page)
    for status, reason in ((429, "Too many requests. Try again in 1 s"), (503, "The disk is full")):
        refusal = {"status": status, "json": {"reason": reason}, "headers": {"Retry-After": "1"}}
        page.route(ACTIONS, lambda route, _, refusal=refusal: route.fulfill(**refusal))
        if status == 429:
            table.click("2521")
        expect(page.get_by_role("alert")).to_contain_text(f"Your last move is not saved. {reason}")
    assert moves_logged(table) == []
    page.unroute(ACTIONS)
    expect(table.saving).to_have_text("Saved")
    assert moves_logged(table) == ["2521"]

    renewed = Seat(host, table.server.new_link("seat"))
    expect(page.get_by_role("alert")).to_contain_text("This link no longer opens the game")
    page.goto(table.server.link)
    expect(page.get_by_role("heading", name="This link opens no game")).to_be_visible()
    assert renewed.sit(page).where()["IN-INF1"] == "2521"


@pytest.mark.soak
def test_a_phone_that_stores_nothing_imports_a_game_and_plays_it(new_page, host, tmp_path):
    page = new_page(viewport={"width": 390, "height": 800})
    page.add_init_script(NO_STORAGE)
    position("march").save(save := tmp_path / "Club night.wartable")
    page.goto(host.url)
    dialog = pick(page, save)
    dialog.get_by_label("Opponent").select_option("staff")
    button(dialog, "Import").click()
    table = welcomed(page, host)
    table.reload()
    expect(page.locator(".notices")).to_contain_text("This browser cannot keep your link")
    button(page, "Dismiss").click()
    table.move("IN-INF1", "2521")
    assert moves_logged(table) == ["2521"]
    assert page.evaluate("document.querySelector('.top-bar').scrollWidth") <= 390
    page.get_by_role("link", name="Lobby").click()
    expect(row(page, table.id)).to_contain_text("You play India against the computer")


def test_an_import_against_a_friend_seats_the_importer_on_the_side_that_was_chosen(page, host, tmp_path):
    position("march").save(save := tmp_path / "Club night.wartable")
    page.goto(host.url)
    dialog = pick(page, save)
    dialog.get_by_role("radio", name="Play the second side").click()
    button(dialog, "Import").click()
    expect(page.get_by_label("Invitation", exact=True)).to_be_visible()
    assert (welcomed(page, host).data["seat"], page.url.rpartition("/")[2]) == ("Pakistan", "pakistan")


def test_hot_seat_is_still_covered_on_a_hosted_server(page, host):
    links = host.invite(position("assault", "hex:2523", "with:IN-ARM1,IN-INF1"), hot_seat=True)
    table = Seat(host, links["seat"]).sit(page)
    expect(table.cover).to_contain_text("For India's eyes only")
    table.uncover()
    assert table.data["state"] == "asking"


def take_turns(tables, answers):
    """Each answers so many questions by mouse, and the other's page keeps up."""
    given = dict.fromkeys(tables, 0)
    while min(given.values()) < answers:
        table = next(table for table in tables if table.view()["prompt"])
        if given[table] == answers:
            hand_over(table.server)
            continue
        assert is_live(table)
        prompt = table.view()["prompt"]
        usual = [each for each in prompt["choices"] if each["id"] == prompt["suggested"] or each.get("ends_phase")]
        table.give((usual or prompt["choices"])[0])
        given[table] += 1
    assert all(map(is_live, tables))


@pytest.mark.soak
def test_an_exchange_in_indo_pakistani_wars(meet):
    take_turns(meet("ipw", table=Theatre), 1)


@pytest.mark.soak
def test_an_exchange_in_taiwan_with_an_overlay_and_an_export(meet, tmp_path):
    prc, allies = meet(position("taiwan-skies"), table=Invasion)
    take_turns((prc, allies), 1)
    prc.page.get_by_role("navigation", name="Map or air display").get_by_text("Map").click()
    prc.button("HQ range").click()
    expect(prc.page.get_by_role("region", name="Key to the overlay")).to_contain_text("An HQ can support its own")
    with allies.page.expect_download() as download:
        allies.menu("Export the game")
    download.value.save_as(save := tmp_path / "game.wartable")
    assert hexes_of(wartable.load(save).view("Allies")) == hexes_of(allies.view()) != {}


@pytest.mark.soak
def test_an_exchange_in_world_war_3_with_its_army_builder_and_previews(meet, host):
    blue, red = meet("ww3", scenario="pick-up", table=OpenTable)
    for table, stock in ((blue, "German panzer"), (red, "Soviet tank")):
        add_stock(table.page, stock)
        table.press("Field this army")
    assert re.search(r"Blue fields .*\nRed fields", blue.log())
    expect(blue.root).to_have_attribute("data-revision", str(blue.view()["revision"]))

    blue = Seat(host, host.pair(duel())[0]).sit(blue.page, OpenTable)
    blue.select("MATE")
    blue.point((1000, 1200))
    expect(blue.tip).to_contain_text(re.compile(r"Move \d+ m"))
    blue.choose((1000, 1200))
    assert near(blue.at("MATE"), (1000, 1200))
