"""Settings for a process that is Quoth's alone: the command's, or a worker. Never a caller's."""

import gc
import os
import signal
import sys
import threading
import time
from importlib.util import LazyLoader, find_spec, module_from_spec

ENVIRONMENT = {
    # Our matrices are small: BLAS threads would cost more to start than they save.
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    # loky takes a model that loads late for a leak, restarts the worker and warns of it.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e12",
}

_ALLOCATIONS_PER_COLLECTION = 100_000  # Python's 700 spends a tenth of start-up on finding nothing
# SciPy's import touches every part of NumPy. These two take an eighth of a command's time.
_UNUSED_OF_NUMPY = ("f2py", "testing")
_WATCH_SECONDS = 0.1

is_ours = False
is_worker = False


def claim() -> None:
    global is_ours
    is_ours = True
    for name, value in ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    for part in _UNUSED_OF_NUMPY:
        _import_lazily("numpy", part)


def become_worker(parent: int) -> None:
    global is_worker
    is_worker = True
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    claim()
    gc.freeze()  # a collection would copy every page that a fork shares with its parent
    if os.name == "posix":  # on Windows a launcher stands between the two
        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A worker that outlived a killed parent would hold the parent's pipes open for ever."""
    while os.getppid() == parent:
        time.sleep(_WATCH_SECONDS)
    os._exit(1)


def _import_lazily(package: str, part: str) -> None:
    name = f"{package}.{part}"
    if name not in sys.modules and (spec := find_spec(name)) and spec.loader:
        spec.loader = LazyLoader(spec.loader)
        module = sys.modules[name] = module_from_spec(spec)
        spec.loader.exec_module(module)
        setattr(sys.modules[package], part, module)
