"""Combats worked by hand from the rulebooks and the packs' tables."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.odds.asking import chances, totals, typed
from wartable.engine import registry

SUMS = {
    # The example printed under 7.0, on the printed City, Rough, River row.
    "showdown attacker=4+4 attacker_support=2+2 defender=3 defender_support=6 city": ("12", "9", "5"),
    "showdown attacker=3 defender=5 rough": ("3", "5", "1"),
    "showdown attacker=30 defender=1 mountain": ("30", "1", "8"),
    "showdown attacker=4,mountain defender=4 terrain=mountain": ("4", "4", "6"),
    "showdown attacker=4,mountain+0 defender=4 terrain=mountain": ("4", "4", "2"),
    "showdown attacker=4 defender=4 river": ("4", "4", "3"),
    "showdown attacker=4 defender=4 bridge": ("4", "4", "5"),
    "showdown attacker=4 defender=4 bridge town": ("4", "4", "4"),
    "showdown attacker=4 attacker_support=3+3 defender=2 defender_support=3 fortification": ("6", "7", "5"),
    "showdown bombardment attacker_support=2+3 defender=3 city": ("5", "3", "5"),
    "ipw attacker=7 defender=4": ("7", "4", "1.5:1", "0"),
    "ipw attacker=4 defender=5": ("4", "5", "1:2", "0"),
    "ipw attacker=11 defender=4": ("11", "4", "2:1", "0"),
    "ipw attacker=4,mountain+4 defender=2+2,armour terrain=mountain": ("12", "8", "1.5:1", "0"),
    "ipw attacker=12 attacker_support=3 defender=2 defender_support=1 rough city minor_river": ("15", "7", "2:1", "0"),
    "ipw attacker=4,armour+4 defender=4 envelopment": ("8", "4", "2:1", "+2"),
    "ipw attacker=4,armour,broken+4 defender=4": ("8", "4", "2:1", "0"),
    "ipw attacker=4,armour+4 defender=4,armour city": ("8", "4", "2:1", "0"),
    "ipw strike strength=8 irregulars": ("8", "8-11", "-2"),
    "ipw standoff strength=5 firer=task_force": ("2", "1-2", "0"),
    "ipw standoff strength=5 special": ("5", "Special", "0"),
    "ipw air_defence firer=none": ("Others",),
    "ipw air_defence strength=4": ("Line 4+",),
    "taiwan attacker=5,mechanized+3,armor,river defender=4": ("11", "4", "9", "-1"),
    "taiwan attacker=5,armor defender=5,mechanized": ("5", "5", "7", "0"),
    "taiwan attacker=5,armor,unsupplied defender=1 marsh": ("1", "1", "4", "5", "0"),
    "taiwan attacker=8,light defender=2,light+3,motorized urban port hexes=5": ("8", "7", "3", "-2"),
    "taiwan attacker=4,light defender=4 rough amphibious surprise exploitation": ("4", "4", "4", "0"),
    "taiwan attacker=4 defender=4 city fortification factory nationalities=3": ("4", "4", "2", "+3"),
    "taiwan attacker=4 defender=2 urban port clearing": ("4", "2", "5", "0"),
    "taiwan attacker=4 defender=4+9,excess+9,retreated": ("4", "4", "3", "9", "0"),
    "taiwan attacker=4 defender=4 attacker_us_unprepared attacker_mixed land_area": ("4", "4", "3", "4", "0"),
    # The example printed in 21.10: a helicopter's 2 and an aircraft's 4 are the most that counts.
    "taiwan advanced attacker=4 defender=4 attacker_support=6": ("4", "4", "7", "-6"),
    "taiwan advanced attacker=4 defender=4 attacker_support=9 defender_support=2": ("4", "4", "7", "-4"),
    "taiwan advanced attacker=4 attacker_hq=3,damage:1+2 defender=3 defender_hq=1 formations=3": ("8", "4", "9", "+2"),
    "ww3 shooter=t72,moving,pinned target=m1a1,cover": ("7", "0"),
    "ww3 shooter=striker target=t55,hard,rear,markers:2 range=3000": ("4", "+2"),
    "ww3 shooter=ig_lm target=vehicle,la,skirts,flank": ("3", "+1"),
    "ww3 shooter=vehicle,h_gun target=vehicle,xa,skirts,flank": ("3", "0"),
    "ww3 shooter=aaa_foot target=cas_armoured,ew night": ("6", "-5"),
    "ww3 shooter=m_bar,moving target=t72,rear": ("5", "0"),
}


@pytest.mark.parametrize("text", SUMS)
def test_the_sums(text):
    assert tuple(totals(typed(text)).values()) == SUMS[text]


def test_a_die_is_read_on_showdowns_printed_row():
    said = typed("showdown attacker=4+4 attacker_support=2+2 defender=3 defender_support=6 city", 1).outcome
    assert [(each.text, each.rule) for each in said] == [("Ex: each side loses a step.", "8.2.4-d")]


def test_an_exchange_result_does_nothing_in_a_bombardment():
    (said,) = typed("showdown bombardment attacker_support=2+3 defender=3 city", 1).outcome
    assert (said.text, said.rule) == ("Ex: no effect in a bombardment.", "8.1.3-a")


def mixed(*cases):
    found = Counter()
    for weight, text in cases:
        found.update({code: Fraction(weight) * Fraction(chance) for code, chance in chances(typed(text)).items()})
    return {code: str(chance) for code, chance in found.items()}


def test_two_sams_miss_four_times_in_nine():
    attack = "showdown attacker=4 defender=4"
    expected = mixed(("4/9", f"{attack} attacker_support=6"), ("5/9", attack))
    assert chances(typed(f"{attack} attacker_support=6,sams:2")) == expected
    lost = typed("showdown bombardment attacker_support=6,sams:1 defender=4", 2)
    assert chances(lost)["Hit"] == "1/3"
    assert [cast.face for cast in lost.dice] == [2]


def test_air_defence_fire_thins_taiwans_support():
    """In contested air 0-1 cancel two points and 2-3 one. A helicopter is -1, and bad weather +1."""
    fight = "taiwan attacker=4 defender=4"
    cases = [(weight, f"{fight} attacker_support={left}") for weight, left in (("1/5", 1), ("1/5", 2), ("3/5", 3))]
    assert chances(typed(f"{fight} attacker_air=3")) == mixed(*cases)
    assert chances(typed(f"{fight} attacker_helicopter=3 overcast")) == mixed(*cases)
    assert chances(typed(f"{fight} defender_air=1 attacker_supremacy")) == mixed(
        ("7/10", fight), ("3/10", f"{fight} defender_support=1")
    )
    assert "die \N{MINUS SIGN}2" in typed(f"{fight} attacker_air=3", 2).dice[-1].label


def test_taiwans_results_say_who_is_spared_and_who_may_hold():
    def meaning(text, die):
        return typed(f"taiwan attacker={text}", die).outcome[0].text

    assert meaning("20 defender=4,steps:1", 3).startswith("-/2: ")
    assert meaning("20 defender=4,steps:1", 4).endswith("the attacker is spared a step (S9.7-c).")
    assert meaning("20 defender=4", 4) == "1/2R: attacker loses 1; defender loses 2, retreats."
    assert "may roll to hold (S9.8-b)" in meaning("12 defender=4 city", 2)
    assert "ignore a retreat (5.1.4.6-b)" in meaning("12 defender=4 land_area", 0)


def test_a_result_touches_aircraft_up_to_its_number():
    """Column 14+ is E3 on 10 and 11 and E4 on 12, B3 from 6 and B4 from 8."""
    found = typed("ipw air_superiority strength=14 target=3+4,broken")
    assert chances(found, 1) == {"Unharmed": "5/18", "Broken": "5/9", "Eliminated": "1/6"}
    assert chances(found, 2) == {"Unharmed": "7/12", "Eliminated": "5/12"}


@pytest.mark.parametrize(("grade", "lowest"), {"a": (4, 6, 8), "b": (3, 5, 7), "c": (2, 4, 6), "d": (-9, 3, 5)}.items())
def test_a_shot_comes_to_a_result_by_grade(grade, lowest):
    """A medium gun needs 4 against heavy armour."""
    codes = "No effect", "Pinned", "Repulsed", "Destroyed"
    throws = product(range(1, 7), repeat=2)
    ways = Counter(codes[sum(effect - 4 + result >= each for each in lowest)] for effect, result in throws)
    expected = {code: str(Fraction(count, 36)) for code, count in ways.items()}
    assert chances(typed(f"ww3 shooter=m60 target=t72,{grade}")) == expected


def test_an_assault_is_an_exchange_in_contact():
    """The attacker detects on 2+ and the defender too. Neither shoots if it is beaten by 4."""
    found = typed("ww3 exchange shooter=ig,moving target=rg,hard range=0")
    fires = Fraction(5, 6) * (Fraction(5, 6) * Fraction(33, 36) + Fraction(1, 6))
    assert chances(found, 0)["No shot"] == chances(found, 1)["No shot"] == str(1 - fires)
    assert found.headline == "Shooter needs 7, target needs 4"
    beaten = typed("ww3 exchange shooter=ig,moving target=rg,hard range=0", 1, 6, 3, 4, 6, 6)
    assert [each.rule for each in beaten.outcome][-3:] == ["initiative-i", "results-b", "results-v"]
    assert beaten.outcome[-1].text == "Infantry group (shooter) is destroyed."
    repulsed = typed("ww3 exchange shooter=ig,moving target=rg,hard range=0", 1, 6, 3, 4, 4, 4)
    assert repulsed.outcome[-1].text == "Infantry group (shooter) falls back 500 m, into cover if it can."


@pytest.mark.parametrize(
    ("text", "rule"),
    {
        "shooter=m60 target=t72 range=1501": "effect-b",
        "shooter=m113 target=t72": "effect-c",
        "exchange shooter=m60 target=rg,cover range=126": "detection-e",
        "exchange shooter=strv103,flank target=t72 range=500": "arcs-d",
    }.items(),
)
def test_a_shot_that_the_rules_forbid_has_a_reason_and_no_chances(text, rule):
    found = typed(f"ww3 {text}", 3)
    assert found.headline.startswith("No shot. ")
    assert found.headline.endswith(f"({rule})")
    assert not found.chances
    assert not found.dice


@pytest.mark.parametrize(
    ("text", "file", "old", "new", "total"),
    [
        (
            "showdown attacker=4 defender=4 desert",
            "terrain.csv",
            "2,house,clear,",
            "2,house,mountain,",
            ("Column", "2"),
        ),
        (
            "ipw attacker=4 defender=1 rough",
            "terrain.csv",
            "rough,hex,2,1,2,1,1,2",
            "rough,hex,2,1,2,1,1,3",
            ("Defence", "3"),
        ),
        ("taiwan attacker=4 defender=4 city", "modifiers.csv", "shift,city,-2", "shift,city,-3", ("Column", "4")),
        ("ww3 shooter=m60 target=t72,cover", "modifiers.csv", ",cover,1", ",cover,2", ("Score for effect", "6")),
    ],
)
def test_an_owners_pack_applies(text, file, old, new, total):
    stock = registry.title(text.split()[0]).pack.files[file]
    assert total not in totals(typed(text)).items()
    assert total in totals(typed(text, files={file: stock.replace(old, new)})).items()


def test_house_values_are_named_until_the_owner_replaces_them():
    text, stock = "ipw strike strength=4", registry.title("ipw").pack.files["strike.csv"]
    assert typed(text).house == ["House values are in play: the strike table."]
    assert typed(text, files={"strike.csv": stock.replace("house", "owner")}).house == []
