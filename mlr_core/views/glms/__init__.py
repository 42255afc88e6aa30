"""The Other GLMs page: the same points and the same W φ(x) under other mean functions."""
