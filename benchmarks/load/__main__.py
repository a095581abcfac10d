"""Measures a real `wartable serve` on loopback: under many live games, and with many stored ones."""

import argparse
import itertools
import os
import platform
import tempfile
from contextlib import ExitStack

from benchmarks.load import live, stored
from benchmarks.load.scripts import LONGEST, scripts
from tests.store.cluster import Cluster


def main() -> None:
    parser = argparse.ArgumentParser(prog="make load", description=__doc__)
    parser.add_argument("--games", type=int, default=200, choices=range(4, 501), metavar="N", help="live (200)")
    parser.add_argument("--rate", type=int, default=100, choices=range(1, 1001), metavar="N", help="a second (100)")
    parser.add_argument("--seconds", type=int, default=60, choices=range(1, 601), metavar="N", help="of play (60)")
    parser.add_argument("--stored", type=int, default=10_000, choices=range(100_001), metavar="N", help="(10000)")
    parser.add_argument("--processes", type=int, default=1, choices=range(1, 9), metavar="N", help="servers (1)")
    parser.add_argument("--only", choices=("live", "stored"))
    parser.add_argument("--postgres", action="store_true", help="start a PostgreSQL, and use it in place of SQLite")
    parser.add_argument("--folder", help="for the SQLite files, on the disk to be measured (the temporary folder)")
    args = parser.parse_args()
    if not 2 <= (moves := round(args.rate * args.seconds / args.games)) <= LONGEST:
        parser.error(f"that is {moves} moves for each game, and it must be from 2 to {LONGEST}")
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {'PostgreSQL' if args.postgres else 'SQLite'}")
    played = list(scripts(stored.MINE if args.only == "stored" else args.games, moves))
    with ExitStack() as stack:
        if args.postgres:
            urls = iter(stack.enter_context(Cluster()).new_database, None)
        else:
            folder = stack.enter_context(tempfile.TemporaryDirectory(dir=args.folder))
            urls = (f"sqlite:///{folder}/{n}.sqlite" for n in itertools.count())
        if args.only != "stored":
            live.measure(next(urls), played, args.rate, moves, args.processes)
        if args.only != "live":
            stored.measure(next(urls), played, args.stored)


if __name__ == "__main__":
    main()
