"""Next War: Taiwan."""

from pathlib import Path

from wartable.engine.rules import Title
from wartable.games.taiwan.calculator import combats
from wartable.games.taiwan.drafting import TaiwanDrafter
from wartable.games.taiwan.kit import COMPONENTS
from wartable.games.taiwan.mix import mix
from wartable.games.taiwan.options import ADVANCED, CAMPAIGN, OPTIONS, SHORT
from wartable.games.taiwan.research import TaiwanResearch
from wartable.games.taiwan.ruleset import rules
from wartable.games.taiwan.staff import Staff
from wartable.games.taiwan.staff.strategy import TaiwanStrategy
from wartable.games.taiwan.view.charts import STYLES, TITLE

TAIWAN = Title(
    id="taiwan",
    title=TITLE,
    description="An invasion across the Strait, by ship, parachute and helicopter, against the clock and the US Navy.",
    credit="Next War: Taiwan, designed by Mitchell Land, is published by GMT Games.",
    styles=STYLES,
    scenarios=(*SHORT, *CAMPAIGN, *ADVANCED),
    folder=Path(__file__).parent / "pack",
    components=COMPONENTS,
    rules=rules,
    drafter=TaiwanDrafter,
    mix=mix,
    combats=combats,
    staff=Staff,
    strategy=TaiwanStrategy(),
    research=TaiwanResearch,
    options=OPTIONS,
    shelf=4,
)
