"""Every roll but that of a ground combat: on a die chart, or against a number."""

from wartable.engine.events import Event
from wartable.engine.views import Line
from wartable.games.taiwan.events.wording import hexes, modified, named, term_words
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.tables import Terms, total
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.sides import Side
from wartable.games.taiwan.state import Units

# For each kind of roll: its title, and each result in words.
ROLLS: dict[str, tuple[str, dict[str, str]]] = {
    "weather": ("Weather in the {place}", {"clear": "clear", "overcast": "overcast", "storm": "storm"}),
    "standard_adf": (
        "Air defence fire on {units}, in the {column} column",
        {"-": "no effect", "A1": "A1, a hit", "A2": "A2, a heavy hit", "A2L": "A2L, a heavy hit and a loss"},
    ),
    "sea_control": ("Control of {place}", {"prc": "the PRC's", "contested": "contested", "allied": "the Allies'"}),
    "contested_sea_movement": (
        "The passage of {units} to {place}",
        {"-": "safe", "abort_or_1": "abort, or take 1 damage", "abort_or_2": "abort, or take 2 damage"},
    ),
    "paradrop": (
        "{units} drops on {place}, in the {column} column",
        {"-": "a clean drop", "disrupted": "disrupted", "loss": "disrupted, and a step lost"},
    ),
    "mine_clearing": ("Clearing the mines off {place}", {"-": "no effect", "cleared": "one point is cleared"}),
    "naval_return": ("The return of {units}", {str(turns): f"in {turns} turns" for turns in range(1, 10)}),
    "clearing": ("{units} leads the clearing of {place}, needing {need} or more", {"yes": "cleared", "no": "it fails"}),
    "submarines": (
        "The hunt for submarines, needing less than {need}",
        {"yes": "the submarine threat falls by 1", "no": "no effect"},
    ),
    "hold": ("{units} leads the stand at {place}, needing {need} or less", {"yes": "they hold", "no": "they retreat"}),
    "zone": (
        "{units} retreats through the enemy zone in {place}, needing {need} or less",
        {"yes": "no loss", "no": "a step is lost"},
    ),
    "flight": ("{units} flees {place}, and is hurt on {need} or less", {"yes": "hurt", "no": "unhurt"}),
    "india": (
        "The route of {units}, by the Indian Ocean on less than {need}",
        {"yes": "the Indian Ocean Box", "no": "the US Box"},
    ),
    "automatic_victory": (
        "Automatic victory, needing {need} or less",
        {"yes": "the war is won", "no": "the war goes on"},
    ),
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

    def line(self, kit: Kit) -> Line:
        title, results = ROLLS[self.table]
        title = title.format(
            units=named(kit, self.units) or "the air points",
            place=kit.label(self.place),
            column=self.column.replace("_", " "),
            need=self.need,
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
