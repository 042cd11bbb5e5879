"""Reproduces the shipped models: `python -m vision.training`. Never imported at run time."""
