"""Small studies, played in this process."""

from tests.server.harness import SKIRMISH
from wartable.study import folder
from wartable.study.batch import Batch
from wartable.study.playing import play

SMALL = ["simulate", "showdown", "--scenario", SKIRMISH, "--seed", 1]


def small(games=1, players=("random", "random"), seed=1, pack=None):
    return Batch.planned("showdown", str(SKIRMISH), list(players), games, seed, pack=pack)


def whole(game, scenario=None, games=1, options=()):
    return Batch.planned(game, scenario, ["random", "random"], games, 1, options)


def played(batch):
    return [play(batch, row, keep=True) for row in range(1, batch.rows + 1)]


def kept(path, batch, games=None):
    with folder.opened(path, batch) as (_, journal):
        for game in played(batch) if games is None else games:
            journal.add(game)
