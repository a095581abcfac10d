"""What can be started, and how a match comes in or goes out. Nothing that a request says is ever taken as a path."""

import re
import secrets
import sys
import unicodedata
from functools import cache
from pathlib import Path
from urllib.parse import quote

from wartable.ai.players import PLAYERS
from wartable.api import new_game
from wartable.engine import audit, registry, saves
from wartable.engine.game import Game
from wartable.engine.rules import Switch, Title
from wartable.errors import BadFile, WartableError
from wartable.packs.tables import not_one_of
from wartable.server.matches import HUMAN, MAX_NAME, Match, Viewer
from wartable.server.messages import CatalogEntry, NewGame, OptionEntry, ScenarioEntry, Summary
from wartable.server.refusals import Missing, Refused

SEAT_HOLDERS = (HUMAN, *PLAYERS)
PICTURE_TYPES = {".webp": "image/webp", ".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg"}


@cache
def catalog() -> list[CatalogEntry]:
    return [_entry(title) for title in registry.titles().values()]


def _entry(title: Title) -> CatalogEntry:
    return CatalogEntry(
        id=title.id,
        title=title.title,
        description=title.description,
        credit=title.credit,
        sides=list(title.styles),
        scenarios=[_scenario_entry(title, name) for name in title.scenarios],
        players=list(SEAT_HOLDERS),
        open_table=not registry.setup(title.id).rules.board().sheets,
        army_builder=title.quartermaster is not None,
    )


def _scenario_entry(title: Title, name: str) -> ScenarioEntry:
    rules = registry.setup(title.id, name).rules
    options = [
        _option_entry(id, switch, name)
        for id, switch in title.options.items()
        if name in (switch.scenarios or title.scenarios)
    ]
    return ScenarioEntry(name, rules.scenario_title, rules.scenario_description, options, rules.board().house)


def _option_entry(id: str, switch: Switch, scenario: str) -> OptionEntry:
    values = list(dict.fromkeys((switch.default_means.get(scenario, switch.values[0]), *switch.values[1:])))
    return OptionEntry(
        id, switch.label, switch.description, values, switch.span, switch.group, dict(switch.sets), switch.price
    )


def installed(game: str) -> Title:
    try:
        return registry.title(game)
    except WartableError as error:
        raise Missing(str(error)) from error


def picture(game: str, name: str) -> tuple[bytes, str]:
    """A picture of the installed game's own pack, and its media type."""
    path = _pictures(installed(game)).get(name)
    if path is None:
        raise Missing(f"{installed(game).title} has no such picture")
    return path.read_bytes(), PICTURE_TYPES[path.suffix]


@cache
def _pictures(title: Title) -> dict[str, Path]:
    found = (path for path in title.folder.rglob("*") if path.suffix in PICTURE_TYPES)
    return {path.relative_to(title.folder).as_posix(): path for path in found}


def start(wanted: NewGame) -> Match:
    title = registry.title(wanted.game)
    if wanted.scenario not in (None, *title.scenarios):
        raise Refused(f"The scenario {not_one_of(str(wanted.scenario), title.scenarios)}")
    seats, name = _seats(title, wanted.seats), _name(wanted.name)
    return Match.begin(new_game(title.id, wanted.scenario, wanted.seed, wanted.options), seats, name)


def imported(data: bytes, players: str | None, name: str) -> Match:
    """`players` hold the seats in the order of the game's sides, with commas between."""
    name = _name(name)
    record = saves.decode(data)
    if record.header.dice == "manual":
        raise BadFile("This game is played with dice entered by hand, and the board always rolls its own")
    try:
        game = Game.resume(record)
        sides = game.title.sides
        if not players:
            seats = {side: record.header.players.get(side, HUMAN) for side in sides}
        elif len(holders := players.split(",")) == len(sides):
            seats = dict(zip(sides, holders, strict=True))
        else:
            raise Refused(f"Name two players with a comma between, for {' and '.join(sides)}")
        match = Match.begin(game, _seats(game.title, seats), name, record.header.staffs)
        game.rules.board()
        for seat in (None, *match.humans):  # what cannot be shown is better refused now than stored
            match.snapshot(Viewer(seat), sys.maxsize, None)  # its log was worded as it was read
    except WartableError:
        raise
    except Exception as error:
        raise BadFile(f"This save is damaged: its position cannot be shown ({error!r:.200})") from error
    return match


def exported(match: Match) -> bytes:
    """Somebody who is still playing against the computer takes away neither its secrets nor the dice to come."""
    game = match.game.clone()
    if len(match.humans) == 1 and not game.over:
        record = audit.record_for(game, match.humans[0], secrets.randbits(128))
    else:
        record = game.record()
    record.header.players = dict(match.summary.seats)
    record.header.staffs = dict(match.staffs)
    return saves.encode(record)


def attachment(summary: Summary) -> str:
    """A Content-Disposition header (RFC 6266) in which the game's name can be nothing but a file's name."""
    stem = re.sub(r'[\\/:*?"<>|]', "_", summary.name).strip(". ") or summary.title
    plain = re.sub(r"[^A-Za-z0-9 ._-]", "_", stem)
    return f"attachment; filename=\"{plain}.wartable\"; filename*=UTF-8''{quote(stem, safe='')}.wartable"


def _seats(title: Title, seats: dict[str, str]) -> dict[str, str]:
    if set(seats) != set(title.sides):
        raise Refused(f"The seats of {title.title} are {' and '.join(title.sides)}: name a player for each")
    for side, player in seats.items():
        if player not in SEAT_HOLDERS:
            raise Refused(f"{side}'s player {not_one_of(player, SEAT_HOLDERS)}")
    return {side: seats[side] for side in title.sides}


def _name(text: str) -> str:
    """One line: control characters become spaces."""
    if len(text) > MAX_NAME:
        raise Refused(f"A game's name has at most {MAX_NAME} characters")
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") else c for c in text).strip()
