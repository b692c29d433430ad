"""Tells the open clients when their process has forked, and when it is about to end."""

import atexit
import os
from collections.abc import Callable
from multiprocessing.util import Finalize, register_after_fork
from typing import NamedTuple


class _Hooks(NamedTuple):
    after_fork: Callable[[], None]
    at_exit: Callable[[], None]


_watched: dict[object, _Hooks] = {}


def watch(client: object, *, after_fork: Callable[[], None], at_exit: Callable[[], None]) -> None:
    _watched[client] = _Hooks(after_fork, at_exit)


def forget(client: object) -> None:
    _watched.pop(client, None)


def _after_fork() -> None:
    for hooks in list(_watched.values()):
        hooks.after_fork()


def _at_exit() -> None:
    for hooks in list(_watched.values()):
        hooks.at_exit()


def _finalize_with(callback: Callable[[], None]) -> None:
    Finalize(None, callback, exitpriority=0)


atexit.register(_at_exit)
# The children of multiprocessing skip atexit. They run its finalizers, which each child starts without.
_finalize_with(_at_exit)
register_after_fork(_at_exit, _finalize_with)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
