"""The questions of Taiwan's advanced game, each answered with the mouse."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

import wartable
from tests import tables
from tests.browser.invasion import Invasion, play
from tests.browser.positions import SCENARIOS
from wartable.games.taiwan.view.prompts import ADVANCED_KINDS

pytestmark = pytest.mark.usefixtures("bare_ground")

AIR_WAR = tomllib.loads((SCENARIOS / "taiwan-air-war.toml").read_text())
SEEDS, LONGEST_ROUTE = 300, 70
DECLINING = ("automatic", "end")


class Scene:
    """The air war with some changes, the kinds of question that it leads to, and the answers that lead there.

    A wish is a kind of question and the start of an answer to it. Each is used once.
    """

    def __init__(self, kinds, wishes="", options=None, units=(), **changes):
        self.kinds, self.wishes, self.options = set(kinds.split()), wishes.split(), options
        self.file = AIR_WAR | {"units": AIR_WAR["units"] | dict(units)} | changes

    def _route(self, game):
        """None if these dice do not bring every kind."""
        wishes, wanted, route = self.wishes.copy(), set(self.kinds), []
        while wanted and len(route) < LONGEST_ROUTE and not game.over:
            ids = [option.id for option in game.decision.options if option.id != "rest"]
            wish = next((each for each in wishes if each.startswith(f"{game.decision.kind}=")), None)
            if wish and (answer := next((id for id in ids if id.startswith(wish.partition("=")[2])), None)):
                wishes.remove(wish)
            else:
                answer = next((id for id in ids if id in DECLINING), ids[0])
            wanted.discard(game.decision.kind)
            route.append(answer)
            game.apply(answer)
        return None if wanted else route

    def stage(self, folder):
        (path := folder / "scene.toml").write_text(tables.toml(self.file))
        for seed in range(SEEDS):
            game = wartable.new_game("taiwan", path, seed, self.options)
            if route := self._route(game.clone()):
                return game, route
        raise AssertionError(f"No game came to all of these kinds of question: {self.kinds}")


READY = {"PRC-J11-1": "prc-box", "ROC-F16-1": "taiwan", "ROC-FCK1-1": "taiwan"}
CALL_UP = {"forces": "strategic", "step": "call_up"}
SCENES = {
    "diplomacy": Scene(
        "veto ceasefire listen team team_target", "team=raid team_target=site", step="united_nations", initiative="PRC"
    ),
    "superiority": Scene(
        "air_ground air_rebase air_base sorties engage opponent gang_up air_target deny_sea",
        "air_rebase=unit:USAF-F15E-1",
        step="struck_bases",
        units=READY,
    ),
    "missiles": Scene("missile launcher divert", "missile=site:0001:port", side="Allies"),
    "strikes": Scene(
        "air_strike mission intercept prey track choke_point",
        "air_strike=tracks air_strike=interdict",
        step="first_air_strikes",
    ),
    "guns": Scene(
        "gun_strike gunner salvo bombard",
        "gun_strike=unit:ROC-8-298",
        {"bombardment": True},
        step="first_gun_strikes",
    ),
    "collateral": Scene("air_loss", "missile=site:2219:airbase missile=site:2219:airbase"),
    "supply": Scene("buy_supply raise_msu resupply", "buy_supply=msu resupply=unit", step="first_supply"),
    "battle": Scene(
        "lift escort hq_support air_support",
        "move=unit:PRC-43-128 destination=paradrop attack=hex:1812",
        step="basic_movement",
    ),
    "landing": Scene(
        "deny_passage marine_hq",
        "move=unit:USMC-I-1 landing=hex:3606 move=unit:USN-SAG-1 sail=box:taiwan_strait_inshore",
        step="basic_movement",
        first="Allies",
        air={"level": -3},
        units={"USN-AMPH-1": "3605", "USMC-I-1": "USN-AMPH-1", "USMC-MEU11-HQ": {"status": ["stood_down"]}},
        control={"taiwan-inshore": "Allies"},
    ),
    "repairs": Scene(
        "repair_tracks repair task_force replace_air rebuild_air",
        "repair=repair task_force=form replace_air=unit:USAF-F16D-1",
        step="track_repair",
        air={"level": -1},
    ),
    "storm": Scene("ride_out", options={"typhoon": True}, step="weather"),
    "carrier": Scene(
        "theater us_msu f35c air_arrival",
        options={"f35c": True, "korea_table": True},
        **CALL_UP,
        turn=3,
        beachheads={"3606": "Allies"},
    ),
    "korea": Scene(
        "diversion early_amph",
        "diversion=pay",
        {"second_korean_war": True},
        **CALL_UP,
        turn=2,
        us_level=2,
        vp={"Allies": 50},
    ),
    "japan": Scene(
        "japanese_air",
        **CALL_UP,
        turn=4,
        units={"JPN-F15J-1": "eliminated", "JPN-F15J-2": {"at": "japan-box", "status": ["reduced"]}},
    ),
    "verdict": Scene("korea_result", options={"korea_table": True}, step="victory", turn=16),
    "coup": Scene(
        "coup coup_landing",
        "coup=box coup=box",
        {"coup_de_main": True},
        step="coup",
        turn=1,
        units={"PRC-MAR1-1": "prc-box", "PRC-MAR1-2": "prc-box"},
    ),
}


def test_every_kind_of_question_has_a_scene():
    assert set(ADVANCED_KINDS) <= {kind for scene in SCENES.values() for kind in scene.kinds}


@pytest.mark.parametrize("names", [[*SCENES][:8], [*SCENES][8:]], ids=["the air war", "the rest"])
@pytest.mark.soak
def test_each_kind_of_question_is_answered_by_mouse(page, server, tmp_path, names):
    for scene in map(SCENES.get, names):
        play(page, server, *scene.stage(tmp_path), wanted := set(scene.kinds))
        assert not wanted


def test_a_mission_is_put_together_from_the_map_and_the_card(page, server, tmp_path):
    game, _ = Scene("air_strike", step="first_air_strikes").stage(tmp_path)
    table = Invasion(page, server, server.import_game(game))
    chosen = table.card.locator('[data-pick][aria-pressed="true"]')
    table.click("2219")
    table.hit(table.shortlist.get_by_role("button", name="Taitung airbase").last)
    expect(table.card).to_contain_text(
        re.compile(r"2 of 2 fighters may intercept.*Damage, on column.*Detection 10.*meets PRC")
    )

    before = table.marked('[data-pick][aria-pressed="true"]', "pick")
    spare = table.card.locator('[data-pick][aria-pressed="false"]').first
    swapped = spare.get_attribute("data-pick")
    table.hit(spare)
    after = table.marked('[data-pick][aria-pressed="true"]', "pick")
    assert len(before) == len(after) == 2 and {*after} - {*before} == {swapped}

    table.card.locator('[data-notch="launch"]').click()
    table.hit(table.card.locator('[data-preset="+ Escort"]'))
    expect(chosen).to_have_count(3)
    expect(table.red).to_have_attribute("data-choice", "launch")
    expect(table.card).to_contain_text("Escorting: PRC J-11 #1")
    table.press("Cancel")
    assert table.data["prompt"] == "air_strike"


def test_missiles_are_aimed_by_a_double_click_and_again_by_a_key(page, server, tmp_path):
    game, _ = Scene("missile").stage(tmp_path)
    table = Invasion(page, server, server.import_game(game))
    row = table.card.locator('[data-entry="track:sam"]')
    with table.acting():
        row.dblclick()
    with table.acting():
        page.keyboard.press("Enter")
    expect(row).to_contain_text("2 aimed at it")
    expect(page.locator("[data-ends-phase]")).to_contain_text("Fire 2 missiles")
