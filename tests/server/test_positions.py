"""Starting a game, or a draft, from a position."""

from dataclasses import replace
from random import Random

import pytest

import wartable
from tests.server.harness import choices, skirmish
from tests.server.people import HOSTED, MELEES, Person, bearer, create, melee, seat
from tests.server.test_twins import played_to
from tests.taiwan.advanced.test_air_superiority import SORTIES, skies
from wartable.engine import audit, beginnings, history, registry, saves
from wartable.engine.game import Game
from wartable.errors import BadFile
from wartable.server import positions
from wartable.server.settings import Settings

HOT_SEAT = {"India": "human", "Pakistan": "human"}


def played(game, answers, until=lambda game: True):
    random = Random(1)
    while not game.over and ((answers := answers - 1) >= 0 or not until(game)):
        game.apply(random.choice(game.decision.options))
    return game


def reached(title, wanted, **options):
    games = (played(melee(title, seed, **options), 20, wanted) for seed in range(1, 20))
    return next(game for game in games if not game.over)


def in_combat(game):
    return any(event.line(game.rules.kit).kind == "combat" for event in game.loop.act.events)


def start_from(server, id, sides=HOT_SEAT, dice="auto", **moment):
    wanted = {"seats": dict.fromkeys(sides, "human"), "dice": dice}
    return server.call("POST", f"/games/{id}/positions", params=moment, json=wanted)["id"]


@pytest.mark.parametrize("title", MELEES)
def test_a_game_begins_in_mid_combat_and_verifies_and_the_old_one_is_untouched(server, title):
    old = reached(title, in_combat, **{"orders": "ask"} if title == "ww3" else {})
    id, side = server.bring(old), old.decision.side
    before = server.snapshot(id, side)
    new = start_from(server, id, old.title.sides, seat=side, revision=before["view"]["revision"])
    shown = server.snapshot(new, side)
    assert all(shown["view"][part] == before["view"][part] for part in ("position", "prompt"))
    assert shown["seal"]["hash"] != before["seal"]["hash"]
    assert f"This game starts from a position in “{old.rules.scenario_title}”: turn" in shown["log"][1]["text"]
    for _ in range(6):
        shown = server.asked(new)
        server.act(shown, choices(shown)[0])
    verified = audit.verify(server.export(new), shown["seal"]["hash"])
    assert verified.from_position and verified.answers >= 6 and not verified.unchecked_acts
    assert server.call("GET", f"/games/{new}/replay")["takes"]
    assert server.snapshot(id, side) == before


@pytest.mark.parametrize("title", MELEES)
def test_every_step_of_a_replay_is_a_beginning(title):
    game = played(melee(title), 40)
    side, setup, combats = game.title.sides[0], replace(game.loop.setup, manual_dice=True), 0
    frames = history.frames(game.loop, side)
    counters = {counter.id: counter for counter in frames[0].position.counters}
    for frame in frames[1:]:
        at = beginnings.moment(game, side, frame.lines[0].number)
        assert not at.answers and game.rules.position(at.checkpoint(), side).counters == list(counters.values())
        counters |= {counter.id: counter for counter in frame.position.counters}
        for line in (line for line in frame.lines if line.kind == "combat"):
            at = beginnings.moment(game, side, line.number + 1)
            new = beginnings.begun(at, setup, Random(1), "Here")
            assert line.text in [each.text for each in new.log(side)]
            assert not any(each.dice for each in new.log(side) if each.text not in [was.text for was in frame.lines])
            combats += 1
    assert combats


def test_the_dice_are_fresh_and_a_roll_that_was_made_stands():
    game = played_to(skirmish(), "support", "Pakistan")
    line = next(line for line in reversed(game.log()) if line.kind == "combat").number + 1
    played(game, 0, lambda game: game.state.combat is None)
    faces = set()
    for seed in range(8):
        new = beginnings.begun(beginnings.moment(game, None, line), game.loop.setup, Random(seed), "Here")
        faces.add(last_die(played(new, 0, lambda game: game.state.combat is None)))
    assert len(faces) > 2

    game = reached("ipw", lambda game: game.state.battle and game.state.battle.die)
    record = beginnings.begun(beginnings.moment(game, None, None), game.loop.setup, Random(1), "Here").record()
    assert Game.resume(record).state == game.state and audit.verify(record).given_rolls == 1
    record.header.dealt_at = 0
    with pytest.raises(BadFile, match="does not begin as its scenario does"):
        audit.verify(record)


def last_die(game):
    return [line.dice[0] for line in game.log() if line.dice][-1]


@pytest.mark.parametrize("resigned", [False, True])
def test_a_finished_game_goes_on_from_its_last_question(server, resigned):
    game = played(skirmish(), 5 if resigned else 10_000)
    state = game.state.copy()
    if resigned:
        game.resign("India")
    new = Game.resume(server.export(start_from(server, server.bring(game))))
    assert not new.over and new.state.turn == state.turn and (new.state == state) == resigned


