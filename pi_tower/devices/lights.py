"""Which lights are lit at a given moment."""

from pi_tower.devices.signals import Colour, Pattern, Signal, pattern


class Lights:
    """A momentary signal plays once, over the standing one, which then carries on."""

    def __init__(self) -> None:
        self._standing = Signal.IDLE
        self._standing_since = 0.0
        self._momentary: Pattern = ()
        self._momentary_since = 0.0

    def show(self, signal: Signal, total: int, now: float) -> None:
        if signal.momentary:
            self._momentary, self._momentary_since = pattern(signal, total), now
        elif signal is not self._standing:
            self._standing, self._standing_since = signal, now

    def at(self, now: float) -> tuple[tuple[Colour, ...], float]:
        """The lit colours, and for how many more seconds they stay so."""
        steps, elapsed = self._momentary, now - self._momentary_since
        if elapsed >= _length(steps):
            steps = pattern(self._standing)
            elapsed = (now - self._standing_since) % _length(steps)
        for step in steps:
            if elapsed < step.seconds:
                return step.lit, step.seconds - elapsed
            elapsed -= step.seconds
        return (), 0.0


def _length(steps: Pattern) -> float:
    return sum(step.seconds for step in steps)
