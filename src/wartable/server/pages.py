"""The built browser client, and the health check."""

import asyncio
from pathlib import Path

from litestar import MediaType, Response, Router, get
from litestar.di import NamedDependency
from litestar.params import FromPath

from wartable.server.hall import Hall
from wartable.server.refusals import Missing, StoreFault

STATIC = Path(__file__).parent / "static"
HEALTH_SECONDS = 5.0
FOR_EVER = "max-age=31536000, immutable"  # an asset's name holds the hash of its content
# Not the system's own table: Windows may call a script plain text, and the browser then refuses to run it.
ASSET_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webp": "image/webp",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}

NOT_BUILT = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Wartable</title>
<h1>The board is not built</h1>
<p>In the checkout, run <code>make play</code>, or <code>npm ci &amp;&amp; npm run build</code> in <code>web/</code>.
Then reload this page.</p></html>
"""


@get("/healthz")
async def health(hall: NamedDependency[Hall]) -> dict[str, str]:
    """Anybody may ask, so what the database said goes only to the terminal."""
    try:
        await asyncio.wait_for(asyncio.to_thread(hall.store.ping), HEALTH_SECONDS)
    except (StoreFault, TimeoutError):
        raise StoreFault("The database does not answer") from None
    return {"status": "ok"}


def pages(folder: Path) -> Router:
    @get("/", sync_to_thread=True)
    def front() -> Response[bytes]:
        try:
            return Response((folder / "index.html").read_bytes(), media_type=MediaType.HTML)
        except FileNotFoundError:
            return Response(NOT_BUILT.encode(), media_type=MediaType.HTML, status_code=503)

    @get("/assets/{name:str}", sync_to_thread=True)
    def asset(name: FromPath[str]) -> Response[bytes]:
        found = next((path for path in folder.glob("assets/*.*") if path.name == name), None)
        if found is None:
            raise Missing("The client has no such file")
        media_type = ASSET_TYPES.get(found.suffix, "application/octet-stream")
        return Response(found.read_bytes(), media_type=media_type, headers={"Cache-Control": FOR_EVER})

    return Router("/", route_handlers=[front, asset, health], include_in_schema=False)
