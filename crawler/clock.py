"""The time by which the crawler paces itself and backs off."""

import asyncio
import os

SPEED = float(os.environ.get("_HIERSUM_CLOCK_SPEED", 1))
"""For our own tests, whose crawls are child processes and so cannot be handed a clock."""


def now() -> float:
    return asyncio.get_running_loop().time() * SPEED


async def sleep(seconds: float) -> None:
    await asyncio.sleep(seconds / SPEED)
