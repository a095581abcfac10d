"""World War 3's standing orders, for the stands that a player has told to ask (house-d)."""

from wartable.engine.topics import Preset, Topic, first, named

TOPICS = (
    Topic(
        "reply",
        "Return fire",
        "A stand that you have told to ask is fired on in the enemy's turn.",
        ("reply", "shoot"),
        (Preset("fire", "Fire back with the best weapon", first), Preset("hold", "Hold fire", named("hold"))),
    ),
    Topic(
        "retreat",
        "Falling back",
        "A stand whose way back you pick is repulsed in the enemy's turn.",
        ("retreat",),
        (Preset("furthest", "Fall back as far from the enemy as it can", first),),
    ),
    Topic(
        "roll_offs",
        "Roll-offs",
        "Before the battle, you win the choice of climate, of table edge or of who begins.",
        ("zone", "edge", "first"),
    ),
)
