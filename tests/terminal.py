"""Runs a program on a real pseudo-terminal, for tests, the stress script and benchmarks."""

import os
import signal
import sys

import pexpect

TBCAP = [sys.executable, "-m", "tbcap_tui"]


def heed_signals():
    """Under nohup, or in the background, they would be ignored."""
    for number in (signal.SIGHUP, signal.SIGINT):
        signal.signal(number, signal.SIG_DFL)


def spawn(command, size=(80, 24), **environment):
    child = pexpect.spawn(
        command[0],
        [str(word) for word in command[1:]],
        encoding="utf-8",
        codec_errors="replace",
        timeout=120,
        maxread=65536,
        dimensions=size[::-1],
        env={**os.environ, "TERM": "xterm-256color", **environment},
        preexec_fn=heed_signals,
    )
    child.delaybeforesend = child.delayafterread = None
    return child
