"""The size of the table, the climate, the dice for terrain, and who lays it out."""

from collections import Counter

import pytest

from tests.ww3.grounds import army, tabletop, undeployed, undiced
from tests.ww3.positions import scenario
from wartable.games.ww3.ground.features import Feature
from wartable.games.ww3.rules.battlefield import edit_answer

BLUE_LAYS = {"terrain": "Blue"}
# The rulebook's columns: the major feature by die, the score for a major town, and the dice for minor features.
COLUMNS = {
    "desert": ("H H O O O O", 6, 1),
    "steppe": ("H LFA LFA O O O", 6, 1),
    "tropical": ("SFH SFH LFA LFA O O", 5, 2),
    "temperate": ("SFH H LFA H O O", 5, 2),
    "cold": ("LFA H LFA H O O", 5, 1),
}


def one_square(zone, **file):
    return undiced(options=BLUE_LAYS, zone=zone, width=3000, depth=3000, **file)


def kinds(t):
    return Counter(patch.kind for patch in tabletop(t).patches)


def cleared(**file):
    """Blue may edit a cold table of four squares, from which everything has been taken away."""
    t = undiced(options=BLUE_LAYS, zone="cold", **file).do(*(6, 1, 1, 1) * 4)
    return t.do(*["remove:0"] * len(tabletop(t).patches))


@pytest.mark.rule("ww3", "area-a", "area-b")
@pytest.mark.parametrize(
    ("groups", "size"),
    [(1, (6000, 6000)), (3, (9000, 6000)), (4, (12_000, 6000)), (5, (15_000, 9000)), (8, (24_000, 12_000))],
)
def test_the_table_is_3000_metres_wide_for_each_group_and_at_least_half_as_deep(groups, size):
    sides = {"blue": {"stock": {"us_team": 1}}, "red": {"stock": {"su_tank": groups, "su_support": 1}}}
    t = scenario({"zone": "desert", **sides})
    assert (tabletop(t).width, tabletop(t).depth) == size
    assert f"{size[0]:,} m wide (area-a) and {size[1]:,} m deep (area-b)" in t.game.log(None)[-1].text


@pytest.mark.rule("ww3", "area-c", "army-e")
def test_a_stands_250_metres_are_given_in_each_model_scale():
    table = tabletop(undeployed())
    lengths = [(scale.models.split()[0], scale.length, scale.unit) for scale in table.scales]
    inches = {"6": 1, "10": 2, "15": 3, "20": 4, "25": 6, "50": 8}
    assert (table.stand_size, lengths) == (250, [("2", 1, "cm"), *((*pair, "in") for pair in inches.items())])


@pytest.mark.rule("ww3", "terrain-a")
def test_one_die_picks_the_climate():
    for die, zone in enumerate(("desert", "steppe", "tropical", "temperate", "temperate", "cold"), 1):
        t = undiced().do(die)
        assert (tabletop(t).zone, t.lines("terrain-a")[0].text) == (zone, f"The climate is {zone}.")


@pytest.mark.rule("ww3", "terrain-b")
def test_armies_of_one_zone_fight_there():
    t = undiced(army("m1", zone="cold"), army("t72", zone="cold"))
    assert t.asks == ("chance", "placement-a") and "in the cold zone" in t.says("terrain-b")
    t = undiced(army("m1", zone="cold")).do(6)
    assert t.asks == ("chance", "placement-a") and "Red's home climate is cold" in t.says("terrain-a")


@pytest.mark.rule("ww3", "terrain-c")
@pytest.mark.parametrize(("dice", "winner"), [((4, 3), "Blue"), ((3, 4), "Red"), ((5, 5, 1, 2), "Red")])
def test_the_higher_die_picks_between_two_zones(dice, winner):
    t = undiced(army("m1", zone="cold"), army("t72", zone="desert")).do(*dice)
    assert (t.asks, set(t.options)) == ((winner, "zone"), {"zone:cold", "zone:desert"})
    assert f"{winner} picks the climate" in t.says("terrain-c") and t.refusal("zone:steppe") == "terrain-c"
    assert tabletop(t.do("zone:desert")).zone == "desert"


