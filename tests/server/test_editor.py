"""The editor's routes: a draft is opened, changed as the page changes it, and comes back as a pack."""

import csv
import io
import json

import pytest

from tests.server.harness import Threaded
from wartable.engine import registry
from wartable.server.settings import Settings

GAMES = ["showdown", "ipw", "taiwan", "ww3"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Threaded(tmp_path_factory.mktemp("editor"))
    yield running
    running.stop()


class Sitting:
    def __init__(self, server, game="showdown", pack=None, **wanted):
        self.server, self.game, self.route = server, game, f"/catalog/{game}/drafts"
        opened = server.call("POST", self.route, json={"origin": {"pack": pack or {}}, **wanted})
        self.origin = {"pack": pack or {}, "scenario": opened["scenario"]}
        self.draft, self.board = opened["draft"], opened["board"]
        self.sheet = self.draft["sheets"][0]["sheet"] if self.draft["sheets"] else None

    def cell(self, hex):
        return next(cell for cell in self.sheet["cells"] if cell["hex"] == hex)

    def send(self, path, **more):
        body = {"origin": self.origin, "draft": self.draft, "name": "mine", **more}
        return self.server.http.post(f"/api{self.route}/{path}", json=body)

    def files(self):
        packed = self.send("pack").json()
        assert [fault for fault in packed["verdict"]["faults"] if not fault["warning"]] == []
        return packed["files"]

    def played(self):
        return registry.setup_with(self.game, self.files(), "mine").rules.board().sheets[0]


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def differences(files, name):
    """The rows that the pack adds to the game's own table, and those that it lacks."""
    ours, theirs = (rows(text) for text in (registry.title("showdown").pack.files[name], files[name]))
    ours, theirs = ({json.dumps(row) for row in table} for table in (ours, theirs))
    return [[json.loads(row) for row in sorted(some)] for some in (theirs - ours, ours - theirs)]


@pytest.mark.parametrize("game", GAMES)
def test_an_untouched_draft_is_a_scenario_alone_and_opens_again_as_it_was(server, game):
    first = Sitting(server, game)
    files = first.files()
    assert list(files) == ["scenarios/mine.toml"]
    again = Sitting(server, game, files)
    assert again.origin["scenario"] == "mine"
    assert again.draft["sheets"] == first.draft["sheets"]
    placed = [{unit["id"]: (unit["place"], unit["turn"]) for unit in each.draft["units"]} for each in (first, again)]
    assert placed[0] == placed[1]
    assert {counter["id"] for counter in first.send("appearance").json()["counters"]} == set(placed[0])


@pytest.mark.parametrize(
    ("game", "orientation", "last"), [("showdown", "flat", "1209"), ("ipw", None, "1209"), ("taiwan", None, "0912")]
)
def test_a_blank_sheet_has_its_size_and_can_be_played_without_the_games_relief_or_coast(
    server, game, orientation, last
):
    sitting = Sitting(server, game, blank={"columns": 12, "rows": 9, "orientation": orientation})
    sheet = sitting.played()
    assert (len(sheet.cells), sheet.cells[-1].hex, sheet.relief, sheet.land) == (108, last, "", None)
    assert any(side.kind == "border" for side in sheet.hexsides) == (game != "taiwan")
    for display in sitting.board["displays"]:
        assert abs(display["frame"]["top"] - sheet.picture.top) < 20


def test_only_the_rows_that_were_changed_become_the_owners(server):
    sitting = Sitting(server)
    sitting.cell("0101")["terrain"] = "rough"
    gone = sitting.sheet["hexsides"].pop(0)
    sitting.sheet["hexsides"].append({"a": "0102", "b": "0101", "kind": "road", "name": ""})
    files = sitting.files()
    assert sorted(files) == ["map/hexes.csv", "map/hexsides.csv", "scenarios/mine.toml"]
    (new,), (old,) = differences(files, "map/hexes.csv")
    assert (new["hex"], new["terrain"], new["provenance"], old["terrain"]) == ("0101", "rough", "owner", "desert")
    (new,), (old,) = differences(files, "map/hexsides.csv")
    assert (new["hex_a"], new["hex_b"], new["kind"], new["provenance"]) == ("0101", "0102", "road", "owner")
    assert (old["hex_a"], old["hex_b"]) == (gone["a"], gone["b"])
    assert sitting.played().relief == "map/relief.webp"


def test_a_name_stays_text_in_a_spreadsheet_and_reads_back_as_typed(server):
    sitting = Sitting(server)
    names = ["=1+2", '@"Zürich", <b>', "1/2", "-Ost"]
    for place, name in zip(sitting.sheet["places"], names, strict=False):
        place["name"] = name
    sitting.sheet["title"] = 'A "quoted"\\ title'
    assert [row["name"] for row in rows(sitting.files()["map/places.csv"])[:4]] == [f"'{name}" for name in names]
    sheet = sitting.played()
    assert ([place.name for place in sheet.places[:4]], sheet.title) == (names, 'A "quoted"\\ title')


def test_a_relief_and_a_coast_are_kept_or_dropped_as_the_draft_has_them(server):
    sitting = Sitting(server, "taiwan")
    for cell in sitting.sheet["cells"]:
        cell["terrain"] = cell["terrain"].replace("highland", "rough").replace("high_mountain", "mountain")
    assert sitting.played().land
    sitting.sheet |= {"land": None, "relief": ""}
    sheet = sitting.played()
    assert (sheet.land, sheet.relief) == (None, "")
    assert sitting.send("faults").json()["unshaded"] == ["map"]


def test_a_fault_leads_to_its_unit_hex_or_setting_and_gives_no_files(server):
    def fault(spoil):
        sitting = Sitting(server, blank={"columns": 10, "rows": 8})
        spoil(sitting)
        packed = sitting.send("pack").json()
        assert packed["files"] == {}
        return sitting, packed["verdict"]["faults"][0]

    sitting, stacked = fault(lambda each: each.draft["units"][1].update(place=each.draft["units"][0]["place"]))
    assert (stacked["unit"], stacked["hex"]) == (sitting.draft["units"][1]["id"], sitting.draft["units"][0]["place"])
    _, unread = fault(lambda each: each.cell("0101").update(terrain="mountian"))
    assert (unread["hex"], unread["text"]) == ("0101", "0101: 'mountian' is not known. Did you mean 'mountain'?")
    _, late = fault(lambda each: each.draft["settings"].update(turn=9, turns=3))
    assert late["setting"] == "turn"


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda each: each.cell("0101").update(hex="0102"), "own number"),
        (lambda each: each.cell("0101").update(hex="north"), "own number"),
        (lambda each: each.draft["units"].append(each.draft["units"][0]), "own id"),
        (lambda each: each.draft["sheets"][0].update(folder="../map"), "no map folder"),
        (lambda each: each.sheet["places"][0].update(hex="9999"), "no hex '9999'"),
        (lambda each: each.sheet.update(cells=[]), "at least one hex"),
    ],
)
def test_what_no_editing_could_make_is_refused_by_name(server, spoil, words):
    sitting = Sitting(server, blank={"columns": 10, "rows": 8})
    spoil(sitting)
    for path in ("appearance", "faults", "pack"):
        reply = sitting.send(path)
        assert reply.is_client_error
        assert words in reply.json()["reason"]


