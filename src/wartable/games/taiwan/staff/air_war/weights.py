"""The air staff's fixed values, in victory points or shares of them. Those that the general changes are `Weights`."""

# What a piece does in a turn
WEASEL = 0.3
PILOT = 0.12  # the share that a point of skill adds
FRAILTY = 0.8  # what is left of a reduced unit's worth, since one more hit ends it
ABORT = 0.5  # the share of the next turn that an aborted unit misses

# The sky
LEVELS = (0.0, 1.0, 5.0, 12.0)  # contested, advantage, superiority and supremacy
PATROLS = 6  # the most fighters that have missions to meet or to escort
FLAK = {"X": 2.0, "A": 1.0, "plus_2": 0.4, "plus_1": 0.2}  # each result of SAMs and AAA, to an ordinary sortie
CROWDED = 0.75  # the share of its losses that a side still takes when it is two against one

# The sea
SEAS = (9.0, 5.0, 3.0, 1.3)  # a step of control: the inshore box, the Strait, a sea beside it, and any other
BACKWATER = 0.3  # the same for another inshore box
DENTED = (0.0, 0.25, 0.55)  # the share of a ship that 0, 1 and 2 damage take

# The ground
FIGHTS = 1.5  # in a combat segment, as a rule
UNFINISHED = 0.4  # the greatest share of a kill that a point of damage short of it can be worth
NEARNESS = (1.0, 1.0, 0.7, 0.45, 0.3, 0.1)  # the chance that a unit fights in this turn, by its hexes from our troops
DETOUR = 0.4  # the share of a delay that the enemy cannot drive around
BRIDGE = 6  # the movement points that a fallen bridge costs, until it is mended

# Stocks
RESERVE = {"PRC": 1.0, "Allies": 0.15}  # the points that a side would like for each turn to come
WORTHWHILE = 0.05  # the least gain for which anything is sent
