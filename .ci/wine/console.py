"""Types at the prompt in Wine's console. The tests cannot, since pexpect needs a Unix terminal."""

import sys
from tempfile import TemporaryDirectory

import pexpect

# The console may break a line anywhere, so each answer is a short word.
STEPS = [
    ("", "blue>"),
    ("set rocket hall effect, cascade photovoltaic, nasa; tanks 6\r", "(?s)LEO.*blue>"),
    ("move to geo with hall effect\r", "die>"),
    ("\x03", "(?s)given.*blue>"),
    ("quit\r", pexpect.EOF),
]

with TemporaryDirectory() as folder:
    play = [sys.argv[1], "-m", "hfplan", "play"]
    child = pexpect.spawn("wine", play, cwd=folder, encoding="utf-8", timeout=120)
    for typed, answer in STEPS:
        child.send(typed)
        child.expect(answer)
    child.close()
    assert child.exitstatus == 0
print("The prompt works in a console.")
