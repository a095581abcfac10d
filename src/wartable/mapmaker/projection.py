"""From the globe to the sheet: stereographic, then linear, then bent as little as puts each pin in its hex."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize

from wartable.errors import WartableError
from wartable.mapmaker.earth import Array, Line, Window
from wartable.mapmaker.lattice import Lattice, pairs
from wartable.mapmaker.recipe import Pin, Position

DIAMETER = 2 * 6371  # km


def flattened(lat: ArrayLike, lon: ArrayLike, centre: Position) -> Array:
    """Kilometres east and south of the centre."""
    up, round, tilt = np.radians(lat), np.radians(np.asarray(lon) - centre[1]), np.radians(centre[0])
    facing = np.cos(up) * np.cos(round)
    stretch = DIAMETER / np.maximum(1 + np.sin(tilt) * np.sin(up) + np.cos(tilt) * facing, 1e-9)
    north = np.cos(tilt) * np.sin(up) - np.sin(tilt) * facing
    return np.asarray(stretch * (np.cos(up) * np.sin(round) - 1j * north))


class Projection:
    def __init__(
        self, lattice: Lattice, centre: Position, hex_km: float, at: complex | None, pins: Sequence[Pin], bend: float
    ) -> None:
        """The centre falls `at` a point, with north up. Without one, the pins set the turn and the scale."""
        self._centre, self._bend, self.upright = centre, bend, at is not None
        real = np.array([flattened(*pin.at, centre) for pin in pins])
        wanted = np.array([lattice.centres[int(pin.hex)] for pin in pins])
        self._east, self._south, self._at = complex(1 / hex_km), 1j / hex_km, at or 0j
        if at is None:
            firm = [not pin.offshore for pin in pins]
            terms = np.c_[pairs(real[firm]), np.ones(sum(firm))]
            self._east, self._south, self._at = np.linalg.lstsq(terms, wanted[firm], rcond=None)[0]
            if not 0.25 < (self._east.conjugate() * self._south).imag * hex_km**2 < 4:
                raise WartableError(
                    f"pins: no sheet of {hex_km:g} km hexes fits them. Check each pin's hex and position"
                )
        self._knots = self._linear(real)
        self._pulls = self._bent(pins, wanted - self._knots, lattice.step_b) if pins else self._knots
        for pin in pins:
            if lattice.hex_at(self.point(pin.at)) != int(pin.hex) and pin.within < 0.5:
                raise WartableError(f"pins: the map cannot be bent to put {list(pin.at)} in hex {pin.hex}")

    def _linear(self, km: Array) -> Array:
        return np.asarray(self._at + km.real * self._east + km.imag * self._south)

    def _fading(self, gaps: Array) -> Array:
        far = np.abs(gaps) / self._bend
        return np.asarray((1 + far) * np.exp(-far))

    def _bent(self, pins: Sequence[Pin], misses: Array, step: complex) -> Array:
        """Each pin's pull. A pin may lie anywhere in a small hexagon round its hex's centre."""
        count = len(pins)
        stiffness = np.linalg.inv(self._fading(self._knots[:, None] - self._knots) + 1e-9 * np.eye(count))
        normals = step * np.exp(1j * np.pi / 3 * np.arange(6))
        slack = np.array([[pin.within] for pin in pins])

        def shifts(x: Array) -> Array:
            return np.asarray(x[:count] + 1j * x[count:])

        def strain(x: Array) -> float:
            return float(np.vdot(shifts(x), stiffness @ shifts(x)).real) / 100

        def room(x: Array) -> Array:
            return np.asarray(slack - ((misses - shifts(x))[:, None] / normals).real).ravel()

        start, limits = np.r_[misses.real, misses.imag], {"maxiter": 800, "ftol": 1e-11}
        best = minimize(strain, start, method="SLSQP", constraints={"type": "ineq", "fun": room}, options=limits)
        return np.asarray(stiffness @ shifts(best.x))

    def _shift(self, points: Array) -> Array:
        shifts = (pull * self._fading(points - knot) for pull, knot in zip(self._pulls, self._knots, strict=True))
        return np.asarray(sum(shifts, np.zeros_like(points)))

    def points(self, lat: ArrayLike, lon: ArrayLike) -> Array:
        straight = self._linear(flattened(lat, lon, self._centre))
        return np.asarray(straight + self._shift(straight))

    def point(self, at: Position) -> complex:
        return complex(self.points(*at))

    def line(self, line: Line) -> Array:
        return self.points(line[:, 1], line[:, 0])

    def course(self, positions: Sequence[Position]) -> Array:
        return self.points(*np.array(positions).T)

    def globe(self, points: Array) -> tuple[Array, Array]:
        """Latitudes, and longitudes within 180 degrees of the centre's."""
        straight = points
        for _ in range(20 if len(self._knots) else 0):
            straight = points - self._shift(straight)
        offset, area = straight - self._at, (self._east.conjugate() * self._south).imag
        east, north = (offset.conjugate() * self._south).imag / area, (offset.conjugate() * self._east).imag / area
        far = np.hypot(east, north) + 1e-9
        arc, tilt = 2 * np.arctan(far / DIAMETER), np.radians(self._centre[0])
        up = np.cos(arc) * np.sin(tilt) + north * np.sin(arc) * np.cos(tilt) / far
        round = np.arctan2(east * np.sin(arc), far * np.cos(tilt) * np.cos(arc) - north * np.sin(tilt) * np.sin(arc))
        return np.degrees(np.arcsin(up.clip(-1, 1))), self._centre[1] + np.degrees(round)

    def position(self, point: complex) -> Position:
        lat, lon = self.globe(np.array(point))
        return float(lat), (float(lon) + 180) % 360 - 180

    def window(self, low: complex, high: complex, margin: float = 0.5) -> Window:
        """Round a rectangle of the sheet, with a margin in degrees."""
        lat, lon = self.globe(np.linspace(low.real, high.real, 21) + 1j * np.linspace(low.imag, high.imag, 21)[:, None])
        return Window(lon.min() - margin, lat.min() - margin, lon.max() + margin, lat.max() + margin)

    def north(self, point: complex) -> int:
        """In degrees clockwise from the top."""
        lat, lon = self.position(point)
        return round(float(np.degrees(np.angle((self.point((lat + 0.1, lon)) - point) * 1j))))
