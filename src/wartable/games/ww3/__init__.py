"""World War 3: miniatures on an open table."""

from pathlib import Path

from wartable.engine.later import later
from wartable.engine.rules import Title
from wartable.engine.views import SideStyle
from wartable.games.ww3.kit import COMPONENTS
from wartable.games.ww3.options import OPTIONS

STYLES = SideStyle("Blue", "B", "#2f5d9b"), SideStyle("Red", "R", "#b23a2e")

WW3 = Title(
    id="ww3",
    title="World War 3",
    description="Miniatures from 1955 to 2010 on an open table, from one battle group a side up to a corps.",
    credit="World War 3 is published by Alienstar Publishing and Universal Game Systems.",
    styles=STYLES,
    scenarios=("crossroads", "sinai", "weser", "fulda", "pick-up"),
    folder=Path(__file__).parent / "pack",
    components=COMPONENTS,
    rules=later("wartable.games.ww3.ruleset:rules"),
    mix=later("wartable.games.ww3.mix:mix"),
    combats=later("wartable.games.ww3.calculator:combats"),
    staff=later("wartable.games.ww3.staff:Staff"),
    options=OPTIONS,
    shelf=3,
    quartermaster=later("wartable.games.ww3.quartermaster:Ww3Quartermaster"),
    strategist=later("wartable.games.ww3.staff.strategy:Ww3Strategy"),
    research=later("wartable.games.ww3.research:Ww3Research"),
    drafter=later("wartable.games.ww3.drafting:Ww3Drafter"),
)
