"""Keeps the tracer's entry in PYTHONPATH from the hook, and hands it to the programs that the hook starts."""

import os

from .log import FOLDER

# An environment that has these was made from `os.environ`.
INHERITED = {"PATH", "CLAUDE_PROJECT_DIR"}


def entries_of(python_path):
    return python_path.split(os.pathsep) if python_path else []


def hide():
    """Changes `os.environ` alone. The environment of the process, which programs inherit, keeps the entry."""
    environ = os.environ
    others = [entry for entry in entries_of(environ.get("PYTHONPATH")) if os.path.abspath(entry) != FOLDER]
    key = environ.encodekey("PYTHONPATH")
    if others:
        environ._data[key] = environ.encodevalue(os.pathsep.join(others))
    else:
        environ._data.pop(key, None)


def for_program(env):
    """What to give a program in place of `env`. One that the hook built from nothing stays as it is."""
    # A PYTHONPATH that the hook has set itself has displaced the entry.
    if env is None and "PYTHONPATH" in os.environ:
        env = os.environ
    if not (type(env) is dict or env is os.environ) or not INHERITED.issubset(env):
        return env
    others = entries_of(os.fspath(env.get("PYTHONPATH", "")))
    return {**env, "PYTHONPATH": os.pathsep.join([FOLDER, *others])}
