"""The routes beside Streamlit's own: the live socket and the browser's modules."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import msgspec
from starlette import status
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import Scope
from starlette.websockets import WebSocket, WebSocketDisconnect
from streamlit import config
from streamlit.web.server.server_util import get_display_address, get_url
from threadpoolctl import threadpool_limits

from mlr_ui.connection import Connection
from mlr_ui.guard import SameOriginOnly
from mlr_ui.host_config import HostConfig
from mlr_ui.lessons import offered
from mlr_ui.nodelay import NoDelay

STATIC = Path(__file__).parent / "static"
MIDDLEWARE = [Middleware(NoDelay), Middleware(SameOriginOnly), Middleware(HostConfig)]
LONGEST_REQUEST = 4_000_000  # Characters. A scene of 100,000 points takes 2.4 million.


def prefix() -> str:
    """The path that our routes lie under. Streamlit does not add its base path to them."""
    return "/".join(filter(None, [str(config.get_option("server.baseUrlPath")).strip("/"), "lab"]))


def routes() -> list[BaseRoute]:
    """The routes to hand to `st.App`."""
    return [
        WebSocketRoute(f"/{prefix()}/socket", converse),
        Route(f"/{prefix()}/plotly.js", plotly_script),
        Mount(f"/{prefix()}/static", Modules(directory=STATIC)),
    ]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    """Say where the app is, in place of Streamlit's welcome, which may look up an outside host."""
    print(f"Softmax Lab is running. URL: {get_url(get_display_address(_host()))}", flush=True)
    # Frames are small, and idle BLAS threads would spin on the cores that the browser needs.
    with threadpool_limits(1):
        yield


def _host() -> str:
    named = config.is_manually_set("browser.serverAddress")
    return str(config.get_option("browser.serverAddress" if named else "server.address"))


async def converse(socket: WebSocket) -> None:
    """Answer one request at a time, off the event loop so that a slow fit holds up no one else."""
    await socket.accept()
    connection = Connection(offered())
    with suppress(WebSocketDisconnect):
        while (event := await socket.receive())["type"] == "websocket.receive":
            message = event.get("text") or ""
            if len(message) > LONGEST_REQUEST:
                return await socket.close(status.WS_1009_MESSAGE_TOO_BIG)
            try:
                reply = await asyncio.to_thread(connection.answer, message)
            except msgspec.MsgspecError:
                return await socket.close(status.WS_1008_POLICY_VIOLATION)
            await socket.send_text(reply)
            await socket.send_text(await asyncio.to_thread(connection.draw))
    return None


async def plotly_script(request: Request) -> Response:
    """Plotly's own script, from its Python package."""
    folder = Modules(packages=[("plotly", "package_data")])
    return await folder.get_response("plotly.min.js", request.scope)


class Modules(StaticFiles):
    """Files that the browser checks again on every visit, so that an upgrade shows at once."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        if path.endswith(".js"):  # Windows' registry may call it plain text, which no browser runs.
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response
