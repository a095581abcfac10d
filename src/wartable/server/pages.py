"""The built browser client."""

from pathlib import Path

from litestar import MediaType, Response, Router, get
from litestar.datastructures import CacheControlHeader
from litestar.static_files import create_static_files_router

STATIC = Path(__file__).parent / "static"
YEAR_SECONDS = 365 * 24 * 3600

NOT_BUILT = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Wartable</title>
<h1>The board is not built</h1>
<p>In the checkout, run <code>make play</code>, or <code>npm ci &amp;&amp; npm run build</code> in <code>web/</code>.
Then reload this page.</p></html>
"""


def pages(folder: Path) -> Router:
    @get("/", sync_to_thread=True)
    def front() -> Response[bytes]:
        try:
            return Response((folder / "index.html").read_bytes(), media_type=MediaType.HTML)
        except FileNotFoundError:
            return Response(NOT_BUILT.encode(), media_type=MediaType.HTML, status_code=503)

    for_ever = CacheControlHeader(max_age=YEAR_SECONDS, immutable=True)  # an asset's name holds its content's hash
    assets = create_static_files_router("/assets", [folder / "assets"], cache_control=for_ever)
    return Router("/", route_handlers=[front, assets], include_in_schema=False)
