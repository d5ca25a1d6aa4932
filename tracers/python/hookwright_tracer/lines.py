"""Records a line, with its values and the outcome of its test."""

import _ast as ast

from . import log
from .script import DEFINITIONS, REFERENCES, branch_taken, children_of, covers, head_of, is_test, shown_after, walk
from .values import UNKNOWN, evaluate, is_data, show, truth_of

# How often the same thing is recorded for one line.
TURNS = 10
MAX_VALUES = 8


def take_turn(step, event, limit=TURNS):
    step.turns[event] = step.turns.get(event, 0) + 1
    return step.turns[event] <= limit


def values_in(nodes, script, frame):
    """The outermost parts of these expressions that can be read, by their text."""
    values = {}
    waiting = list(nodes) if log.has_room_for_values() else []
    while waiting and len(values) < MAX_VALUES:
        node = waiting.pop(0)
        value = evaluate(node, frame) if isinstance(node, (*REFERENCES, ast.Call)) else UNKNOWN
        if is_data(value):
            values[script.text_of(node)] = show(value)
        elif isinstance(node, (ast.GeneratorExp, ast.ListComp, ast.SetComp)):
            waiting[:0] = outside_parts(node)
        elif not isinstance(node, ast.Lambda):
            waiting[:0] = children_of(node)
    return values


def outside_parts(comprehension):
    """Its own variables are gone by now, and another of the same name would pass for them."""
    names = [node for node in walk(comprehension) if isinstance(node, ast.Name)]
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return [name for name in names if name.id not in own]


def write_line(script, step, values=None, test=None, holds=None):
    outcome = None if holds is None else {"text": script.text_of(test), "holds": holds}
    log.write("line", **script.place, line=step.line, values=values or None, test=outcome)


def record_arguments(script, step, frame):
    if not isinstance(step.node, DEFINITIONS) or not log.has_room_for_values():
        return
    names = [node.arg for node in children_of(step.node.args) if isinstance(node, ast.arg)]
    variables = frame.f_locals
    values = {name: show(variables[name]) for name in names if name in variables and name not in ("self", "cls")}
    if values:
        write_line(script, step, values)


def record_end(script, step, frame, next_step=None, returned=None):
    """The step is over, and the frame goes on to `next_step` or else ends."""
    node = step.node
    if isinstance(node, (ast.For, ast.AsyncFor)) and len(step.statements) == 1:
        if not next_step or not covers(node.body, next_step.line):
            return
    values = values_in([part for one in step.statements for part in shown_after(one)], script, frame)
    test = holds = None
    if isinstance(node, (ast.If, ast.While)) and not isinstance(node.test, ast.Constant):
        test, holds = node.test, branch_taken(step, next_step)
    elif isinstance(node, ast.Assign) and is_test(node.value) and len(step.statements) == 1:
        result = evaluate(node.targets[0], frame)
        test, holds = node.value, truth_of(result) if is_data(result) else None
    elif isinstance(node, ast.Return) and node.value and not next_step:
        if is_test(node.value):
            test, holds = node.value, truth_of(returned)
        elif not isinstance(node.value, ast.Constant) and log.has_room_for_values():
            values["return"] = show(returned)
    if values or holds is not None:
        write_line(script, step, values, test, holds)


def record_yield(script, step, frame, value):
    """One turn of a generator such as `any(re.match(pattern, command) for pattern in patterns)`."""
    parts = [node for one in step.statements for part in head_of(one) for node in walk(part)]
    generators = [node for node in parts if isinstance(node, ast.GeneratorExp)]
    # Nothing tells two on one line apart but their variables.
    running = [node for node in generators if variables_of(node) <= set(frame.f_code.co_varnames)]
    if len(running) == 1 and is_test(running[0].elt):
        test = running[0].elt
        write_line(script, step, values_in([test], script, frame), test, truth_of(value))


def variables_of(generator):
    return {node.id for loop in generator.generators for node in walk(loop.target) if isinstance(node, ast.Name)}


def record_inputs(script, step, frame):
    """What a line that failed was working on."""
    values = values_in([part for one in step.statements for part in head_of(one)], script, frame)
    if values:
        write_line(script, step, values)
