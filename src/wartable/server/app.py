"""The web application, put together."""

from pathlib import Path

from litestar import Litestar
from litestar.datastructures import State
from litestar.di import Provide
from litestar.types import ASGIApp

from wartable.server import refusals
from wartable.server.guard import guarded
from wartable.server.hall import Hall
from wartable.server.notices import Post
from wartable.server.pages import STATIC, pages
from wartable.server.schema import api
from wartable.server.settings import Settings

LOCAL = Settings()


def application(hall: Hall, settings: Settings = LOCAL, client: Path = STATIC) -> ASGIApp:
    post = Post(hall.store, settings)
    return guarded(
        Litestar(
            [api(), pages(client)],
            dependencies={
                "hall": Provide(lambda: hall, sync_to_thread=False),
                "settings": Provide(lambda: settings, sync_to_thread=False),
                "post": Provide(lambda: post, sync_to_thread=False),
            },
            state=State({"hall": hall, "hosted": settings.hosted}),
            lifespan=[lambda _: hall.open(), lambda _: post.open()],
            exception_handlers={Exception: refusals.reply},
            request_max_body_size=refusals.MAX_BODY_BYTES,
            openapi_config=None,
            logging_config=None,
        ),
        settings,
    )
