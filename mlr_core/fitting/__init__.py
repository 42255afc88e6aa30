"""Finding W from labelled points. Start reading at `fit.py`, then `families.py` and `newton.py`."""
