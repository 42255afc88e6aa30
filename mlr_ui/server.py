"""The routes beside Streamlit's own: the live socket and the browser's modules."""

import gc
import gzip
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import Scope
from streamlit import config
from streamlit.web.server.server_util import get_display_address, get_url
from threadpoolctl import threadpool_limits

from mlr_ui import classroom
from mlr_ui.guard import SameOriginOnly
from mlr_ui.hall import Hall
from mlr_ui.host_config import HostConfig
from mlr_ui.nodelay import NoDelay
from mlr_ui.reruns import RerunsInTurn

STATIC = Path(__file__).parent / "static"
MIDDLEWARE = [Middleware(kind) for kind in (NoDelay, SameOriginOnly, HostConfig, RerunsInTurn)]


def prefix() -> str:
    """The path that our routes lie under. Streamlit does not add its base path to them."""
    return "/".join(filter(None, [str(config.get_option("server.baseUrlPath")).strip("/"), "lab"]))


def routes() -> list[BaseRoute]:
    """The routes to hand to `st.App`."""
    return [
        WebSocketRoute(f"/{prefix()}/socket", Hall().converse),
        Route(f"/{prefix()}/plotly.js", plotly_script),
        Mount(f"/{prefix()}/static", Modules(directory=STATIC)),
    ]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    """Say where the app is, in place of Streamlit's welcome, which may look up an outside host."""
    print(f"Softmax Lab is running. URL: {get_url(get_display_address(_host()))}", flush=True)
    classroom.announce()
    gc.freeze()  # Or each full collection would walk all the imports, and stall a frame.
    # Frames are small, and idle BLAS threads would spin on the cores that the browser needs.
    with threadpool_limits(1):
        yield


def _host() -> str:
    named = config.is_manually_set("browser.serverAddress")
    return str(config.get_option("browser.serverAddress" if named else "server.address"))


def plotly_script(request: Request) -> Response:
    """Plotly's own script from its Python package, compressed once and not for each visitor."""
    headers = {"ETag": f'"{version("plotly")}"', "Cache-Control": "no-cache"}
    if request.headers.get("If-None-Match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(_plotly(), 200, headers | {"Content-Encoding": "gzip"}, "text/javascript")


@cache
def _plotly() -> bytes:
    return gzip.compress(files("plotly").joinpath("package_data/plotly.min.js").read_bytes(), 6)


class Modules(StaticFiles):
    """Files that the browser checks again on every visit, so that an upgrade shows at once."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        if path.endswith(".js"):  # Windows' registry may call it plain text, which no browser runs.
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response
