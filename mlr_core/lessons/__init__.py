"""Lessons as data: their format, their scenes, and the goals of their exercises."""
