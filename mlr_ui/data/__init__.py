"""The Data page: a table comes in, and the present points are edited or saved."""
