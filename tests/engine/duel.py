"""A tiny game with each thing that the engine must handle: a secret stock, a face-down bid, dice and an index."""

from msgspec import structs

from wartable.engine.decisions import Option, ask, draw, roll
from wartable.engine.dice import Throw
from wartable.engine.events import Event
from wartable.engine.forms import Figure, put_in, set_a_figure
from wartable.engine.rules import Rules, Switch, Title
from wartable.engine.state import GameState
from wartable.engine.topics import Preset, Topic, named
from wartable.engine.views import Choice, Line, Panel, Position, Prompt, Result, SideStyle, Standing
from wartable.errors import IllegalAction

SIDES = ("Red", "Blue")
OTHER = {"Red": "Blue", "Blue": "Red"}


class Duel(GameState, kw_only=True):
    active: str = "Red"
    turn: int = 1
    steps: list[int]
    points: dict[str, int]
    stocks: dict[str, int]
    bid: int | None = None
    fuse: bool = False


class Said(Event, frozen=True):
    text: str
    secret_to: str | None = None

    def seen_by(self, viewer):
        return self if self.secret_to in (None, viewer) else None

    def line(self, kit):
        return Line(self.rule, self.text)


class Shown(Said, frozen=True):
    bars_undo = "a card has been shown"


class Hit(Said, frozen=True):
    side: str = ""
    dice: tuple[int, ...] = ()


BIDS = Preset("none", "Bid nothing", named("bid:0")), Preset("one", "Bid one", named("bid:1"))


def words(*ids):
    return [Option(id, id.title(), id) for id in ids]


class DuelRules(Rules):
    state_type = Duel
    event_types = (Said, Shown, Hit)
    topics = (Topic("bids", "Bids", "When you are attacked.", ("bid",), BIDS),)
    kit = None
    scenario_title = scenario_description = "Duel"
    good = "high"
    listings = 0
    hit_bonus = 0  # tests change these two to stand for a fix to the rules
    asks_stance = False

    def __init__(self, pack, scenario, options):
        self.turns = options["turns"]

    def start(self):
        return Duel(steps=[0, 0], points=dict.fromkeys(SIDES, 0), stocks={})

    def check(self, state):
        if min(state.steps) < 0:
            raise ValueError("a side is off the track")

    def build_index(self, state):
        return [sum(state.steps)]

    async def act(self, state):
        if state.fuse:
            raise ZeroDivisionError
        if not state.stocks:
            for side in SIDES:
                state.stocks[side] = await roll(3, f"stock-{side}", "Stock", secret=True) - 1
                state.tell(Said("stock", f"{side} has {state.stocks[side]}", side))
            return
        side = state.active

        def choices():
            DuelRules.listings += 1
            return words("step", "fight", "show", "plot", "lottery", "crash", "fuse", "spin", "end")

        def why(answer):
            return IllegalAction("Nobody flies", "1-b") if answer == "fly" else None

        await getattr(self, await ask(side, "turn", "1-a", "What now?", choices, why))(state, side)

    async def step(self, state, side):
        far = await ask(side, "far", "2-a", "How far?", lambda: [Option(str(n), str(n), n) for n in (1, 2)])
        await ask(side, "gait", "2-b", "How?", lambda: words("walk"), skipped="Only walking is possible.")
        state.steps[SIDES.index(side)] += far
        state.index[0] += far
        state.tell(Said("2-a", f"{side} steps {far}; {state.index[0]} in all"))

    async def fight(self, state, side):
        enemy = OTHER[side]
        state.tell(Said("3-a", f"{side} attacks"))

        def bids():
            return [Option(f"bid:{n}", f"Bid {n}", n) for n in range(state.stocks[enemy] + 1)]

        state.bid = await ask(enemy, "bid", "3-b", "Bid?", bids, private=True)
        state.stocks[enemy] -= state.bid
        await ask(side, "press", "3-c", "Press?", lambda: words("press", "feint"))
        if self.asks_stance:
            await ask(enemy, "stance", "3-x", "Stance?", lambda: words("high", "low"))
        dice = [await roll(6, "3-d", "Hit") for _ in range(2)]
        state.points[side] += sum(dice) - state.bid + self.hit_bonus
        state.tell(Hit("3-d", f"{dice} less {state.bid}", None, side, tuple(dice)))
        state.bid = None
        await ask(side, "gloat", "3-e", "Gloat?", lambda: words("gloat", "bow"))

    async def show(self, state, side):
        state.tell(Shown("4-a", "A card"))

    async def plot(self, state, side):
        while await ask(side, "plot", "5-a", "Plot?", lambda: words("more", "done"), private=True) == "more":
            state.tell(Said("5-a", "Plotted", side))

    async def lottery(self, state, side):
        lose, win = words("lose", "win")
        state.points[side] += await draw([(lose, 3), (win, 1)], "6-a", "Lottery") == "win"

    async def crash(self, state, side):
        state.points[side] += 100
        state.index[0] += 100
        raise ZeroDivisionError

    async def fuse(self, state, side):
        state.fuse = True

    async def spin(self, state, side):
        await ask(side, "spin", "7-a", "No way out", list)

    async def end(self, state, side):
        state.active = OTHER[side]
        state.turn += side == "Blue"
        if state.turn > self.turns:
            state.finish("8-a", Result(max(SIDES, key=state.points.get), "victory", self.scores(state)))

    def redraw(self, state, viewer, random):
        stocks, bid = state.stocks.copy(), state.bid
        for side in stocks:
            if side != viewer:
                stocks[side] = random.randrange(3)
                if bid is not None and side != state.active:
                    bid = random.randrange(3)
        return {"stocks": stocks, "bid": bid}

    def scores(self, state):
        return state.points.copy()

    def corrections(self, state):
        return [set_a_figure({SIDES[n]: Figure(SIDES[n], state.steps[n], -9, 9, put_in("steps", n)) for n in (0, 1)})]

    def throws(self, state, event):
        return [Throw(event.side, "Hits", die, self.good) for die in event.dice] if isinstance(event, Hit) else []

    def board(self):
        raise NotImplementedError

    def position(self, state, viewer):
        lines = [f"steps {state.steps}", f"points {state.points}", f"stock {state.stocks.get(viewer)}"]
        panels = [Panel(viewer or "", "Duel", "1-a", lines, [])]
        standing = Standing("", "8-a", [], [])
        return Position(state.turn, self.turns, self.turns, state.active, "", [], [], [], panels, standing, None)

    def prompt(self, state, decision):
        choices = [Choice(option.id, option.label) for option in decision.options]
        return Prompt(decision.kind, decision.prompt, decision.rule, "button", choices)


def duel_title(folder):
    (folder / "scenarios").mkdir()
    (folder / "scenarios" / "plain.toml").write_text("")
    (folder / "pack.toml").write_text('game = "duel"')
    styles = tuple(SideStyle(side, side[0], "#000000") for side in SIDES)
    options = {"turns": Switch("Turns", "", (2, 1))}
    return Title("duel", "Duel", "", "", styles, ("plain",), folder, (), DuelRules, None, options)


def play(game, *answers):
    for answer in answers:
        game.apply(answer)
    return game


def snapshot(game):
    """Everything that a faithful copy must share."""
    question = None if game.over else (game.decision.side, game.decision.rule, list(game.decision.options))
    return structs.asdict(game.state.copy()), game.state.index.copy(), question, [game.log(side) for side in SIDES]
