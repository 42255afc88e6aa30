"""The model for a given W: features, probabilities and decision regions."""
