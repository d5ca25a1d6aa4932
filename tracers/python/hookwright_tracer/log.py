"""Appends records to the run's log, and keeps account of the time that tracing takes."""

import os

# By name, so that a hook which patches `os` or `time` does not reach them.
from os import close, getpid, open as open_file, write as write_bytes
from time import perf_counter

# The copy of the tracer that is on PYTHONPATH lies beside the log.
FOLDER = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
PATH = os.path.join(os.path.dirname(FOLDER), "log")
APPEND = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)
ESCAPES = {code: "\\u%04x" % code for code in (*range(32), ord('"'), ord("\\"))}

# Past the first, lines lose their values. Past the second, only an exit is written.
BYTES_WITH_VALUES = 700_000
MAX_BYTES = 1_000_000
AT_LIMIT = {"what": "The rest of the Python code", "why": "limit", "ends": True}

written = 0


def to_json(value):
    if isinstance(value, str):
        return '"' + value.translate(ESCAPES) + '"'
    if isinstance(value, dict):
        pairs = (to_json(key) + ":" + to_json(item) for key, item in value.items() if item is not None)
        return "{" + ",".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(to_json, value)) + "]"
    return str(value).lower()


def has_room_for_values():
    return written < BYTES_WITH_VALUES


def write(kind, **fields):
    global written
    if written > MAX_BYTES and kind not in ("exit", "overhead"):
        return
    data = (to_json({"kind": kind, "pid": getpid(), **fields}) + "\x1e\n").encode("utf-8", "replace")
    if written <= MAX_BYTES < written + len(data):
        data += (to_json({"kind": "untraced", **AT_LIMIT, "pid": getpid()}) + "\x1e\n").encode()
    written += len(data)
    try:
        # Opened each time: a hook may close or count its descriptors.
        descriptor = open_file(PATH, APPEND)
        try:
            write_bytes(descriptor, data)
        finally:
            close(descriptor)
    except OSError:
        pass  # The process has outlived the run.


class Overhead:
    """Recording is timed. Events that are only counted are too short for that, so their cost is estimated."""

    EVENTS_PER_REPORT = 20_000
    # What an event costs, in calls of an empty function.
    CALLS_PER_EVENT = 10
    # Some of the time is always the hook's, so that an endless loop still meets its timeout.
    MAX_SHARE = 0.9

    def __init__(self):
        self.seconds = 0.0
        self.reported = 0.0
        self.last_estimate = perf_counter()

    def report_if_due(self):
        if self.seconds - self.reported > 0.02:
            self.report()

    def add_events(self):
        elapsed = perf_counter() - self.last_estimate
        estimate = self.EVENTS_PER_REPORT * self.CALLS_PER_EVENT * seconds_per_call()
        self.seconds += min(estimate, elapsed * self.MAX_SHARE)
        self.report_if_due()
        self.last_estimate = perf_counter()

    def report(self):
        self.reported = self.seconds
        write("overhead", ms=round(self.seconds * 1000))


def seconds_per_call(calls=500):
    def nothing():
        pass

    started = perf_counter()
    for _ in range(calls):
        nothing()
    return (perf_counter() - started) / calls


overhead = Overhead()
