"""The Training page: gradient descent, one visible step at a time."""
