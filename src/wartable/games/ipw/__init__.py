"""Indo-Pakistani Wars."""

from pathlib import Path

from wartable.engine.later import later
from wartable.engine.rules import Title
from wartable.engine.views import SideStyle
from wartable.games.ipw.kit import COMPONENTS
from wartable.games.ipw.options import OPTIONS
from wartable.games.ipw.sides import INDIA, PAKISTAN

STYLES = (SideStyle(INDIA, "I", "#e08a2e"), SideStyle(PAKISTAN, "P", "#3f7d4e"))

IPW = Title(
    id="ipw",
    title="Indo-Pakistani Wars",
    description="The wars of 1965 and 1971, and three that never were: by land, by air, and with the superpowers.",
    credit="Indo-Pakistani Wars (Strategy & Tactics 174) is published by Decision Games.",
    styles=STYLES,
    scenarios=("1965", "1971", "1971-east", "1990a", "1990b", "1990c"),
    folder=Path(__file__).parent / "pack",
    components=COMPONENTS,
    rules=later("wartable.games.ipw.ruleset:rules"),
    drafter=later("wartable.games.ipw.drafting:IpwDrafter"),
    mix=later("wartable.games.ipw.mix:mix"),
    combats=later("wartable.games.ipw.calculator:combats"),
    staff=later("wartable.games.ipw.staff:Staff"),
    options=OPTIONS,
    shelf=2,
    strategist=later("wartable.games.ipw.staff.strategy:IpwStrategy"),
    research=later("wartable.games.ipw.research:IpwResearch"),
)
