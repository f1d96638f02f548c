"""Locks for what all of a process's threads share."""

import os
import sys
from threading import Lock


def fork_safe_lock() -> Lock:
    """A lock that a fork waits for: in the child, no thread would be left to release it.

    It is never freed, so make it once, at a module's top.
    """
    lock = Lock()
    if sys.platform != "win32":
        release = lock.release
        os.register_at_fork(before=lock.acquire, after_in_parent=release, after_in_child=release)
    return lock
