"""What a study costs: its memory at two sizes, its speed on one worker and on two, and the price of keeping a game.

`memory` and `workers` run the whole command, rows and report included. `workers` is by the wall clock, and needs an
idle machine.
"""

import argparse
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import psutil

import wartable
from wartable.study.batch import Batch
from wartable.study.course import course
from wartable.study.playing import play, replay

SIZES = 1000, 10_000
CHEAPEST = "ww3 --scenario pick-up --option points=25 --option rounds=1 --bots random,random"  # a new table each game


def simulate(folder: Path, study: str, games: int, workers: int) -> psutil.Popen:
    flags = [*study.split(), "--games", games, "--workers", workers, "--seed", 1, "--out", folder]
    command = [sys.executable, "-m", "wartable", "simulate", *map(str, flags)]
    return psutil.Popen(command, stdout=subprocess.DEVNULL)


def peak(process: psutil.Process) -> float:
    """In MB. Linux keeps the mark itself, so nothing passes between two looks."""
    with suppress(OSError, IndexError):
        return int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    return process.memory_info().rss / 2**20


def memory(scratch: Path, games: int | None) -> None:
    for size in SIZES:
        folder = scratch / str(size)
        running, command, worker = simulate(folder, CHEAPEST, size, 1), 0.0, 0.0
        while running.poll() is None:
            with suppress(psutil.Error):
                command, worker = max(command, peak(running)), max([worker, *map(peak, running.children())])
            time.sleep(0.1)
        assert running.returncode == 0
        disk = sum(file.stat().st_size for file in folder.iterdir()) / 2**20
        print(f"{size:,} games: {command:.0f} MB in the command, {worker:.0f} in its worker, {disk:.0f} on disk")


def workers(scratch: Path, games: int | None) -> None:
    seconds, games = [], games or 600
    for count in 1, 2:
        began = time.monotonic()
        assert simulate(scratch / str(count), "showdown", games, count).wait() == 0
        seconds.append(time.monotonic() - began)
    assert (scratch / "1" / "games.parquet").read_bytes() == (scratch / "2" / "games.parquet").read_bytes()
    one, two = seconds
    print(f"{games} games: {one:.1f} s on one worker and {two:.1f} s on two, which is {one / two:.2f} times as fast")


def keeping(scratch: Path, games: int | None) -> None:
    for title in wartable.games():
        batch, playing, noting, size = Batch.planned(title.id, None, ["staff", "staff"], games or 5, 1), 0.0, 0.0, 0
        for row in range(1, batch.games + 1):
            began = time.process_time()
            played = play(batch, row, keep=True)
            playing += time.process_time() - began
            game, began = replay(batch, played)[0], time.process_time()
            course(game)
            noting, size = noting + time.process_time() - began, size + len(msgspec.json.encode(played))
        print(
            f"{title.id}: the tally takes {noting / playing:.1%} of the time; {size / batch.games / 1000:.0f} kB a game"
        )


def main() -> None:
    parts = {part.__name__: part for part in (memory, workers, keeping)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--games", type=int, help="600 for workers, and 5 of each title for keeping")
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        parts[args.part](Path(scratch), args.games)


if __name__ == "__main__":
    main()
