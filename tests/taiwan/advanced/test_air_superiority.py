"""Sorties, air combat and the level of air superiority."""

import pytest

import wartable
from tests.taiwan.advanced.skies import skies
from tests.taiwan.advanced.world import world
from tests.taiwan.positions import unit
from wartable.engine import history, redaction, saves


def fight(pieces, **more):
    """Each piece is "ID [WORD...]", a fighter in the Air Superiority Box."""
    homes = {"P": "home", "Y": "malaysia-box", "R": "taiwan"}
    units = [
        f"{id} jet {homes.get(id[0], 'japan')} superiority {' '.join(words)}"
        for id, *words in map(str.split, filter(str.strip, pieces.split(",")))
    ]
    return skies(",".join(units), "air_superiority", at_war={"MA": "PRC"}, **more)


@pytest.mark.rule("taiwan", "21.6-a", "S22.6.2-a", "S22.6.3-a", "S22.6.3-b", "S22.6.3-c", "S22.6.3-e", "S22.6.4-a")
def test_example_21_6_die_for_die():
    """US counters stand for the ROK's, and Malaysian ones for the DPRK's, which pay +1 at stand-off."""
    allies = (
        "UF22 rating=6 missiles=long_range stealth, UF15 rating=5 missiles=standoff, UF5 rating=2,"
        "UKF16 rating=4 missiles=standoff pilot=-1, UF4D rating=3 missiles=standoff pilot=-1"
    )
    enemy = "PJ11 rating=5 missiles=standoff, YM29 missiles=standoff, YM23 rating=3 missiles=standoff, YM21 rating=2"
    t = fight(f"{allies}, {enemy}", awacs=-2).do("UF22", "PJ11", "UF15", "YM29")
    assert t.asks == ("PRC", "engage")
    assert t.do("YM23", "UF5").asks == ("Allies", "engage")
    t.do("UKF16", "YM23", 5, "UF5", 3, 7, 1, 7, 5, 8, "UF5", 1, 0, 0)
    assert t.shots == [
        "long_range UF22 PJ11 +1 +0 Ad/D",
        "standoff UF22 PJ11 +1 +0 A",
        "standoff UF15 YM29 +1 +0 -",
        "standoff YM29 UF15 -1 +1 A",
        "standoff UF4D YM23 +0 +0 -",
        "standoff YM23 UF5 +1 +1 Ad/D",
        "standoff UKF16 YM21 +2 +0 -",
        "dogfight UKF16 YM21 +2 -1 X",
        "dogfight YM23 UF5 +1 +0 X",
        "dogfight UF4D YM23 +0 -1 X",
    ]
    assert t.boxes("PJ11", "UF15", "YM21", "YM23", "UF5") == "aborted aborted lost lost lost"
    assert (t.state.air_level, t.state.awacs) == (-2, -3)
    assert t.says("S22.6.4-a").startswith("The Allies have air superiority.")


@pytest.mark.rule("taiwan", "S22.6.2-a", "S22.6.2-b")
def test_without_awacs_the_sides_pair_by_turns_and_no_more_than_two_fight_one():
    t = fight("P1, P2 rating=3, P3 rating=2, U1, U2 rating=3, U3 rating=2", first="Allies", initiative="Allies")
    assert (t.asks, t.do("U1", "P3").asks) == (("Allies", "engage"), ("PRC", "engage"))
    t = fight("P1, P2, P3, U1").do("P1")
    assert t.asks == ("PRC", "gang_up")
    assert t.do("U1").asks[1] != "gang_up"
    assert [(t.names(each.prc), t.names(each.allied)) for each in t.state.engagements] == [("P1 P2", "U1")]


