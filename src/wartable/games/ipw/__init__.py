"""Indo-Pakistani Wars."""

from pathlib import Path

from wartable.engine.rules import Title
from wartable.games.ipw.calculator import combats
from wartable.games.ipw.drafting import IpwDrafter
from wartable.games.ipw.kit import COMPONENTS
from wartable.games.ipw.mix import mix
from wartable.games.ipw.research import IpwResearch
from wartable.games.ipw.ruleset import OPTIONS, rules
from wartable.games.ipw.staff import Staff
from wartable.games.ipw.staff.strategy import IpwStrategy
from wartable.games.ipw.view.charts import STYLES

IPW = Title(
    id="ipw",
    title="Indo-Pakistani Wars",
    description="The wars of 1965 and 1971, and three that never were: by land, by air, and with the superpowers.",
    credit="Indo-Pakistani Wars (Strategy & Tactics 174) is published by Decision Games.",
    styles=STYLES,
    scenarios=("1965", "1971", "1971-east", "1990a", "1990b", "1990c"),
    folder=Path(__file__).parent / "pack",
    components=COMPONENTS,
    rules=rules,
    drafter=IpwDrafter,
    mix=mix,
    combats=combats,
    staff=Staff,
    options=OPTIONS,
    shelf=2,
    strategy=IpwStrategy(),
    research=IpwResearch,
)
