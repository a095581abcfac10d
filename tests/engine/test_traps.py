"""The traps in docs/architecture.md. The conformance suite springs the last three on the real games as well."""

import json

import msgspec
import pytest

import wartable
from tests.engine.duel import play, snapshot
from wartable import IllegalAction, RuleFault
from wartable.engine import history


def test_a_fair_copys_redraw_survives_cloning_even_when_the_true_answer_would_be_illegal_after_it(duel):
    game = play(duel(blue=2), "fight", "bid:2")
    copies = [game.fair_copy("Red", seed) for seed in range(30)]
    assert {(copy.state.stocks["Blue"], copy.state.bid) for copy in copies} >= {(0, 0), (2, 2)}
    assert all(copy.clone().state == copy.state and copy.state.stocks["Red"] == 2 for copy in copies)
    assert (game.state.stocks["Blue"], game.state.bid) == (0, 2)


def test_a_fair_copy_has_new_dice():
    game = play(wartable.new_game("duel", seed=1), "fight", "bid:0")

    def rolled(seed):
        return play(game.fair_copy("Blue", seed), "press").state.points["Red"]

    assert len({rolled(seed) for seed in range(20)}) > 4
    assert rolled(3) == rolled(3)


def test_a_fair_copy_drops_orders_and_has_no_undo_save_or_log(duel, tmp_path):
    game = duel()
    game.set_order("Blue", "bids", "none")
    copy = play(game.fair_copy("Red", 1), "step")
    for fair in (copy, copy.clone()):
        for call in (fair.undo, fair.log, lambda fair=fair: fair.save(tmp_path / "fair")):
            with pytest.raises(IllegalAction, match="fair copy"):
                call()
    assert play(copy, "1", "fight").decision.kind == "bid"


def test_twins_that_differ_in_one_secret_have_the_same_fair_copy_and_future():
    def twin(seed, bid):
        return play(wartable.new_game("duel", seed=seed), "fight", bid)

    stocks = {"Red": 1, "Blue": 2}
    one, other = [seed for seed in range(99) if wartable.new_game("duel", seed=seed).state.stocks == stocks][:2]
    games = twin(one, "bid:0"), twin(other, "bid:2")
    assert games[0].view("Red") == games[1].view("Red") and games[0].log("Red") == games[1].log("Red")
    first, second = (play(game.fair_copy("Red", 4), "press") for game in games)
    assert first.state == second.state


def test_an_empty_stock_is_still_asked(duel):
    empty, full = play(duel(blue=0), "fight"), play(duel(blue=2), "fight")
    assert [str(option) for option in empty.decision.options] == ["bid:0"]
    assert empty.view("Red") == full.view("Red")


def test_revisions_count_only_what_a_side_sees(duel):
    idle, busy = play(duel(), "plot"), play(duel(), "plot", "more", "more")
    busy.undo()
    assert busy.view("Red")["revision"] > idle.view("Red")["revision"]
    for viewer in ("Blue", None):
        assert busy.view(viewer) == idle.view(viewer)
        assert play(busy.clone(), "done", "end").view(viewer) == play(idle.clone(), "done", "end").view(viewer)


def test_a_correction_abandons_the_act_and_survives_clone_and_reload(duel, reloaded):
    game = play(duel(), "fight", "bid:2")

    def edit(state):
        state.steps[1] = 5

    game.correct(edit, "Blue stands at 5")
    assert (game.decision.kind, game.state.steps, game.state.index, game.state.stocks["Blue"]) == (
        "turn",
        [0, 5],
        [5],
        2,
    )
    assert game.log()[-1].text == "Agreed correction: Blue stands at 5"
    assert snapshot(game.clone()) == snapshot(reloaded(game)) == snapshot(game)
    with pytest.raises(IllegalAction, match="corrected"):
        game.undo()


def test_an_impossible_correction_changes_nothing(duel):
    game = play(duel(), "fight")
    before = snapshot(game)
    with pytest.raises(RuleFault, match="off the track"):
        game.correct(lambda state: state.steps.append(-1), "Nonsense")
    assert snapshot(game) == before


