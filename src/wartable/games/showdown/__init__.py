"""Showdown: The Coming Indo-Pakistani War."""

from wartable.engine.rules import Title
from wartable.games.showdown.calculator import combats
from wartable.games.showdown.drafting import ShowdownDrafter
from wartable.games.showdown.kit import COMPONENTS
from wartable.games.showdown.mix import mix
from wartable.games.showdown.research import ShowdownResearch
from wartable.games.showdown.ruleset import rules
from wartable.games.showdown.staff import Staff
from wartable.games.showdown.strategy import ShowdownStrategy
from wartable.games.showdown.terms import FOLDER, SCENARIOS
from wartable.games.showdown.view.charts import STYLES

SHOWDOWN = Title(
    id="showdown",
    title="Showdown",
    description="India invades Pakistan, racing for four cities before nuclear release cuts the war short.",
    credit="Showdown: The Coming Indo-Pakistani War and the Fire & Movement system are published by Decision Games.",
    styles=STYLES,
    scenarios=SCENARIOS,
    folder=FOLDER,
    components=COMPONENTS,
    rules=rules,
    drafter=ShowdownDrafter,
    mix=mix,
    combats=combats,
    staff=Staff,
    shelf=1,
    strategy=ShowdownStrategy(),
    research=ShowdownResearch,
)
