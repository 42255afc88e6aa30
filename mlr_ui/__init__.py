"""Everything between `mlr_core` and the browser: the socket, the component and the launcher."""
