"""Softmax by itself: from logits to probabilities, and what else one might have done."""

from mlr_ui import component

component.live("softmax")
