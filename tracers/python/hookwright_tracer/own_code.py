"""Tells the hook's own code from libraries, and loads its scripts."""

import os
import sys

from . import log
from .script import Script
from .values import STANDARD_LIBRARY

LIBRARY_FOLDERS = {"site-packages", "dist-packages", "node_modules", "__pypackages__", "hookwright_tracer"}
SYSTEM_FOLDERS = ("/bin/", "/usr/bin/", "/usr/lib/", "/usr/share/", "/usr/local/bin/", "/opt/homebrew/", "/nix/store/")
INLINE_NAMES = ("<string>", "<stdin>")

# By the file name in their code. None stands for a library.
scripts = {}
inline_source = None


def is_library(path):
    # A package's commands lie beside the interpreter.
    commands = os.path.dirname(sys.executable or STANDARD_LIBRARY) + os.sep
    if path.startswith((STANDARD_LIBRARY, commands, *SYSTEM_FOLDERS)):
        return True
    return not LIBRARY_FOLDERS.isdisjoint(path.split(os.sep))


def decode(data):
    """A script that Python has accepted and that is not UTF-8 is most likely Latin-1."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("latin-1")


def set_inline_source(source):
    global inline_source
    # That is how multiprocessing starts its workers.
    if not source.startswith("from multiprocessing."):
        inline_source = source


def read_standard_input():
    """Takes the script that Python is about to read there, and leaves a copy in its place."""
    if os.isatty(0):
        return
    with open(0, "rb", closefd=False) as stream:
        data = stream.read()
    with open("%s.stdin-%d" % (log.PATH, os.getpid()), "w+b") as copy:
        copy.write(data)
        copy.seek(0)
        os.dup2(copy.fileno(), 0)
    set_inline_source(decode(data))


def inline_place():
    return {"inline": inline_source.rstrip("\n")} if inline_source else None


def place_of(filename):
    """The fields that name own code in a record, or None for any other."""
    if filename in INLINE_NAMES:
        return inline_place()
    path = os.path.abspath(filename)
    is_own = os.path.isfile(path) and not is_library(path) and not is_library(os.path.realpath(path))
    return {"file": path} if is_own else None


def load(frame):
    """Call it with the first frame that is seen of a file."""
    code = frame.f_code
    if code.co_filename in INLINE_NAMES and frame.f_back:
        return  # `exec` and dataclasses give their code the same name.
    scripts[code.co_filename] = None
    place = place_of(code.co_filename) if code.co_name == "<module>" else None
    if not place:
        return
    if "file" in place:
        with open(place["file"], "rb") as file:
            source = decode(file.read())
    else:
        source = inline_source
    script = scripts[code.co_filename] = Script(source, code, place)
    if "file" in place:
        log.write("code", **place, lines=script.runnable_lines())


def script_of(frame):
    code = frame.f_code
    script = scripts.get(code.co_filename)
    return script if script and ("file" in script.place or id(code) in script.codes) else None


def nearest(frame):
    """The script and the step of the innermost own frame, or None."""
    while frame:
        script = script_of(frame)
        if script and frame.f_lineno in script.steps:
            return script, script.steps[frame.f_lineno]
        frame = frame.f_back
    return None
