"""Odds are worked out in a process of their own, so that no sum can hold up a shot."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache, partial
from typing import TypeVar

from enfilade_bridge import limits
from enfilade_bridge.engine.forecast import Volley, forecast
from enfilade_bridge.engine.odds import Question, by_mode
from enfilade_bridge.logs import log_directly
from enfilade_bridge.plugins import as_refusal, find_rulesets
from enfilade_rules.refusal import Code, Json, Refusal
from enfilade_rules.request import Rulesets

T = TypeVar("T")

START_SECONDS = 60
MOST_WAITING = 100

_installed = cache(find_rulesets)

log = logging.getLogger(__name__)


class OddsWorker:
    """Started by the first question, and replaced if one overruns."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._turn = asyncio.Lock()
        self._waiting = 0

    async def by_mode(self, question: Question) -> list[Json]:
        return await self._ask(partial(by_mode, question), question.request["ruleset"])

    async def forecast(self, volley: Volley) -> Json:
        return await self._ask(partial(forecast, volley), volley.requests[0]["ruleset"])

    async def _ask(self, work: Callable[[Rulesets], T], ruleset: str) -> T:
        if self._waiting >= MOST_WAITING:
            raise Refusal(
                "rate_limited", "The bridge is busy with other odds. The attack itself still works."
            )
        self._waiting += 1
        try:
            async with self._turn:
                return await self._work(work)
        except TimeoutError:
            cause = f"were not worked out within {limits.ODDS_SECONDS} seconds"
            raise self._give_up(ruleset, "invalid_request", cause) from None
        except BrokenExecutor:
            raise self._give_up(ruleset, "unavailable", "stopped their process") from None
        finally:
            self._waiting -= 1

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None
            for worker in multiprocessing.active_children():
                worker.kill()

    def _give_up(self, ruleset: str, code: Code, cause: str) -> Refusal:
        self.stop()
        log.warning("Odds under %s %s.", ruleset, cause)
        return Refusal(code, f"These odds {cause}. The attack itself still works.")

    async def _work(self, work: Callable[[Rulesets], T]) -> T:
        loop = asyncio.get_running_loop()
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
            await asyncio.wait_for(loop.run_in_executor(self._pool, _start_up), START_SECONDS)
        return await asyncio.wait_for(loop.run_in_executor(self._pool, _answer, work), limits.ODDS_SECONDS)


def _start_up() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_the_bridge, daemon=True).start()
    # The bridge has already said which rulesets did not load.
    logging.disable()
    _installed()
    logging.disable(logging.NOTSET)
    log_directly()


def _die_with_the_bridge() -> None:
    if bridge := multiprocessing.parent_process():
        bridge.join()
        os._exit(0)


def _answer(work: Callable[[Rulesets], T]) -> T:
    try:
        return work(_installed().rulesets)
    except BaseException as error:
        # A plug-in's sys.exit() would be raised again in the bridge.
        raise as_refusal(error) from None
