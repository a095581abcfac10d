"""Each preset of the standing orders does what its words say, in a small position that stands at its question."""

import pytest

import wartable
from tests.ipw import skies as ipw
from tests.showdown.positions import CORRIDOR, position
from tests.tables import chain
from tests.taiwan.advanced.firing_range import firing_range
from tests.taiwan.advanced.front import front
from tests.taiwan.advanced.skies import skies
from tests.taiwan.advanced.world import world
from tests.taiwan.field import field
from tests.taiwan.positions import unit
from tests.taiwan.waters import strait
from tests.ww3 import shooting
from tests.ww3.grounds import army, undiced
from tests.ww3.positions import stand
from wartable.engine import orders

FRONT = "IN-INF1 1011, PA-INF1 1010"


def attacked(hand="artillery+1 aircraft+4 artillery+6", **more):
    return position(FRONT, "combat", pakistan=hand, result="NE", **more).declare("1010", "IN-INF1")


def beaten(units=FRONT, hex="1010"):
    return position(units, "combat", result="D2", lines=CORRIDOR).attack(hex, "IN-INF1")


def bombarded():
    t = position(f"{FRONT}, PA-SAM1 1008, PA-SAM2 1007", "bombardment", india="aircraft+5", result="NE")
    return t.bombard("1010", "aircraft+5")


def bridge():
    sides = chain("road", "1009", "1010", "1011", "1012") | {"1009-1010": "road river"}
    return position("IN-ARM1 1012, PA-ARM1 1004", sides=sides, lines=CORRIDOR).move("IN-ARM1", "1010")


def raided():
    raiders = "I1 hunter 0808 from:1208, I2 hunter 0809 from:1208"
    return ipw.sky(f"{ipw.FRONT}, {raiders}, P1 f104 0508, P2 sabre 0508, P3 b57 0510, P4 inf_div 0707", "reaction")


def given_the_choice(state=""):
    units = f"I1 inf_div 0908, P1 inf_div 0808 {state}, P2 inf_div 0707, I2 inf_div 0809"
    return ipw.sky(units, "combat", result="-/O").attack("0808")


def overstacked():
    units = f"I1 inf_div 0908, {ipw.several('P1 P2 P3', 'inf_div 0808')}, P4 inf_bde 0808, P5 arm_div 0808"
    return ipw.sky(units, "combat", result="-/-").do("hex:0808", "attack")


def superpowers():
    units = "S1 su_tank 0908, P1 inf_div 0808, U1 us_f4 0808 from:0508"
    return ipw.sky(units, "combat", result="-/-").do("hex:0808", "attack")


def fired_on(**dice):
    t = shooting.duel("t72", "t72", options={"orders": "ask"}).do("orders:reply:a")
    return shooting.fire(t, **dice)


def under_a_raid():
    sams = [stand("s", "sa8", (7000, 7000), order="ask")]
    t = shooting.duel("t72", "t72 moved", 3750, blue=[stand("f", "cas")], red=sams, phase="raid")
    return t.do("unit:f", "raid:x:6000,5500")


def assaulted(defenders, result="-/-", **more):
    return field(f"P1 inf 1505, {defenders}", "basic_combat", result=result, **more).do("hex:1506", "attack:P1")


def driven_back():
    return assaulted("R1 inf 1506, R2 inf 1507", "-/1R", ground={"1506": "flat city"}).do(4)


def struck():
    pieces = "P1 attack home, R1 jet taiwan superiority rating=2, R2 jet taiwan superiority rating=5"
    t = skies(pieces, "first_air_strikes", first="PRC", initiative="PRC")
    return t.do("site:1910:airbase").only("P1").do("launch", 0)


def dogfight():
    ours = "P1 jet home superiority rating=2, P2 jet home superiority rating=5"
    theirs = "U1 jet japan superiority rating=3, U2 jet japan superiority rating=6"
    return skies(f"{ours}, {theirs}", "air_superiority", awacs=2)


def bombed():
    based = "R1 s1 taiwan box=flown, R2 s2 taiwan box=flown, R3 s6 taiwan box=flown"
    return firing_range(f"P1 s6 home, {based}", "first_air_strikes").raid("2509 airbase", 9, 2, 0)


def sailing():
    seas = dict.fromkeys(("ryukyus", "northern-approaches", "sea-of-japan"), "Allies")
    return firing_range("U1 amph japan", "second_movement", missiles={"PRC": 2}, control=seas).sail("U1", "ryukyus")


def resolution():
    units = {"P0": unit("0920", like="PRC-BDE3"), "R0": unit("5012", like="ROC-6-B")}
    stances = {"us_posture": "moderate", "japan_posture": "passive", "vp": {"PRC": 20, "Allies": 20}}
    return world(units, "united_nations", turn=4, **stances).play(9)


