"""A scenario's order of battle, from its set-up table, the intervention table and its own entries."""

import re
from typing import NamedTuple

from msgspec import Struct

from wartable.board.grid import NOWHERE
from wartable.errors import BadFile
from wartable.games.ipw.boxes import BOX_NAMES, FLEET, Place
from wartable.games.ipw.kit.counters import Make
from wartable.games.ipw.kit.nations import ERAS, MAPS
from wartable.games.ipw.kit.ratings import ratings_of, rerated
from wartable.games.ipw.kit.theatre import Theatre, map_for
from wartable.games.ipw.scenario import ScenarioFile, UnitEntry
from wartable.games.ipw.sides import SIDE_OF, Nation
from wartable.packs.pack import Pack
from wartable.packs.scenarios import Entries, HexText
from wartable.packs.tables import PROVENANCES, Provenance, Row
from wartable.packs.words import hex_number, keyword, not_one_of

SETUPS = ("1965", "1971", "1990a", "1990b", "1990c")
MAX_UNITS = 500  # on a side
OFF_THE_MAPS = -1  # a place on the map that the scenario leaves out


class Posting(Struct):
    id: str
    name: str
    nation: Nation
    make: Make
    place: Place  # NOWHERE for the Task Force, whose owner chooses
    turn: int  # 0 for the set-up; in an intervention force, turns after D-Day
    intervenes: bool
    provenance: Provenance
    row: Row | None = None  # of the set-up table that gives its place


class Forces(NamedTuple):
    postings: list[Posting]
    entries: dict[str, UnitEntry]  # by id


class Gazetteer:
    """Places by name, hex number or box."""

    def __init__(self, pack: Pack, theatre: Theatre) -> None:
        self._pack, self._theatre = pack, theatre
        boxes = {name: box for box, name in BOX_NAMES.items()} | {"Task Force": FLEET, "Any sea hex": NOWHERE}
        self._names = theatre.places | boxes
        self._known = {keyword(name): place for name, place in self._names.items()}

    def find(self, text: HexText) -> Place:
        """Raises ValueError for a place that no map has."""
        hex, name = hex_number(str(text)), keyword(str(text))
        if name in self._known:
            return self._known[name]
        if hex in self._theatre.ground:
            return hex
        for unused in (map_for(self._pack, map) for map in MAPS if map not in self._theatre.maps):
            if hex in unused.ground or name in (keyword(place.name) for place in unused.places.values()):
                return OFF_THE_MAPS
        raise ValueError(
            f"hex {hex:04d} is not on the map" if hex else f"the place {not_one_of(str(text), self._names)}"
        )

    def in_row(self, row: Row) -> Place:
        try:
            return self.find(row.name("place"))
        except ValueError as error:
            raise row.fault("place", str(error)) from None

    def in_play(self, entries: Entries, where: str, text: HexText) -> Place:
        try:
            place = self.find(text)
        except ValueError as error:
            raise entries.fault(where, str(error)) from None
        if place == OFF_THE_MAPS:
            raise entries.fault(where, f"{text} is on a map that the scenario does not use")
        return place


def read_forces(pack: Pack, theatre: Theatre, entries: Entries, file: ScenarioFile, era: str) -> Forces:
    """16.1-c: the forces that may intervene are those of setup_intervention.csv for the era."""
    places, makes = Gazetteer(pack, theatre), theatre.tables.makes
    postings: dict[str, Posting] = {}

    def read(row: Row, turn: str) -> None:
        id, place = row.name("id"), places.in_row(row)
        if problem := _bad_id(id, postings):
            raise row.fault("id", problem)
        make, nation = makes[row.word("class", makes)], row.word("nation", SIDE_OF)
        if place != OFF_THE_MAPS:
            postings[id] = Posting(
                id, row.name("name"), nation, make, place, row.number(turn), turn != "turn", row.provenance(), row
            )

    if file.setup is not None:
        columns = ("id", "nation", "name", "class", "place")
        for row in pack.table(f"setup_{entries.word('setup', str(file.setup), SETUPS)}.csv", *columns, "turn"):
            read(row, "turn")
        for row in pack.table("setup_intervention.csv", *columns, "eras", "turns_after_d_day"):
            if era in row.words("eras", ERAS):
                read(row, "turns_after_d_day")
    own: dict[str, UnitEntry] = {}
    for id, given in file.units.items():
        where, entry = f"units.{id[:60]}", given if isinstance(given, UnitEntry) else UnitEntry(at=given)
        id = next((known for known in postings if keyword(known) == keyword(id)), id)
        if id in own:
            raise entries.fault(where, "the unit is listed twice")
        if id not in postings:
            if problem := _bad_id(id, postings):
                raise entries.fault(where, problem)
            if entry.make is None or entry.nation is None or entry.at is None:
                raise entries.fault(where, "a unit that the set-up does not list needs its class, nation and at")
            make = makes[entries.word(where, entry.make, makes)]
            postings[id] = Posting(id, id, "India", make, NOWHERE, 0, False, "owner")
        posting, own[id] = postings[id], entry
        posting.name = entry.name or posting.name
        if entry.make is not None:
            posting.make = makes[entries.word(where, entry.make, makes)]
        if entry.ratings:
            known = ratings_of(posting.make)
            changes = {entries.word(f"{where}.ratings", name, known): value for name, value in entry.ratings.items()}
            if changes.get("radius") == 0:
                raise entries.fault(f"{where}.ratings", "a radius is at least 1")
            posting.make = rerated(posting.make, changes)
        if entry.nation is not None:
            posting.nation = entries.word(where, entry.nation, SIDE_OF)
        if entry.at is not None:
            posting.place, posting.turn, posting.intervenes = places.in_play(entries, where, entry.at), 0, False
            posting.row = None
        if entry.provenance is not None:
            posting.provenance = entries.word(where, entry.provenance, PROVENANCES)
        if entry.turn is not None:
            posting.turn, posting.intervenes = entry.turn, False
        if entry.after_d_day is not None:
            posting.turn, posting.intervenes = entry.after_d_day, True
    for side in dict.fromkeys(SIDE_OF.values()):
        if sum(SIDE_OF[posting.nation] == side for posting in postings.values()) > MAX_UNITS:
            raise BadFile(f"{entries.file}: {side} has more than {MAX_UNITS} units")
    return Forces(list(postings.values()), own)


def _bad_id(id: str, taken: dict[str, Posting]) -> str | None:
    if not re.fullmatch(r"[\w-]{1,20}", id):
        return f"{id[:60]!r} is not an id: up to 20 letters, digits and hyphens"
    return f"{id} is listed twice" if id in taken else None
