"""What the staff cares about, and how much. One point is about one point of printed strength."""

from msgspec import Struct

from wartable.ai.temperament import tempered
from wartable.board.grid import NOWHERE, Hex
from wartable.games.showdown.sides import INDIA, Side


class Weights(Struct, frozen=True):
    # Units
    body: float = 3.0  # any unit, over and above its strengths: it holds a hex and has a zone
    mobility: float = 0.5  # each movement point of a mobile unit
    specialist: float = 3.0  # a SAM or an engineer
    aggression: float = 1.0  # an enemy loss, against the same loss of our own

    # Objectives
    city: float = 14.0
    place: float = 7.0  # an Indian town or city
    endgame: float = 90.0  # added to each in the last turn
    fade: float = 0.4  # the share of that which is felt one turn earlier
    side_show: float = 0.5  # the share for an objective that the result does not hang on
    release_fear: float = 24.0  # India's price for one more city in the release roll
    relapse: float = 14.0  # having to take a city all over again
    denial: float = 0.5  # the share of an empty objective that is lost by letting the enemy back in
    foothold: float = 0.35  # the share of an objective that is won by depleting its garrison

    # Sharing out the army
    superiority: float = 1.6  # the strength wanted at an aim, for each point of the enemy's
    storming: float = 6.0  # and over and above that, to turn out a garrison
    crowd: float = 22.0  # the most strength that can be brought to bear on one hex
    parity: float = 0.6  # the strength wanted to hold a hex, for each point of the enemy's
    remoteness: float = 5.0  # each turn's march to a place that might be raided, in points of strength
    patience: float = 0.65  # what a unit is worth to an aim for each turn that it is away
    persistence: float = 1.5  # a unit's worth to an aim that it is already attacking
    misuse: float = 0.6  # a Pakistani mobile unit's worth in defense, and a leg unit's in waiting to raid
    border_guard: int = 2  # the towns that India garrisons while it has cities to clear
    home_front: float = 0.2  # and the share of their worth that then counts in calling up other units
    daring: float = 2.0  # how Pakistan's mobile force rates itself against what a raid needs
    overreach: float = 0.5  # each half point that a place lies from Pakistan, in points of strength
    hunt: float = 4.0  # running down a loose Pakistani unit
    zone_delay: int = 2  # half points added to a way through an enemy zone
    unit_delay: int = 6  # and through an enemy unit
    siege: float = 2.0  # turns allowed for taking a garrisoned town

    # Ground
    pace: float = 5.0  # a turn's march toward the unit's aim
    caution: float = 0.5  # the share of the enemy's best attack on a hex that is expected to come
    screen: float = 0.35  # against each half point that a defender stands off the enemy's shortest way
    cover: float = 0.4  # each column of shelter in a defender's hex
    shoulder: float = 0.4  # each friend beside a defender, up to two
    inertia: float = 0.3  # staying put
    umbrella: float = 1.0  # each exposed friend that a SAM covers
    works: float = 2.0  # having every blown bridge within an engineer's range

    # Combat
    push: float = 2.0  # an enemy retreat
    repulse: float = 1.0  # each attacker's retreat
    commitment: float = 0.3  # each attacker used
    hold_back: float = 1.0  # a mobile unit used before Mobile Movement
    detour: float = 0.6  # the share of the ground given up to join an attack that counts against it
    resolve: float = 0.6  # how likely the enemy is to put all the support it can into a combat
    reserve: float = 1.6  # a marker kept for the other player turn, for the first combat expected there
    aircraft: float = 2.0  # an aircraft marker that is shot down

    # What only a schooled staff does. With these values it does none of it
    recapture: float = 0.45  # the share of India's set-up for each town that Pakistan starts in, where a city's is 1
    vigil: float = 1.0  # the turns' march within which a raider calls for a garrison
    doorkeeper: float = 0.0  # a mobile unit beside an emptied city: it can go in when the last one falls
    dread: float = 0.0  # added to the fear of release for each town that Pakistan holds
    wary: int = 0  # turns from the end, within which no zone is trusted to keep the enemy out of a city
    pounce: bool = False  # India enters as soon as enough cities are empty, and keeps a unit back for the last
    dash: bool = False  # Pakistan runs for the empty towns that decide the game, in any turn that it can make the last
    restraint: bool = False  # short of a win it strikes only to end the war, since a first strike frees India's stock

    # A plan's orders, which postures.py explains
    chosen_city: Hex = NOWHERE
    entry: str = "together"
    raiding: str = "when due"
    first_raid: Hex = NOWHERE


def weights_for(side: Side, seed: int) -> Weights:
    """India must attack and Pakistan must last."""
    base = (
        Weights(aggression=1.8, city=24.0, caution=0.3)
        if side == INDIA
        else Weights(pace=3.5, caution=0.9, detour=0.8, push=1.0, zone_delay=4, unit_delay=14)
    )
    return tempered(base, side, seed, aggression=0.1, caution=0.15, release_fear=0.3)
