"""The ways out of a scene: pictures, formulas, programs, and the same fit by scikit-learn."""
