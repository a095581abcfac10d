"""The odds page on a phone, against a hosted server, with no seat."""

import re

from playwright.sync_api import expect

from wartable.engine import registry

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
TOO_SMALL = """() => [...document.querySelectorAll(".odds-page :is(a, button, select, summary, input)")]
    .map((each) => (each.type === "checkbox" ? each.closest("label") : each))
    .filter((each) => each.checkVisibility())
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML)"""
KEEP_PACK = """(pack) => new Promise((done) => {
    indexedDB.open("wartable-packs").onsuccess = ({ target: { result } }) => {
        const keeping = result.transaction("packs", "readwrite");
        keeping.objectStore("packs").put(pack);
        keeping.oncomplete = done;
    };
})"""


def test_one_combat_of_each_game_by_thumb(new_page, host):
    page = new_page(**PHONE)
    result = page.get_by_role("region", name="Result")

    def tap(name, times=1, within=page):
        for _ in range(times):
            within.get_by_role("button", name=name, exact=isinstance(name, str)).tap()

    def shows(headline):
        expect(result.get_by_role("heading")).to_contain_text(headline)
        expect(result).to_be_in_viewport(ratio=0.99)

    def fits():
        assert page.evaluate(TOO_SMALL) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.goto(f"{host.url}/#/odds/showdown")
    tap("Attacker 1: less")
    tap("Add: Attacker")
    tap("Defense: more", 2)
    page.get_by_label("Defender's hex").select_option("city")
    shows("8 against 5 is +3: column 5")
    expect(result).to_contain_text("House values are in play")
    expect(page.get_by_role("row", name="Ex 1/6 16.7%")).to_contain_text("8.2.4-d")
    tap(re.compile("I rolled 1"))
    expect(result).to_contain_text("Ex: each side loses a step.")
    fits()
    tap("8.2.4-d", within=result)
    expect(page.get_by_role("dialog")).to_contain_text("Ex takes a step")
    tap("Close")
    page.reload()
    expect(result).to_contain_text("Ex: each side loses a step.")
    tap("Reset")
    shows("5 against 3 is +2: column 8")

    page.get_by_label("Game").select_option("ww3")
    tap("Flank")
    shows("Medium gun needs 2")
    tap("I rolled 4")
    expect(result).to_contain_text("The result on T64/T72")
    tap("I rolled 4")
    expect(result).to_contain_text("T64/T72 (target) is destroyed.")
    fits()

    page.get_by_label("Game").select_option("taiwan")
    page.locator("[data-input=attacker]").get_by_label("Type").select_option("armor")
    ground = page.get_by_role("region", name="Ground")
    ground.get_by_text("More").tap()
    ground.get_by_label("Factory").tap()
    shows("12 to 4 is 3:1: column 9, die +1")
    expect(ground.locator("summary")).to_contain_text("Factory")
    tap("Roll")
    expect(result.get_by_role("button", pressed=True)).to_have_count(1)
    expect(page.get_by_text(re.compile(r"Column 9, die \+1: rolled \d"))).to_be_attached()
    fits()

    files = {"modifiers.csv": registry.title("ipw").pack.files["modifiers.csv"].replace("ment,1", "ment,2")}
    page.evaluate(KEEP_PACK, {"id": "mine", "game": "ipw", "name": "My box", "files": files, "updated": ""})
    page.get_by_label("Game").select_option("ipw")
    page.get_by_label("From opposite sides").tap()
    shows("4 against 2 is 2:1, die +1")
    page.get_by_label("Components").select_option("mine")
    shows("4 against 2 is 2:1, die +2")
    fits()
