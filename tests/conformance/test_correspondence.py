"""Standing orders, take-backs, corrections and luck in every installed game."""

import logging
from itertools import islice
from random import Random

import pytest

import wartable
from tests.conformance import open_table
from tests.conformance.handovers import give_orders
from tests.conformance.kinds import kinds_in
from tests.conformance.playouts import CASES, POSITIONS, SOAK, Case, HexPlayer, playout
from wartable import IllegalAction
from wartable.engine import amendments, audit, orders, redaction, saves, trust
from wartable.engine.amendments import Amendment
from wartable.engine.game import Game

MELEES = [
    Case("showdown", str(POSITIONS / "showdown-melee.toml"), {}, 250),
    Case("ipw", str(POSITIONS / "ipw-melee.toml"), {"intervention": True}, 250),
    Case("ww3", str(POSITIONS / "ww3-melee.toml"), {"orders": "ask"}, 120),
    Case("taiwan", str(POSITIONS / "taiwan-melee.toml"), {}, 250),
    Case("taiwan", "tactical", {}, 350),
]
OPENINGS = [Case("showdown", "invasion", {}, 120), Case("ww3", "pick-up", {"points": 25, "rounds": 1}, 150)]
each_melee = pytest.mark.parametrize("case", CASES if SOAK else MELEES, ids=str)


# The kinds of question that only the side whose turn it is can be asked. Every other kind needs a topic.
IN_TURN = {
    "showdown": "<job> advance advance_hex attack attackers bombard bombard_markers destination loss move release "
    "retreat_order strike",
    "ipw": "advance arrival attack attackers beach flight intervention lift move strike weapon",
    "ww3": "air deploy hq march mission move muster option order raid route shot terrain",
    "taiwan": "advance air_rebase air_strike attack attackers bombard buy_supply choke_point convert convoy coup "
    "destination exploit gun_strike gunner landing landing_party launcher lift lift_party listen load mines missile "
    "mission move raise_msu rebase rebuild rebuild_air repair repair_tracks replace replace_air resupply sail salvo "
    "season setup sorties task_force team team_target",
}


def begin(case, seed):
    game = wartable.new_game(case.game, case.scenario, seed, case.options)
    return game, (open_table.Player if game.rules.board().tabletop else HexPlayer)(Random(seed), True)


def play_on(game, player, decisions):
    for _ in range(decisions):
        if not game.over:
            game.apply(player.choose(game))


def reloaded(game):
    return Game.resume(saves.decode(saves.encode(game.record())))


@pytest.mark.parametrize("id", IN_TURN)
def test_every_kind_of_question_in_the_source_has_one_topic_or_is_never_put_out_of_turn(id):
    topics = wartable.new_game(id, "tactical" if id == "taiwan" else None).rules.topics
    known = [*IN_TURN[id].split(), *(kind for topic in topics for kind in topic.kinds)]
    assert sorted(known) == sorted(kinds_in(f"wartable.games.{id}"))


@pytest.mark.parametrize("case", CASES if SOAK else MELEES + OPENINGS, ids=str)
def test_every_question_that_is_put_out_of_turn_has_orders(case):
    kinds = set()
    for game, _ in islice(playout(case, SOAK + 1, keen=True), 3000):
        decision, state = game.decision, game.state
        if (decision.kind, decision.side, game.rules.progress(state)[1]) not in kinds:
            kinds.add((decision.kind, decision.side, game.rules.progress(state)[1]))
            position = game.rules.position(state, None)
            assert game.rules.progress(state) == (position.turn, position.phase)
            assert game.rules.phasing(state) in (None, position.phasing)
        offered = orders.topics_for(game, decision.side)
        assert decision.side == game.rules.phasing(state) or orders.topic_of(game) in offered, decision


@each_melee
@pytest.mark.parametrize("preset", [0, -1, None, *[1, 2] * bool(SOAK)], ids=lambda n: "staff" if n is None else n)
def test_with_orders_on_both_sides_nobody_is_asked_out_of_turn(case, preset, caplog):
    game, player = begin(case, SOAK + 2)
    give_orders(game, preset)
    for _ in range(case.decisions or 1500):
        if game.over:
            break
        assert not orders.topic_of(game), game.decision
        game.apply(player.choose(game))
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
    given = [a for act in game.loop.act.from_start() for a in act.answers if a.by in ("order", "staff")]
    assert given or SOAK
    for viewer in (*game.title.sides, None):
        told = [line for line in game.log(viewer) if "your standing order:" in line.text]
        assert len(told) == sum(answer.side == viewer for answer in given)
    assert not audit.verify(reloaded(game).record(), trust.seal(game).hash).unchecked_acts


@pytest.mark.parametrize("preset", range(4))
def test_with_presets_a_showdown_player_turn_needs_no_handover(preset):
    game, player = begin(Case("showdown", "invasion", {}), preset)
    give_orders(game, preset)
    asked, phases = {}, set()
    while not game.over and game.state.turn <= 2:
        asked.setdefault((game.state.turn, game.state.phasing), set()).add(game.decision.side)
        phases.add(game.state.phase)
        game.apply(player.choose(game))
    assert len(asked) == 4 and all(sides == {phasing} for (_, phasing), sides in asked.items())
    assert {"movement", "bombardment", "combat", "mobile_movement"} <= phases


