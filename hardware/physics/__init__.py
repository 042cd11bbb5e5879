"""Dice dropped through the tower, in MuJoCo."""
