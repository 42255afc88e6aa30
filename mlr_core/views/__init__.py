"""Views describe a scene as plain shapes and controls. The browser paints what they describe."""
