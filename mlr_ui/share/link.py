"""The link to the scene, and its QR code."""

from html import escape
from io import BytesIO
from ipaddress import ip_address
from typing import cast, get_args
from urllib.parse import urljoin, urlsplit

import segno
import streamlit as st
from msgspec.structs import replace

from mlr_core.scene import links
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.state import Scene
from mlr_core.views.look import Say
from mlr_ui import classroom, lasting

EASY_TO_SCAN = 1000  # Characters, which make a code of 105 × 105 squares.
MOST_IN_A_CODE = 2953


def tab(scene: Scene, say: Say, page: str, view: str, step: str) -> None:
    """A choice of controls, and the link. That of a lesson's step needs no scene."""
    if step:
        st.caption(say("link.step_means"))
        _offer(f"{_address(page)}#step={step}", say)
        return
    choices = {choice: say(f"link.{choice}") for choice in get_args(links.Controls)}
    controls = lasting.segments(say("link.controls"), choices, "share-controls")
    # A run's history is far longer than a QR code can be.
    if scene.run and not st.toggle(say("link.run"), value=True, key="share-run"):
        scene = replace(scene, run=None).displaying(playing=False)
    address = _address(page) + ("?view=counts" if view == "counts" else "")
    try:
        link = links.link(address, scene, cast(links.Controls, controls))
    except RefusalError as refusal:
        st.warning(refusal.reason(say))
        return
    st.caption(say(f"link.{controls}_means"))
    _offer(link, say, framed=controls == "embed")


def _offer(link: str, say: Say, framed: bool = False) -> None:
    """The link, its code, and what may keep it from working."""
    with st.container(horizontal=True, vertical_alignment="center", key="share-link"):
        st.code(_frame(link, say) if framed else link, language=None)
        st.button(say("link.copy"), key="share-copy")  # share.js does the copying.
    if is_local(link):
        st.warning(say("link.local"))
    if len(link.encode()) > MOST_IN_A_CODE:
        st.info(say("link.too_long", length=len(link)))
    else:
        _code(link, say)


def class_tab(_: Scene, say: Say) -> None:
    """The address for the class, large enough for the back row."""
    urls = classroom.urls()
    url = st.radio(say("link.network"), urls) if urls[1:] else urls[0]
    st.code(url, language=None)
    _code(url, say)
    st.caption(say("link.class_means"))


def _address(page: str) -> str:
    """The browser's own, so that it is right behind a proxy too; but not localhost, for a class."""
    # Streamlit's path will not do: it cuts a page's name off a base path such as /ml-training.
    path = f"{st.get_option('server.baseUrlPath').strip('/')}/{page}"
    address, urls = urljoin(st.context.url or "", f"/{path.lstrip('/')}"), classroom.urls()
    if urls and is_local(address):
        return urlsplit(address)._replace(netloc=urlsplit(urls[0]).netloc).geturl()
    return address


def is_local(address: str) -> bool:
    """Whether an address leads each device to itself."""
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"


def _frame(link: str, say: Say) -> str:
    title = escape(say("page.product"))
    return f'<iframe src="{escape(link)}" title="{title}" width="100%" height="620"></iframe>'


def _code(link: str, say: Say) -> None:
    code, png = segno.make_qr(link, error="L"), BytesIO()
    code.save(png, kind="png", scale=10)
    picture, words = st.columns([5, 4], vertical_alignment="center")
    picture.html(
        f'<button class="qr" title="{escape(say("link.enlarge"))}">'
        f'<img src="{code.png_data_uri(scale=4)}" alt="{escape(say("link.code"))}"></button>'
    )
    words.caption(say("link.dense" if len(link) > EASY_TO_SCAN else "link.enlarge"))
    words.download_button(say("link.save"), png, "softmax-lab-link.png", on_click="ignore")
