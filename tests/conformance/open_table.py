"""How the conformance suite plays on an open table, where most legal answers are not listed."""

from wartable.engine.views.tabletop import Gesture

PICKS_IN_A_PHASE = 2  # in a large battle, which would otherwise take minutes
LARGE = 60  # stands
SHOTS = ("fire:", "shell:", "raid:", "station", "shoot:")
NONSENSE = [
    *("move:", "move:1", "move:1,1;", "move:@360", "move:999999,999999", "move:-5,-5@1", "move:1.5,2", "move:٣,٣"),
    *("march:", "march:column:", "march:sideways:1,1", "fire:", "fire:nobody", "shell:nobody", "raid:nobody:1,1"),
    *("smoke:x", "light:-1,-1", "load:", "unload:1", "retreat:360", "orders:hold:nobody", "army:{", 'army:{"x":1}'),
    *("place:1,1", "place:1,1+nobody", "board:", "dig:", "obstacle:999:1,1", "patch:99999:1,1", "add:lake:1,1"),
    "move:" + "1,1;" * 5000,
]


def gestures(game, random, count):
    """Pointing here and there with each of the question's tools, mostly near the stand in hand."""
    side, prompt = game.decision.side, game.rules.prompt(game.state, game.decision)
    position, table = game.rules.position(game.state, side), game.state.layout
    placed = [counter for counter in position.counters if counter.stance.at and not counter.box]
    own = [counter for counter in placed if counter.side == side]
    for _ in range(count if prompt.handling.tools else 0):
        held = next((c for c in own if c.id == prompt.counter), None) or (own and random.choice(own))
        x, y = held.stance.at if held else (random.randrange(table.width), random.randrange(table.depth))
        spread = 4000 if prompt.kind == "route" else 900
        yield Gesture(
            tool=random.choice(prompt.handling.tools).id,
            points=[
                (x + random.randint(-spread, spread), y + random.randint(-spread, spread))
                for _ in range(random.choice([1, 1, 2]))
            ],
            facing=random.choice([None, random.randrange(360)]),
            over=random.choice(placed).id if placed and random.random() < 0.2 else None,
            stands=[held.id] if held and prompt.kind == "deploy" else None,
            number=random.randrange(4),
        )


def offers(game, random, count):
    decision = game.decision
    for gesture in gestures(game, random, count):
        preview = game.rules.preview(game.state, decision.side, decision, gesture)
        yield from ((offer, preview) for offer in preview.offers)


class Player:
    """Gives each side a secret order, sometimes points instead of picking, and if keen closes and shoots."""

    def __init__(self, random, keen):
        self.random, self.keen = random, keen
        self.ordered, self.phase, self.picks = set(), None, 0

    def choose(self, game):
        decision, state, random = game.decision, game.state, self.random
        options = decision.options
        if state.units and decision.side not in self.ordered:
            self.ordered.add(decision.side)
            own = [unit.id for unit in state.units if game.title.sides[unit.side] == decision.side]
            return decision.accept(f"orders:hold:{own[-1]}")
        if decision.kind in ("march", "order"):
            now = state.turn, state.phasing, state.phase
            self.phase, self.picks = now, self.picks + 1 if now == self.phase else 1
            if len(state.units) > LARGE and self.picks > PICKS_IN_A_PHASE:
                return options[-1]
            return random.choice(options[:-1] or options if self.keen else options)
        shots = [option for option in options if option.id.startswith(SHOTS)]
        if shots and self.keen:
            return random.choice(shots)
        if random.random() < (0.7 if decision.kind in ("terrain", "deploy") else 0.08):
            for offer, _ in offers(game, random, 2):
                return decision.accept(offer.answer)
        closing = self.keen and decision.kind in ("route", "option") and random.random() < 0.7
        return options[0] if closing else random.choice(options)
