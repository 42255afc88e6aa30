"""Softmax Lab. Start it with `streamlit run app.py`."""

import streamlit as st

from mlr_ui import page, server


def main() -> None:
    page.begin()
    say = page.words()
    pages = [st.Page("pages/playground.py", title=say("page.playground"), default=True)]
    pages.append(st.Page("pages/data.py", title=say("page.data")))
    st.navigation(pages, position="top").run()


app = st.App(main, routes=server.routes(), middleware=server.MIDDLEWARE, lifespan=server.lifespan)
