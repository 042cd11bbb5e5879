"""Dice, odds and the rule sets. Pure: no I/O and no clock."""
