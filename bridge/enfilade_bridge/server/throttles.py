"""Slowing down guessers and floods."""

import asyncio
import time

from enfilade_bridge import limits
from enfilade_rules.refusal import Refusal

FREE_GUESSES = 10
GUESS_SECONDS = 0.5
LONGEST_QUEUE_SECONDS = 5
FORGET_SECONDS = 60
ADDRESSES_KEPT = 10_000


class SignInLimiter:
    """After a few wrong secrets, an address's attempts take turns. Right ones wait too, or speed would tell."""

    def __init__(self) -> None:
        self._wrong: dict[str, tuple[int, float]] = {}
        self._next_turn: dict[str, float] = {}

    async def wait_turn(self, address: str) -> None:
        now = time.monotonic()
        if self._count(address, now) < FREE_GUESSES:
            return
        turn = max(self._next_turn.get(address, now), now) + GUESS_SECONDS
        if turn - now > LONGEST_QUEUE_SECONDS:
            raise Refusal(
                "rate_limited", "Too many wrong tokens or codes came from this address. Wait a minute."
            )
        self._next_turn[address] = turn
        await asyncio.sleep(turn - now)

    def wrong(self, address: str) -> None:
        now = time.monotonic()
        count = self._count(address, now)
        self._wrong.pop(address, None)
        self._wrong[address] = count + 1, now
        if len(self._wrong) > ADDRESSES_KEPT:
            oldest = next(iter(self._wrong))
            del self._wrong[oldest]
            self._next_turn.pop(oldest, None)

    def _count(self, address: str, now: float) -> int:
        count, last = self._wrong.get(address, (0, now))
        return count if now - last < FORGET_SECONDS else 0


class RateLimiter:
    """One connection's requests: `rate` a second, of which one second's worth may come at once."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._left = float(rate)
        self._counted = time.monotonic()
        self._unpaid = 0

    def spend(self, frame_bytes: int) -> None:
        if not self._rate:
            return
        now = time.monotonic()
        self._left = min(self._rate, self._left + (now - self._counted) * self._rate)
        self._counted = now
        cost = min(self._rate, 1 + frame_bytes // limits.BYTES_A_REQUEST)
        if self._left < 1:
            self._unpaid = cost - 1
            raise Refusal(
                "rate_limited",
                f"This connection is past its limit of {self._rate} requests a second. Nothing was spent. "
                "Send it again in a moment.",
            )
        self._left -= cost

    def pause(self) -> float:
        """Seconds to wait before the next frame. Even a refused one had to be parsed, which is slow if it was big."""
        unpaid, self._unpaid = self._unpaid, 0
        return unpaid and unpaid / self._rate
