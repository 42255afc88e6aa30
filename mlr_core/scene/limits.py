"""How large a scene may be, and how to say no."""

from collections.abc import Callable

MIN_CLASSES, MAX_CLASSES = 2, 8
MAX_DEGREE = 5
MAX_POINTS = 100_000
MAX_NAME = 40
MAX_PENALTY = 1e6
MAX_RATE = 1e6
MAX_STEPS = 1_000_000
MAX_SHIFT = 1e6
MIN_TEMPERATURE, MAX_TEMPERATURE = 1e-3, 1e3

# Together these keep every logit finite in float64: (1e18 / 1e-18)⁵ · 1e100 = 1e280.
MAX_COORDINATE = 1e18
MIN_SPAN = 1e-18
MAX_WEIGHT = 1e100

MIN_SCALE, MAX_SCALE = 0.05, 20.0


class RefusalError(ValueError):
    """Input that cannot be used, with the reason as a message key and its arguments."""

    def __init__(self, key: str, **arguments: object) -> None:
        super().__init__(key, arguments)
        self.key = key
        self.arguments = arguments

    def reason(self, say: Callable[..., str]) -> str:
        """The reason in a translator's words."""
        return say(self.key, **self.arguments)
