#!/usr/bin/env python3
"""Makes a new release's outputs: record.py BINARY FOLDER. It refuses a folder that has them."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def record(binary: Path, release: Path) -> None:
    printed: dict[str, bytes] = {}
    with tempfile.TemporaryDirectory() as scratch:
        games = shutil.copytree(release / "games", Path(scratch) / "games")
        for call in json.loads((release / "calls.json").read_bytes()):
            given: bytes = (games / call["input"]).read_bytes() if "input" in call else b""
            done = subprocess.run([binary, *call["arguments"]], cwd=games, input=given, capture_output=True)
            if done.returncode != call["status"]:
                sys.exit(f"{call['name']} exits with {done.returncode}:\n{done.stderr.decode()}")
            if call["keeps"] != "status":
                printed[call["name"]] = done.stdout
    (release / "outputs").mkdir()
    for name, output in printed.items():
        (release / "outputs" / f"{name}.txt").write_bytes(output)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    record(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
