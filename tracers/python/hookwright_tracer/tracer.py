"""Follows the hook's frames with `sys.settrace`.

The functions that Python calls for every event do as little as they can. All else goes through `guarded`.
"""

import atexit
import os
import sys
from time import perf_counter

from . import effects, environment, errors, lines, log, own_code
from .lines import TURNS
from .own_code import scripts
from .script import WITH
from .values import STANDARD_LIBRARY

WATCHED_LIBRARIES = {STANDARD_LIBRARY + "subprocess.py", STANDARD_LIBRARY + "threading.py"}
# Parts of a statement that Python runs in a frame of their own.
EXPRESSIONS = ("<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>", "<lambda>")
# Those of a generator, a coroutine and an async generator.
RESUMABLE_FLAGS = 0x20 | 0x80 | 0x200
# Their numbers differ between versions, so they are taken from samples.
RETURN_INSTRUCTIONS = {sample.__code__.co_code[-2] for sample in (lambda: None, lambda value: value)}
# After so many, a function is no longer followed once each of its lines has run.
MANY_CALLS = 5000
# Even a call that is not followed costs ten times its own time, so after so many of one function the trace ends.
MOST_CALLS = 50_000

events_left = log.Overhead.EVENTS_PER_REPORT
is_following = True
has_failed = False


def guarded(action, *arguments):
    """A fault of the tracer must not reach the hook."""
    started = perf_counter()
    try:
        return action(*arguments)
    except RecursionError:
        return None  # The hook is about to meet the same limit.
    except Exception as error:
        # A signal handler of the hook's may run, and raise, while the tracer is at work.
        if errors.has_own_frame(error.__traceback__):
            raise
        report_untraced("failed")
        return None
    finally:
        log.overhead.seconds += perf_counter() - started


def report_untraced(why):
    global has_failed
    if not has_failed:
        has_failed = True
        paths = [script.place.get("file") for script in scripts.values() if script]
        name = os.path.basename(paths[0]) if paths and paths[0] else "the Python code"
        log.write("untraced", what="Part of " + name, why=why)


def count_events():
    global events_left
    events_left = log.Overhead.EVENTS_PER_REPORT
    log.overhead.add_events()


def on_call(frame, _event, _argument):
    global events_left
    try:
        events_left -= 1
        if events_left < 0:
            count_events()
        code = frame.f_code
        filename = code.co_filename
        if filename not in scripts:
            guarded(on_new_file, frame)
        script = scripts.get(filename)
        if script is None:
            return guarded(on_library_call, frame) if filename in WATCHED_LIBRARIES else None
        first = script.steps.get(code.co_firstlineno)
        if first and not frame.f_trace and code.co_name[0] != "<":
            first.calls += 1
            if first.calls > MOST_CALLS:
                return guarded(stop_following)
        if first and first.is_exhausted:
            return None
        # A generator that resumes has its function already.
        return frame.f_trace or follow(script, first, frame, code)
    except RecursionError:
        return None


def on_new_file(frame):
    global is_following
    own_code.load(frame)
    is_main = frame.f_globals.get("__name__") == "__main__" and frame.f_code.co_name == "<module>"
    if is_main and not any(scripts.values()):
        # A program such as a formatter or a test runner: nothing that it runs is the hook's code.
        is_following = False
        sys.settrace(None)


def stop_following():
    """Prints, programs, an exit and an uncaught error are still seen."""
    global is_following
    sys.settrace(None)
    if is_following:
        is_following = False
        log.write("untraced", **log.AT_LIMIT)
        effects.watch_exit(sys, "exit")


def on_library_call(frame):
    function = frame.f_globals["__name__"], frame.f_code.co_name
    if function == ("threading", "start") and frame.f_globals["_trace_hook"] is None:
        frame.f_globals["settrace"](on_call)
    elif function == ("subprocess", "_execute_child"):
        frame.f_locals["env"] = environment.for_program(frame.f_locals["env"])
    return on_subprocess_event if function == ("subprocess", "run") else None


def on_subprocess_event(frame, event, argument):
    if event == "return":
        guarded(effects.on_program_end, frame, argument)
    return on_subprocess_event


