"""What may be chosen before play."""

from wartable.engine.rules import Switch

OPTIONS = {
    "air": Switch(
        "Air game", "Aircraft, stand-off fire and special weapons. Off, the land game is played alone.", (True, False)
    ),
    "intervention": Switch("Intervention", "A side that falls behind may call in its superpower.", (False, True)),
    "air_campaign": Switch(
        "American air campaign",
        "India loses its aircraft and its second impulse, and Pakistan pays in victory points.",
        (False, True),
        scenarios=("1990c",),
    ),
    "special_attacks": Switch(
        "Special weapons", "Attacks allowed to each side. The rulebook sets no limit.", (3, 0, 1, 2, 5, "unlimited")
    ),
}
