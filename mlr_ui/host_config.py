"""Settings of Streamlit's front end that its configuration file cannot reach."""

from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

SETTINGS = {
    # Its dialog for a lost connection covers the board and asks about the internet. We have ours.
    "blockErrorDialogs": True,
    # No page that frames the app may send it commands.
    "allowedOrigins": [],
}


class HostConfig:
    """ASGI middleware that answers the front end's request for them."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        asked = scope["type"] == "http" and scope["path"].endswith("/_stcore/host-config")
        await (JSONResponse(SETTINGS) if asked else self.app)(scope, receive, send)
