"""Stands in for Zig for Windows, which needs file locks that Wine 8 lacks: runs Zig for Linux.

Wine can start a Linux program but cannot wait for it, so its exit status comes back in a file.
"""

import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path

status = Path(f"zig-{os.getpid()}.status")
arguments = (re.sub(r"^(-I)?Z:", r"\1", each).replace("\\", "/") for each in sys.argv[1:])
script = status.with_suffix(".sh")
quoted = " ".join(f"'{each}'" for each in (os.environ["LINUX_ZIG"], *arguments))
script.write_text(f"{quoted}\necho $? >{status}.new && mv {status}.new {status}\n", newline="\n")
with suppress(OSError):
    os.spawnv(os.P_NOWAIT, "Z:/bin/sh", ["sh", script.name])
for _ in range(6000):
    if status.exists():
        sys.exit(int(status.read_text()))
    time.sleep(0.2)
sys.exit("Zig did not finish.")
