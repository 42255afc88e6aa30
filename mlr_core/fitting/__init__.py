"""Finding W from labelled points. Start reading at `fit.py`, then `newton.py`."""
