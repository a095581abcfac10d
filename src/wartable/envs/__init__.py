"""Every installed game as a PettingZoo environment and as an OpenSpiel game."""

VERSION = 0  # of the actions and observations. It stays, and stays the default: any other is to be added beside it
