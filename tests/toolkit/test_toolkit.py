"""What the toolkit does for a game, tried on Millford and on a variant that uses the rest."""

import importlib.util
import sys
from dataclasses import replace

import pytest

import wartable
from tests.study.plans import played, whole
from tests.toolkit.installing import EXAMPLE
from wartable import BadFile, IllegalAction, RuleFault, WartableError
from wartable.engine import registry
from wartable.engine.reference import reference
from wartable.study.course import course
from wartable.study.sensitivity import screened
from wartable.toolkit import HexGame, register

PACK = EXAMPLE / "millford" / "pack"
spec = importlib.util.spec_from_file_location("millford", EXAMPLE / "millford" / "__init__.py")
millford = sys.modules["millford"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(millford)


class Parley(millford.Millford):
    __module__ = "millford"  # whose pack it shares
    phases = ("talks",)
    calls: int = 0

    async def talks(self):
        word = await self.ask_word(
            "move", "Well?", {word: word.title() for word in ("call", "wait", "yield_up", "stray")}
        )
        if word == "call":
            self.calls += 1
            self.move("move", self.unit("A-4"), "0101", "arrives")
        elif word == "yield_up":
            self.win("victory", self.enemy(self.side), "They gave in.")
        elif word == "stray":
            await self.ask_word("move", "And?", {"hex:0101": "There"})
        else:
            self.end_phase()


@pytest.fixture
def start(monkeypatch, tmp_path):
    def start(kind=millford.Millford, turns=2, setup=None, control="", **more):
        monkeypatch.setitem(registry.titles(), "millford", register(kind))
        units = ", ".join(f'{id.replace("_", "-")} = "{hex}"' for id, hex in (setup or {}).items())
        (path := tmp_path / "test.toml").write_text(f'title = "T"\nturns = {turns}\nsetup = {{{units}}}\n{control}')
        return wartable.new_game("millford", path if setup else None, seed=1, **more)

    return start


def play(game, *answers):
    for answer in answers:
        game.apply(answer)
    return game


def choices(game):
    return {choice["id"]: choice for choice in game.view(game.decision.side)["prompt"]["choices"]}


def test_a_move_pays_for_terrain_and_rivers_and_stops_beside_an_enemy(start):
    offered = choices(play(start(setup={"A_3": "0505", "S_1": "0303"}), "unit:A-3"))
    costs = {id[4:]: int(choice["cost"]) for id, choice in offered.items()}
    assert (costs["0504"], costs["0406"], costs["0605"], costs["0604"]) == (1, 2, 3, 2)
    assert offered["hex:0604"]["path"] == ["0505", "0504", "0604"]
    assert costs["0404"] == 2 and "0303" not in costs and "0203" not in costs


@pytest.mark.parametrize(("die", "asked", "lost"), [(2, "Slate", 0), (3, "Slate", 0), (5, None, 1)])
def test_an_attack_misses_forces_a_retreat_or_eliminates(start, die, asked, lost):
    game = play(start(turns=1, setup={"A_3": "0303", "S_1": "0304"}, dice="manual"), "end", "unit:A-3")
    assert choices(game)["hex:0304"].items() >= {"note": "Hits on 3 or more", "look": "target"}.items()
    play(game, "hex:0304", die)
    assert (None if game.over else game.decision.side) == asked
    assert (not game.over and game.decision.rule == "hit") == (die == 3)
    assert game.state.score("Amber") == lost
    assert [(line.hexes, line.dice) for line in game.log() if line.kind == "combat"] == [(["0304"], [die])]


@pytest.mark.parametrize(("goal", "winner", "scores"), [("0604", None, [2, 2]), ("0503", "Slate", [0, 4])])
def test_the_higher_score_wins_after_the_last_turn(start, goal, winner, scores):
    game = start(turns=1, setup={"A_3": "0504"}, control='control = { 604 = "Slate", 0802 = "Slate" }')
    play(game, "unit:A-3", f"hex:{goal}")
    assert (game.result.winner, list(game.result.scores.values())) == (winner, scores)


def test_a_refusal_names_the_thing_and_the_rule(start):
    with pytest.raises(IllegalAction, match=r"Millford \(0604\) cannot be chosen now \(rule move\)"):
        play(start(), "unit:A-1", "hex:0604")


def test_words_arrivals_own_attributes_and_a_sudden_end(start, tmp_path):
    game = play(start(Parley, setup={"A_1": "0303"}), "call", "wait")
    game.save(tmp_path / "parley.wartable")
    game = wartable.load(tmp_path / "parley.wartable")
    assert (game.state.calls, game.state.at["A-4"], game.decision.side) == (1, "0101", "Slate")
    with pytest.raises(RuleFault, match="'hex:0101' is not a word"):
        game.apply("stray")
    assert (play(game, "yield_up").result.winner, game.result.reason) == ("Amber", "They gave in.")


def test_the_staff_takes_a_town_and_makes_only_attacks_that_can_gain(start):
    setup = {"A_3": "0303", "A_4": "0807", "S_2": "0304", "S_1": "0907"}
    game, staff = start(setup=setup, control='control = { 0806 = "Slate" }'), wartable.bot("staff", 1)
    attack = play(game.clone(), "end")
    assert [str(option) for option in attack.decision.options] == ["unit:A-3", "unit:A-4", "end"]
    assert str(staff.choose(attack)) == "unit:A-3"
    while game.state.phase == "movement":
        game.apply(staff.choose(game))
    assert game.state.control == {"0806": "Amber"}


def test_the_staff_wins_the_attack_that_random_play_loses(start):
    def winner(amber):
        game, players = start(), {"Amber": wartable.bot(amber, 1), "Slate": wartable.bot("random", 1)}
        while not game.over:
            game.apply(players[game.decision.side].choose(game))
        return game.result.winner

    assert (winner("staff"), winner("random")) == ("Amber", "Slate")


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("units.csv", "brigade,4,4", "brigade,four,4", "units.csv, row 4, column strength"),
        ("units.csv", "A-2,", "A-1,", "'A-1' is listed twice"),
        ("units.csv", "S-3,", "S-9,", "the unit 'S-3'"),
        ("terrain.csv", "cover", "shelter", "cover"),
        ("map/hexes.csv", "0203,clear", "0203,lava", "lava"),
        ("map/hexes.csv", "0203,clear,,,house\n", "", "'0203' is not a hex of the map"),
        ("map/map.toml", "km_per_hex", "grid = {}\nkm_per_hex", r"both \[grid\] and \[picture\]"),
    ],
)
def test_a_fault_in_a_pack_is_named(start, tmp_path, file, old, new, fault):
    (path := tmp_path / "pack" / file).parent.mkdir(parents=True)
    path.write_text((PACK / file).read_text().replace(old, new))
    with pytest.raises(BadFile, match=fault):
        start(pack=tmp_path / "pack")


