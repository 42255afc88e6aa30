"""The views of the Softmax page."""
