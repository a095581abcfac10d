"""A correspondence move in each game's default scenario, on a phone: from the lobby's list to the other player's."""

import pytest
from playwright.sync_api import expect

import wartable
from tests.browser.hands import PHONE, Fingers
from tests.browser.hosting import Seat
from tests.browser.invasion import Invasion
from tests.browser.open_table import OpenTable, near
from tests.browser.table import Table
from tests.browser.test_lobby import row
from tests.browser.test_ww3_everyone import TableFingers
from tests.browser.theatre import Theatre

pytestmark = pytest.mark.usefixtures("bare_ground")


def counters(view):
    return {counter["id"]: counter for counter in view["position"]["counters"]}


def before_a_move(id):
    """The game when `staff` is first about to move an unstacked unit of the first side, with whence and whither."""
    game, staff = wartable.new_game(id, seed=1), wartable.bot("staff", seed=1)
    side = game.title.sides[0]
    while True:
        before, answer = game.clone(), str(staff.choose(game))
        game.apply(answer)
        if before.decision.side != side or not answer.startswith("unit:") or "Movement" not in phase(before):
            continue
        unit, others = answer.removeprefix("unit:"), counters(before.view(side))
        start, taken = others.pop(unit).get("hex"), {other.get("hex") for other in others.values()}
        goal = str(staff.choose(game)).removeprefix("hex:")
        if start and goal.isdigit() and not {start, goal} & taken:
            return before, unit, start, goal


def phase(game):
    return game.view(None)["position"]["phase"]


def resume(page, seat, board):
    """As somebody does who took the seat some days ago, and has come back to the lobby."""
    seat.sit(page, board)
    page.goto(seat.url)
    expect(row(page, seat.id).get_by_role("heading")).to_contain_text("Your move")
    expect(link := row(page, seat.id).get_by_role("link", name="Resume")).to_be_in_viewport()
    link.tap()
    table = board(page, seat)
    table.wait("asking")
    return table


@pytest.mark.parametrize(
    ("id", "board"),
    [
        ("showdown", Table),
        pytest.param("ipw", Theatre, marks=pytest.mark.soak),
        pytest.param("taiwan", Invasion, marks=pytest.mark.soak),
    ],
)
def test_a_unit_is_moved_from_a_phone(new_page, host, id, board):
    game, unit, start, goal = before_a_move(id)
    mine, theirs = (Seat(host, token) for token in host.pair(game))
    fingers = Fingers(resume(new_page(**PHONE), mine, board))
    fingers.select(start)
    fingers.choose(goal)
    assert counters(theirs.snapshot()["view"])[unit]["hex"] == goal


@pytest.mark.soak
def test_a_stand_is_moved_from_a_phone(new_page, host):
    game, staff = wartable.new_game("ww3", seed=1), wartable.bot("staff", seed=1)
    while (game.decision.side, game.decision.kind) != ("Blue", "order"):
        game.apply(staff.choose(game))
    mine, theirs = (Seat(host, token) for token in host.pair(game))
    fingers = TableFingers(table := resume(new_page(**PHONE), mine, OpenTable))
    tank = next(id for id in table.stands("can-act") if counters(table.view())[id]["symbol"] == "tank")
    east, north = table.at(tank)
    fingers.select(tank)
    fingers.choose(goal := (east, north + 500))
    assert near(counters(theirs.snapshot()["view"])[tank]["stance"]["at"], goal)
