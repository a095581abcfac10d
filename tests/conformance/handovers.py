"""How often the turn passes between two people: `python -m tests.conformance.handovers` counts it in staff games."""

from collections import Counter

import wartable
from wartable.engine import orders

GAMES = [
    ("showdown", "invasion", {}),
    ("ipw", "1965", {}),
    ("ww3", "crossroads", {}),
    ("ww3", "crossroads", {"orders": "ask"}),
    ("taiwan", "taichung", {}),
    ("taiwan", "tactical", {}),
]
TURNS = 3


def give_orders(game, number):
    """Both sides take the preset of that number in each topic, counting round, or the staff where there is none."""
    for side in game.title.sides:
        for topic in orders.topics_for(game, side):
            ids = [preset.id for preset in topic.presets] if number is not None else []
            if not game.over:
                game.set_order(side, topic.id, ids[number % len(ids)] if ids else orders.STAFF)


def count(game):
    """Handovers, and those of them that were for an out-of-turn question, in each turn."""
    player, last, counts = wartable.bot("staff", 1), None, Counter()
    while not game.over and (turn := game.rules.progress(game.state)[0]) <= TURNS:
        side = game.decision.side
        if last not in (None, side) and turn and game.rules.progress(game.state)[1] != "Set-up":
            counts["handovers"] += 1
            counts["out of turn"] += orders.topic_of(game) is not None
        last, counts["turns"] = side, max(1, turn)
        game.apply(player.choose(game))
    return {name: round(counts[name] / counts["turns"], 1) for name in ("handovers", "out of turn")}


if __name__ == "__main__":
    for id, scenario, options in GAMES:
        for name, number in [("ask me", "ask"), ("presets", -1)]:
            game = wartable.new_game(id, scenario, 1, options)
            if number != "ask":
                give_orders(game, number)
            print(id, scenario, options, name, count(game), flush=True)
