"""The public surface, as docs/compatibility.md lists it. Add to these lists with care, and never take from them."""

import inspect
import re
import subprocess
import sys
import tomllib
from dataclasses import fields
from pathlib import Path

import pytest
import typer

import wartable
from wartable import envs, toolkit
from wartable.ai.players import PLAYERS
from wartable.cli import app
from wartable.engine.game import Game

SOURCE = Path(wartable.__file__).parent
ROOT = Path(__file__).parents[1]
FIXTURES = Path(__file__).with_name("fixtures")

FUNCTIONS = {
    "games": "",
    "new_game": "game scenario=None seed=None options=None pack=None dice='auto'",
    "load": "path",
    "bot": "name seed=None",
}
ERRORS = "BadFile IllegalAction RuleFault WartableError"
METHODS = {
    "apply": "answer",
    "view": "side=None",
    "show": "side=None",
    "log": "side=None",
    "undo": "",
    "resign": "side",
    "clone": "",
    "save": "path",
    "fair_copy": "side seed",
}
TOOLKIT = {
    "unit": "id",
    "units": "side=None",
    "units_in": "hex",
    "lost": "side",
    "enemy": "side",
    "neighbours": "hex",
    "distance": "a b",
    "effect": "name hex entered_from=None",
    "reach": "unit allowance cost",
    "ask_unit": "rule prompt units side=None or_end=False",
    "ask_hex": "rule prompt hexes unit=None side=None",
    "ask_word": "rule prompt labels side=None",
    "roll": "rule",
    "move": "rule unit to verb='moves'",
    "eliminate": "rule unit",
    "report": "rule text hex=None dice=()",
    "end_phase": "",
    "win": "rule side reason",
    "score": "side",
    "worth": "side",
}
GAMES = {  # the sides, the scenarios with the default first, and the options
    "showdown": ("India Pakistan", "invasion meghna", ""),
    "ipw": ("India Pakistan", "1965 1971 1971-east 1990a 1990b 1990c", "air intervention air_campaign special_attacks"),
    "ww3": (
        "Blue Red",
        "crossroads sinai weser fulda pick-up",
        "points rounds defender traits smoke illumination time_of_day weather river jungle terrain orders as_printed "
        "grade_a_dice tactical_points losses_in_morale",
    ),
    "taiwan": (
        "PRC Allies",
        "kaohsiung taichung taipei red-dragon strategic tactical extended res-nullius",
        "clear_weather rolled_air_points supply refugees us_unprepared weather_satellites typhoon japanese_brigade "
        "base_scenario us_level japan_level f22 early_deployment long_range_bombers f35b f35c ah1z_weasels "
        "budget_restored commonwealth un_mandate prc_carrier_air prc_stealth coup_de_main stealth_weasels "
        "national_support prc_single_support bombardment second_korean_war korea_table",
    ),
}
COMMANDS = {
    "": "--version",
    "play": "--port --no-browser",
    "serve": "--host --port --db",
    "backup": "file --db",
    "restore": "file --db",
    "games": "--json",
    "rules": "game id --json",
    "simulate": "game --scenario --option --pack --bots --games --seed --out --format --vary --sensitivity --only "
    "--by-row --workers --scheduler --patience --json",
    "replay": "file --row --board --no-browser --side --verify --hash --json",
    "odds": "game words --die --roll --pack --json",
    "map": "game out --box --centre --size --hex --india --pakistan --title --recipe --force --json",
    "print": "game file --scenario --option --pack --paper --size",
    "pack": "",
    "pack export": "game target --pack --force",
    "pack check": "pack --game --json",
}
SETTINGS = (
    "HOME HOST PORT DB PUBLIC_URL CREATION_KEY TRUSTED_PROXIES REQUESTS_PER_MINUTE SOCKETS_PER_CLIENT SOCKETS "
    "GAMES_PER_DAY DECISION_SECONDS TURN_SECONDS SMTP_HOST SMTP_FROM SMTP_SECURITY SMTP_PORT SMTP_USER SMTP_PASSWORD "
    "WEBHOOK_HOSTS NOTICE_SECONDS OPEN_TAB_SECONDS"
)


def arguments(function):
    named = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    return " ".join(each.name + ("" if each.default is each.empty else f"={each.default!r}") for each in named)


def lacking(thing, names):
    return [name for name in names.split() if not (name in thing if isinstance(thing, dict) else hasattr(thing, name))]


