"""The routes, a module for each kind of thing that a phone does."""
