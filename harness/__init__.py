"""A real server and a real browser, for tests and benchmarks. Not part of the wheel."""
