"""Places that a stand likes: the edge of a wood or town, just behind a crest, or on a road."""

from wartable.board.plane import Point, bearing, between, box_round, crossing, from_line, length, nearest_share, step
from wartable.games.ww3.ground.terrain import Ground, Piece
from wartable.games.ww3.kit.charts import GOOD

INSIDE = 0.6  # of the way into an edge, or back from a crest
ROUND = 20  # degrees between the nooks of a wood or town
PULL = 90  # metres from which the pointer is drawn to such a place


def on_the_edge(ground: Ground, piece: Piece, toward: Point) -> Point | None:
    """In a wood or town, on the side that faces a point."""
    return None if toward == piece.feature.at else _inside(ground, piece, bearing(piece.feature.at, toward))


def _inside(ground: Ground, piece: Piece, heading: int) -> Point:
    centre = piece.feature.at
    if (spot := piece.edges.get(heading)) is None:
        rim = step(centre, heading, piece.feature.width + piece.feature.depth)
        leaves = (piece.shape.crossed(centre, rim) or (0, 0))[1]
        inside = ground.numbers.edge_m * INSIDE / length(centre, rim)
        spot = piece.edges[heading] = between(centre, rim, max(0, leaves - inside))
    return spot


def behind_the_crest(ground: Ground, piece: Piece, near: Point, enemy: Point) -> Point | None:
    if not piece.crest:
        return None
    on = between(*piece.crest, min(0.9, max(0.1, nearest_share(near, *piece.crest))))
    spot = step(on, bearing(enemy, on), ground.numbers.edge_m * INSIDE)
    return spot if crossing(spot, enemy, *piece.crest) is not None else None


def cover_near(ground: Ground, point: Point, reach: int, enemy: Point) -> list[Point]:
    """Nearest first."""
    (x, y), spots = point, set()
    for piece in ground.filed.meeting((x - reach, y - reach, x + reach, y + reach)):
        if piece.crest:
            spots.add(behind_the_crest(ground, piece, point, enemy))
        if piece.screens:
            spots.update((on_the_edge(ground, piece, enemy), on_the_edge(ground, piece, point)))
    return [spot for gap, spot in sorted([(length(point, spot), spot) for spot in spots if spot]) if gap <= reach]


def nooks(ground: Ground, point: Point, reach: int) -> list[Point]:
    """Places all round the edges of the woods and towns, nearest first."""
    (x, y), spots = point, []
    for piece in ground.filed.meeting((x - reach, y - reach, x + reach, y + reach)):
        for heading in range(0, 360, ROUND) if piece.screens else ():
            spots.append(_inside(ground, piece, heading))
    return [spot for gap, spot in sorted([(length(point, spot), spot) for spot in spots]) if gap <= reach]


def snapped(ground: Ground, point: Point, gait: str, enemy: Point) -> Point:
    """Where the pointer most likely means."""
    if ground.going(point, gait)[0] != GOOD and (road := ground.nearest_road(point, PULL)):
        return road
    edge = ground.numbers.edge_m
    for piece in reversed(ground.filed.meeting(box_round([point], PULL))):
        spot = None
        if piece.screens and (edge < (depth := piece.shape.depth(point)) < edge + PULL or -PULL / 2 < depth < 0):
            spot = on_the_edge(ground, piece, point)
        elif piece.crest and from_line(point, *piece.crest) < edge + PULL / 2:
            spot = behind_the_crest(ground, piece, point, enemy)
        if spot and length(point, spot) <= 2 * PULL and ground.passable(spot, gait):
            return spot
    return point
