"""Odds are worked out in a process of their own, so that no sum can hold up a shot."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache

from enfilade_bridge import limits
from enfilade_bridge.engine.odds import Question, by_mode
from enfilade_bridge.logs import log_directly
from enfilade_bridge.plugins import as_refusal, find_rulesets
from enfilade_rules.refusal import Code, Json, Refusal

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
        if self._waiting >= MOST_WAITING:
            raise Refusal(
                "rate_limited", "The bridge is busy with other odds. The attack itself still works."
            )
        self._waiting += 1
        try:
            async with self._turn:
                return await self._work(question)
        except TimeoutError:
            cause = f"were not worked out within {limits.ODDS_SECONDS} seconds"
            raise self._give_up(question, "invalid_request", cause) from None
        except BrokenExecutor:
            raise self._give_up(question, "unavailable", "stopped their process") from None
        finally:
            self._waiting -= 1

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None
            for worker in multiprocessing.active_children():
                worker.kill()

    def _give_up(self, question: Question, code: Code, cause: str) -> Refusal:
        self.stop()
        log.warning("Odds under %s %s.", question.request["ruleset"], cause)
        return Refusal(code, f"These odds {cause}. The attack itself still works.")

    async def _work(self, question: Question) -> list[Json]:
        loop = asyncio.get_running_loop()
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
            await asyncio.wait_for(loop.run_in_executor(self._pool, _start_up), START_SECONDS)
        return await asyncio.wait_for(
            loop.run_in_executor(self._pool, _by_mode, question), limits.ODDS_SECONDS
        )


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


def _by_mode(question: Question) -> list[Json]:
    try:
        return by_mode(question, _installed().rulesets)
    except BaseException as error:
        # A plug-in's sys.exit() would be raised again in the bridge.
        raise as_refusal(error) from None
