"""The ways out of a scene: programs, files, links, pictures and formulas."""
