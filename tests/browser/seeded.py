"""The `wartable` command, with one fixed seed wherever it would draw one: for dice, and for the computer's play."""

import secrets

from wartable.cli import main

if __name__ == "__main__":
    secrets.randbits = lambda bits: 1
    main()
