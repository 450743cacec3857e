"""Measure fairdistill beside what a user would otherwise run. docs/performance.md has the method.

    python scripts/benchmark.py [--json] [--all] [ROW ...]

It exits with status 1 when the two sides of a row give different answers.
"""

import argparse
import importlib.util
import json
import subprocess
import sys
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path

from fairdistill.progress import notice, reporting_errors

ROOT = Path(__file__).parents[1]
ROWS = ("scoring", "routing", "deliberation", "sweep", "training")
FURTHER_ROWS = ("decoding", "vllm_overhead", "vllm_scoring", "commands", "scale", "audit")


def require_baseline() -> None:
    if importlib.util.find_spec("lm_eval"):
        return
    if Path(sys.prefix).resolve() != (ROOT / ".venv").resolve():
        sys.exit("The scoring row needs lm-evaluation-harness: pip install '.[benchmark]'")
    subprocess.run([ROOT / "scripts/setup.sh", "benchmark"], stdout=sys.stderr, check=True)
    importlib.invalidate_caches()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS + FURTHER_ROWS)}")
    parser.add_argument("--all", action="store_true", help=f"also {', '.join(FURTHER_ROWS)}")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - {*ROWS, *FURTHER_ROWS}:
        parser.error(f"no row called {min(unknown)}")
    rows = arguments.rows or ROWS + FURTHER_ROWS * arguments.all
    if "scoring" in rows:
        require_baseline()
    results = {}
    with redirect_stdout(sys.stderr):
        for row in rows:
            results[row] = import_module(f"benchmarks.{row}").measure()
            notice(f"{row}: {json.dumps(results[row])}")
    if arguments.json:
        print(json.dumps(results, indent=2))
    else:
        for row, result in results.items():
            print(f"{row:14}{result['ratio']:7.2f}   {result['meaning']}")
    if differing := [row for row, result in results.items() if result.get("same_answers") is False]:
        sys.exit(f"The two sides gave different answers in: {', '.join(differing)}")


if __name__ == "__main__":
    with reporting_errors():
        main()