@pytest.mark.rule("taiwan", "S22.6.2-a")
def test_one_answer_makes_all_of_a_sides_pairings_and_places_its_spares():
    prc = "P1 rating=5, P2, P3 rating=3, P4 rating=2, P5 rating=1"
    t = fight(f"{prc}, U1 rating=6, U2 rating=5, U3, U4 rating=3")
    assert t.options[0] == "rest"
    assert t.do("rest").asks == ("Allies", "engage")
    t.do("U2", "P5", "P4")
    assert t.asks[1] not in ("engage", "opponent", "gang_up")
    pairs = [(t.names(each.prc), t.names(each.allied)) for each in t.state.engagements]
    assert pairs == [("P1", "U3"), ("P5", "U2"), ("P2", "U4"), ("P4 P3", "U1")]


@pytest.mark.rule("taiwan", "S22.6.2-b")
def test_a_unit_whose_opponent_is_gone_does_not_engage_again():
    t = fight("P1 missiles=standoff, P2 rating=1, U1, U2 rating=1").do("P1", "U1", 2, 9, 9)
    assert [shot.split()[1] for shot in t.shots] == ["P1", "P2", "U2"]
    assert t.lines("S22.6.4-a")


@pytest.mark.rule("taiwan", "S22.6.3-c", "S22.6.3-d")
@pytest.mark.parametrize(
    ("die", "box", "steps"), [(0, "lost", 0), (2, "aborted", 1), (4, "aborted", 2), (6, "superiority", 1)]
)
def test_each_result_of_a_dogfight(die, box, steps):
    t = fight("P1 rating=5, U1").do(die)
    assert (t.boxes("U1"), t.steps("U1")) == (box, (steps,))


@pytest.mark.rule("taiwan", "S22.6.3-b")
def test_the_column_stops_at_four_and_pilots_and_cloud_count_only_in_the_dogfight():
    t = fight("P1 rating=7 missiles=long_range pilot=2, U1 rating=1", weather="overcast").do(9, 9, 9, 9)
    assert t.shots == [
        "long_range P1 U1 +4 +0 Ad/D",
        "standoff P1 U1 +4 +0 Ad/D",
        "dogfight P1 U1 +4 +3 -",
        "dogfight U1 P1 -4 +1 -",
    ]
    assert t.steps("U1") == (2,)


@pytest.mark.rule("taiwan", "S22.6.3-b")
def test_roc_missiles_are_worse_and_a_storm_spoils_every_round():
    t = fight("P1 missiles=standoff, R1 missiles=standoff", weather="storm").do(9, 9)
    assert t.shots == ["standoff P1 R1 +0 +3 -", "standoff R1 P1 +0 +4 -"]


@pytest.mark.rule("taiwan", "S22.6.3-d", "S22.6.3-e")
def test_missiles_cross_in_the_air_unless_one_side_has_the_advantage():
    pair = "P1 missiles=long_range, U1 missiles=long_range"
    assert fight(pair).do(2, 2).boxes("P1", "U1") == "aborted aborted"
    t = fight(pair).do(9, 4, 2)
    assert (t.shots[2:], t.boxes("P1", "U1")) == (["standoff U1 P1 +0 +0 A"], "aborted superiority")


@pytest.mark.rule("taiwan", "S22.6.3-f")
def test_the_advantage_fires_before_a_better_unit_and_two_advantages_cancel():
    t = fight("P1 rating=5, U1 missiles=standoff").do(3, 3, 9)
    assert t.shots[1:] == ["dogfight U1 P1 -1 +0 Ad/D", "dogfight P1 U1 +0 +0 -"]
    t = fight("P1 rating=5 missiles=standoff, U1 missiles=standoff").do(5, 3, 3)
    assert (t.shots[2:], t.boxes("U1")) == (["dogfight P1 U1 +1 +0 A"], "aborted")
    assert "neither" in t.says("S22.6.3-f")


@pytest.mark.rule("taiwan", "S22.6.3-g")
def test_a_stealthy_unit_is_fired_on_only_in_the_dogfight():
    assert fight("P1 missiles=long_range, U1 stealth rating=3").do(9).shots == ["dogfight P1 U1 +1 +0 -"]


