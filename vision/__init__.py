"""Picture to reading, and frames to settled throws. Private; imports nothing else of the project."""