def test_against_another_person_it_waits_for_the_end_and_then_draws_the_secrets_afresh(club):
    people = seat(club, played_to(skirmish(), "support", "Pakistan"))
    wanted = {"seats": HOT_SEAT, "seat": "Pakistan"}
    for person in people.values():
        for reply in (person.request("POST", "/positions", json=wanted), person.request("GET", "/draft")):
            assert reply.status_code == 403 and "against another person is not over" in reply.json()["reason"]
    people["India"].do("resign")
    sent = {"json": wanted, "headers": {"Authorization": f"Bearer {people[''].token}", "Idempotency-Key": "k" * 22}}
    first, again = (club.call("POST", f"/games/{people[''].id}/positions", **sent) for _ in range(2))
    assert first == again and first["links"]["invitation"]
    shown = Person(club, first["links"]["seat"]).look()
    assert shown["view"]["side"] == "Pakistan" and "Every secret has been drawn afresh" in shown["log"][1]["text"]


def test_a_stranger_a_spectator_a_stale_page_and_a_bad_seat_are_refused(club, launch):
    links = create(club, "staff")
    player, wanted = Person(club, links["seat"]), {"json": {"seats": HOT_SEAT}}
    assert Person(club, "", player.id).request("POST", "/positions", **wanted).status_code == 401
    assert Person(club, links["spectator"]).request("POST", "/positions", **wanted).status_code == 403
    assert player.request("POST", "/positions", params={"seat": "Pakistan"}, **wanted).status_code == 403
    assert player.request("POST", "/positions", params={"revision": -1}, **wanted).status_code == 409
    assert player.request("POST", "/positions", params={"line": -1}, **wanted).status_code == 400
    assert player.request("POST", "/positions", json={"seats": {"India": "human"}}).status_code == 422
    assert player.request("POST", "/positions", params={"line": 10**30}, **wanted).status_code == 201

    keyed = launch(settings=Settings(True, limits=HOSTED.limits, creation_key="sesame"))
    new = {"game": "showdown", "seats": {"India": "human", "Pakistan": "random"}}
    player = Person(keyed, keyed.call("POST", "/games", json=new, headers=bearer("sesame"))["links"]["seat"])
    sent = (player.request("POST", "/positions", json={"seats": HOT_SEAT, "key": key}) for key in ("", "sesame"))
    assert [reply.status_code for reply in sent] == [403, 201]


def marker(second):
    """Pakistan's lies face down, and the dice to come differ too."""
    game = played_to(skirmish(), "support", "Pakistan")
    game.apply("marker:artillery+4" if second else "marker:artillery+2")
    game.loop.seed += second
    return game


def stock(second):
    game = wartable.new_game("showdown", seed=1, dice="manual")
    for face in ("3", "6" if second else "1"):
        game.apply(face)
    return played(game, 4)


def obstacles(second):
    game = melee("ww3")
    game.correct(lambda state: second and state.obstacle_kinds.reverse(), "Mines")
    return game


def sorties(second):
    game = skies(SORTIES, "sorties").game
    for answer in (*["leave:P1"] * second, "fly"):
        game.apply(answer)
    return game


@pytest.mark.parametrize("twin", [marker, stock, obstacles, sorties])
def test_twins_that_differ_in_the_computers_secret_give_the_same_game_and_draft(server, monkeypatch, twin):
    monkeypatch.setattr(positions, "_chance", lambda: Random(1))
    heard, games = [], [twin(False), twin(True)]
    assert games[0].state != games[1].state
    for game in games:
        side, sides = game.decision.side, game.title.sides
        id = server.bring(game, ",".join("human" if each == side else "staff" for each in sides))
        lines = [{}, *({"line": n} for n in range(len(game.log(side)))[-2:])]
        new = [server.export(start_from(server, id, sides, seat=side, **moment)) for moment in lines]
        drafts = [server.call("GET", f"/games/{id}/draft", params={"seat": side, **moment}) for moment in lines[:2]]
        heard.append(([saves.encode(record) for record in new], drafts))
        assert Game.resume(new[0]).view(side)["position"] == game.view(side)["position"]
    assert heard[0] == heard[1]


def test_a_marker_that_the_computer_has_turned_up_stays_as_it_was_seen():
    def advancing(game):
        combat = game.state.combat
        return combat and combat.result and any(each.side != game.decision.side for each in combat.placed)

    game = played(melee("showdown"), 0, advancing)
    side, hands = game.decision.side, set()
    for seed in range(5):
        new = beginnings.begun(beginnings.moment(game, side, None), game.loop.setup, Random(seed), "Here", side)
        assert all(new.view(side)[part] == game.view(side)[part] for part in ("position", "prompt"))
        assert audit.verify(new.record()).given_rolls
        hands.add(str(new.state))
    assert len(hands) > 1


@pytest.mark.parametrize("title", MELEES)
def test_a_position_opens_as_a_scenario(server, title):
    game = played(melee(title), 15, lambda game: not game.loop.act.answers)
    pack = server.call("GET", f"/games/{server.bring(game)}/draft")
    assert list(pack["files"]) == ["scenarios/position.toml"] and ", turn " in pack["name"]
    new = Game.begin(registry.setup_with(title, pack["files"], "position"), 1)
    now, was = (each.view()["position"] for each in (new, game))
    assert (now["turn"], now["phase"], placed(now)) == (was["turn"], was["phase"], placed(was))


def placed(position):
    places = {each["id"]: each["hex"] or (each["stance"] or {}).get("at") for each in position["counters"]}
    return {id: place for id, place in places.items() if place}
