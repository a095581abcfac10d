"""The editor, from a blank sheet to a game."""

import base64
import csv
import io
import math
import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.editor import Editor
from tests.browser.table import HEX_ON_SCREEN, Table

SECRET = b"what only the scan's file holds"
# A red disc on white, and the colour of the map's topmost tile at a point of the screen.
SCAN = """([x, y]) => {
    const ctx = Object.assign(document.createElement("canvas"), { width: 600, height: 500 }).getContext("2d");
    ctx.fillStyle = "#fff";
    ctx.fillRect(0, 0, 600, 500);
    ctx.fillStyle = "#f00";
    ctx.arc(x, y, 9, 0, 7);
    ctx.fill();
    return ctx.canvas.toDataURL().split(",")[1];
}"""
SHOWS = """([x, y, colour]) => {
    const tiles = [...document.querySelectorAll(".map[data-sharp] .map-level:last-child canvas")];
    return tiles.some((tile) => {
        const { left, top } = tile.getBoundingClientRect();
        return tile.getContext("2d").getImageData(x - left, y - top, 1, 1).data.join() === colour;
    });
}"""
SMALL = {"width": 1024, "height": 640}
RED, WHITE = "255,0,0,255", "255,255,255,255"


def on_scan(cell):
    """As a scanner has it: smaller, shifted and a little askew."""
    turn = math.radians(4)
    x, y = cell["x"] * 40, cell["y"] * 40
    return 20 + x * math.cos(turn) - y * math.sin(turn), 420 + x * math.sin(turn) + y * math.cos(turn)


def pin(editor, number, hex):
    box = editor.dialog.locator("canvas").bounding_box()
    x, y = on_scan(editor.cells[hex])
    editor.page.mouse.click(box["x"] + x * box["width"] / 600, box["y"] + y * box["height"] / 500)
    expect(editor.dialog.get_by_label(f"Hex {number}")).to_be_focused()
    editor.page.keyboard.type(hex.lstrip("0"))


def downloaded(editor, *names):
    with editor.page.expect_download() as download:
        editor.button("Download").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        return [list(csv.DictReader(io.StringIO(archive.read(name).decode("utf-8-sig")))) for name in names]


def test_an_owner_traces_a_scan_edits_the_armies_and_plays_the_result(new_page, server):
    page = new_page(viewport=SMALL)
    sent = []
    page.on("request", lambda request: sent.append(request.post_data_buffer or b""))
    editor = Editor(page, server, "showdown")
    editor.open("A blank sheet", across=12, down=10)
    page.get_by_label("Title of the scenario").fill("My <b>valley</b>")

    editor.tool("Sheet")
    picture = base64.b64decode(page.evaluate(SCAN, on_scan(editor.cells["0811"]))) + SECRET
    editor.field("Choose a picture").set_input_files({"name": "map.png", "mimeType": "image/png", "buffer": picture})
    for number, hex in enumerate(["0101", "0106", "0112"], 1):
        pin(editor, number, hex)
    expect(editor.dialog.get_by_role("alert")).to_contain_text("in a line")
    expect(editor.button("Align")).to_be_disabled()
    editor.button("Move it").nth(1).click()
    editor.dialog.get_by_label("Hex 2").fill("")
    pin(editor, 2, "1002")
    editor.button("Align").click()
    page.get_by_label("Opacity of the scan").fill("100")
    page.wait_for_function(SHOWS, arg=[*editor.spot("0811"), RED])
    page.wait_for_function(SHOWS, arg=[*editor.spot("0812"), WHITE])

    editor.tool("Terrain", "Mountain")
    editor.drag("0901", "0903")
    editor.click("0101")
    page.keyboard.press("Control+z")
    editor.tool("Rivers")
    editor.drag(editor.spot("0501", "0502", "0602"), editor.spot("0501", "0502", "0402"))
    editor.tool("Roads")
    editor.drag("0501", "0503")
    editor.tool("Towns")
    editor.click("0501")
    expect(editor.field("Name")).to_be_focused()
    page.keyboard.type("Zell & Söhne")

    editor.tool("Units", "Remove them all", "Add")
    for kind, hex in (("Indian armor division", "0510"), ("Pakistani infantry", "0302"), ("Indian armor div", "0310")):
        editor.field("Find a kind of unit").fill(kind)
        editor.panel.locator("[data-line]").first.click()
        editor.click(hex)
        expect(editor.field("Hex or box")).to_have_value(hex)
        editor.button("All units").click()
    editor.drag("0510", "0302")
    editor.field("Attack").fill("11")
    editor.tool("Scenario")
    editor.field("Last turn").fill("4")
    editor.checked().get_by_role("button", name=re.compile("shares its hex")).click()
    expect(editor.field("Hex or box")).to_have_value("0302")
    editor.field("Hex or box").fill("Zell & Söhne")
    editor.button("Show the whole play area").click()
    editor.click("0310")
    editor.field("Arrives on turn").fill("2")
    expect(editor.checked()).to_contain_text("No faults")

    page.reload()
    expect(page.locator(".editor-due")).to_have_text("Turn 2")
    editor.button("Save").click()
    expect(page.locator(".editor-state")).to_have_text("Saved")
    assert re.search(r"#/editor/showdown/\w+$", page.url)
    editor.button("Play").click()

    table = Table(page, server)
    board, position = server.call("GET", f"/api/games/{table.id}/board"), table.view()["position"]
    sheet = board["sheets"][0]
    assert (board["scenario"], position["last_turn"]) == ("My <b>valley</b>", 4)
    assert [cell["hex"] for cell in sheet["cells"] if cell["terrain"] == "mountain"] == ["0901", "0902", "0903"]
    crossing = {side["kind"] for side in sheet["hexsides"] if (side["a"], side["b"]) == ("0501", "0502")}
    assert crossing == {"river", "road", "bridge"}
    assert {"name": "Zell & Söhne", "hex": "0501", "kind": "town", "capacity": None} in sheet["places"]
    assert sorted(table.where().values()) == ["0302", "0501"]
    expect(page.locator('.map [data-counter][data-at="0302"]')).to_contain_text("11")
    assert [counter["box"] for counter in position["counters"] if not counter["hex"]] == ["Arrives on turn 2"]
    page.keyboard.press("0")
    at = page.evaluate(HEX_ON_SCREEN, table.cells["0811"])
    page.wait_for_function(SHOWS, arg=[at["x"], at["y"], RED])
    marks = [SECRET, picture[:40], base64.b64encode(picture)[:40], b"map.png"]
    assert not any(mark in body for body in sent for mark in marks)