# By game and topic: positions, each with what some presets answer there while every die shows a 4.
PRESETS = {
    ("showdown", "support"): [
        (
            attacked,
            {
                "none": "pass pass",
                "weakest": "pass marker:artillery+1",
                "strongest": "pass marker:artillery+6",
                "towns": "pass pass",
            },
        ),
        (lambda: attacked(ground={"1010": "clear town"}), {"towns": "marker:artillery+6 marker:aircraft+4"}),
    ],
    ("showdown", "retreat"): [
        (beaten, {"retreat": "retreat:1009-1008", "stand": "stand"}),
        (lambda: beaten(f"{FRONT} depleted"), {"stand": "retreat:1009-1008"}),
        (lambda: beaten(f"{FRONT}, PA-INF2 1008"), {"retreat": "retreat:1009-1008 hex:1007"}),
        (lambda: beaten("IN-INF1 1003, PA-INF1 1002", "1002"), {"retreat": "stand"}),
    ],
    ("showdown", "sam"): [(bombarded, {"fire": "fire:1 fire:1", "hold": "hold hold"})],
    ("showdown", "bridges"): [(bridge, {"blow": "blow", "leave": "leave"})],
    ("showdown", "allotment"): [
        (
            lambda: position(FRONT, "markers", allotments=[(5, 0)]),
            {"aircraft": "markers:aircraft+3,aircraft+3", "artillery": "markers:artillery+3,artillery+3"},
        )
    ],
    ("showdown", "setup"): [(lambda: wartable.new_game("showdown", seed=1), {"plan": "automatic"})],
    ("ipw", "reaction"): [(raided, {"none": "end", "fighters": "unit:P2 hex:0808 unit:P1 hex:0809 end"})],
    ("ipw", "air_defence"): [
        (lambda: ipw.sky(f"{ipw.FRONT}, I1 hunter 0808 from:1208", "air_defence"), {"fire": "default", "hold": "end"})
    ],
    ("ipw", "retreat"): [
        (given_the_choice, {"stand": "stand", "whole": "stand", "retreat": "retreat hex:0807"}),
        (lambda: given_the_choice("broken"), {"whole": "retreat hex:0807"}),
    ],
    ("ipw", "landing"): [(lambda: ipw.sky("P1 sabre 0908 from:0510", "landing"), {"home": "default"})],
    ("ipw", "stacking"): [(overstacked, {"weakest": "unit:P4"})],
    ("ipw", "superpowers"): [(superpowers, {"withhold": "withhold", "give": "support"})],
    ("ipw", "cease_fire"): [(lambda: ipw.sky(ipw.FRONT).do("cease_fire"), {"refuse": "refuse"})],
    ("ww3", "reply"): [
        (lambda: fired_on(initiative=shooting.LEVEL), {"fire": "shoot:H_GUN", "hold": "hold"}),
        (under_a_raid, {"fire": "unit:s", "hold": "hold"}),
    ],
    ("ww3", "retreat"): [(lambda: fired_on(effect=3, result=4), {"furthest": "retreat:0"})],
    ("ww3", "roll_offs"): [
        (lambda: undiced(army("m1", zone="cold"), army("t72", zone="desert")).do(3, 4), {"first": "zone:desert"}),
        (
            lambda: undiced(zone="desert").do(4, 3, *(6, 1, 1, 1) * 4, "accept"),
            {"first": "edge:south first:Red", "second": "edge:south first:Blue"},
        ),
    ],
    ("taiwan", "support"): [
        (
            lambda: assaulted("R1 inf 1506", air={"points": {"Allies": 9}}),
            {"none": "air:0", "all": "air:2"},
        ),
        (
            lambda: front("P1 big 1505, R1 inf 1506, RA hq 1507", "basic_combat").declare("1506"),
            {"none": "none", "all": "hq:RA"},
        ),
        (
            lambda: skies("P1 inf 1505, R1 inf 1506, R2 attack taiwan", "basic_combat").attack("1506"),
            {"none": "none", "all": "commit"},
        ),
    ],
    ("taiwan", "defenders"): [
        (lambda: assaulted("R1 big 1506, R2 elite 1506, R3 inf 1506", "-/2"), {"usual": "unit:R2 unit:R3"}),
        (lambda: assaulted("R1 big 1506, R2 big 1506, R3 elite 1506"), {"usual": "defend"}),
    ],
    ("taiwan", "retreat"): [(driven_back, {"hold": "stand", "retreat": "retreat hex:1407"})],
    ("taiwan", "refuge"): [
        (lambda: strait("rocsag 5110, ussag strait", "weather").play(9), {"first": "box:japan_box"}),
    ],
    ("taiwan", "intercept"): [(struck, {"always": "intercept", "never": "none"})],
    ("taiwan", "air_combat"): [(dogfight, {"weakest": "unit:P2 unit:U1", "best": "unit:P2 unit:U2"})],
    ("taiwan", "air_losses"): [(lambda: bombed().play("R1"), {"usual": "unit:R1"})],
    ("taiwan", "denial"): [(sailing, {"keep": "none", "spend": "spend"})],
    ("taiwan", "united_nations"): [(resolution, {"accept": "allow", "fight": "veto"})],
}
TRIALS = [
    pytest.param(topic, make, answers, id=f"{game}-{topic}-{n}")
    for (game, topic), positions in PRESETS.items()
    for n, (make, answers) in enumerate(positions)
]


@pytest.mark.parametrize(("topic", "make", "answers"), TRIALS)
def test_a_preset_does_what_its_words_say(topic, make, answers):
    made, given = make(), {}
    start = getattr(made, "game", made)
    for preset in answers:
        game = start.clone()
        assert orders.topic_of(game).id == topic
        game.set_order(game.decision.side, topic, preset)
        for _ in range(12):
            if not game.over and game.decision.side == "chance" and game.loop.act.number == start.loop.act.number:
                game.apply("4")
        given[preset] = " ".join(a.id for act in game.loop.act.from_start() for a in act.answers if a.by == "order")
    assert given == answers


@pytest.mark.parametrize("id", ["showdown", "ipw", "ww3", "taiwan"])
def test_every_preset_is_tried(id):
    for topic in wartable.new_game(id, "tactical" if id == "taiwan" else None).rules.topics:
        tried = {preset for _, answers in PRESETS.get((id, topic.id), ()) for preset in answers}
        assert tried == {preset.id for preset in topic.presets}, topic.id