def test_whether_a_showdown_order_answers_does_not_depend_on_the_markers_in_hand():
    private = (game for game, _ in playout(MELEES[0], 1, keen=True) if game.decision.private and orders.topic_of(game))
    tried = 0
    for game in islice(private, 12):
        topic, side = orders.topic_of(game), game.decision.side
        for preset in topic.presets:
            twins = [game.fair_copy(None, seed) for seed in range(4)]
            assert all(preset.pick(twin.state, twin.decision) in twin.decision.options for twin in twins), side
            tried += 1
    assert tried


def filled_in(game, form, random):
    counters = [each for each in game.rules.position(game.state, None).counters if each.hex]
    values = {}
    for blank in form.blanks:
        if blank.kind == "choice":
            values[blank.id] = random.choice(blank.choices).id
        elif blank.kind == "number":
            values[blank.id] = str(random.randint(max(0, blank.low), min(blank.high, random.choice([3, 3000]))))
        else:
            values[blank.id] = str(int(random.choice(counters).hex) + random.choice([0, 1, 100])) if counters else "0"
    return Amendment("correction", form.id, values)


@each_melee
def test_play_goes_on_after_any_correction_or_take_back_with_orders_in_force_and_verifies(case):
    (game, player), random = begin(case, SOAK + 3), Random(SOAK)
    give_orders(game, 0)
    play_on(game, player, 150 * (case.scenario == "tactical"))
    made, offered = [], set()
    for _ in range(25 if SOAK else 5):
        play_on(game, player, 9)
        side = random.choice(game.title.sides)
        if points := amendments.take_backs(game, side):
            amendments.amend(game, side, Amendment("take_back", random.choice(points).id))
            assert game.decision.side == side or game.orders
            made.append("back")
        for id in [form.id for form in amendments.forms(game)]:
            offered.add(id)
            for _ in range(6):
                if not (form := next((form for form in amendments.forms(game) if form.id == id), None)):
                    break
                try:
                    event = amendments.amend(game, side, filled_in(game, form, random))
                except IllegalAction as refusal:
                    assert "could not go on" not in refusal.reason, refusal.__cause__
                    continue
                assert any(event.text in line.text for line in game.log(None))
                made.append(id)
                break
    play_on(game, player, 600 if SOAK else 40)
    assert SOAK or {"back", "move", "step", "remove", "restore", "track", *offered} == set(made)
    again = reloaded(game)
    assert (again.state, again.log(None)) == (game.state, game.log(None))
    verified = audit.verify(again.record())
    assert (verified.take_backs + verified.corrections, verified.unchecked_acts) == (len(made), 0)
    assert Game.resume(saves.decode(saves.encode(redaction.report(game)))).view(None)["position"]["counters"]


@pytest.mark.parametrize("case", [*MELEES, OPENINGS[1]], ids=str)
def test_the_forms_and_what_they_say_do_not_depend_on_a_secret(case):
    def said(game, amendment):
        try:
            return amendments.describe(game, game.title.sides[0], amendment, None)
        except IllegalAction as refusal:
            return refusal.reason

    (game, player), random = begin(case, SOAK + 5), Random(SOAK)
    for _ in range(20 if SOAK else 2):
        play_on(game, player, 25)
        if game.over:
            break
        twin = Game.resume(saves.decode(saves.encode(redaction.report(game))))
        log = twin.log(None)  # it stops short if a secret choice of the step in progress is asked again
        assert twin.loop.seed != game.loop.seed and log == game.log(None)[: len(log)]
        assert amendments.forms(twin) == amendments.forms(game)
        for amendment in (filled_in(game, form, random) for form in amendments.forms(game)):
            ours, theirs = said(game, amendment), said(twin, amendment)
            assert ours == theirs if log == game.log(None) else ours.startswith(theirs)
        play_on(twin, type(player)(Random(1), True), 5)


def test_a_report_in_mid_combat_tells_what_a_spectator_has_seen_of_it():
    game = next(game for game, _ in playout(MELEES[0], 1, keen=True) if game.decision.about == 4 and game.state.combat)
    record = saves.decode(saves.encode(redaction.report(game)))
    step, log = record.header.report.step, [line.text for line in game.log(None)]
    assert step[-1].startswith("Step 3") and [*step] == log[-len(step) :]
    assert len(Game.resume(record).log(None)) < len(log)


def test_an_order_outlives_the_unit_that_it_was_given_for():
    game = next(
        game for game, _ in playout(MELEES[0], 1, keen=True) if game.decision.kind == "sam" and orders.topic_of(game)
    )
    side, sam = game.decision.side, game.state.id(game.decision.about)
    game.set_order(side, "sam", "hold")
    amendments.amend(game, side, Amendment("correction", "remove", {"counter": sam}))
    told = len(game.log(side))
    play_on(game, HexPlayer(Random(1), True), 150)
    assert not any(sam in line.text for line in game.log(side)[told:])
    assert next(entry.chosen for entry in orders.sheet(game, side) if entry.topic == "sam") == "hold"
