"""Softmax Lab. Start it with `streamlit run app.py`."""

import streamlit as st

from mlr_ui import page, server, share


def main() -> None:
    page.begin()
    say = page.words()
    pages = [st.Page("pages/playground.py", title=say("page.playground"), default=True)]
    pages.append(
        st.Page("pages/scikit_learn.py", title=say("page.scikit_learn"), url_path="scikit-learn")
    )
    chosen = st.navigation(pages, position="top")
    share.menu()
    chosen.run()


app = st.App(main, routes=server.routes(), middleware=server.MIDDLEWARE, lifespan=server.lifespan)