def test_a_bad_size_name_or_scenario_is_refused(server):
    for wanted, words in (({"origin": {}, "blank": {"rows": 100}}, "rows"), ({"origin": {"scenario": "a/b"}}, "a/b")):
        reply = server.http.post("/api/catalog/showdown/drafts", json=wanted)
        assert reply.is_client_error
        assert words in reply.json()["reason"]
    assert Sitting(server, "ww3").send("pack", name="../up").is_client_error


def test_a_hosted_server_with_a_key_wants_it_to_make_a_pack(tmp_path):
    host = Threaded(tmp_path, settings=Settings(hosted=True, creation_key="the operator's own key"))
    try:
        sitting = Sitting(host, "ww3")
        assert sitting.send("faults").json()["faults"] == []
        assert sitting.send("pack").status_code == 401
    finally:
        host.stop()


def test_saving_names_the_packs_other_scenarios_that_a_change_of_the_map_breaks(server):
    first = Sitting(server, blank={"columns": 12, "rows": 10})
    pack = first.files()
    editing = Sitting(server, pack={**pack, "scenarios/other.toml": pack["scenarios/mine.toml"]})
    towns = {place["hex"] for place in editing.sheet["places"]}
    unit = next(unit for unit in editing.draft["units"] if unit["place"] not in towns)
    editing.draft["units"].remove(unit)
    editing.cell(unit["place"])["terrain"] = "rough"
    assert editing.send("pack").json()["broken"] == []
    editing.cell(unit["place"])["terrain"] = "sea"
    assert editing.send("pack").json()["broken"] == ["other"]


def test_what_the_editor_passes_is_played_though_the_games_own_set_up_no_longer_fits(server):
    editing = Sitting(server, "ipw")
    editing.draft["units"] = [unit for unit in editing.draft["units"] if unit["place"] != "2809"]
    editing.cell("2809")["terrain"] = "sea"
    wanted = {"game": "ipw", "pack": editing.files(), "seats": {"India": "human", "Pakistan": "human"}}
    assert server.http.post("/api/games", json={**wanted, "scenario": "mine"}).is_success
    assert "setup_1965.csv" in server.http.post("/api/games", json={**wanted, "scenario": "1965"}).json()["reason"]
    review = server.call("POST", "/catalog/ipw/packs/check", json={"pack": wanted["pack"]})
    assert not review["faults"] and "cannot be played: 1965" in " ".join(review["notes"])


def test_taiwans_corps_boundaries_follow_the_drafts_settings(server):
    editing = Sitting(server, "taiwan")
    for corps, (first, last) in {"ROC-8": (1, 10), "ROC-10": (11, 98), "ROC-6": (99, 99)}.items():
        editing.draft["settings"] |= {f"corps_rows.{corps}.0": first, f"corps_rows.{corps}.1": last}
    drawn = editing.send("appearance").json()["hexsides"]
    assert {(side["a"][:2], side["b"][:2], side["kind"]) for side in drawn} == {("10", "11", "corps_boundary")}
