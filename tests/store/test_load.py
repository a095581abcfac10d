"""`make load` in miniature. It fails if a move is refused or a frame never comes; no time is asserted."""

import gc
import re

from benchmarks.load import live
from benchmarks.load.scripts import scripts


def test_the_load_benchmark_plays_all_four_games_by_deltas(tmp_path, capsys):
    try:
        live.measure(f"sqlite:///{tmp_path}/games.sqlite", list(scripts(4, 6)), rate=50, moves=6)
    finally:
        gc.unfreeze()
    said = capsys.readouterr().out
    assert said.startswith("4 games, 8 sockets: 24 moves")
    sizes = re.findall(r"mean reply ([\d.]+) kB, both frames [\d.]+ kB; one snapshot ([\d.]+) kB", said)
    assert len(sizes) == 4
    assert sum(float(reply) for reply, _ in sizes) < sum(float(whole) for _, whole in sizes) / 2
