"""A dice tower that reads real Fudge dice and scores the roll."""
