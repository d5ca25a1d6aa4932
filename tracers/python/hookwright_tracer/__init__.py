"""Records what a hook's Python does, without changing it.

It imports only `os` and modules that are built into the interpreter. Any other could be mistaken for a module of the
hook's with the same name, or the other way round.
"""
