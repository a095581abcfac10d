"""What the staff cares about, and how much. Every value is in victory points, or is a share of one that is."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from wartable.ai.temperament import tempered
from wartable.board.grid import NOWHERE
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.sides import PRC, Side


class Weights(Struct, frozen=True):
    # Units
    body: float = 0.6  # any ground unit: it can hold a hex
    strength: float = 0.35  # each point of attack or defence
    last_turn: float = 0.3  # the share of all that which is left in the last turn
    aggression: float = 1.3  # an enemy loss, against the same loss of our own

    # Places
    objective: float = 14.0  # one that counts in a short scenario
    point: float = 1.4  # each victory point for a capture in the campaign
    eagerness: float = 1.3  # the same, while the initiative threshold is near
    port: float = 4.0  # a port that the PRC can unload in
    airfield: float = 1.0
    beachhead: float = 6.0
    lodgement: float = 12.0  # more for a port or a beachhead while the PRC has no other
    level: float = 10.0  # a beachhead whose loss would shift the verdict
    strait: float = 5.0  # Penghu, for its hold on the crossing
    way_in: float = 25.0  # more for a port or Penghu while the beaches cannot be assaulted
    sideshow: float = 0.25  # and what anything else is worth meanwhile
    blockade: float = 2.5  # a zone of control on an enemy port
    second_try: float = 0.6  # what a clearing is worth if it succeeds only in a later turn
    rashness: float = 0.5  # what a clearing is worth with less than the safe stack, while there is time to bring more
    congestion: float = 2.5  # a quay with no room for the troops who are waiting to cross
    alongside: float = 3.0  # so many times that, when their ship is already there

    # The enemy
    walk_in: float = 0.8  # how likely it is to enter an empty place in its reach
    descent: float = 0.3  # and to come down on one from the air
    last_drop: float = 0.7  # the same in its last turn, when it needs no link-up
    foresight: float = 0.5  # what a unit counts for when it is two moves away, and may make both before we act
    warning: float = 0.2  # and when we shall have a move between them
    pinned: float = 0.7  # and when it is holding a place of its own
    crowd: float = 28.0  # the most strength that it is expected to bring
    caution: float = 0.3  # the share of the losses from its best attack on a hex that are expected
    onrush: float = 0.5  # more of them while it has the initiative
    dread: float = 0.55  # and the share of the ground

    # Operations
    effort: float = 0.03  # each point of a unit's strength, for what it could do elsewhere
    thrift: float = 0.6  # at 1 an operation is judged by its gain for each unit; less favours the great ones
    foothold: float = 0.3  # the share of a place that is won by wearing down its garrison
    push: float = 0.4  # an enemy retreat
    readiness: float = 0.7  # keeping a unit in hand to be flown in later
    link_up: int = 5  # the hexes from friends, or from the landing, within which troops are flown in
    raid: float = 0.4  # how likely the enemy is to come down farther off than that, against nearer
    resolve: float = 0.25  # the share of a place's worth that counts against leaving it half cleared
    least_odds: float = 0.6  # and the worst odds, until the last turn
    worthwhile: float = 0.1  # the least gain for which an attack is made

    # Marches
    offence: float = 1.0  # a place to take, against one to hold
    storming: float = 2.0  # the odds that are sought against a garrison
    ambition: float = (
        0.35  # at 1 an aim is judged by its worth for the strength that it needs; less favours the great ones
    )
    patience: float = 0.55  # what an aim is worth, for each move that it is away
    draw: float = 0.5  # an aim, against safety, for a unit that arrives or retreats
    pace: float = 0.35  # a whole move toward the aim, for each point of strength
    inertia: float = 0.15  # staying put
    roots: float = 0.5  # more in a place that is worth something

    # Sea and air
    inland: float = 0.85  # what a place is worth to a landing, for each movement point from the beach
    shoals: float = 12.0  # a sure mishap on the way to the beach
    reception: float = 0.15  # each point of enemy strength that can reach the beach
    whim: float = 0.15  # the share by which a liking for one coast or garrison can move its score
    sortie: float = 0.35  # an air point, when they are scarce
    air_loss: float = 2.0  # an air point or a helicopter's step, lost for good
    delay: float = 0.3  # each point of strength that is held back for a turn

    # The advanced game
    hazard: float = 0.3  # in Res Nullius, the chance of a mishap that a crossing runs while there is time to wait
    trek: float = 0.0  # each hex that a unit goes to garrison a place
    hunger: float = 0.25  # each point of strength that is out of supply
    stranglehold: float = 6.0  # the most that a cut in the enemy's lines is worth
    command: float = 3.0  # an HQ within range of all its formation
    signal: float = 0.05  # one use of an HQ
    wagon: float = 1.0  # an MSU
    depot: float = 2.0  # a nation's first depot
    supply_point: float = 0.7  # while there is one for each turn that is left
    track: float = 1.7  # a level of an air defence track
    squadron: float = 0.4  # a step of an air unit, for each point of its best rating
    advanced: bool = False  # `for_the_advanced_game` has been applied

    # Its air war. The rest of these are in `air_war.weights`.
    tomorrow: float = 0.8  # a turn, against the one before it
    fighter: float = 0.028  # in a turn: the square of an air combat rating
    striker: float = 0.17  # a point of strike
    support: float = 0.3  # a point of support
    warship: float = 0.25  # a point of a ship's strike or support
    team: float = 0.3
    patrol: float = 0.3  # a fighter in the Air Superiority Box, while it has missions to meet or to escort
    base_hazard: float = 0.2  # the share of an air unit that is staked by basing it on Taiwan or on a carrier
    submarines: float = 0.8  # a level, for a turn
    diversion: float = 4.0  # an AMPH and some sea transport, while troops wait to cross
    shaken: float = 0.45  # a point of damage to a unit in the line
    progress: float = 0.15  # the share of a kill that is owed to each point of damage short of it
    carried: float = 0.25  # the same share in a box, where damage adds up
    stores: float = 3.0  # a depot of an army that has come by sea
    unloading: float = 0.8  # a stacking point less through a port or a beachhead
    front: int = 6  # the hexes from its troops within which a side expects to take ports, airfields and bridges
    provocation: float = 2.0  # the most that strikes on Japan may cost in new enemies
    missile: float = 2.6  # the last point in the stock
    sky: float = 1.0  # times `LEVELS`
    flak: float = 1.0  # times `FLAK`
    seas: float = 1.0  # times `SEAS`
    dents: float = 1.0  # times `DENTED`

    # The general's schooling. To the staff, one objective is as good as another.
    shrewd: bool = (
        False  # it sets up by the terrain, counts on its ships' guns, and lifts a beachhead that is done with
    )
    city: float = 1.0  # an urban objective, against a port
    remote: float = 1.0  # one that is far from the western beaches
    begun: float = 1.0  # one that the PRC is clearing
    fallen: float = 1.0  # one that it has cleared
    siege: float = 1.0  # the wearing down of a garrison of ours, against that of the enemy's
    ambush: float = 1.0  # the danger in a hex that a unit arrives in or retreats to, against one that it marches to
    overrun: float = 1.0  # the hex of a beachhead that was lost, against one that may be
    last_chance: float = 1.0  # either, in the last turn
    farsighted: bool = (
        False  # it weighs a ceasefire against the verdict of the whole war, not the next few turns' points
    )

    # A plan of the general's
    focus: Place = NOWHERE  # a place that counts for more than its like
    emphasis: float = 3.0  # so many times
    shore: str = ""  # the invasion zone that is preferred to any other

    seed: int = 0  # of its whims


@lru_cache(maxsize=16)
def for_the_advanced_game(weights: Weights) -> Weights:
    """Troops keep to their posts and their HQs, and a beachhead is the source of supply that best survives strikes."""
    return replace(weights, roots=1.2, trek=0.12, beachhead=9.0, resolve=0.4, advanced=True)


def weights_for(side: Side, seed: int) -> Weights:
    posture = (
        Weights(seed=seed) if side == PRC else Weights(seed=seed, offence=0.7, caution=0.8, dread=0.7, aggression=1.0)
    )
    return tempered(posture, side, seed, aggression=0.1, offence=0.15, caution=0.15)