def follow(script, first, frame, code):
    if "inline" in script.place and id(code) not in script.codes:
        return None
    if code.co_name in EXPRESSIONS:
        frame.f_trace_lines = False
        return expression_follower(script, first, code.co_name == "<genexpr>") if first else None
    if first and code.co_name != "<module>":
        if first.calls <= TURNS:
            guarded(lines.record_arguments, script, first, frame)
        elif first.calls % MANY_CALLS == 0:
            first.is_exhausted = all(step.has_run for step in script.steps_in(code))
    return statement_follower(script, bool(code.co_flags & RESUMABLE_FLAGS))


def expression_follower(script, step, yields):
    def on_event(frame, event, argument):
        nonlocal yields
        if event == "exception":
            # The frame is left next, with no value.
            yields = False
            if not errors.is_control_flow(argument[1]):
                guarded(errors.on_exception, script, step, frame, *argument[1:])
        elif yields and is_yielding(frame) and lines.take_turn(step, ("yield", answer_of(argument))):
            guarded(lines.record_yield, script, step, frame, argument)
        return frame.f_trace

    return on_event


def answer_of(value):
    return value if value is True or value is False else value is not None


def is_yielding(frame):
    """A generator's end looks like a yield of None, except for the instruction that it stands at."""
    return frame.f_code.co_code[frame.f_lasti] not in RETURN_INSTRUCTIONS


def statement_follower(script, is_resumable):
    steps = script.steps
    current = None

    def on_event(frame, event, argument):
        global events_left
        nonlocal current
        try:
            events_left -= 1
            if events_left < 0:
                count_events()
            if event == "line":
                step = steps.get(frame.f_lineno)
                if step is not current and step:
                    previous, current = current, step
                    # Counted by the way in, so that a test which first holds on a late turn is still seen.
                    turns = step.turns.get(previous, 0)
                    if turns < TURNS:
                        step.turns[previous] = turns + 1
                        guarded(on_step, script, previous, step, frame)
            elif event == "return":
                if current and not (is_resumable and is_yielding(frame)):
                    if lines.take_turn(current, ("return", answer_of(argument))):
                        guarded(lines.record_end, script, current, frame, None, argument)
            elif event == "exception" and not errors.is_control_flow(argument[1]):
                failed, current = steps.get(frame.f_lineno), None
                if failed:
                    guarded(errors.on_exception, script, failed, frame, *argument[1:])
        except RecursionError:
            pass
        return frame.f_trace

    return on_event


def on_step(script, previous, step, frame):
    if previous:
        lines.record_end(script, previous, frame, step)
    if errors.passes_by(step, frame):
        return
    errors.on_step(script, step)
    # Python comes back to a `with` to leave it, which is not the line running again.
    if not (step.has_run and isinstance(step.node, WITH)):
        step.has_run = True
        lines.write_line(script, step)
    effects.watch_stdout()
    log.overhead.report_if_due()


AUDIT_EVENTS = {
    **effects.AUDIT_EVENTS,
    "cpython.run_command": lambda _frame, command: own_code.set_inline_source(command),
    "cpython.run_stdin": lambda _frame: own_code.read_standard_input(),
    "sys.excepthook": lambda _frame, _hook, _kind, error, traceback: errors.on_uncaught(error, traceback),
}


def on_audit(event, arguments):
    if event in AUDIT_EVENTS:
        guarded(AUDIT_EVENTS[event], sys._getframe().f_back, *arguments)


def on_end():
    # A debugger or a coverage tool has taken over, or Python has dropped the tracer at the limit of recursion.
    if is_following and sys.gettrace() is not on_call:
        report_untraced("conflict" if sys.gettrace() else "failed")
    guarded(errors.on_end)
    log.overhead.report()


def start():
    guarded(environment.hide)
    guarded(effects.watch_stdout)
    effects.watch_exit(os, "_exit")
    atexit.register(on_end)
    sys.addaudithook(on_audit)
    log.overhead.seconds += perf_counter() - log.overhead.last_estimate
    sys.settrace(on_call)
