"""Softmax Lab. Start it with `streamlit run app.py`."""

import streamlit as st

from mlr_ui import page, server, share

PAGES = (
    "playground",
    "lesson",
    "surfaces",
    "softmax",
    "training",
    "other_glms",
    "scikit_learn",
    "data",
)


def main() -> None:
    page.begin()
    say = page.words()
    pages = [
        st.Page(f"pages/{name}.py", title=say(f"page.{name}"), url_path=name.replace("_", "-"))
        for name in PAGES
    ]
    chosen = st.navigation(pages, position="top")
    st.container(key="page-name").text(chosen.title)
    share.menu(chosen.url_path)
    chosen.run()


app = st.App(main, routes=server.routes(), middleware=server.MIDDLEWARE, lifespan=server.lifespan)
