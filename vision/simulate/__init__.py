"""Rendered trays with exact labels, for training, tests and the demo."""

from vision.simulate.demo import DemoTray, demo_throw

__all__ = ["DemoTray", "demo_throw"]
