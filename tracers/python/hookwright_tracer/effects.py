"""Records what a hook does to the world: its prints, the programs that it starts and the addresses that it contacts."""

import _io
import os
import sys
from _weakref import ref

from . import errors, log, own_code
from .lines import TURNS, take_turn
from .values import MAX_LENGTH, is_a

# A loop may start a program for each of many files.
MAX_PROGRAMS_PER_LINE = 100
MAX_ARGUMENTS = 200

standard_buffer = None
is_text_buffered = False
looked_up_port = None


def record(kind, frame, limit=TURNS, **fields):
    """Writes a record at the nearest own line, unless that line has had its share."""
    found = own_code.nearest(frame)
    if found and take_turn(found[1], kind, limit):
        log.write(kind, **found[0].place, line=found[1].line, **fields)


def watch_stdout():
    """Call it again whenever the hook may have replaced `sys.stdout`."""
    global standard_buffer
    stream = sys.stdout
    if type(stream) is not _io.TextIOWrapper or "write" in vars(stream) or stream.buffer is None:
        return
    if standard_buffer is None:
        standard_buffer = stream.buffer
        watch_buffer(standard_buffer)
    if stream.buffer is not standard_buffer:
        return
    # A strong reference would put off the flush of a stream that the hook drops.
    weak_stream = ref(stream)

    def write(text):
        global is_text_buffered
        is_text_buffered = True
        count = _io.TextIOWrapper.write(weak_stream(), text)
        record("print", sys._getframe(1))
        return count

    stream.write = write


def watch_buffer(buffer):
    write_bytes = buffer.write

    def write(data):
        global is_text_buffered
        count = write_bytes(data)
        # Text that was printed earlier comes through here when it is flushed.
        if not is_text_buffered:
            record("print", sys._getframe(1))
        is_text_buffered = False
        return count

    buffer.write = write


def watch_exit(module, name):
    """For `os._exit`, which raises neither an exception nor an audit event, and `sys.exit` once no line is followed."""
    exit_now = getattr(module, name)

    def _exit(status=None):
        caller = sys._getframe(1)
        if own_code.script_of(caller):
            errors.settle()
            record("exit", caller, code=errors.exit_code(status))
        exit_now(status)

    setattr(module, name, _exit)


def word(argument):
    is_path = type(argument).__module__.startswith("pathlib")
    return os.fsdecode(argument)[:MAX_LENGTH] if is_path or is_a(argument, (str, bytes)) else "…"


def words(arguments):
    return [word(one) for one in (arguments[:MAX_ARGUMENTS] if is_a(arguments, (list, tuple)) else [arguments])]


def on_program(frame, arguments):
    record("program", frame, MAX_PROGRAMS_PER_LINE, argv=words(arguments))


def on_exec(frame, path, arguments, _env):
    errors.settle()
    # `execvp` tries each folder of the PATH.
    if is_a(path, int) or os.path.isfile(word(path)):
        on_program(frame, arguments)


def on_spawn(frame, _path, arguments, _env):
    if frame.f_globals.get("__name__") != "subprocess":
        on_program(frame, arguments)


def on_lookup(frame, host, port, *_):
    global looked_up_port
    if host and port:
        looked_up_port = str(port)
        record("address", frame, address="%s:%s" % (word(host), port))


def on_connect(frame, _socket, address):
    if not is_a(address, tuple):
        record("address", frame, address=word(address))
    elif str(address[1]) != looked_up_port:
        record("address", frame, address="%s:%s" % (word(address[0]), address[1]))


AUDIT_EVENTS = {
    "subprocess.Popen": lambda frame, _program, arguments, *_: on_program(frame, arguments),
    "os.system": lambda frame, command: on_program(frame, ["sh", "-c", command] if os.name == "posix" else command),
    "os.exec": on_exec,
    "os.posix_spawn": on_spawn,
    "socket.getaddrinfo": on_lookup,
    "socket.connect": on_connect,
    "socket.sendto": on_connect,
}


def on_program_end(frame, result):
    if result is None or result.returncode == 0:
        return
    stderr = result.stderr.decode("utf-8", "replace") if is_a(result.stderr, bytes) else result.stderr
    # A search or a test answers no with 1, and says nothing.
    if result.returncode == 1 and not stderr:
        return
    message = "%s exited with %d" % (words(result.args)[0], result.returncode)
    if stderr:
        message += ": " + stderr.strip()
    record("error", frame, message=message[:MAX_LENGTH], hidden=True)
