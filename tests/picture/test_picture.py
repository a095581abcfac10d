"""The SVG of each game's board: what it holds, what it hides, and that a renderer draws it."""

import re
import struct
import zlib
from functools import cache
from random import Random
from xml.etree import ElementTree

import pytest
import resvg_py
from msgspec.structs import replace

import wartable
from tests.manual import ROOT
from wartable import WartableError
from wartable.engine.views import MapMarker
from wartable.picture import Heat, draw, draw_board
from wartable.picture.heat import EMBERS
from wartable.picture.map.spread import Spread
from wartable.picture.pieces.counters import describe
from wartable.picture.pieces.markers import chit, stain
from wartable.picture.pieces.models import MODELS
from wartable.picture.pieces.symbols import SILHOUETTES, SYMBOLS
from wartable.picture.shapes import Frame

SVG = "{http://www.w3.org/2000/svg}"
CASES = [("showdown", "invasion"), ("ipw", "1971"), ("ww3", "sinai"), ("taiwan", "kaohsiung"), ("taiwan", "extended")]
HOSTILE = '"><script>alert(1)</script>&\x00\ue0000'


@cache
def played(id, scenario):
    game, random = wartable.new_game(id, scenario, seed=3), Random(1)
    for _ in range(150):
        game.apply(random.choice(game.decision.options))
    return game


def parts(game):
    return game.rules.board_in(game.state), game.rules.position(game.state, None)


def words(svg, tag="text"):
    return [element.text for element in ElementTree.fromstring(svg).iter(SVG + tag)]


def pixel(svg, x, y):
    """The colour at a point, from a picture of that point alone, in which no filter can change a byte."""
    point = re.sub(r'width="\d+" height="\d+" viewBox="[^"]*"', f'width="1" height="1" viewBox="{x} {y} 1 1"', svg)
    png = bytes(resvg_py.svg_to_bytes(svg_string=point, skip_system_fonts=True))
    at = png.index(b"IDAT")
    return tuple(zlib.decompress(png[at + 4 : at + 4 + int.from_bytes(png[at - 4 : at])])[1:4])


def spot(frame, at):
    """Where a point of the map falls in a picture 1,000 wide."""
    zoom = 968 / frame.width
    return 16 + (at.real - frame.left) * zoom, 72 + (at.imag - frame.top) * zoom


@pytest.mark.parametrize("case", CASES, ids="-".join)
def test_every_piece_on_the_table_is_drawn_in_a_small_self_contained_picture(case):
    game = played(*case)
    (board, position), svg = parts(game), draw(game)
    boxes = {box.name for box in board.boxes}
    laid = [c for c in position.counters if c.hex or c.box in boxes or (c.stance and c.stance.at)]
    told = [line for title in words(svg, "title") for line in title.splitlines()]
    assert len(laid) > 10 and {describe(counter) for counter in laid} <= set(told)
    assert {marker.label for marker in position.markers} <= {*told, *words(svg)}
    assert all(counter.symbol in (MODELS if counter.stance else SYMBOLS | SILHOUETTES) for counter in position.counters)
    ids = re.findall(r' id="(.*?)"', svg)
    assert len(ids) == len(set(ids)) and set(re.findall(r'(?:href="|url\()(.*?)[")]', svg)) <= {f"#{id}" for id in ids}
    assert not re.search("<(script|style|image|foreignObject)", svg) and len(svg) < 450_000


def test_the_largest_table_is_drawn_plainly_enough_to_stay_small():
    game = wartable.new_game("ww3", "fulda", seed=1)
    svg, stands = draw(game), [counter for counter in parts(game)[1].counters if counter.stance.at]
    assert len(svg) < 700_000 and len(stands) > 100 and {*map(describe, stands)} <= {*words(svg, "title")}


@pytest.mark.parametrize("case", CASES, ids="-".join)
def test_twins_that_differ_in_a_secret_look_alike(case):
    game = played(*case)
    for viewer in (None, game.title.sides[0]):
        twin = game.clone()
        twin.loop.redraw(game.rules.redraw(twin.state, viewer, Random(5)))
        assert draw(twin, viewer) == draw(game, viewer)


def test_a_side_is_shown_its_own_position_and_a_spectator_nobodys(monkeypatch):
    game = played("showdown", "invasion")
    position = parts(game)[1]
    monkeypatch.setattr(type(game.rules), "position", lambda _, state, side: replace(position, phase=f"for {side}"))
    assert "for India" in draw(game, "India") and "for None" in draw(game)


