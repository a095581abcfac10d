"""Schools the general's staff for Next War: Taiwan's campaigns, which are too slow for taiwan_schooling.py.

The staff plays itself with many of each side's weights moved far up or down, so one game tells of all of them. A round
is a Hadamard design of 64 lessons, and a lesson is two games on common dice with every weight moved opposite ways. A
regression, which allows for the dice, finds what each move is worth. staff/strategy/campaigns.json then gets as much of
each move as the evidence bears. Games are kept in a file, so a later run adds to an earlier one.
"""

import argparse
import gc
from bisect import bisect_right
from collections import Counter, defaultdict
from functools import partial
from itertools import accumulate
from pathlib import Path
from random import Random

import msgspec
import numpy as np
from designs import hadamard
from pool import spread
from rich.progress import track

import wartable
from wartable.cores import cores
from wartable.engine.decisions import CHANCE
from wartable.games.taiwan.sides import ALLIES, PRC, SIDES, Side
from wartable.games.taiwan.staff import Staff, politics
from wartable.games.taiwan.staff.strategy.postures import CAMPAIGNS, CAMPAIGNS_FILE, Factors, War, plain, scaled

Move = float | tuple[float, float]  # a factor that divides or multiplies, or the two factors

# Weights that are named together move together. The switch `shrewd` is tried too, and its worth only printed.
# fmt: off
GROUND: dict[str, Move] = {
    "aggression": 1.6, "caution": 2.5, "dread": 1.8, "offence": 2.5, "pace": 2.2, "strength body": 1.7,
    "foresight warning": (1.3, 0.15), "descent": (1.3, 0.2), "patience": 1.4, "port beachhead lodgement": 2.5,
    "least_odds": 2, "roots inertia": 3, "thrift": 1.5, "storming": 2, "shrewd": 1, "sortie": 2.5, "effort": 3,
    "crowd": 1.5, "ambition": 2, "foothold": 2, "push": 2.5, "eagerness": (0.8, 1.5), "air_loss": 2, "draw": 2.5,
    "walk_in": (0.6, 1.1),
}
AIR: dict[str, Move] = {
    "tomorrow": 1.15, "fighter": 2, "striker": 2.2, "support": 2.5, "team": 3, "sky": 2.5, "patrol": 3, "flak": 3,
    "seas": 2.5, "shaken": 2.5, "carried": (0.7, 1.32), "missile": 2, "track": 2, "squadron": 2, "supply_point": 2,
    "hunger": 2.5, "progress": 1.8, "stores unloading": 3, "dents": 1.6, "caution": 2.5, "aggression": 1.6,
    "port beachhead lodgement": 2.5, "foresight warning": (1.3, 0.15), "strength body": 1.7, "offence": 2.5,
    "shrewd": 1,
}
MOVES: dict[War, dict[Side, dict[str, Move]]] = {
    "standard": {
        PRC: GROUND | {
            "link_up": 2, "strait": (1, 5), "rashness": 1.8, "readiness": 3, "reception": 3, "congestion": 2.5,
            "inland": 1.1,
        },
        ALLIES: GROUND | {"inland": (0.7, 1), "blockade": 2.5},
    },
    "advanced": {
        PRC: AIR | {"provocation": (1, 10), "front": (0.3, 1.5), "strait": (1, 5), "warship": 3, "submarines": 3},
        ALLIES: AIR | {
            "base_hazard": 3, "diversion": 3, "submarines": 3, "stranglehold": 3, "descent": (1.3, 0.2), "pace": 2.2,
        },
    },
}
# fmt: on
SCENARIOS = {"standard": ["red-dragon"], "advanced": ["tactical", "extended", "tactical", "strategic"]}
LESSONS = 64  # in a round, whose seeds start at 100 times its number
# What is believed before any game, in points: the spread of a move's worth, and what chance adds to a lesson.
BELIEF = {"standard": (1.4, 15), "advanced": (2, 40)}
LUCK = 1.4  # and the spread of what the dice under one rule are worth


class Played(msgspec.Struct):
    seed: int
    way: int  # 1, or -1 for the lesson's opposite game
    margin: int = 0  # the PRC's, as are the leads
    cut_short: bool = False  # by a ceasefire
    luck: dict[str, float] = {}  # how high the dice fell, by rule, mover and part of the war
    leads: list[int] = []  # as each turn began
    omens: list[tuple[float, ...]] = []


def trials(war: War) -> list[tuple[Side, str]]:
    return [(side, names) for side in SIDES for names in MOVES[war][side]]


