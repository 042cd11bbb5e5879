"""Joins button, camera, game, lights and phones: one queue, and one owner of state. Private."""
