"""The `jiugong` command."""

import signal
import sys

from ._engine import command


def main() -> int:
    # The command has its own way with Ctrl-C.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return command(["jiugong", *sys.argv[1:]])
