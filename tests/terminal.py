"""Runs a program on a real pseudo-terminal, for tests, the stress script and benchmarks."""

import os
import signal
import sys

import pexpect

TBCAP = [sys.executable, "-m", "tbcap_tui"]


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
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # under nohup, it would be ignored
    )
    child.delaybeforesend = child.delayafterread = None
    return child
