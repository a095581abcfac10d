"""What the air staff cares about, and how much. Every value is in victory points, or is a share of one that is."""

# What a piece does in a turn
PATIENCE = 0.8  # a turn, against the one before it
FIGHTER = 0.028  # the square of an air combat rating
STRIKER = 0.17  # a point of strike
SUPPORT = 0.3  # a point of support
WEASEL = 0.3
PILOT = 0.12  # the share that a point of skill adds
TEAM = 0.3
WARSHIP = 0.25  # a point of a ship's strike or support
FRAILTY = 0.8  # what is left of a reduced unit's worth, since one more hit ends it
ABORT = 0.5  # the share of the next turn that an aborted unit misses

# The sky
LEVELS = (0.0, 1.0, 5.0, 12.0)  # contested, advantage, superiority and supremacy
PATROL = 0.3  # a fighter in the Air Superiority Box, while it has missions to meet or to escort
PATROLS = 6  # and the most that have
FLAK = {"X": 2.0, "A": 1.0, "plus_2": 0.4, "plus_1": 0.2}  # each result of SAMs and AAA, to an ordinary sortie
CROWDED = 0.75  # the share of its losses that a side still takes when it is two against one
BASE_HAZARD = 0.2  # the share of an air unit that is staked by basing it on Taiwan or on a carrier

# The sea
SEAS = (9.0, 5.0, 3.0, 1.3)  # a step of control: the inshore box, the Strait, a sea beside it, and any other
BACKWATER = 0.3  # the same for another inshore box
SUBMARINES = 0.8  # a level, for a turn
DENTED = (0.0, 0.25, 0.55)  # the share of a ship that 0, 1 and 2 damage take
DIVERSION = 4.0  # an AMPH and some sea transport, while troops wait to cross

# The ground
FIGHTS = 1.5  # in a combat segment, as a rule
SHAKEN = 0.45  # a point of damage to a unit in the line
PROGRESS = 0.15  # the share of a kill that is owed to each point of damage short of it
UNFINISHED = 0.4  # and the most that such a point can be worth
CARRIED = 0.25  # the same share in a box, where damage adds up
NEARNESS = (1.0, 1.0, 0.7, 0.45, 0.3, 0.1)  # the chance that a unit fights in this turn, by its hexes from our troops
SUPPLY = 3.0  # a depot of an army that has come by sea
UNLOADING = 0.8  # a stacking point less through a port or a beachhead
DETOUR = 0.4  # the share of a delay that the enemy cannot drive around
BRIDGE = 6  # the movement points that a fallen bridge costs, until it is mended
FRONT = 6  # the hexes from its troops within which a side expects to take ports, airfields and bridges
PROVOCATION = 2.0  # the most that strikes on Japan may cost in new enemies

# Stocks
MISSILE = 2.6  # the last point in the stock
RESERVE = {"PRC": 1.0, "Allies": 0.15}  # the points that a side would like for each turn to come
WORTHWHILE = 0.05  # the least gain for which anything is sent
