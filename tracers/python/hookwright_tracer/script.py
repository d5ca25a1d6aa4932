"""What is known of a script from its text: its statements, and what each sets and tests."""

import _ast as ast
import _warnings
import sys

from .values import MAX_LENGTH

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
WITH = (ast.With, ast.AsyncWith)
REFERENCES = (ast.Name, ast.Attribute, ast.Subscript)
BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")
EXITS = ("exit", "_exit", "quit")
PREDICATES = ("match", "search", "fullmatch", "fnmatch", "startswith", "endswith", "any", "all", "bool", "exists")


class Step:
    """A statement, or the head of a compound one. Statements that share a line are one step."""

    def __init__(self, node):
        self.node = node
        self.line = node.pattern.lineno if is_case(node) else node.lineno
        self.statements = []
        # The statement after it in its block, and the `except` whose block it opens.
        self.following = None
        self.handler = None
        # How often each thing has happened here, such as going on to a certain step.
        self.turns = {}
        self.has_run = False
        # For a function: how often it was called, and whether there is nothing more to learn from it.
        self.calls = 0
        self.is_exhausted = False


class Script:
    def __init__(self, source, module_code, place):
        """`place` has the fields that name the script in a record."""
        self.place = place
        self.source_lines = source.encode("utf-8", "replace").splitlines()
        self.steps = {}
        self.add_block(parse(source).body)
        self.codes = {id(code): code for code in codes_in(module_code)}

    def add_block(self, block, handler=None):
        has_started = False
        for node, following in zip(block, [*block[1:], None]):
            if is_docstring(node):
                continue
            step = Step(node)
            step = self.steps.setdefault(step.line, step)
            step.statements.append(node)
            if step.node is node:
                step.following = following
            if handler and not has_started:
                step.handler = handler
            has_started = True
            for part in head_of(node):
                for line in range(part.lineno, part.end_lineno + 1):
                    self.steps.setdefault(line, step)
            for name in BLOCKS:
                self.add_block(getattr(node, name, []), node if isinstance(node, ast.ExceptHandler) else None)
            if not any(hasattr(node, name) for name in BLOCKS):
                for line in range(step.line, node.end_lineno + 1):
                    self.steps.setdefault(line, step)

    def steps_in(self, code):
        """Those that Python compiled to something, which a `global` is not."""
        return {self.steps[line] for line in lines_of(code) if line in self.steps}

    def runnable_lines(self):
        return sorted({step.line for code in self.codes.values() for step in self.steps_in(code)})

    def text_of(self, node):
        lines = self.source_lines[node.lineno - 1 : node.end_lineno]
        lines[-1] = lines[-1][: node.end_col_offset]
        lines[0] = lines[0][node.col_offset :]
        return b" ".join(line.strip() for line in lines).decode("utf-8", "replace")[:MAX_LENGTH]


def parse(source):
    """Python has already warned of what it dislikes in the text, such as "\\d", and must not do so twice."""
    filters = getattr(sys.modules.get("warnings"), "filters", _warnings.filters)
    filters.insert(0, ("ignore", None, Warning, None, 0))
    try:
        return compile(source, "<traced>", "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
    finally:
        del filters[0]


def codes_in(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            yield from codes_in(constant)


def lines_of(code):
    if hasattr(code, "co_lines"):
        yield from (line for _, _, line in code.co_lines())
        return
    # Before 3.10: pairs of bytes, a count of instructions and then a signed count of lines.
    line = code.co_firstlineno
    for size, jump in zip(code.co_lnotab[::2], code.co_lnotab[1::2]):
        if size:
            yield line
        line += jump - 256 if jump > 127 else jump
    yield line


def children_of(node, skipping=()):
    for name in node._fields:
        field = None if name in skipping else getattr(node, name, None)
        yield from (child for child in (field if isinstance(field, list) else [field]) if isinstance(child, ast.AST))


def walk(node):
    yield node
    for child in children_of(node):
        yield from walk(child)


def head_of(statement):
    """The expressions of a statement, without those in its blocks."""
    for child in children_of(statement, skipping=BLOCKS):
        yield from [child] if hasattr(child, "lineno") else head_of(child)


def is_case(node):
    return type(node).__name__ == "match_case"


def is_docstring(node):
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def called_name(node):
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "attr", None) or getattr(function, "id", None)


def is_test(node):
    if isinstance(node, ast.BoolOp):
        return is_test(node.values[-1])
    is_negation = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    return is_negation or isinstance(node, ast.Compare) or called_name(node) in PREDICATES


def is_exit(statement):
    return isinstance(statement, ast.Expr) and called_name(statement.value) in EXITS


def gives_up(statement):
    return is_exit(statement) or isinstance(statement, (ast.Return, ast.Raise))


def covers(block, line):
    return block[0].lineno <= line <= block[-1].end_lineno


def branch_taken(step, next_step):
    """Whether the test of an `if` or `while` held, told from where it went on. None where that does not tell."""
    body = step.node.body
    if body[0].lineno > step.node.test.end_lineno:
        return next_step is not None and covers(body, next_step.line)
    # The block is on the test's own line.
    if is_exit(body[-1]) or isinstance(body[-1], ast.Raise):
        return False
    if step.following and isinstance(body[-1], (ast.Return, ast.Continue, ast.Break)):
        otherwise = step.node.orelse or [step.following]
        return next_step is None or not covers(otherwise, next_step.line)
    return None


def shown_after(statement):
    """The expressions that hold what a statement has set or tested."""
    if isinstance(statement, (ast.If, ast.While, ast.Assert)):
        return [statement.test]
    if isinstance(statement, (ast.For, ast.AsyncFor, ast.AugAssign)):
        return [statement.target]
    if isinstance(statement, (ast.Assign, ast.AnnAssign)):
        targets = getattr(statement, "targets", None) or [statement.target]
        return [*targets, statement.value] if is_test(statement.value) else targets
    if isinstance(statement, ast.Return) and is_test(statement.value):
        return [statement.value]
    if isinstance(statement, ast.Expr) and called_name(statement.value) in ("append", "extend", "add", "update"):
        return [statement.value.func]
    return [statement.subject] if hasattr(statement, "subject") else []
