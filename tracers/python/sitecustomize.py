"""Python imports this file at its start, because a traced run puts a copy of this folder on PYTHONPATH.

It hides the folder again, runs the sitecustomize that it has displaced, and starts the tracer. Any Python may get here,
so the syntax is that of the oldest.
"""

import os
import sys

FOLDER = os.path.dirname(os.path.abspath(__file__))
LOG = os.path.join(os.path.dirname(FOLDER), "log")
PACKAGE = "hookwright_tracer"


def load_tracer():
    was_off = sys.dont_write_bytecode
    sys.dont_write_bytecode = True
    try:
        return __import__(PACKAGE + ".tracer", fromlist=["start"])
    finally:
        sys.dont_write_bytecode = was_off
        for name in list(sys.modules):
            if name.startswith(PACKAGE):
                del sys.modules[name]


def remove_own_bytecode():
    """With a cache prefix, which Apple's Python has by default, it was written outside the run's folder."""
    prefix = getattr(sys, "pycache_prefix", None)
    if not prefix:
        return
    try:
        os.remove(__spec__.cached)
        folder = os.path.dirname(__spec__.cached)
        while len(folder) > len(prefix):
            os.rmdir(folder)
            folder = os.path.dirname(folder)
    except OSError:
        pass  # It was not written, or the folder holds more.


def announce(outcome):
    """A Python that was started and does not say this has not been traced."""
    try:
        with open(LOG, "ab") as log:
            log.write(("python %s %d\x1e\n" % (outcome, os.getpid())).encode())
    except EnvironmentError:
        pass  # The run is over.


try:
    tracer = load_tracer() if sys.version_info >= (3, 9) else None
except Exception:
    tracer = None
announce("traced" if tracer else "failed")

remove_own_bytecode()
sys.path[:] = [entry for entry in sys.path if entry != FOLDER]
for entry in list(sys.path_importer_cache):
    if entry.startswith(FOLDER):
        del sys.path_importer_cache[entry]

# Python 2 empties a module that nothing refers to.
this_module = sys.modules.pop("sitecustomize")
try:
    # Where there is none, `site` expects the ImportError.
    import sitecustomize
finally:
    if tracer:
        tracer.start()
