"""The `wartable` command, with one fixed seed wherever it would draw one, and a general that makes a small effort."""

import secrets

from wartable.ai import general
from wartable.ai.players import PLAYERS, StaffPlayer
from wartable.cli import main

if __name__ == "__main__":
    secrets.randbits = lambda bits: 1
    general.EFFORT = 120  # the server is yet to be imported, and takes its adviser's effort from this
    PLAYERS["general"] = lambda seed: general.General(seed, StaffPlayer(seed), general.EFFORT)
    main()