def test_the_map_has_its_names_key_and_credits_and_a_bare_one_no_counters():
    game = played("showdown", "invasion")
    bare, full = draw_board(parts(game)[0]), draw(game)
    assert {"LAHORE", "Sialkot", "Jhelum", "Desert", "80 km"} <= set(words(bare)) and "GeoNames" in bare
    assert not words(bare, "title") and "3-4-3" in words(full)
    assert not set(re.findall(r' id="(.*?)"', bare)) & set(re.findall(r' id="(.*?)"', full))


def test_a_renderer_draws_it_at_the_size_asked_for():
    game = played("ww3", "sinai")
    svgs = [draw(game, width=300), draw_board(parts(game)[0], heat=Heat({}, "Nothing"), width=300)]
    pngs = [bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)) for svg in svgs]
    assert {struct.unpack(">II", png[16:24]) for png in pngs} == {
        (300, int(ElementTree.fromstring(svgs[0]).get("height")))
    }


def test_font_names_with_a_figure_are_quoted_or_no_word_would_be_drawn():
    families = set(re.findall(r'font-family="(.*?)"', draw(played("showdown", "invasion"))))
    names = [name for family in families for name in family.split(",")]
    assert names and all(name.startswith("&#x27;") or not re.search(r"\d", name) for name in names)


def near(seen, colour):
    return all(abs(a - b) < 36 for a, b in zip(seen, bytes.fromhex(colour[1:]), strict=True))


def test_heat_lies_on_its_hex_in_the_shade_of_its_value():
    board = parts(played("showdown", "invasion"))[0]
    spread = Spread(board)
    hot, mild, bare = (spot(spread.frame, spread.centre(hex)) for hex in ("2805", "2905", "2705"))
    svg = draw_board(board, heat=Heat({"2805": 14, "2905": 5, "2705": 0, "nowhere": 1}, "Combats"), width=1000)
    assert near(pixel(svg, *hot), EMBERS[-1]) and near(pixel(svg, *mild), EMBERS[2]) and min(pixel(svg, *bare)) > 160
    assert {"Combats", "0", "7", "14"} <= set(words(svg))
    svg = draw_board(board, heat=Heat({"2805": 1, "2905": -1}, "Held", sides=True, percent=True), width=1000)
    assert near(pixel(svg, *hot), board.sides[0].colour) and near(pixel(svg, *mild), board.sides[1].colour)
    assert {"India 100%", "Pakistan 100%"} <= set(words(svg))


def test_heat_lies_on_its_square_of_a_table_with_north_up():
    board = parts(played("ww3", "sinai"))[0]
    svg = draw_board(board, heat=Heat({(1125, 875): 3}, "Shots"), width=1000)
    frame = Frame(0, -board.tabletop.depth, board.tabletop.width, 0).grown(100)
    assert near(pixel(svg, *spot(frame, 1125 - 875j)), EMBERS[-1]) and min(pixel(svg, *spot(frame, 1375 - 875j))) > 160


def test_users_text_stays_text_and_a_colour_cannot_name_a_file():
    board, position = parts(played("showdown", "invasion"))
    sheet, counter = board.sheets[0], next(counter for counter in position.counters if counter.hex)
    sheet = replace(sheet, places=tuple(replace(place, name=HOSTILE) for place in sheet.places), credits=(HOSTILE,))
    sides = [replace(side, colour="url(outside.svg)") for side in board.sides]
    counter = replace(counter, name=HOSTILE, label=HOSTILE, ratings=[HOSTILE], colours=("url(outside.svg)",) * 2)
    position = replace(position, phase=HOSTILE, counters=[counter], markers=[MapMarker("new", HOSTILE, counter.hex)])
    svg = draw_board(replace(board, scenario=HOSTILE, sheets=[sheet], sides=sides), position, Heat({}, HOSTILE, True))
    assert words(svg).count('"><script>alert(1)</script>&0') > 4
    assert "<script" not in svg and "outside.svg" not in svg


def test_every_marker_that_the_client_draws_has_art():
    folder = ROOT / "web" / "src" / "map"
    source = "".join((folder / f"{name}.tsx").read_text() for name in ("Markers", "chits", "war-chits"))
    kinds = set(re.findall(r"^  (\w+): (?:[({]|poisoned|sight|radar)", source, re.MULTILINE))
    assert len(kinds) > 20
    assert [kind for kind in kinds if not (chit(kind, "1", "#000000") or stain(kind, "M0 0", "#000000"))] == []


@pytest.mark.parametrize(
    ("bad", "fault"),
    [
        (lambda game: draw(game, "Narnia"), "not a side"),
        (lambda game: draw(game, width=0), "from 100 to 20,000 pixels"),
        (lambda game: Heat({"2805": float("nan")}, "Held"), "not a number"),
    ],
)
def test_bad_input_is_named(bad, fault):
    with pytest.raises(WartableError, match=fault):
        bad(played("showdown", "invasion"))
