"""What can be started, and how a match comes in. Nothing that a request says is ever taken as a path."""

import secrets
import sys
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from msgspec import structs

from wartable.ai.players import PLAYERS
from wartable.api import checked_seed
from wartable.engine import redaction, registry, saves, trust
from wartable.engine.game import Game
from wartable.engine.rules import Setup, Title
from wartable.errors import BadFile, WartableError
from wartable.lessons import script
from wartable.packs.words import not_one_of
from wartable.server import links, sights, talk
from wartable.server.company import HUMAN, ID_LENGTH, digest
from wartable.server.entries import scenario_entry
from wartable.server.matches import MAX_NAME, Match
from wartable.server.messages import CatalogEntry, LessonEntry, Links, NewGame, Summary
from wartable.server.refusals import Missing, Refused

SEAT_HOLDERS = (HUMAN, *PLAYERS)
UNNAMED = "unnamed"  # a pack that came in a save, or with no name
PLACES = ("first", "second")
PICTURE_TYPES = {".webp": "image/webp", ".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg"}


def catalog(only: str | None = None) -> list[CatalogEntry]:
    """Reading every scenario is slow. With `only`, just that game's are read, or the first's if there is no such."""
    titles = registry.titles()
    return _catalog(only if only is None or only in titles else next(iter(titles), None))


@cache
def _catalog(only: str | None) -> list[CatalogEntry]:
    entries = []
    for title in registry.titles().values():
        try:
            entries.append(_entry(title, only in (None, title.id)))
        except Exception as error:  # somebody else's package must not take the lobby down
            registry.leave_out(title.id, error)
    return entries


@cache
def _entry(title: Title, whole: bool) -> CatalogEntry:
    return CatalogEntry(
        id=title.id,
        title=title.title,
        description=title.description,
        credit=title.credit,
        sides=list(title.styles),
        scenarios=[scenario_entry(registry.setup(title.id, name)) for name in title.scenarios if whole],
        players=list(SEAT_HOLDERS),
        open_table=not registry.setup(title.id).rules.board().sheets if whole else None,
        army_builder=title.quartermaster is not None,
        editor=title.drafter is not None,
        odds=title.combats is not None,
        lessons=[
            LessonEntry(id, lesson.title, lesson.summary, lesson.button)
            for id in script.ids()
            if (lesson := script.lesson(id)).game == title.id
        ],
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


@dataclass(frozen=True)
class Creator:
    """The person who starts or imports a game."""

    hosted: bool = False
    seat: str | None = None  # a side, or one of PLACES for somebody who does not know a save's sides
    name: str = ""
    hot_seat: bool = False
    request: str = field(default_factory=secrets.token_hex)  # whoever knows it can ask for the links again

    @property
    def game(self) -> str:
        """The id, which is the same for a request that is repeated."""
        return digest(f"game/{self.request}")[:ID_LENGTH]

    def holds(self, seats: dict[str, str]) -> list[str]:
        """Their own side comes first."""
        humans = [side for side, player in seats.items() if player == HUMAN]
        if self.hosted and not humans:
            raise Refused("On a hosted server a person plays at least one side")
        seat = dict(zip(PLACES, seats, strict=True)).get(self.seat or "", self.seat)
        if seat not in (None, *humans):
            raise Refused(f"Your seat must be one that a person plays: {' or '.join(humans) or 'there is none'}")
        humans.sort(key=lambda side: side != seat)
        return humans[:1] if self.hosted and not self.hot_seat else humans

    def seated(self, match: Match, pack_name: str = "") -> tuple[Match, Links | None]:
        held = self.holds(match.summary.seats)
        summary = _described(match.summary, match.game.loop.setup, pack_name)
        match = replace(match, summary=structs.replace(summary, id=self.game))
        if name := talk.player_name(self.name):
            match = match.with_company(match.company.with_seats(held[:1], name=name))
        return links.dealt(match, held, self.request) if self.hosted else (match, None)


def changed_files(setup: Setup) -> dict[str, str]:
    ours = setup.title.pack.files
    return {name: text for name, text in setup.pack.files.items() if text != ours.get(name)}


def _described(summary: Summary, setup: Setup, pack_name: str) -> Summary:
    """What an opponent should know before sitting down."""
    title, played = setup.title, setup.scenario
    new = played.name not in title.scenarios or played != registry.scenario(title, played.name)
    name, changed = talk.one_line(pack_name, "A pack's name", MAX_NAME), changed_files(setup)
    pack = name or UNNAMED if changed else name if new else ""
    return structs.replace(summary, pack=pack, new_scenario=new, dice="manual" if setup.manual_dice else "auto")


def start(wanted: NewGame, creator: Creator) -> tuple[Match, Links | None]:
    title = registry.title(wanted.game)
    if creator.hosted and wanted.seed is not None:
        raise Refused("A hosted server draws the seed itself, so that nobody knows the dice to come")
    seats, name = checked_seats(title, wanted.seats), checked_name(wanted.name)
    setup = registry.setup_with(title.id, wanted.pack, wanted.scenario, wanted.options, wanted.dice)
    return creator.seated(Match.begin(Game.begin(setup, checked_seed(wanted.seed)), seats, name), wanted.pack_name)


def imported(data: bytes, players: str | None, name: str, creator: Creator) -> tuple[Match, Links | None]:
    """`players` hold the seats in the order of the game's sides, with commas between."""
    name = checked_name(name)
    record = saves.decode(data)
    try:
        game = Game.resume(record)
        sides, staffs = game.title.sides, record.header.staffs
        if not players:
            seats = {side: record.header.players.get(side, HUMAN) for side in sides}
        elif len(holders := players.split(",")) == len(sides):
            seats = dict(zip(sides, holders, strict=True))
        else:
            raise Refused(f"Name two players with a comma between, for {' and '.join(sides)}")
        seats = checked_seats(game.title, seats)
        if creator.hosted and not game.over:
            held = creator.holds(seats)
            game = _unknown_to_importer(game, held)
            staffs = {side: staff for side, staff in staffs.items() if side in held}
        match = Match.begin(game, seats, name, staffs)
        game.rules.board()
        for seat in (None, *match.humans):  # what cannot be shown is better refused now than stored
            sights.snapshot(match, sights.Viewer(seat, held=tuple(match.humans)), sys.maxsize, None)
    except WartableError:
        raise
    except Exception as error:
        raise BadFile(f"This save is damaged: its position cannot be shown ({error!r:.200})") from error
    return creator.seated(match)


def _unknown_to_importer(game: Game, held: list[str]) -> Game:
    """Whoever has the file knows its seed and secrets, and could have written the other side's standing orders."""
    afresh = "The dice to come"
    if len(held) == 1 and sights.has_secrets(game):
        game = Game.resume(redaction.record_for(game, held[0], secrets.randbits(trust.SEED_BITS)))
        afresh += ", and all that is hidden from that side,"
    trust.reseed(game)
    game.orders = {side: given for side, given in game.orders.items() if side in held}
    game.notice(f"This game was imported by the player of {held[0]}. {afresh} have been drawn afresh.")
    return game


def checked_seats(title: Title, seats: dict[str, str]) -> dict[str, str]:
    if set(seats) != set(title.sides):
        raise Refused(f"The seats of {title.title} are {' and '.join(title.sides)}: name a player for each")
    for side, player in seats.items():
        if player not in SEAT_HOLDERS:
            raise Refused(f"{side}'s player {not_one_of(player, SEAT_HOLDERS)}")
    return {side: seats[side] for side in title.sides}


def checked_name(text: str) -> str:
    return talk.one_line(text, "A game's name", MAX_NAME)
