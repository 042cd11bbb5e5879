"""Fudge with Favors and loser narration."""
