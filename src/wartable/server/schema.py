"""The API as one router, and its OpenAPI schema, which `python -m wartable.server.schema` prints."""

import asyncio
import sys
from functools import cache
from importlib.metadata import version
from typing import Any

import msgspec
from litestar import Litestar, Router, get
from litestar.di import Provide
from litestar.openapi import OpenAPIConfig
from litestar.openapi.spec import Components, SecurityScheme

from wartable.server import access, armies, editor, entrance, lessons, odds, packs, positions, printing, routes
from wartable.server.live import live
from wartable.server.messages import Refusal

TOKEN = "A seat's or a spectator's token, or the operator's key to start a game. A local server needs none."


@get("/openapi.json")
async def openapi() -> dict[str, Any]:
    return await asyncio.to_thread(schema)


def api() -> Router:
    """It needs the dependencies `hall`, `settings` and `post`."""
    parts = (entrance, routes, armies, packs, editor, positions, odds, printing, lessons)
    handlers = [*(handler for part in parts for handler in part.HANDLERS), live, openapi]
    return Router("/api", route_handlers=handlers, dependencies={"door": Provide(access.door)})


@cache
def schema() -> dict[str, Any]:
    absent = {name: Provide(lambda: None, sync_to_thread=False) for name in ("hall", "settings", "post")}
    bearer = SecurityScheme("http", description=TOKEN, scheme="bearer")
    config = OpenAPIConfig(
        "Wartable",
        version("wartable"),
        description="The bundled client's own routes. They may change in any release.",
        components=Components(security_schemes={"token": bearer}),
        security=[{"token": []}, {}],
        use_handler_docstrings=True,
    )
    document = Litestar([api()], dependencies=absent, openapi_config=config, logging_config=None).openapi_schema
    described: dict[str, Any] = _with_plain_unions(document.to_schema())
    refusal = {"application/json": {"schema": {"$ref": f"#/components/schemas/{Refusal.__name__}"}}}
    for path, operations in described["paths"].items():
        for operation in operations.values():
            if path.endswith("/import"):  # these read their bodies themselves
                operation["requestBody"] = {"required": True, "content": {routes.FILE: {"schema": {"type": "string"}}}}
            operation["responses"].pop("400", None)  # Litestar's own shape, which no reply has
            operation["responses"]["default"] = {"description": "A refusal", "content": refusal}
    return described


def _with_plain_unions(node: Any) -> Any:
    """Litestar writes a union as `oneOf`, which refuses a value that fits two of its members."""
    if isinstance(node, dict):
        return {"anyOf" if key == "oneOf" else key: _with_plain_unions(value) for key, value in node.items()}
    return [_with_plain_unions(each) for each in node] if isinstance(node, list) else node


if __name__ == "__main__":
    sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(schema())) + b"\n")
