"""The yardstick: the same picture from a stock Streamlit slider and Plotly chart.

It is a heat map, or with ?surfaces in the address, three `Surface` traces.
"""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from mlr_core import predict_proba


@st.fragment
def picture(in_space: bool) -> None:
    side = 40 if in_space else 200
    weight = st.slider("circle x1", -5.0, 5.0, 1.0, 0.05)
    W = np.array([(-29, weight, 3), (9, 3, -7), (17, -5, 1)])
    x1, x2 = np.linspace(0, 16, side), np.linspace(0, 12, side)
    P = predict_proba(W, np.dstack(np.meshgrid(x1, x2)).reshape(-1, 2)).T.reshape(3, side, side)
    if in_space:
        traces = [go.Surface(x=x1, y=x2, z=p, showscale=False) for p in P]
        st.plotly_chart(go.Figure(traces, {"meta": weight}))
    else:
        st.plotly_chart(go.Figure(go.Heatmap(x=x1, y=x2, z=P.argmax(axis=0) + P.max(axis=0))))


picture("surfaces" in st.query_params)
