"""Records exceptions and exits. One is held back until it is known whether anything catches it."""

import _ast as ast
import sys
from _thread import get_ident

from . import log, own_code
from .lines import record_inputs, take_turn, values_in, write_line
from .script import WITH, called_name, gives_up, is_exit
from .values import describe_error, evaluate, is_a, of_class

CONTROL_FLOW = ("StopIteration", "StopAsyncIteration", "GeneratorExit", "CancelledError")


class Raised:
    """It does not refer to the exception, which would keep the hook's frames and their open files alive."""

    def __init__(self, error, script, step):
        self.identity = id(error)
        self.classes = of_class(error, "__mro__")
        self.place = {**script.place, "line": step.line}
        self.message = describe_error(error)
        self.is_import = is_a(error, ImportError)
        self.exit_code = exit_code(SystemExit.code.__get__(error)) if is_a(error, SystemExit) else None


# By thread.
pending = {}


def exit_code(code):
    if is_a(code, int):
        return int.__and__(code, 255)
    return 0 if code is None else 1


def entries_of(traceback):
    while traceback:
        yield traceback
        traceback = traceback.tb_next


def has_own_frame(traceback):
    return any(own_code.script_of(entry.tb_frame) for entry in entries_of(traceback))


def on_exception(script, step, frame, error, traceback):
    for entry in entries_of(traceback):
        # A wrapper of ours, such as that of `write`, must not show in the hook's traceback.
        while entry.tb_next and entry.tb_next.tb_frame.f_globals.get("__package__") == __package__:
            entry.tb_next = entry.tb_next.tb_next
    is_passing_through = has_own_frame(traceback.tb_next)
    if is_passing_through or not take_turn(step, of_class(error, "__name__")):
        return
    raised = Raised(error, script, step)
    earlier = pending.get(get_ident())
    if earlier and (earlier.identity, earlier.message) == (raised.identity, raised.message):
        return
    settle()
    if isinstance(step.node, ast.If) and raises(step.statements[-1], error):
        # The block is on the test's own line, which therefore has no end to tell of the test.
        write_line(script, step, values_in([step.node.test], script, frame), step.node.test, holds=True)
    elif raised.exit_code is None:
        record_inputs(script, step, frame)
    pending[get_ident()] = raised


def raises(statement, error):
    if isinstance(statement, ast.Raise):
        return called_name(statement.exc) == of_class(error, "__name__")
    return is_exit(statement) and is_a(error, SystemExit)


def is_control_flow(error):
    return of_class(error, "__name__") in CONTROL_FLOW


def passes_by(step, frame):
    """Python also visits each `except` that does not catch the exception, which is not that line running."""
    raised = pending.get(get_ident())
    if not (raised and isinstance(step.node, ast.ExceptHandler) and step.node.type):
        return False
    named = getattr(step.node.type, "elts", [step.node.type])
    classes = [frame.f_builtins.get(getattr(node, "id", None)) or evaluate(node, frame) for node in named]
    return all(is_a(one, type) and all(one is not base for base in raised.classes) for one in classes)


def on_step(script, step):
    if step.handler:
        on_handler(script, step.handler)
    elif sys.exc_info()[0] is None and not isinstance(step.node, (*WITH, ast.ExceptHandler)):
        settle()


def on_handler(script, handler):
    last = handler.body[-1]
    if isinstance(last, ast.Raise) and not last.exc:
        return
    raised = pending.pop(get_ident(), None)
    if not raised:
        return
    if raised.exit_code is not None:
        # A bare `except` that swallows `sys.exit(2)` is a common fault.
        is_meant = raised.exit_code == 0 or (handler.type and "SystemExit" in script.text_of(handler.type))
    else:
        is_meant = raised.is_import and not gives_up(last)
    if not is_meant:
        log.write("error", **raised.place, message=raised.message, hidden=True)


def settle():
    """What is still held back was caught by a library or a `with`."""
    raised = pending.pop(get_ident(), None)
    if raised and raised.exit_code is None and not raised.is_import:
        log.write("error", **raised.place, message=raised.message, hidden=True)


def on_uncaught(error, traceback):
    places = [
        {**script.place, "line": script.steps[entry.tb_lineno].line}
        for entry in entries_of(traceback)
        for script in [own_code.script_of(entry.tb_frame)]
        if script and entry.tb_lineno in script.steps
    ]
    unparsed = is_a(error, SyntaxError) and error.lineno and own_code.place_of(error.filename or "")
    if unparsed and ("file" in unparsed or not places):
        places.append({**unparsed, "line": error.lineno})
    if getattr(pending.get(get_ident()), "identity", None) == id(error):
        del pending[get_ident()]
    settle()
    if places:
        log.write("error", **places[-1], message=describe_error(error), hidden=False)
        log.write("exit", **places[-1], code=1)


def on_end():
    ending = pending.get(get_ident())
    while pending:
        _, raised = pending.popitem()
        if raised.exit_code is None:
            log.write("error", **raised.place, message=raised.message, hidden=True)
    if ending and ending.exit_code is not None:
        log.write("exit", **ending.place, code=ending.exit_code)
