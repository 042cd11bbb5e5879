"""The tower's camera, button and lights. No back end is imported until it is chosen."""
