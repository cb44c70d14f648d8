class Fault(Exception):
    """Something on this machine stops a command. The text is one line: the cause, and what to do."""
