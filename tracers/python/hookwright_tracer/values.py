"""Reads and words values without running any of the hook's code: no `__repr__`, property or `__getattr__`."""

import _ast as ast
import os
import sys

MAX_LENGTH = 2000
MAX_DEPTH = 5
UNKNOWN = object()
STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep

ModuleType = type(sys)
FunctionType = type(lambda: None)
NOT_DATA = (ModuleType, FunctionType, type(len), type)
# The kinds of descriptor through which Python itself gives an object its `__dict__`.
NATIVE_DESCRIPTORS = (type(FunctionType.__code__), type(FunctionType.__globals__))
SCALARS = (bool, int, float, type(None))
BRACKETS = {list: "[]", tuple: "()", set: "{}", frozenset: "{}"}
MODULES_WITH_PLAIN_REPR = ("re", "pathlib", "datetime", "decimal", "uuid")


def is_a(value, kinds):
    """`isinstance` would ask the object for its `__class__`."""
    return issubclass(type(value), kinds)


def of_class(value, name):
    """Reads `__name__` and its like from the value's class, past any metaclass."""
    return type.__dict__[name].__get__(type(value))


def class_attribute(value, name):
    for base in of_class(value, "__mro__"):
        attributes = type.__dict__["__dict__"].__get__(base)
        if name in attributes:
            return attributes[name]
    return UNKNOWN


def fields_of(value):
    descriptor = class_attribute(value, "__dict__")
    return descriptor.__get__(value) if is_a(descriptor, NATIVE_DESCRIPTORS) else {}


def evaluate(node, frame):
    """The value of an expression such as `a`, `a.b`, `a["b"]` or `a.get("b")`, or else UNKNOWN."""
    if isinstance(node, ast.Constant):
        return node.value
    if isinstance(node, ast.Name):
        value = local_variable(frame, node.id)
        return item_of(frame.f_globals, node.id) if value is UNKNOWN else value
    if isinstance(node, ast.Attribute):
        owner = evaluate(node.value, frame)
        value = item_of(fields_of(owner), node.attr)
        return class_attribute(owner, node.attr) if value is UNKNOWN and is_plain_field(owner, node.attr) else value
    if isinstance(node, ast.Subscript):
        return item_of(evaluate(node.value, frame), evaluate(node.slice, frame))
    if isinstance(node, ast.Dict) and not node.keys:
        return {}
    if isinstance(node, ast.Call) and getattr(node.func, "attr", None) == "get" and node.args:
        owner, key = evaluate(node.func.value, frame), evaluate(node.args[0], frame)
        if (type(owner) is dict or owner is os.environ) and type(key) is str:
            return owner.get(key, evaluate(node.args[1], frame) if node.args[1:] else None)
    return UNKNOWN


def local_variable(frame, name):
    """Since 3.13 a function's variables are a proxy. Those of a class body may be any mapping of the hook's."""
    variables = frame.f_locals
    is_proxy = of_class(variables, "__name__") == "FrameLocalsProxy"
    return variables.get(name, UNKNOWN) if is_proxy else item_of(variables, name)


def is_plain_field(owner, name):
    return is_a(class_attribute(owner, name), (str, dict, *SCALARS, *BRACKETS))


def item_of(container, key):
    if is_a(container, dict) and (type(key) is str or type(key) is int):
        return dict.get(container, key, UNKNOWN)
    if (type(container) is list or type(container) is tuple) and type(key) is int and 0 <= key < len(container):
        return container[key]
    return UNKNOWN


def truth_of(value):
    """Whether the value counts as true, or None where only its own code could tell."""
    method = class_attribute(value, "__bool__")
    if method is UNKNOWN:
        method = class_attribute(value, "__len__")
    return bool(value) if method is UNKNOWN or is_a(method, type(int.__bool__)) else None


def is_data(value):
    return value is not UNKNOWN and not is_a(value, NOT_DATA)


def show(value):
    text = ""
    for piece in pieces(value, MAX_DEPTH):
        text += piece
        if len(text) >= MAX_LENGTH:
            break
    return text[:MAX_LENGTH]


def pieces(value, depth):
    """Yields the text bit by bit, so that a huge value costs no more than its start."""
    for kind in (str, bytes):
        if is_a(value, kind):
            yield repr(kind.__getitem__(value, slice(MAX_LENGTH)))
            return
    for kind in SCALARS:
        if is_a(value, kind):
            yield "…" if kind is int and int.bit_length(value) > MAX_LENGTH else kind.__repr__(value)
            return
    if depth == 0:
        yield "…"
    elif is_a(value, dict):
        yield from listed("{}", ((show(key) + ": ", item) for key, item in dict.items(value)), depth)
    elif is_a(value, tuple(BRACKETS)):
        kind = next(kind for kind in BRACKETS if is_a(value, kind))
        yield from listed(BRACKETS[kind], (("", item) for item in kind.__iter__(value)), depth)
    else:
        yield from object_pieces(value, depth)


def object_pieces(value, depth):
    name, module = of_class(value, "__name__"), of_class(value, "__module__")
    if module.partition(".")[0] in MODULES_WITH_PLAIN_REPR and module_is_standard(module):
        # The repr of a match or a pattern cuts the text, and half a secret cannot be masked.
        if name == "Match":
            yield "<match %s>" % show(value.group())
        elif name == "Pattern":
            yield "re.compile(%s)" % show(value.pattern)
        else:
            yield repr(value)
        return
    fields = fields_of(value) if is_data(value) and module != "os" else {}
    if "_name_" in fields:
        yield "%s.%s" % (name, show(fields["_name_"]).strip("'"))
        return
    public = [(key + "=", item) for key, item in fields.items() if not key.startswith("_") and is_data(item)]
    if public:
        yield name
        yield from listed("()", public, depth)
    else:
        yield "<%s>" % name


def module_is_standard(name):
    path = getattr(sys.modules.get(name), "__file__", "")
    return path.startswith(STANDARD_LIBRARY)


def listed(brackets, labelled_items, depth):
    yield brackets[0]
    for index, (label, item) in enumerate(labelled_items):
        yield ", " + label if index else label
        yield from pieces(item, depth - 1)
    yield brackets[1]


def describe_error(error):
    """As the last line of a traceback has it."""
    to_text = class_attribute(error, "__str__")
    args = BaseException.args.__get__(error)
    if is_a(to_text, FunctionType):
        is_safe = to_text.__code__.co_filename.startswith(STANDARD_LIBRARY)
    else:
        is_safe = is_a(error, SyntaxError) or all(type(arg) in (str, bytes, *SCALARS) for arg in args)
    text = str(error) if is_safe else ", ".join(map(show, args))
    name = of_class(error, "__name__")
    return (name + ": " + text if text else name)[:MAX_LENGTH]
