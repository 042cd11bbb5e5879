"""The same tower, cut from foam board."""