def test_a_standing_orders_answer_is_recorded_and_private(duel, reloaded):
    game = duel()
    game.set_order("Blue", "bids", "one")
    play(game, "fight")
    game.set_order("Blue", "bids", "ask")
    assert (game.decision.kind, game.state.bid) == ("press", 1)
    assert snapshot(game.clone()) == snapshot(reloaded(game)) == snapshot(game)
    assert [any("standing order" in line.text for line in game.log(side)) for side in ("Red", "Blue")] == [False, True]


def test_a_standing_order_that_does_not_fit_asks_after_all(duel):
    game = duel(blue=0)
    game.set_order("Blue", "bids", "one")
    assert play(game, "fight").decision.kind == "bid"


@pytest.mark.parametrize("answer", ["crash", "fuse", "spin"], ids=["in the act", "in the next act", "a dead end"])
def test_a_rule_that_raises_leaves_the_game_as_it_was(duel, answer):
    game = play(duel(), "step", "1")
    before, view = snapshot(game), game.view("Red")
    with pytest.raises(RuleFault, match="unchanged"):
        game.apply(answer)
    assert (snapshot(game), game.view("Red")) == (before, view)
    game.undo()
    assert play(game, "2").state.steps == [2, 0]


def test_undo_survives_a_reload(duel, reloaded):
    game = play(duel(), "show")
    barrier = snapshot(game)
    game = reloaded(play(game, "step", "1", "step", "2", "step"))
    for _ in range(5):
        game.undo()
    assert snapshot(game) == barrier
    with pytest.raises(IllegalAction, match="shown"):
        game.undo()


def test_no_games_state_holds_a_set_or_anything_else_that_a_copy_would_share():
    inspect = msgspec.inspect

    def immutable(shape):
        if isinstance(shape, inspect.UnionType):
            return all(map(immutable, shape.types))
        if isinstance(shape, inspect.StructType):
            return shape.cls.__struct_config__.frozen and all(immutable(field.type) for field in shape.fields)
        if isinstance(shape, inspect.TupleType):
            return all(map(immutable, shape.item_types))
        if isinstance(shape, inspect.VarTupleType):
            return immutable(shape.item_type)
        return isinstance(
            shape, inspect.IntType | inspect.StrType | inspect.BoolType | inspect.LiteralType | inspect.NoneType
        )

    for title in wartable.games():
        for field in inspect.type_info(wartable.new_game(title.id).rules.state_type).fields:
            shape = field.type
            if isinstance(shape, inspect.ListType | inspect.DictType):
                shape = shape.item_type if isinstance(shape, inspect.ListType) else shape.value_type
            assert field.name == "result" or immutable(shape), (title.id, field.name)


def test_indexes_are_never_saved_and_come_back_right(duel, reloaded):
    game = play(duel(), "step", "2", "step", "1")
    assert "index" not in json.dumps(msgspec.to_builtins(game.record()))
    assert reloaded(game).state.index == game.clone().state.index == [3]


def test_history_goes_out_as_views(duel):
    def replay(game):
        return history.frames(play(game, "step", "1", "plot", "more", "done", "end", "step", "2").loop, "Red")

    frames = replay(duel(blue=0))
    assert frames == replay(duel(blue=2))
    assert [frame.position.panels[0].lines[0] for frame in frames[-3:]] == ["steps [1, 0]"] * 2 + ["steps [1, 2]"]


def test_a_game_keeps_its_checkpoints_index_only_once_it_has_been_cloned(duel, monkeypatch):
    game, built = duel(), []
    build = game.rules.build_index
    monkeypatch.setattr(game.rules, "build_index", lambda state: built.append(1) or build(state))
    for _ in range(3):
        play(game, "step", "2")
        assert snapshot(game.clone()) == snapshot(game)
    assert game.state.index == [sum(game.state.steps)] != [0]
    assert len(built) == 1


def test_a_checkpoint_shares_with_the_last_only_what_is_the_same_and_in_the_same_order(duel):
    state = duel().state
    last = state.copy()
    assert state.checkpoint_after(last).steps is last.steps
    assert state.checkpoint_after(last).stocks is last.stocks
    state.steps[0] += 1
    state.stocks = dict(reversed(state.stocks.items()))
    checkpoint = state.checkpoint_after(last)
    assert checkpoint.steps == state.steps and checkpoint.steps is not state.steps
    assert list(checkpoint.stocks) == list(state.stocks) and checkpoint.stocks is not state.stocks
