"""The page and its API. Private."""
