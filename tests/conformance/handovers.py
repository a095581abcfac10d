"""How often the turn passes between two people: `python -m tests.conformance.handovers` counts it in staff games."""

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
    """A turn's mean of handovers; and the same if the questions of every branch of the staff are left out."""
    player, handovers, last, turns = wartable.bot("staff", 1), [0, 0], [None, None], 1
    while not game.over and (now := game.rules.progress(game.state))[0] <= TURNS:
        side, turns = game.decision.side, max(1, now[0])
        for n in (0,) if game.branch else (0, 1):
            handovers[n] += bool(last[n] not in (None, side) and now[0] and now[1] != "Set-up")
            last[n] = side
        game.apply(player.choose(game))
    return [round(each / turns, 1) for each in handovers]


if __name__ == "__main__":
    for id, scenario, options in GAMES:
        for name, number in [("ask me", "ask"), ("presets", -1)]:
            game = wartable.new_game(id, scenario, 1, options)
            if number != "ask":
                give_orders(game, number)
            print(id, scenario, options, name, count(game), flush=True)