@pytest.mark.usefixtures("bare_ground")
def test_a_finger_and_the_keys_paint_but_a_pan_or_a_pinch_never_does(new_page, server):
    page = new_page(has_touch=True, viewport=SMALL)
    editor = Editor(page, server, "showdown")
    editor.open("A blank sheet", across=12, down=10)
    screen = page.context.new_cdp_session(page)

    def touch(*moments):
        """Each is where the fingers are, and one more may have come down."""
        down = 0
        for fingers in (*moments, []):
            kind = "touchEnd" if not fingers else "touchStart" if len(fingers) > down else "touchMove"
            points = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(fingers)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            down = len(fingers)

    def moves(gesture):
        before = editor.spot("0506")
        gesture()
        return editor.spot("0506") != before

    editor.tool("Terrain", "Rough")
    assert moves(lambda: editor.drag("0505", "0506", button="right"))
    page.locator(".map").focus()
    page.keyboard.down("Space")
    assert moves(lambda: editor.drag("0506", "0505"))
    page.keyboard.up("Space")
    a, b, c, d = map(editor.spot, ["0404", "0405", "0408", "0409"])
    assert moves(lambda: touch([a], [b], [b, c], [b, d], [a, d]))
    expect(editor.button("Undo")).to_be_disabled()

    page.keyboard.press("0")
    assert not moves(lambda: touch(*([editor.spot(hex)] for hex in ["0202", "0203", "0204"])))
    page.locator(".map").focus()
    for key in ("]", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    keyed = page.locator(".map-cursor").get_attribute("data-at")
    editor.tool("Countries", "India")
    editor.click("0901")

    hexes, sides = downloaded(editor, "map/hexes.csv", "map/hexsides.csv")
    painted = {row["hex"].lstrip("'"): row["terrain"] for row in hexes if row["terrain"] in ("rough", "mountain")}
    assert painted == {"0202": "rough", "0203": "rough", "0204": "rough", keyed: "mountain"}
    assert sum(row["kind"] == "border" and "0901" in row["hex_a"] + row["hex_b"] for row in sides) == 5


@pytest.mark.usefixtures("bare_ground")
def test_an_open_table_gets_terrain_a_road_and_stands(page, server):
    editor = Editor(page, server, "ww3")
    editor.open("An empty table")
    editor.tool("Terrain", "Wood")
    page.mouse.click(*editor.on_table(1000, 3000))
    editor.field("Width").fill("900")
    editor.tool("Roads")
    editor.drag(editor.on_table(3000, 100), editor.on_table(3000, 5900))
    editor.tool("Units")
    editor.panel.locator("[data-line]").first.click()
    editor.button("Lay out").click()
    page.mouse.click(*editor.on_table(4000, 1500))
    stand = editor.panel.locator("[data-line]").first
    id = stand.get_attribute("data-line")
    stand.click()
    for label, value in (("East", "2000"), ("North", "2000")):
        editor.field(label).fill(value)
    page.keyboard.press("Enter")
    page.keyboard.press("e")
    editor.button("Play").click()

    expect(page.locator(f'main.game [data-counter="{id}"]')).to_have_attribute("data-at", "2000,2000")
    expect(page.locator(f'main.game [data-counter="{id}"]')).to_have_attribute("data-facing", "15")
    table = server.call("GET", f"/api/games/{page.url.rpartition('/game/')[2]}/board")["tabletop"]
    assert [(patch["kind"], patch["width"]) for patch in table["patches"]] == [("wood", 900)]
    assert [round(road[-1][1], -2) for road in table["roads"]] == [5900]


@pytest.mark.usefixtures("bare_ground")
def test_two_tabs_on_one_draft_both_keep_their_work(page, server):
    tabs = [Editor(each, server, "ww3") for each in (page, page.context.new_page())]
    titles = [tab.page.get_by_label("Title of the scenario") for tab in tabs]
    for title in titles:
        expect(title).to_be_visible()
    titles[0].fill("First")
    titles[1].fill("Second")
    expect(tabs[1].page.get_by_role("alert")).to_contain_text("goes on as a copy")
    tabs[1].checked()
    tabs[1].page.close()
    page.reload()
    expect(titles[0]).to_have_value("First")
    tabs[0].button("Open…").click()
    tabs[0].button("Go on with the copy “Second”").click()
    expect(titles[0]).to_have_value("Second")