def test_the_rules_sections_are_numbered_in_order():
    rules = reference(register(millford.Millford)).rules
    assert [(rule.id, rule.section, rule.title) for rule in rules[2:4]] == [
        ("attack", "3", "Combat"),
        ("hit", "3", "Combat"),
    ]


def test_a_map_needs_no_hexsides_or_places(start, monkeypatch):
    title = register(millford.Millford)
    monkeypatch.setitem(registry.titles(), "millford", replace(title, components=title.components[:4]))
    (sheet,) = wartable.new_game("millford").rules.board().sheets
    assert (len(sheet.cells), sheet.hexsides, sheet.places, sheet.relief) == (77, (), (), "")


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"id": "Mill ford"}, "`id` of small letters"),
        ({"scenarios": "crossing"}, "`scenarios`, a tuple"),
        ({"sides": ("Amber", "Amber")}, "two `sides`"),
        ({"colours": ("red", "blue")}, "#rrggbb"),
        ({"phases": ("fresh",)}, "`async def fresh`"),
        ({"score": HexGame.score}, "`score` method"),
        ({"ratings": "strength"}, "`ratings`, a tuple"),
        ({"phases": ("move",)}, "another name for `move`"),
        ({"phases": ("movement", "combat", "movement")}, "its second `movement`"),
        ({"events": millford.Millford.combat}, "another name for `events`"),
        ({"finish": millford.Millford.fresh}, "another name for `finish`"),
        ({"__annotations__": {"index": int}, "index": 0}, "another name for `index`"),
        ({"__annotations__": {"fuel": int}}, "a default for `fuel`"),
        *(
            ({"__annotations__": {"cargo": shape}, "cargo": []}, "`cargo` to be")
            for shape in (list, set[str], dict[str, list[str]], list[str] | None)
        ),
    ],
)
def test_a_fault_in_the_class_is_named(change, fault):
    with pytest.raises(WartableError, match=fault):
        register(type(HexGame)("Faulty", (millford.Millford,), change))


def doing(deed):
    """A game whose one phase does that."""

    class Doing(millford.Millford):
        __module__ = "millford"
        phases = ("deed",)
        fuel: int = 3
        leader: str | None = None
        weather = "fair"

        async def deed(self):
            await self.ask_word("move", "Well?", {"go": "Go", "run": "Run"})
            deed(self)
            self.end_phase()

    return Doing


@pytest.mark.parametrize(
    ("slip", "fault"),
    [
        (lambda game: setattr(game, "weather", "rain"), "`weather` would not be saved"),
        (lambda game: setattr(game, "fuel", game.fuel / 2), r"Expected `int`, got `float` - at `\$\.fuel"),
        (lambda game: game.spent.append(game.unit("A-1")), r"\$\.spent"),
        (lambda game: game.control.update({"604": "Amber"}), "a hex is not in the pack"),
        (lambda game: game.win("victory", "amber", "So."), "'amber' is not a side"),
    ],
)
def test_what_would_spoil_a_save_is_a_fault_at_once(start, slip, fault):
    game = start(doing(slip))
    with pytest.raises(RuleFault, match=fault):
        game.apply("go")
    assert (game.state.weather, game.state.fuel, game.decision.side) == ("fair", 3, "Amber")


def test_a_score_is_whole(start, monkeypatch):
    monkeypatch.setattr(millford.Millford, "score", lambda self, side: 0.5)
    with pytest.raises(RuleFault, match=r"a whole number, not 0\.5"):
        start(doing(lambda game: game.win("victory", None, "So."))).apply("go")


def test_a_study_maps_the_games_own_control(start):
    game = start(doing(lambda game: game.control.update({"0604": "Amber"})), turns=1, setup={"S_1": "0303"})
    assert course(play(game, "go", "go")).held == (("0604",), ("0303",))


def test_the_example_can_be_played_with_its_house_values_nudged(start):
    start()
    assert {game.fault for game in played(screened(whole("millford"), ["terrain.csv"], False))} == {None}
