"""Keep other web sites away from the server.

Any page in the user's browser can open a socket to localhost. Streamlit's own checks skip custom
routes, and on meeting an unknown Origin they ask an outside service for this machine's address.
So this middleware goes first, and lets through only origins that Streamlit accepts without asking.
"""

from fnmatch import fnmatchcase
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit import config
from streamlit.url_util import get_hostname


class SameOriginOnly:
    """ASGI middleware that answers 403 to a foreign Host or Origin, on HTTP and on sockets."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reason = None if scope["type"] == "lifespan" else _refusal(Headers(scope=scope))
        if reason is None:
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse(reason, status_code=403)(scope, receive, send)


def _refusal(headers: Headers) -> str | None:
    """Say why a request is refused, or return None if it is welcome."""
    host, origin = headers.get("host", ""), headers.get("origin")
    try:
        if not _serves(get_hostname(host)):
            return "Softmax Lab does not answer to this host name. Add it to server.allowedHosts."
        if origin is not None and not _trusts(origin, host):
            return "Softmax Lab refuses other sites. Add yours to server.corsAllowedOrigins."
    except ValueError:
        return "The Host or Origin header is not a valid address."
    return None


def _serves(name: str | None) -> bool:
    if name is None:
        return False
    if patterns := config.get_option("server.allowedHosts"):
        return any(fnmatchcase(name, pattern.strip().lower()) for pattern in patterns)
    # A site can point its own name at 127.0.0.1 (DNS rebinding), and its Origin then matches the
    # Host. On a network there is no telling which names lead here, so all are served.
    if _is_loopback(config.get_option("server.address")):
        return _is_loopback(name) or name in _configured_names()
    return True


def _trusts(origin: str, host: str) -> bool:
    return urlsplit(origin).netloc == host or get_hostname(origin) in _configured_names()


def _configured_names() -> set[str]:
    """Return the sites that the user vouches for, by host name alone, as Streamlit does."""
    addresses = list(config.get_option("server.corsAllowedOrigins"))
    if config.is_manually_set("browser.serverAddress"):
        addresses.append(config.get_option("browser.serverAddress"))
    return {name for address in addresses if (name := get_hostname(address.strip()))}


def _is_loopback(name: str | None) -> bool:
    try:
        return ip_address(name or "").is_loopback
    except ValueError:
        return name == "localhost"
