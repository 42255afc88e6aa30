"""The yardstick for the 3D view: a stock Streamlit slider and three `Surface` traces."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from mlr_core import predict_proba


@st.fragment
def surfaces(side: int) -> None:
    weight = st.slider("circle x1", -5.0, 5.0, 1.0, 0.05)
    W = np.array([(-29, weight, 3), (9, 3, -7), (17, -5, 1)])
    x1, x2 = np.linspace(0, 16, side), np.linspace(0, 12, side)
    P = predict_proba(W, np.dstack(np.meshgrid(x1, x2)).reshape(-1, 2)).T.reshape(3, side, side)
    traces = [go.Surface(x=x1, y=x2, z=p, showscale=False) for p in P]
    st.plotly_chart(go.Figure(traces, {"meta": weight}))


surfaces(40)