@pytest.mark.rule("ww3", "terrain-d", "terrain-f", "terrain-g")
@pytest.mark.parametrize("zone", COLUMNS)
def test_a_square_is_diced_in_its_zones_column(zone):
    majors, score, dice = COLUMNS[zone]
    start = one_square(zone)
    for die, major in enumerate(majors.split(), 1):
        town = die % 2
        t = start.copy().do(die, score - 1 + town, *[1] * dice, *[5] * dice)
        assert t.asks == ("Blue", "terrain")
        assert kinds(t) == +Counter({major: major != "O", "MBUA": town, "rise": dice})
        assert f"die {die} (terrain-d)" in t.says("terrain-d") and f"on {score} or more" in t.says("terrain-d")


@pytest.mark.rule("ww3", "terrain-d", "terrain-g")
def test_each_square_has_its_own_dice():
    t = undiced(options=BLUE_LAYS, zone="desert").do(6, 1, 1, 1, 1, 1, 2, 1, 1, 6, 1, 3, 1, 1, 1, 6, 1, 4, 1, 1, 1, 1)
    found = Counter((patch.kind, patch.centre[0] // 3000, patch.centre[1] // 3000) for patch in tabletop(t).patches)
    assert found == {("wood", 0, 0): 1, ("H", 1, 0): 1, ("wood", 1, 0): 2, ("wood", 0, 1): 3, ("wood", 1, 1): 4}
    assert "Square 2 east, 1 north: highland and 2 woods." in [line.text for line in t.lines("terrain-d")]


@pytest.mark.rule("ww3", "minor-a")
def test_one_die_types_each_minor_feature():
    found = [[*kinds(one_square("desert").do(6, 1, 1, die))] for die in range(1, 7)]
    assert found == [["wood"], ["wood"], ["BUA"], ["BUA"], ["rise"], ["rise"]]


@pytest.mark.rule("ww3", "minor-b")
@pytest.mark.parametrize(("die", "major", "woods"), [(1, "SFH", 0), (3, "LFA", 0), (2, "H", 2)])
def test_a_wood_is_discarded_in_a_forest(die, major, woods):
    t = one_square("temperate").do(die, 1, 1, 2, 1, 2, 3)
    assert kinds(t) == +Counter({major: 1, "wood": woods, "BUA": 1})
    assert ("Discarded in the forest: 2 woods (minor-b)" in t.says("terrain-d")) == (not woods)


@pytest.mark.rule("ww3", "terrain-j")
@pytest.mark.parametrize(("zone", "declared"), [("tropical", True), ("tropical", False), ("temperate", True)])
def test_tropical_forests_may_be_declared_jungle(zone, declared):
    jungle = declared and zone == "tropical"
    for die, kind in ((1, "SFH"), (3, "LFA")):
        t = one_square(zone, optional=["jungle"] * declared).do(die, 1, 1, 1, 1, 1)
        assert [*kinds(t)] == [kind + "_jungle" * jungle] and ("(terrain-j)" in t.says("terrain-d")) == jungle
    t.do("remove:0")
    assert t.offers("add:LFA_jungle:1500,1500") if jungle else t.refusal("add:LFA_jungle:1500,1500") == "terrain-j"


@pytest.mark.rule("ww3", "placement-a", "placement-b", "placement-c")
@pytest.mark.parametrize(("dice", "winner", "loser"), [((2, 1), "Blue", "Red"), ((3, 3, 5, 6), "Red", "Blue")])
@pytest.mark.parametrize(("edge", "opposite"), [("south", "north"), ("north", "south")])
def test_the_winner_lays_the_table_and_the_loser_picks_an_edge_and_who_begins(dice, winner, loser, edge, opposite):
    t = undiced(zone="desert").do(*dice)
    assert f"{winner} lays out the terrain" in t.says("placement-a")
    assert t.do(*(6, 1, 1, 1) * 4).asks == (winner, "terrain")
    assert t.do("accept").asks == (loser, "edge")
    assert t.do(f"edge:{edge}").asks == (loser, "first")
    assert t.says("placement-b") == f"{loser} takes the {edge} edge."
    for first in (winner, loser):
        game = t.copy().do(f"first:{first}")
        assert (game.asks, game.seen()["field"]["edges"]) == ((first, "deploy"), {loser: edge, winner: opposite})
        assert game.do("end", "end").when == (1, first, "Command")
        assert (game.at(f"{loser[0]}1-01")[1] < 3000) == (edge == "south")
        assert game.says("placement-c") == f"{loser} says that {first} moves first."


@pytest.mark.rule("ww3", "placement-a")
def test_the_layer_may_dice_again_or_move_a_feature_within_the_table():
    t = one_square("desert").do(6, 1, 1, 1, "reroll", 6, 1, 1, 3)
    assert t.refusal("patch:0:249,500@0:500x300") == t.refusal("patch:1:500,500") == "placement-a"
    (patch,) = tabletop(t.do("patch:0:250,500@0:500x300")).patches
    assert (patch.kind, sorted(patch.outline)) == ("BUA", [(0, 350), (0, 650), (500, 350), (500, 650)])


@pytest.mark.rule("ww3", "terrain-e", "terrain-d")
def test_a_major_feature_is_alone_in_its_square_and_fills_from_a_third_to_all_of_it():
    t = cleared()
    assert t.refusal("add:H:1500,1500:3004x3000") == "placement-a"
    assert t.refusal("add:H:1502,1500:3000x3000") == t.refusal("add:H:1500,1500:1730x1730") == "terrain-e"
    t.do("add:H:1500,1500:3000x3000", "add:LFA:4500,1500:2100x2100")
    assert t.refusal("add:LFA:1500,1500") == "terrain-d"


@pytest.mark.rule("ww3", "minor-c", "minor-d", "towns-b")
def test_a_player_keeps_to_the_sizes_and_spacing_of_features():
    t = cleared()
    assert {t.refusal(f"add:{kind}:1000,1000:751x500") for kind in ("wood", "BUA", "rise")} == {"minor-c"}
    assert t.refusal("add:MBUA:4500,4500:2000x2001") == "towns-b"
    t.do("add:BUA:1000,1000:750x750", "add:MBUA:4500,4500:2000x2000")
    assert t.refusal("add:BUA:1999,1000:750x750") == t.refusal("add:wood:1000,1000:300x300") == "minor-d"
    assert kinds(t.do("add:BUA:2000,1000:750x750")) == {"BUA": 2, "MBUA": 1}


@pytest.mark.rule("ww3", "minor-e", "towns-a", "minor-b")
def test_minor_features_and_towns_may_sit_on_major_ones():
    t = cleared().do("add:SFH:1500,1500:2900x2900", "add:H:4500,1500:2900x2900")
    assert t.refusal("add:wood:1500,1500") == "minor-b"
    t.do("add:rise:1500,1500", "add:wood:4500,1500", "add:MBUA:1500,1500", "add:MBUA:4500,1500")
    assert kinds(t) == {"SFH": 1, "H": 1, "rise": 1, "wood": 1, "MBUA": 2}


@pytest.mark.rule("ww3", "ground-l", "ground-o")
def test_there_is_a_river_only_by_agreement():
    dry, wet = cleared(), cleared(optional=["river"])
    assert (tabletop(dry).river, tabletop(dry).bridges) == ([], [])
    assert tabletop(wet).river and len(tabletop(wet).bridges) == 3
    assert any("has 3 bridges (ground-o)" in " ".join(line.detail) for line in wet.lines("placement-a"))


@pytest.mark.rule("ww3", "placement-a")
def test_an_edit_names_a_feature_that_is_there_a_point_and_a_size():
    t = cleared().do("add:wood:1000,1000")
    nonsense = ("remove:1", "remove:x", "remove:-1", "patch:1:500,500", "add:swamp:500,500", "add:0:500,500")
    nonsense += ("patch:wood:500,500", "shift:0:500,500", "patch:0:500,500:300x300:more", "patch:0:500,500:wide")
    assert {t.refusal(answer) for answer in (*nonsense, "patch:0:500,500:199x300", "patch:0:500,500:300x199")} == {
        "placement-a"
    }
    assert (t.refusal("patch:0:here"), t.refusal("add:LFA_jungle:1500,1500")) == ("house-c", "terrain-j")
    assert {t.refusal(f"patch:0:{at}") for at in ("100,3000", "5900,3000", "3000,100", "3000,5900")} == {"placement-a"}
    t.do(
        edit_answer(None, Feature("BUA", (4000, 4000), 200, 300, 30)),
        edit_answer(0, Feature("wood", (2000, 1000), 400, 200, 45)),
    )
    assert t.says("placement-a") == "Blue moves wood at (2000, 1000)."
    laid = [(f.kind, f.at, f.width, f.depth, f.angle) for f in t.do("patch:1:4500,4000").game.state.layout.features]
    assert laid == [("wood", (2000, 1000), 400, 200, 45), ("BUA", (4500, 4000), 200, 300, 30)]
    assert kinds(t.do("remove:1")) == {"wood": 1}
    assert t.says("placement-a") == "Blue takes away the built-up area at (4500, 4000)."


@pytest.mark.rule("ww3", "terrain-e", "minor-c", "towns-b", "ground-h", "ground-i")
def test_a_feature_that_is_added_has_a_size_and_a_height_that_the_rules_allow():
    t = cleared()
    for kind, least, most, levels in (
        ("H", 1733, 3000, 4),
        ("SFH", 1733, 3000, 5),
        ("LFA", 1733, 3000, 0),
        ("MBUA", 751, 2000, 0),
        ("BUA", 250, 750, 0),
        ("wood", 250, 750, 0),
        ("rise", 250, 750, 1),
    ):
        (added,) = t.copy().do(f"add:{kind}:1500,1500").game.state.layout.features
        assert least <= added.depth <= added.width <= most and added.levels == levels


@pytest.mark.rule("ww3", "terrain-e", "minor-b", "minor-d")
def test_a_feature_is_hindered_only_by_those_that_the_rules_name():
    t = cleared().do("add:MBUA:4500,4500", "add:LFA:4500,4500")
    assert {t.refusal(f"patch:0:{at}") for at in ("3900,4500", "4500,3900")} == {"terrain-e"}
    t.do("patch:0:4450,4450", "add:wood:2900,4500:400x400", "add:H:1500,1500", "add:wood:1500,1500")
    assert kinds(t.do("patch:2:2900,4600")) == {"MBUA": 1, "LFA": 1, "H": 1, "wood": 2}


@pytest.mark.rule("ww3", "placement-a", "placement-b", "placement-c")
def test_the_log_tells_how_the_table_was_made():
    t = undiced(zone="desert", width=3000, depth=3000).do(3, 3, 2, 1, 1, 6, 2, 1, 5)
    t.do("reroll", 6, 1, 1, 1, "accept", "edge:north", "first:Blue")
    assert [line.text for line in t.game.log() if line.rule.startswith("placement")] == [
        "Blue rolls 3 and Red 3: they roll again.",
        "Blue rolls 2 and Red 1: Blue lays out the terrain.",
        "Blue lays out 4 features.",
        "Blue dices the terrain again.",
        "Blue lays out 1 feature.",
        "Blue is content with the table.",
        "Red takes the north edge.",
        "Red says that Blue moves first.",
    ]
    assert not any("No room" in words for line in t.lines("placement-a") for words in line.detail)