def test_the_package():
    assert wartable.__all__ == sorted([*ERRORS.split(), *FUNCTIONS])
    assert all(issubclass(getattr(wartable, name), wartable.WartableError) for name in ERRORS.split())
    assert {name: arguments(getattr(wartable, name)) for name in FUNCTIONS} == FUNCTIONS
    methods = {name: arguments(getattr(Game, name)).removesuffix(" deputy=False") for name in METHODS}
    assert methods == METHODS
    assert {*PLAYERS} == {"gentle", "staff", "general", "random"}
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
    assert lacking(extras, "postgres study envs cluster maps") == []


def test_the_games():
    found = {it.id: tuple(map(" ".join, (it.sides, it.scenarios, it.options))) for it in wartable.games() if it.title}
    assert {id: found[id] for id in GAMES} == GAMES


def test_what_a_game_gives():
    game = wartable.load(FIXTURES / "showdown-format-1.wartable")
    assert lacking(game.decision, "side prompt rule options") == lacking(game.decision.options[0], "label") == []
    assert lacking(game.log()[0], "rule text") == lacking(game.show(), "svg") == []
    with pytest.raises(wartable.IllegalAction) as refusal:
        game.apply("nonsense")
    assert lacking(refusal.value, "reason rule") == []
    game.resign("India")
    assert game.over and lacking(game.result, "winner level scores") == []
    view = game.view("India")
    position = view["position"]
    assert lacking(view, "game side waiting_on result") == lacking(view["result"], "winner level scores") == []
    assert lacking(position, "turn last_turn phasing phase") == []
    assert lacking(position["counters"][0], "id side name hex box ratings reduced") == []
    counters = wartable.load(FIXTURES / "ww3-format-1.wartable").view()["position"]["counters"]
    assert any(not lacking(counter["stance"], "at facing") for counter in counters)


def test_the_toolkit():
    assert toolkit.__all__ == ["HexGame", "Unit", "register"]
    assert {name: arguments(getattr(toolkit.HexGame, name)) for name in TOOLKIT} == TOOLKIT


def test_the_environments():
    from wartable.envs import openspiel, pettingzoo

    assert arguments(pettingzoo.env) == (
        "game_id scenario=None options=None pack=None opponents=None reward='result' max_answers=None planes=True "
        "free_form=False render_mode=None version=0"
    )
    table = pettingzoo.env("showdown")
    table.reset(seed=1)
    assert lacking(table, "action_mask actions layout actions_for advice game") == []
    assert " ".join(openspiel.PARAMETERS) == "scenario options pack free_form max_answers planes version"
    assert lacking(openspiel.State, "wartable_game actions_for") == []
    assert (arguments(openspiel.Bot.__init__), envs.VERSION) == ("player='staff' seed=None", 0)


def test_the_commands():
    def walk(command, name):
        yield name, " ".join(word for each in command.params for word in (*each.opts, *each.secondary_opts))
        for word, inner in getattr(command, "commands", {}).items():
            yield from walk(inner, f"{name} {word}".strip())

    assert dict(walk(typer.main.get_command(app), "")) == COMMANDS


def test_the_settings_and_what_the_server_shows_to_others():
    from wartable.server import couriers, pages, settings

    source = "".join(path.read_text("utf-8") for folder in ("server", "cli") for path in (SOURCE / folder).glob("*.py"))
    read = re.findall(r'(?:\.(?:text|items|secret|number)\("|environ\.get\("WARTABLE_)([A-Z_]+)"', source)
    assert {*read, *(limit.name.upper() for limit in fields(settings.Limits))} == {*SETTINGS.split()}
    assert {*re.findall(r"`WARTABLE_(\w+)`", (ROOT / "docs/hosting.md").read_text("utf-8"))} == {*SETTINGS.split()}
    assert pages.health.paths == {"/healthz"}
    assert " ".join(couriers.Call.__struct_fields__) == "id game name title side turn over url text content"


def test_a_start_loads_only_what_it_needs():
    script = "import sys, wartable.cli; wartable.new_game('showdown'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    heavy = r"(numpy|rich|litestar|sqlalchemy|openpyxl|typst|polars)$"
    unused = r"wartable\.games\.(\w+\.(staff|calculator|drafting|research)|(?!showdown)\w+\.rules)$"
    assert "wartable.games.showdown.rules" in loaded
    assert [name for name in loaded if re.match(f"{heavy}|{unused}", name)] == []
