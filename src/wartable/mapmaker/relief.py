"""The hill shade: lit from the north-west, and white on level ground and at sea."""

import io

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter

from wartable.mapmaker.canvas import resized
from wartable.mapmaker.earth import Array
from wartable.mapmaker.plan import Plan

MOST_BYTES = 400_000


def _ridges(shape: tuple[int, int], widest: float) -> Array:
    """Seeded noise in four sizes, each strongest on the crests of the one before."""
    chance, total, weight = np.random.default_rng(4), np.zeros(shape, np.float32), np.float32(1)
    for octave in range(4):
        rows, columns = (int(length / max(widest / 2.05**octave, 1.5)) + 3 for length in shape)
        noise = resized(chance.normal(size=(rows, columns)), shape, Image.Resampling.BICUBIC)
        crests = (1 - 0.62 * abs(noise)).clip(0, 1) ** 1.6
        total += (crests * weight - 0.45) * 1.35 / 2**octave
        weight = 0.35 + 0.8 * crests
    return total


def _surface(plan: Plan) -> Array:
    """Coarse heights would shade as blurs, so their slopes are roughened. That is for the picture only."""
    survey, scale = plan.survey, plan.canvas.scale
    km = plan.hex_km / scale  # to a pixel
    fine = gaussian_filter(np.nan_to_num(survey.fine), max(0.7, 0.35 / km))
    if survey.is_fine:
        return np.asarray(fine)
    smooth = gaussian_filter(survey.heights, scale * 0.12)
    slope = gaussian_filter(np.hypot(*np.gradient(smooth)) / km, scale * 0.3)
    hilly = ((smooth - 30) / 220).clip(0, 1) * (slope / 8).clip(0, 1)
    rough = smooth + 15 * np.sqrt(12 * slope + 0.3 * smooth) * hilly * _ridges(smooth.shape, 11 / km)
    known = (2 * gaussian_filter(np.isfinite(survey.fine).astype(np.float32), scale * 0.3) - 1.1).clip(0, 0.9) / 0.9
    return np.asarray(known * fine + (1 - known) * rough)


def shade(plan: Plan) -> bytes:
    """As WebP."""
    scale = plan.canvas.scale
    steepening = min(4, max(2, 0.85 * plan.hex_km**0.46))
    down, across = (steepening * part for part in np.gradient(_surface(plan), 1000 * plan.hex_km / scale))
    lit = ((down + across) / 2 + 0.707) / np.sqrt(1 + down**2 + across**2) - 0.707
    grey = 1 + lit * np.where(lit < 0, 0.42, 0.78)
    # Nothing is brighter than white, so the ground round a lit slope is dimmed instead.
    grey /= 1 + np.minimum(3.6 * gaussian_filter((grey - 1).clip(0), scale * 0.22), 0.17)
    picture = Image.fromarray(np.rint(255 - 255 * (1 - grey.clip(0, 1)) * plan.survey.land.clip(0, 1)).astype(np.uint8))
    for quality in (80, 60, 40, 20, 0):
        picture.save(file := io.BytesIO(), "WEBP", quality=quality)
        if file.tell() <= MOST_BYTES:
            break
    return file.getvalue()
