"""What the staff cares about. The unit of worth is the loss of one average stand, apart from its effect on morale."""

from msgspec import Struct


class Weights(Struct, frozen=True):
    # Harm
    breaking: float = 10  # a group that fails its test
    steps: tuple[float, ...] = (2.6, 1.9, 1.5)  # a stand lost that leaves its group one, two, or more short of a test
    repulse: float = 0.55  # of such a step, since the stand may recover
    marker: float = 0.15
    hq: float = 1.0
    silencing: float = 1.3  # an aimed shot, for the fire that it spares the shooter in the next turn
    reply: float = 0.7  # its own losses in an exchange that it opens, against the enemy's

    # Positions
    prospect: float = 0.5  # next turn's best shot
    lurking: float = 0.4  # of that, for a side that can wait for the enemy to come
    unturned: float = 0.5  # the chance that a flank is still there in the next turn
    caution: float = 0.8  # the enemy's best shot at the stand
    crossfire: float = 0.3  # and each further one
    outflanked: float = 2  # times as much, from outside the arc that faces the worst
    cover: float = 0.06
    ambush: float = 0.2  # an edge or a crest to begin the game at
    pull: float = 0.5  # a kilometre nearer the enemy, for a tank
    cohesion: float = 0.2  # a kilometre out of the HQ's reach
    second_line: int = 4000  # metres from the enemy, with `frailty`, at which foot and escorts lose the pull
    works: int = 3000  # metres further that it goes to avoid a group that is all dug in
    frailty: int = 500  # metres further that it goes for each stand that a group has lost

    # Posture
    wavering: float = 0.3  # what is left of the pull on a group that is one stand short of a test
    scoot: float = 0.8  # of a move after a shot, which the reply may prevent
    standoff: float = 0.5  # of the pull, in deployment
    haste: float = 1.2  # how much bolder it is by the last round, unless it is winning
    patience: float = 0.3  # of the game, that a winning side will sit out

    # Aims, which only a plan sets
    daring: float = 1  # times the boldness that the clock and the score call for; with none it waits for the enemy
    quarry: int | None = None  # the enemy group that all go for
    flank: int = 0  # the end of the enemy's line that all go for: -1 is the west and 1 the east
    detour: int = 4000  # metres further that it goes to reach the quarry or the flank
    focus: float = 1.3  # times as much for a result on the quarry

    # Fieldcraft, which only a plan brings into play
    nooks: int = 0  # further free places in cover that a stand tries
    shift: int = 3000  # metres that a stand will go for one of them in deployment
    corners: float = 0  # of the danger from an enemy that is out of sight, but can move and then fire
    rush: float = 0.6  # of the danger from one that is in sight, and moves nearer to fire
    deterrence: float = 0.3  # of its own reply, taken off a danger

    # Command points
    least: float = 0.02  # that an option must gain
    point: float = 0.25  # what one is worth when the ground troops have not been asked
    smoke: float = 0.6  # of the danger that a screen removes, since the enemy has other targets
    smoke_least: float = 0.15  # that a screen must gain, since it gives the battery away
    ride: float = 0.5  # foot taken up, with the enemy far off
    barrage_first: float = 1.5
    sortie: float = 0.8  # a flight's attack saved for later, at the start of the game
