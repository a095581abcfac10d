"""What the staff cares about, and how much. Every value is in victory points, or is a share of one that is."""

from msgspec import Struct

from wartable.ai.temperament import tempered
from wartable.board.grid import NOWHERE, Hex
from wartable.games.ipw.kit import Kit
from wartable.games.ipw.sides import Side


class Weights(Struct, frozen=True):
    # Units, over and above the points for eliminating them
    body: float = 0.5  # any land unit: it can hold a hex
    strength: float = 0.6  # each point of combat strength
    wings: float = 0.35  # each point of an aircraft's two ratings
    source: float = 4.0  # a source of supply
    horizon: float = 4.0  # the player turns before the end at which all that starts to fade
    breakage: float = 1.0  # a unit's breaking, against its usual share of the unit's worth
    aggression: float = 1.15  # an enemy loss, against the same loss of our own

    # Objectives
    early: float = 0.6  # the share of an objective's points that is felt at the start; it grows to all of them
    fortress: float = 0.0  # what is added to that in a city or in hills, which are hard to take back
    foothold: float = 0.3  # the share that is won by breaking its garrison
    grip: float = 3.0  # the strength that is as likely to keep one as to lose it again
    walk_in: float = 0.8  # how likely the enemy is to enter an empty one in its reach
    descent: float = 0.3  # and to drop on one before the last turn

    # Sharing out the army
    offence: float = 1.3  # an objective to take, against one to hold
    thrift: float = 0.7  # at 1 an aim is judged by its gain for each point of strength; less favours the great ones
    patience: float = 0.7  # what a unit is worth to a hex to be held, for each turn that it is away
    tether: float = 0.55  # and to one to be taken, since a long advance outruns its supply
    storming: float = 1.5  # the odds on land at which, with aircraft and time, an objective is as likely to fall as not
    parity: float = 2.6  # the odds at which one of ours is, to a single attack
    suspicion: float = 2.0  # how many places an enemy unit is taken to threaten at once
    relief: float = 0.4  # the share of the enemy near an objective that is expected to help defend it
    reserves: float = 0.4  # and the strength that is expected to come from afar, for each point at stake
    foresight: float = 0.25  # what an enemy unit counts for, for each further turn that it is away
    hunt: float = 0.7  # the share of an intruder's worth that is won by going after it
    prey: float = 0.0  # and of any other stack's, in the open

    axis: Hex = NOWHERE  # the objective of a main effort
    emphasis: float = 3.0  # and how many times its worth is felt

    # Ground
    pace: float = 0.5  # the least that an impulse's march toward the unit's aim is worth
    haste: float = 3.0  # and the most
    caution: float = 0.4  # the share of the enemy's best attack on a hex that is expected to come
    dread: float = 0.7  # and of its best attack on an objective
    pinned: float = 0.6  # the share of an enemy garrison that is expected to come out
    crowd: float = 24.0  # the most strength that it is expected to bring
    air_cover: float = 0.7  # the share of its best aircraft in range that are expected to come too
    strafing: float = 0.3  # and the share of those that come to a hex that is no objective
    menace: float = 1.0  # the enemy's attack, against the strength that is counted for it
    closing: float = 1.0  # what every danger counts for when the enemy has one turn left
    limp: float = 0.4  # a broken unit's progress, against an effective one's
    convoys: bool = False  # a stack may go together where none of its units would go alone
    inertia: float = 0.15  # staying put
    hunger: float = 1.5  # being cut off, against being broken in battle
    siege: float = 0.7  # cutting an enemy unit off, against breaking it
    investment: float = 0.0  # and shutting one in by a ring of posts
    probes: float = 3  # the new cuts in the enemy's supply that are tried in one plan
    wariness: float = 0.0  # how much likelier an attack is for being sure to hit
    overreach: float = 0.0  # the chance of being cut off abroad, where the enemy's full weight can get at a unit
    readiness: float = 2.0  # keeping an airborne or amphibious unit where it can set out from

    # Combat
    push: float = 0.3  # an enemy retreat
    assault: float = 0.15  # the least that an attack must gain to be worth moving up for
    raid: float = 0.15  # and a strike
    duty: float = 0.0  # the share of an objective that is lost with a garrison that attacks out of it
    cover: float = 0.0  # the share of the enemy's aircraft in range that are expected to join a defence
    stubborn: float = 1.0  # a hex that could be kept by standing, against its usual worth
    scramble: float = 2.0  # the missions that an aircraft is taken to give up by intercepting
    detour: float = 0.5  # the share of the progress given up to join an attack that counts against it
    sortie: float = 0.05  # each point of an aircraft's ratings, for one mission that it could fly instead
    interception: float = 0.5  # how likely enemy fighters in range are to come up
    reply: float = 6.0  # each special weapons attack that a first use would give the enemy for nothing
    ally: float = 0.12  # each point of a superpower's strength, for each impulse that it is in play


def weights_for(side: Side, seed: int) -> Weights:
    return tempered(Weights(), side, seed, aggression=0.1, offence=0.15, caution=0.15)


def two_fronts(kit: Kit) -> bool:
    """A war like that of 1971, for which the general has weights of its own."""
    return len(kit.theatre.maps) > 1 and not kit.modern
