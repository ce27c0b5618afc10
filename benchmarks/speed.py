"""Time each public feature beside its fastest peer: the figures of docs/speed.md.

uv run --group peers python benchmarks/speed.py DATA_FOLDER [PART ...]

Each part runs in a process of its own, so that one's threads and memory don't weigh on the next.
"""

import argparse
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

PARTS = [
    "diversity",
    "queries",
    "keywords",
    "evaluation",
    "embedding",
    "loading",
    "start",
    "related",
    "checker",
    "slider",
    "site",
    "million",
]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the data that docs/quality.md lists")
    parser.add_argument("parts", nargs="*", help=f"some of {', '.join(PARTS)}; by default, all")
    arguments = parser.parse_args()
    os.environ["RECO_EMBEDDER"] = "local"  # a benchmark must never run up a bill
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    if len(arguments.parts) == 1:
        import_module(f"timings.{arguments.parts[0]}").run(arguments.folder)
    else:
        for part in arguments.parts or PARTS:
            print(f"\n## {part}", flush=True)
            subprocess.run([sys.executable, __file__, arguments.folder, part], check=True)
