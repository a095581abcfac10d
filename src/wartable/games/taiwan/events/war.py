"""Events and words of the advanced game: the nations, their reinforcements and the UN."""

NEWS: dict[str, str] = {
    "posture": "{word}.",
    "level": "{word} is at intervention level {number}.",
    "late_clock": "{word} counts this as turn 1 of its schedule.",
    "joins": "{word} enters the war on the side of the {side}.",
    "japan_provoked": "Japan's territory is attacked: all its forces come in this turn's Reinforcement Phase.",
    "japan_struck": "The strike on Japan frees its airborne brigade, which may go to Taiwan.",
    "japanese_seas": "Japan's waters are Allied for the rest of the game.",
    "korean_waters": "North Korea holds {place}.",
    "amph_held": "{units} waits until the US is at level 3.",
    "aboard_carrier": "{units} arrive{S} aboard {word}.",
    "in_recovery": "{units} arrive{S} in the Recovery box of Guam.",
    "swapped": "{units} takes the place of {word}.",
    "made_good": "Japan's reinforcement brings {units} back to full strength.",
    "income": "The {side} gain{s} {word}.",
    "team": "{units} is available.",
    "to_korea": "Group {word} goes to Korea.",
    "to_taiwan": "Group {word} is sent to Taiwan.",
    "emergency": "Taiwan is in such danger that group {word} comes with no roll.",
    "seized": "The PRC seizes {place} before play.",
    "veto": "The {side} veto{word} the resolution.",
    "refuses": "The {side} refuse{s} the ceasefire.",
    "complies": "The {side} accept{s} the ceasefire.",
    "ceasefire": "The ceasefire holds: this turn is the last.",
    "korea_result": "The result in Korea is {word}.",
}
ROLLS: dict[str, tuple[str, dict[str, str]]] = {
    "faction": ("The {word}", {"doves": "doves (-1)", "neutral": "undecided (0)", "hawks": "hawks (+1)"}),
    "un_resolution": ("The UN debates a ceasefire", {"-": "no resolution", "passes": "a resolution passes"}),
    "korea": (
        "Group {word}, which Korea takes on {need} or less",
        {"yes": "it is wanted in Korea", "no": "it comes to Taiwan"},
    ),
    "joining": ("{word} joins the Allies on {need} or more", {"yes": "it joins", "no": "it stays neutral"}),
    "malaysia": (
        "Malaysia joins the Allies on 1, and the PRC on 2 to 8",
        {"Allies": "it joins the Allies", "PRC": "it joins the PRC", "-": "it stays neutral"},
    ),
}
SCORES: dict[str, str] = {
    "veto": "for the veto",
    "refusal": "for the enemy's refusal of the ceasefire",
    "mandate": "for the UN mandate",
    "coup": "for the seizure of {place}",
    "korea": "to keep the group from Korea",
    "on_taiwan": "for troops on Taiwan",
}
# What an option's price is paid for, by its rule.
OPTIONS = {
    "17.1-a": "for the Allies' F-22 squadrons",
    "17.2-a": "for the Allies' early deployment",
    "17.3-a": "for the Allies' long-range bombers",
    "17.4-a": "for the Allies' F-35Bs",
    "17.5-a": "for the Allies' F-35Cs",
    "17.6.1-a": "for the Allies' AH-1Z Wild Weasels",
    "17.7-a": "for the limit on support between nations",
    "17.7.1-a": "for the limit on its air support",
    "17.8-a": "for the Allies' use of Japan's brigade",
    "17.11-a": "for the restored US budget",
    "17.12.1-b": "for the PRC's carrier aircraft",
    "17.12.2-a": "for the PRC's stealth aircraft",
    "17.13-a": "for the Commonwealth's help to the Allies",
}
