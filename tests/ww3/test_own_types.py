"""A player's own types of stand. Scores are against INF, SMT, LA, MA, HA, XA, ART, ACH and SAM."""

import pytest

from tests.ww3.buying import QUARTERMASTER, army, broken, field, own, pick_up, review, shoots
from wartable.engine.armies import Design
from wartable.games.ww3.rules.muster import army_answer


@pytest.mark.rule("ww3", "types-b")
@pytest.mark.parametrize(("foot", "scores"), [("OBS", "4456-----"), ("RG", "43456--6-"), ("IG", "433456-6-")])
def test_foot_shoot_by_their_class(foot, scores):
    assert shoots(own(foot)) == (500, scores)
    assert broken(own(foot, "RG" if foot != "RG" else "IG"))[0] == "house-e"


@pytest.mark.rule("ww3", "types-c", "types-d", "types-g")
@pytest.mark.parametrize(
    ("price_class", "weapon", "modern", "old"),
    [
        ("TANK", "M_GUN", (1500, "522345---"), (1000, "523456---")),
        ("TANK", "H_GUN", (1500, "422234---"), (1500, "522345---")),
        ("ART", "M_BAR", (None, "433456---"), (None, "33456----")),
    ],
)
def test_a_gun_without_modern_fire_control_drops_one_class(price_class, weapon, modern, old):
    assert shoots(own(price_class, weapon)) == modern
    assert shoots(own(price_class, weapon, features=("old_fire_control",))) == old


@pytest.mark.rule("ww3", "types-e", "types-f", "types-i")
@pytest.mark.parametrize(
    ("weapon", "may", "may_not", "refusal"),
    [
        ("L_ATGW", "RG IG SMT APC TANK HEL", "OBS MORTARS AAA_FOOT ART AIRCRAFT", "types-e"),
        ("M_ATGW", "SMT APC TANK HEL", "OBS RG IG ART AIRCRAFT", "types-f"),
        ("H_ATGW", "SMT APC TANK HEL", "OBS RG IG ART AIRCRAFT", "types-f"),
        ("AAA", "AAA_FOOT SMT APC TANK", "ART AIRCRAFT", "types-i"),
    ],
)
def test_who_may_have_missiles_and_anti_aircraft_guns(weapon, may, may_not, refusal):
    assert {each: broken(own(each, weapon)) for each in may.split()} == {each: [] for each in may.split()}
    assert {broken(own(each, weapon))[0] for each in may_not.split()} == {refusal}


@pytest.mark.rule("ww3", "house-e")
@pytest.mark.parametrize(
    ("mine", "words"),
    [
        (own("APC", "HMG", armour="XA"), "the armour of the class APC is LA"),
        (own("SMT", "H_GUN"), "cannot have this weapon: Heavy gun"),
        (own("APC", "HMG", "AC_VLG", "AAA"), "at most 2 weapons"),
        (own("RG", features=("skirts",)), "cannot have this feature: Skirts"),
        (own("ART"), "needs a weapon"),
        (army(designs=(Design(" ", "RG"),)), "needs a name"),
        (army(designs=(Design("t72", "RG"),)), "already a type called t72"),
        (army(designs=(Design("leopard 2", "RG"),)), "already a type called leopard 2"),
        (army(designs=(Design("Scouts", "RG"), Design("SCOUTS", "IG"))), "already a type called SCOUTS"),
    ],
)
def test_a_players_own_type_is_held_to_its_class(mine, words):
    assert set(broken(mine)) == {"house-e"}
    assert words in pick_up().reason(army_answer(mine))


def test_a_players_own_vehicle_has_the_armour_and_speed_that_were_chosen():
    (made,) = review(own("TANK", "H_GUN", armour="MA", mobility="medium")).designs
    assert ([each.id for each in made.targets], made.move, made.march) == (["MA"], (750, 250), (4200, 1000))
    assert broken(own("TANK", "H_GUN", mobility="helicopter"))[0] == "move-b"


def test_both_sides_may_give_different_types_one_name():
    table = field(own("TANK", "H_GUN", armour="MA"), own("RG"))
    kinds = table.game.rules.board_in(table.game.state).tabletop.kinds
    last = {each["side"]: kinds[each["stance"]["kind"]] for each in table.seen()["counters"]}
    assert [(last[side].name, last[side].bands[0].metres) for side in ("Blue", "Red")] == [
        ("Mine", 1500),
        ("Mine", 500),
    ]


@pytest.mark.parametrize("price_class", ["MICV", "TRANSPORT_HEL"])
def test_a_class_that_always_carries_foot_does_so_unasked(price_class):
    assert "Carries a foot stand" in review(own(price_class)).designs[0].features
    (like,) = (each for each in QUARTERMASTER.catalogue().classes if each.id == price_class)
    assert "carries" not in [feature.id for feature in like.features]


def test_whatever_the_form_offers_is_sound():
    for like in QUARTERMASTER.catalogue().classes:
        features, speed = tuple(each.id for each in like.features), like.speeds[-1].id if like.speeds else ""
        for weapon in like.weapons:
            mine = own(like.id, weapon.id, armour=like.armour[-1].id, mobility=speed, features=features)
            assert review(mine).faults == []
