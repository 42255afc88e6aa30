"""Send each socket message at once.

Streamlit binds its listening socket in a way that leaves Nagle's algorithm on. A message that
closely follows another then waits some 40 ms for the first one's acknowledgement.
"""

from socket import IPPROTO_TCP, TCP_NODELAY

from starlette.types import ASGIApp, Receive, Scope, Send


class NoDelay:
    """ASGI middleware. It must come first, where `receive` is still a method of uvicorn's."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # ASGI has no name for the socket; other servers and test clients have no transport here.
        transport = getattr(getattr(receive, "__self__", None), "transport", None)
        if scope["type"] == "websocket" and transport:
            transport.get_extra_info("socket").setsockopt(IPPROTO_TCP, TCP_NODELAY, 1)
        await self.app(scope, receive, send)