@pytest.mark.rule("taiwan", "S22.6.4-a", "S22.6.4-b", "S22.6.4-c")
@pytest.mark.parametrize(
    ("prc", "allied", "before", "level", "after"),
    [
        *((0, 0, 1, 0, 1), (3, 2, 0, 0, 0), (2, 1, 0, 1, 0), (1, 0, 0, 1, 0), (3, 1, -1, 2, 0), (2, 0, 0, 2, 1)),
        *((5, 1, 3, 3, 4), (0, 3, 1, -3, -1), (1, 4, -4, -2, -4)),
    ],
)
def test_the_survivors_set_the_level_and_move_the_awacs_track(prc, allied, before, level, after):
    units = [*(f"P{n}x reduced" for n in range(prc)), *(f"U{n}" for n in range(allied))]
    t = fight(",".join(units), awacs=before, air={"level": -1})
    while t.state.step == "air_superiority":
        t.do(9 if t.asks[0] == "chance" else t.options[-1])
    assert (t.state.air_level, t.state.awacs) == (level, after)


SORTIES = "P1 jet home, P2 jet home, P3 jet home, P4 jet home, R1 jet taiwan, R2 jet taiwan"


@pytest.mark.rule("taiwan", "S22.6.1-c", "13.2.1-a", "S15.0-a")
def test_only_ready_fighters_that_reach_one_of_three_seas_may_sortie():
    pieces = (
        "U1 jet japan range=M, U2 jet japan range=S, U3 bomber japan, U4 jet japan flown, U5 jet japan rating=0,"
        "U6 jet guam range=M, U7 jet philippines-box range=M, R1 jet taiwan range=S, P1 jet home range=S"
    )
    t = skies(pieces, "sorties", at_war={"PH": "Allies"})
    assert (t.units, t.do("fly").units) == ("P1", "R1 U1 U7")
    assert [t.refusal(unit) for unit in ("U2", "U3", "U4", "U5")] == ["13.2.1-a", "S22.6.1-c", "S22.1-a", "S22.6.1-c"]
    assert t.only("R1").do("fly").boxes("P1", "R1", "U1") == "superiority superiority ready"


@pytest.mark.rule("taiwan", "S22.6.1-c", "S1.0-f")
@pytest.mark.parametrize("viewer", ["Allies", None])
def test_sorties_are_secret_until_both_sides_have_chosen(viewer):
    def seen(t):
        guesses = [t.game.fair_copy(viewer, seed).state.sorties for seed in range(3)]
        return t.game.view(viewer), t.game.log(viewer), guesses

    few, all = skies(SORTIES, "sorties").only("P1"), skies(SORTIES, "sorties")
    assert seen(few) == seen(all)
    assert seen(few.do("fly")) == seen(all.do("fly"))
    assert len({few.game.fair_copy(viewer, seed).state.sorties["PRC"] for seed in range(12)}) > 2
    assert few.names(few.game.fair_copy("PRC", 1).state.sorties["PRC"]) == "P1"
    assert "P1" in few.do("fly").lines("S22.6.1-c", viewer)[0].counters


@pytest.mark.rule("taiwan", "S22.6.1-c")
def test_sorties_cannot_be_taken_back_once_the_enemys_have_been_seen():
    t = skies(SORTIES, "sorties", awacs=-2).do("fly", "fly")
    assert t.asks == ("Allies", "engage")
    with pytest.raises(wartable.IllegalAction, match="the sorties have been revealed"):
        t.game.undo()


@pytest.mark.rule("taiwan", "S22.6.1-c")
def test_a_fair_copy_shows_none_of_the_sorties_that_the_enemy_has_picked_so_far():
    few, all = skies(SORTIES, "sorties").only("P1").game, skies(SORTIES, "sorties").game
    assert few.decision.about != all.decision.about
    for viewer in ("Allies", None):
        one, other = (game.fair_copy(viewer, 1).clone() for game in (few, all))
        assert (one.decision.about, one.decision.options) == (other.decision.about, other.decision.options)
        assert one.loop.act.answers == other.loop.act.answers
    assert few.fair_copy("PRC", 1).decision.about == few.decision.about
    for viewer in ("Allies", None):
        assert few.fair_copy("PRC", 1).fair_copy(viewer, 2).clone().decision.about == all.decision.about


