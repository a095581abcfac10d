"""Next War: Taiwan."""

from pathlib import Path

from wartable.engine.later import later
from wartable.engine.rules import Title
from wartable.engine.views import SideStyle
from wartable.games.taiwan.kit import COMPONENTS
from wartable.games.taiwan.options import ADVANCED, CAMPAIGN, OPTIONS, SHORT
from wartable.games.taiwan.sides import ALLIES, PRC

TITLE = "Next War: Taiwan"
STYLES = (SideStyle(PRC, "P", "#c23b32", article=True), SideStyle(ALLIES, "A", "#2f5fa8", article=True, plural=True))

TAIWAN = Title(
    id="taiwan",
    title=TITLE,
    description="An invasion across the Strait, by ship, parachute and helicopter, against the clock and the US Navy.",
    credit="Next War: Taiwan, designed by Mitchell Land, is published by GMT Games.",
    styles=STYLES,
    scenarios=(*SHORT, *CAMPAIGN, *ADVANCED),
    folder=Path(__file__).parent / "pack",
    components=COMPONENTS,
    rules=later("wartable.games.taiwan.ruleset:rules"),
    drafter=later("wartable.games.taiwan.drafting:TaiwanDrafter"),
    mix=later("wartable.games.taiwan.mix:mix"),
    combats=later("wartable.games.taiwan.calculator:combats"),
    staff=later("wartable.games.taiwan.staff:Staff"),
    strategist=later("wartable.games.taiwan.staff.strategy:TaiwanStrategy"),
    research=later("wartable.games.taiwan.research:TaiwanResearch"),
    options=OPTIONS,
    shelf=4,
)
