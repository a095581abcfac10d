"""The PDF to print and play."""

import re
from xml.etree import ElementTree

import pypdfium2
import pytest

import wartable
from tests.server.harness import Threaded
from wartable.engine import registry
from wartable.picture.printing import booklet, counter_sheet, paper
from wartable.picture.svg import Pen

POINTS = 72 / 25.4  # to a millimetre


def pages_of(data):
    return [(page.get_size(), page.get_textpage().get_text_range()) for page in pypdfium2.PdfDocument(data)]


def mix_of(game, scenario=None):
    played = wartable.new_game(game, scenario, seed=1)
    fronts = {counter.id: counter for counter in played.rules.position(played.state, None).counters}
    return fronts, played.title.mix(played.state)


@pytest.mark.parametrize(
    ("game", "scenario", "words"),
    [
        ("ipw", "1971-east", ["Dacca", "Arrives on turn 6", "Op. Complete"]),
        ("ww3", "crossroads", ["Group B1", "A stand is 25.4 mm square, which is 250 m", "Pinned"]),
        ("taiwan", "taipei", ["PRC Box", "Clearing"]),
    ],
)
def test_each_game_prints_its_charts_forces_and_credits(game, scenario, words):
    setup = registry.setup(game, scenario)
    pages = pages_of(booklet(setup, "letter"))
    said = " ".join(" ".join(text for _, text in pages).split()).lower()
    charts = [chart.title for chart in setup.rules.board().charts]
    assert [each for each in (*words, *charts, setup.title.credit, "unofficial") if each.lower() not in said] == []
    assert {tuple(sorted(round(side / POINTS) for side in size)) for size, _ in pages} == {(216, 279)}


def test_a_poster_has_hexes_of_the_size_that_was_asked_for():
    page = pypdfium2.PdfDocument(booklet(registry.setup("showdown"), "poster", 25))
    letters = page[len(page) - 1].get_textpage()

    def left_of(number):
        return letters.get_charbox(letters.search(number).get_next()[0])[0] / POINTS

    assert left_of("3024") - left_of("3004") == pytest.approx(20 * 25, abs=1)


@pytest.mark.parametrize("size", [(100, 100), (190, 277), (191, 278), (640, 530), (1424, 1100)])
def test_the_tiles_cover_the_map_with_none_to_spare(size):
    tiles = paper.tiling("a4", *size)
    assert sorted((tiles.width, tiles.height)) == [190, 277]
    for count, tile, length in zip(tiles[:2], tiles[2:], size, strict=True):
        assert tile + (count - 1) * (tile - paper.OVERLAP) >= length
        assert count == 1 or tile + (count - 2) * (tile - paper.OVERLAP) < length


def test_each_back_is_folded_behind_its_own_front():
    laid = [counter_sheet.Piece("#000000", f"<g id='front{n}'/>", f"<g id='back{n}'/>") for n in range(25)]
    seen = []
    for sheet in counter_sheet.sheets(Pen(), laid, 700, 440):
        corners = {
            group[0].get("id"): [*map(float, re.findall(r"-?[\d.]+", group.get("transform")))]
            for group in ElementTree.fromstring(sheet)
            if group.get("transform")
        }
        for n in (name[5:] for name in corners if name.startswith("front")):
            (x, y), (back_x, back_y) = corners[f"front{n}"], corners[f"back{n}"]
            assert 0 <= x < 250 and y + 100 <= 440
            assert (700 - (back_x + 100), back_y) == pytest.approx((x, y), abs=1)
            seen.append(int(n))
    assert seen == [*range(25)]


def test_backs_are_the_reduced_faces():
    fronts, mix = mix_of("showdown")
    backs = {counter.id: counter.ratings for counter in mix.backs}
    assert (fronts["IN-ARM1"].ratings, backs["IN-ARM1"]) == ([7, 5, 6], [4, 3, 6]) and "IN-SAM1" not in backs
    assert sum(token.side == "India" for token in mix.tokens) == 18
    for game in ("ipw", "taiwan"):
        fronts, mix = mix_of(game)
        troops = [back for back in mix.backs if back.size]
        assert troops and all(back.reduced and not fronts[back.id].reduced for back in troops)


def test_the_route_prints_an_owners_words_as_they_are(tmp_path):
    title = '#read("main.typ") *x* <b> $y$'
    scenario = f"game = 'showdown'\ntitle = '{title}'\nlines = [23, 46]\n"
    server = Threaded(tmp_path)
    try:
        wanted = {"pack": {"scenarios/odd.toml": scenario}, "scenario": "odd"}
        reply = server.http.post("/api/catalog/showdown/print", json=wanted)
        refused = server.http.post("/api/catalog/showdown/print", json={"scenario": "invasoin"})
    finally:
        server.stop()
    assert reply.headers["content-type"] == "application/pdf" and title in pages_of(reply.content)[0][1]
    assert refused.is_client_error and "Did you mean 'invasion'" in refused.text


@pytest.mark.parametrize(("size", "cause"), [(5, "10 to 60 mm"), (float("nan"), "10 to 60 mm"), (60, "limit is 200")])
def test_a_size_out_of_bounds_is_refused(size, cause):
    with pytest.raises(wartable.WartableError, match=cause):
        booklet(registry.setup("ww3", "weser"), size=size)
