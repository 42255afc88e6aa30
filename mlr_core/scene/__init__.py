"""What the user makes (a scene), the edits that change it, and how it is stored."""
