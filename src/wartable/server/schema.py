"""`python -m wartable.server.schema` prints the OpenAPI schema, from which the client's types are generated."""

import sys
from importlib.metadata import version
from typing import Any

import msgspec
from litestar import Litestar
from litestar.di import Provide
from litestar.openapi import OpenAPIConfig

from wartable.server.routes import api


def schema() -> dict[str, Any]:
    no_hall = {"hall": Provide(lambda: None, sync_to_thread=False)}
    config = OpenAPIConfig("Wartable", version("wartable"))
    return Litestar([api()], dependencies=no_hall, openapi_config=config).openapi_schema.to_schema()


if __name__ == "__main__":
    sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(schema())) + b"\n")
