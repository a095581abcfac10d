"""The web application, put together."""

from pathlib import Path

from litestar import Litestar
from litestar.di import Provide
from litestar.types import ASGIApp

from wartable.server import refusals
from wartable.server.guard import guarded
from wartable.server.hall import Hall
from wartable.server.pages import STATIC, pages
from wartable.server.routes import api


def application(hall: Hall, client: Path = STATIC) -> ASGIApp:
    return guarded(
        Litestar(
            [api(), pages(client)],
            dependencies={"hall": Provide(lambda: hall, sync_to_thread=False)},
            lifespan=[lambda _: hall.open()],
            exception_handlers={Exception: refusals.reply},
            request_max_body_size=refusals.MAX_BODY_BYTES,
            openapi_config=None,
            logging_config=None,
        )
    )
