"""Every installed game as a PettingZoo environment and as an OpenSpiel game."""

VERSION = 0  # of the actions and observations. It rises when the meaning of any index changes
