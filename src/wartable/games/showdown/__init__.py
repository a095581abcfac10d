"""Showdown: The Coming Indo-Pakistani War."""

from wartable.engine.later import later
from wartable.engine.rules import Title
from wartable.engine.views import SideStyle
from wartable.games.showdown.kit import COMPONENTS
from wartable.games.showdown.sides import INDIA, PAKISTAN
from wartable.games.showdown.terms import FOLDER, SCENARIOS

STYLES = (SideStyle(INDIA, "I", "#e08a2e"), SideStyle(PAKISTAN, "P", "#3f7d4e"))

SHOWDOWN = Title(
    id="showdown",
    title="Showdown",
    description="India invades Pakistan, racing for its cities before nuclear release cuts the war short.",
    credit="Showdown: The Coming Indo-Pakistani War and the Fire & Movement system are published by Decision Games.",
    styles=STYLES,
    scenarios=SCENARIOS,
    folder=FOLDER,
    components=COMPONENTS,
    rules=later("wartable.games.showdown.ruleset:rules"),
    drafter=later("wartable.games.showdown.drafting:ShowdownDrafter"),
    mix=later("wartable.games.showdown.mix:mix"),
    combats=later("wartable.games.showdown.calculator:combats"),
    staff=later("wartable.games.showdown.staff:Staff"),
    shelf=1,
    strategist=later("wartable.games.showdown.strategy:ShowdownStrategy"),
    research=later("wartable.games.showdown.research:ShowdownResearch"),
)
