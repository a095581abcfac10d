"""Written by `python benchmarks/showdown_weights.py --games 200 --write`."""

from wartable.games.showdown.sides import Side

FITTED: dict[Side, tuple[float, ...]] = {
    "India": (
        -2.28,  # always
        -0.69,  # lateness
        0.16,  # held
        0.7,  # held late
        0.7,  # garrisoned
        -2.95,  # garrisoned late
        -1.07,  # garrison's defense
        0.51,  # balance near
        3.01,  # balance near, late
        0.77,  # balance in time
        -1.66,  # first arrival
        -0.65,  # enemy's first arrival
        0.0,  # armies
        -1.34,  # depth
        4.46,  # favoured
        0.35,  # released
    ),
    "Pakistan": (
        -0.12,  # always
        1.05,  # lateness
        0.54,  # held
        3.1,  # held late
        0.98,  # garrisoned
        -0.87,  # garrisoned late
        -1.9,  # garrison's defense
        2.59,  # balance near
        -0.7,  # balance near, late
        3.24,  # balance in time
        -3.7,  # first arrival
        -1.48,  # enemy's first arrival
        0.58,  # armies
        0.6,  # depth
        -0.67,  # favoured
        -0.14,  # released
    ),
}