@pytest.mark.rule("taiwan", "S22.6.1-c")
def test_an_export_shows_neither_the_enemys_sorties_nor_how_many_answers_they_took():
    few, all = skies(SORTIES, "sorties").only("P1"), skies(SORTIES, "sorties")
    assert len({saves.encode(redaction.record_for(each.game, "Allies", 1)) for each in (few, all)}) == 1
    games = few.do("fly").game, all.do("fly").game
    assert len({saves.encode(redaction.record_for(game, "Allies", 1)) for game in games}) == 1
    assert history.frames(games[0].loop, "Allies") == history.frames(games[1].loop, "Allies")


@pytest.mark.rule("taiwan", "S22.7-a")
def test_flown_units_recover_and_aborted_ones_roll_with_their_pilots():
    pieces = "P1 jet home flown, P2 jet home superiority, P3 jet home aborted pilot=1, R1 jet taiwan aborted pilot=-2"
    t = skies(f"{pieces}, U1 bomber guam recovery", "air_recovery")
    assert t.copy().do(5, 7).boxes("P1", "P2", "P3", "R1", "U1") == "ready ready aborted ready flown"
    assert t.do(4, 8).boxes("P3", "R1") == "ready aborted"


@pytest.mark.rule("taiwan", "S22.6.2-a")
def test_a_choice_between_fighters_is_put_only_if_something_tells_them_apart():
    def first(second):
        made = "PRC-J10-1"
        units = {
            "A": unit("prc-box", like=made, box="superiority"),
            "B": unit("prc-box", like=made, box="superiority") | second,
        }
        t = world(units | {"R": unit("taiwan", like="ROC-F16-1", box="superiority")}, "air_superiority")
        return t.asks[1], [id for id in t.options if id.startswith("unit:")]

    assert first({})[0] == "gang_up"
    assert first({"status": ["reduced"]}) == ("engage", ["unit:A", "unit:B"])


@pytest.mark.rule("taiwan", "S22.6.3-d", "S22.6.3-f", "S22.6.3-e")
def test_an_advantage_holds_only_over_its_own_target_and_a_unit_that_is_gone_is_not_fired_on():
    enemies = "R1 jet taiwan superiority rating=4, R2 jet taiwan superiority rating=5"
    t = skies(f"P1 jet home superiority rating=3 missiles=standoff, {enemies}", "air_superiority").do(
        "R1", "P1", "R1", 3
    )

    def firers(*answers):
        return [shot.split()[1] for shot in t.copy().do(*answers).shots[1:]]

    assert (firers("R2", 9, 9, 9), firers("R1", 9, 9, 9)) == (["R2", "R1", "P1"], ["R2", "P1", "R1"])
    assert (firers("R1", 9, 1), firers("R1", 0)) == (["R2", "P1"], ["R2"])


@pytest.mark.rule("taiwan", "S22.6.4-c", "S22.6.3-c", "S22.7-a", "S22.6.2-a")
def test_the_log_follows_a_fight_for_the_sky_and_the_recovery():
    t = skies("P1 jet home superiority, P2 jet home superiority, R1 jet taiwan superiority", "air_superiority")
    t.do("rest", "P1", 9, 2, 9)
    assert not t.untold(
        "S22.6.2-a engaged", "S22.6.2-a engaged", "S22.6.3-b", "S22.6.3-c aborted", "S22.6.4-a", "S22.6.4-c awacs"
    )
    assert "1 for the PRC" in t.says("S22.6.4-c") and all(" 1" in line.text for line in t.lines("S22.6.2-a"))
    t = skies("P1 jet home flown, U1 bomber guam recovery", "air_recovery")
    assert not t.untold("S22.7-a air_ready", "S22.7-a out_of_recovery")
