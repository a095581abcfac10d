"""World War 3: miniatures on an open table."""

from pathlib import Path

from wartable.engine.rules import Title
from wartable.games.ww3.calculator import combats
from wartable.games.ww3.drafting import Ww3Drafter
from wartable.games.ww3.kit import COMPONENTS
from wartable.games.ww3.mix import mix
from wartable.games.ww3.quartermaster import Ww3Quartermaster
from wartable.games.ww3.research import Ww3Research
from wartable.games.ww3.ruleset import OPTIONS, rules
from wartable.games.ww3.staff import Staff
from wartable.games.ww3.staff.strategy import Ww3Strategy
from wartable.games.ww3.view.charts import STYLES

WW3 = Title(
    id="ww3",
    title="World War 3",
    description="Miniatures from 1955 to 2010 on an open table, from one battle group a side up to a corps.",
    credit="World War 3 is published by Alienstar Publishing and Universal Game Systems.",
    styles=STYLES,
    scenarios=("crossroads", "sinai", "weser", "fulda", "pick-up"),
    folder=Path(__file__).parent / "pack",
    components=COMPONENTS,
    rules=rules,
    mix=mix,
    combats=combats,
    staff=Staff,
    options=OPTIONS,
    shelf=3,
    quartermaster=Ww3Quartermaster,
    strategy=Ww3Strategy(),
    research=Ww3Research,
    drafter=Ww3Drafter,
)