def signs(war: War, seed: int) -> list[int]:
    """Which way each weight moves in a lesson's first game."""
    random = Random(seed // 100)
    return random.sample(hadamard(len(trials(war)), LESSONS, random), LESSONS)[seed % 100]


def factors(war: War, side: Side, shares: dict[tuple[Side, str], float]) -> Factors:
    """For so much of each move, from -1 to 1."""
    found = {}
    for names, move in MOVES[war][side].items():
        share = shares[side, names]
        factor = move[share > 0] ** abs(share) if isinstance(move, tuple) else move**share
        found |= dict.fromkeys(names.split(), factor)
    del found["shrewd"]
    return found


def play(war: War, due: list[Played], number: int) -> Played:
    gc.set_threshold(100_000)
    played, scenarios = due[number - 1], SCENARIOS[war]
    seed, rolled, luck = played.seed, Counter[object](), defaultdict[str, float](float)
    game = wartable.new_game("taiwan", scenarios[seed % 100 % len(scenarios)], seed=seed).fair_copy(PRC, seed)
    shares = {trial: played.way * sign for trial, sign in zip(trials(war), signs(war, seed), strict=True)}
    staffs, loop = {side: Staff(seed) for side in SIDES}, game.loop
    for side, staff in staffs.items():
        weights = scaled(plain(side, seed, war), factors(war, side, shares))
        staff.weights[side] = msgspec.structs.replace(weights, shrewd=shares[side, "shrewd"] > 0)
    while decision := loop.decision:
        state, turn = game.state, game.state.turn
        if turn > len(played.leads):
            played.leads.append(state.vp[PRC] - state.vp[ALLIES])
            played.omens.append(tuple(map(float, politics.omens(state))))
        if decision.side == CHANCE:  # keyed by the turn too, so that the two games' weather and politics keep in step
            key = decision.rule, game.rules.phasing(state)
            rolled[turn, key] += 1
            height, totals = Random(f"{seed}{turn}{key}{rolled[turn, key]}").random(), [*accumulate(decision.weights)]
            luck[f"{key[0]}/{key[1]}/{(turn > 2) + (turn > 6)}"] += height - 0.5
            loop.answer(decision, decision.options[bisect_right(totals, height * totals[-1])], "seed")
        else:
            loop.answer(decision, decision.accept(staffs[decision.side].choose(game)), "player")
        loop.run(stop_at_dice=True)
    state, terms = game.state, game.state.kit.terms
    played.margin, played.luck = state.vp[PRC] - state.vp[ALLIES], {key: round(sum, 2) for key, sum in luck.items()}
    played.cut_short = len(played.leads) < terms.turns and abs(played.margin) < terms.automatic_victory_vp
    return played


def worths(war: War, games: list[Played]) -> dict[tuple[Side, str], float]:
    """What each move up gains for its side, shrunk toward nothing."""
    by_seed = {way: {game.seed: game for game in games if game.way == way} for way in (1, -1)}
    lessons = [(game, by_seed[-1][seed]) for seed, game in by_seed[1].items() if seed in by_seed[-1]]
    kinds = [kind for kind, n in Counter(kind for game in games for kind in game.luck).items() if n > 0.4 * len(games)]
    luck = np.array([[up.luck.get(kind, 0) - down.luck.get(kind, 0) for kind in kinds] for up, down in lessons])
    slope, noise = BELIEF[war]
    known = np.hstack(
        [slope * np.array([signs(war, up.seed) for up, _ in lessons]), LUCK * luck / (luck.std(0) + 1e-9)]
    )
    gains = [(up.margin - down.margin) / 2 for up, down in lessons]
    found = slope * np.linalg.solve(known.T @ known + noise**2 * np.eye(known.shape[1]), known.T @ gains)
    return {
        trial: worth * (1 if trial[0] == PRC else -1) for trial, worth in zip(trials(war), found.tolist(), strict=False)
    }


def forecast(games: list[Played], turns: int = 16) -> str:
    """The PRC's gain in the turns after each, regressed on that turn's omens."""
    rows = [
        [*np.multiply(game.omens[n], (left := turns - n - 1) ** 0.5), (game.margin - game.leads[n + 1]) / left**0.5]
        for game in games
        for n in range(1, 0 if game.cut_short else len(game.leads) - 1)
    ]
    known, gains = np.array(rows)[:, :-1], np.array(rows)[:, -1]
    found = np.linalg.lstsq(known, gains)[0]
    doubt = tuple(float((gains - known @ found)[(known[:, 1] > 0) == us_out].std().round()) for us_out in (False, True))
    return f"FORECAST = {tuple(found.round(1).tolist())}\nDOUBT = {doubt}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("war", choices=MOVES)
    parser.add_argument("games", type=Path, help="the file of this war's games so far; start anew if the staff changes")
    parser.add_argument("--rounds", nargs="+", type=int, default=[1, 2], help="by number, each below 100")
    parser.add_argument("--workers", type=int, default=cores())
    parser.add_argument("--file", type=Path, default=CAMPAIGNS_FILE, help="to write")
    args = parser.parse_args()
    lines = args.games.read_bytes().splitlines() if args.games.exists() else []
    games = [msgspec.json.decode(line, type=Played) for line in lines]
    known = {(game.seed, game.way) for game in games}
    wanted = [(100 * round + n, way) for round in args.rounds for n in range(LESSONS) for way in (1, -1)]
    due = [Played(*each) for each in wanted if each not in known]
    for played in track(spread(partial(play, args.war, due), len(due), args.workers), total=len(due), transient=True):
        games.append(played)
        with args.games.open("ab") as file:
            file.write(msgspec.json.encode(played) + b"\n")
    found = worths(args.war, games)
    for (side, names), worth in sorted(found.items(), key=lambda each: (each[0][0], -abs(each[1]))):
        print(f"{side:>6} {names:<25} {worth:+.1f}")
    shares = {trial: max(-1, min(worth / BELIEF[args.war][0], 1)) for trial, worth in found.items()}
    chosen = {
        side: {name: round(n, 2) for name, n in sorted(factors(args.war, side, shares).items())} for side in SIDES
    }
    args.file.write_bytes(msgspec.json.format(msgspec.json.encode(CAMPAIGNS | {args.war: chosen}), indent=2) + b"\n")
    if args.war == "advanced":
        print(forecast(games))


if __name__ == "__main__":
    main()
