"""Token buckets, for the request rate and for guesses at the GM's code."""

import threading
from collections import OrderedDict
from collections.abc import Callable

MOST_CALLERS = 1024


class Throttle:
    """Lets each caller act `burst` times at once, and `per_second` times a second after that."""

    def __init__(self, burst: int, per_second: float, clock: Callable[[], float]) -> None:
        self._burst = burst
        self._per_second = per_second
        self._clock = clock
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def spend(self, caller: str) -> float:
        """Take one turn and return 0, or take none and return the seconds until there is one."""
        with self._lock:
            turns = self._turns(caller)
            if turns < 1:
                return (1 - turns) / self._per_second
            self._keep(caller, turns - 1)
            return 0

    def refund(self, caller: str) -> None:
        with self._lock:
            self._keep(caller, self._turns(caller) + 1)

    def _turns(self, caller: str) -> float:
        now = self._clock()
        turns, then = self._buckets.get(caller, (self._burst, now))
        return min(self._burst, turns + (now - then) * self._per_second)

    def _keep(self, caller: str, turns: float) -> None:
        self._buckets[caller] = (turns, self._clock())
        self._buckets.move_to_end(caller)
        if len(self._buckets) > MOST_CALLERS:
            self._buckets.popitem(last=False)
