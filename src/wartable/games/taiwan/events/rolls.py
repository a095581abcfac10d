"""Every roll but that of a ground combat: on a die chart, or against a number."""

from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.engine.wording import modified
from wartable.games.taiwan.events import air, ground, strikes, war
from wartable.games.taiwan.events.wording import air_situation, hexes, named, term_words, the_place
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.tables import AIR_COLUMNS, Terms, total
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.sides import PRC, Side
from wartable.games.taiwan.state import Units

# For each kind of roll: its title, and each result in words.
ROLLS: dict[str, tuple[str, dict[str, str]]] = {
    "weather": ("Weather in {place}", {"clear": "clear", "overcast": "overcast", "storm": "storm"}),
    "standard_adf": (
        "Air defence fire on {units}, with {column}",
        {"-": "no effect", "A1": "a hit (A1)", "A2": "a heavy hit (A2)", "A2L": "a heavy hit and a loss (A2L)"},
    ),
    "sea_control": ("Control of {place}", {"prc": "PRC control", "contested": "contested", "allied": "Allied control"}),
    "contested_sea_movement": (
        "The contested passage of {units} to {place}",
        {"-": "safe", "abort_or_1": "turn back, or take 1 damage", "abort_or_2": "turn back, or take 2 damage"},
    ),
    "paradrop": (
        "{units} drops on {place}, in {column} terrain",
        {"-": "a clean drop", "disrupted": "disrupted", "loss": "disrupted, and a step lost"},
    ),
    "mine_clearing": ("Sweeping the mines around {place}", {"-": "no effect", "cleared": "the density falls by 1"}),
    "naval_return": ("The return of {units}", {str(turns): f"in {turns} turns" for turns in range(1, 10)}),
    "clearing": ("{units} leads the clearing of {place}, needing {need} or more", {"yes": "cleared", "no": "it fails"}),
    "submarines": (
        "The hunt for submarines, needing less than {need}",
        {"yes": "a success", "no": "no effect"},
    ),
    "hold": ("{units} leads the stand at {place}, needing {need} or less", {"yes": "they hold", "no": "they retreat"}),
    "zone": (
        "{units} retreats through the enemy zone in {place}, needing {need} or less",
        {"yes": "no loss", "no": "a step is lost"},
    ),
    "flight": ("{units} flees {place}, and is hurt on {need} or less", {"yes": "hurt", "no": "unhurt"}),
    "india": (
        "The route of {units}, which is by the Indian Ocean on less than {need}",
        {"yes": "the Indian Ocean Box", "no": "the US Box"},
    ),
    "automatic_victory": (
        "Automatic victory, needing {need} or less",
        {"yes": "the war is won", "no": "the war goes on"},
    ),
    **air.ROLLS,
    **strikes.ROLLS,
    **ground.ROLLS,
    **war.ROLLS,
}


class Rolled(Event, frozen=True):
    table: str
    side: Side | None
    die: int
    result: str
    terms: Terms = ()
    units: Units = ()
    place: Place = 0
    column: str = ""
    need: int = 0
    word: str = ""

    def _column_words(self) -> str:
        """A column of the air defence chart is named as the side that is fired on sees it."""
        for level, column in AIR_COLUMNS.items():
            if self.table == "standard_adf" and column == self.column:
                return air_situation(-level if self.side == PRC else level)
        if self.table == "collateral":
            return self.column[-1].upper()
        return self.column.replace("_to_", "-").replace("_", " ")

    def line(self, kit: Kit) -> Line:
        title, results = ROLLS[self.table]
        title = title.format(
            units=named(kit, self.units) or f"the {'Allied' if self.side == PRC else PRC} air points",
            place=the_place(kit, self.place),
            column=self._column_words(),
            need=self.need,
            word=self.word,
            side=self.side,
        )
        return Line(
            self.rule,
            f"{title}. {modified(self.die, total(self.terms))}: {results[self.result]}.",
            side=self.side,
            detail=[term_words(kit, self.table, term) for term in self.terms],
            dice=[self.die],
            counters=kit.ids(self.units),
            hexes=hexes([self.place]),
        )
