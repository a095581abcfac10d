"""The board as pixels, and in a window."""

import os
from io import BytesIO

import numpy as np
from numpy.typing import NDArray

from wartable.engine.game import Game
from wartable.extras import needs
from wartable.picture import draw

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
with needs("envs", "Rendering an environment"):
    import pygame
    import resvg_py

WIDTH = 1000


def _surface(game: Game) -> pygame.Surface:
    png = resvg_py.svg_to_bytes(svg_string=draw(game, None, WIDTH), background="white")
    return pygame.image.load(BytesIO(png))


def array(game: Game) -> NDArray[np.uint8]:
    return np.ascontiguousarray(pygame.surfarray.array3d(_surface(game)).transpose(1, 0, 2), np.uint8)


def show(game: Game) -> None:
    """A picture that is too tall for the screen is shrunk."""
    picture = _surface(game)
    pygame.display.init()
    scale = min(1, 0.9 * pygame.display.get_desktop_sizes()[0][1] / picture.get_height())
    picture = pygame.transform.smoothscale_by(picture, scale)
    window = pygame.display.get_surface()
    if window is None or window.get_size() != picture.get_size():
        window = pygame.display.set_mode(picture.get_size())
    pygame.display.set_caption(game.title.title)
    window.blit(picture, (0, 0))
    pygame.event.pump()
    pygame.display.flip()


def close() -> None:
    pygame.display.quit()
