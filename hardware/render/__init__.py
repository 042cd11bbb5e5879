"""Rendered pictures, made with Mitsuba."""
