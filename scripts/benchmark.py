"""Measure fairdistill beside what a user would otherwise run. docs/performance.md has the method.

    python scripts/benchmark.py [--json] [--all] [--dtype DTYPE] [ROW ...]

It exits with status 1 when the two sides of a row give different answers.
"""

import argparse
import importlib.util
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path

from fairdistill.progress import notice, reporting_errors

ROOT = Path(__file__).parents[1]
ROWS = ("scoring", "scoring_t5", "audit", "sampling", "routing", "deliberation", "sweep", "training", "anchor")
FURTHER_ROWS = (
    "training_small",
    "vllm_scoring",
    "vllm_overhead",
    "decoding",
    "commands",
    "scale",
    "audit_scale",
    "linear",
)
BESIDE_THE_HARNESS = {"scoring", "scoring_t5", "audit"}


def require_baseline() -> None:
    if importlib.util.find_spec("lm_eval"):
        return
    if Path(sys.prefix).resolve() != (ROOT / ".venv").resolve():
        sys.exit("The scoring and audit rows need lm-evaluation-harness: pip install '.[benchmark]'")
    subprocess.run([ROOT / "scripts/setup.sh", "benchmark"], stdout=sys.stderr, check=True)
    importlib.invalidate_caches()


def measure(rows: Sequence[str]) -> dict[str, dict]:
    """A machine's matrix rate varies, so it is read before and after each row, and shares are of the best reading."""
    from benchmarks.harness import matrix_gflops

    results, rates = {}, [matrix_gflops()]
    for row in rows:
        results[row] = import_module(f"benchmarks.{row}").measure()
        notice(f"{row}: {json.dumps(results[row])}")
        rates.append(matrix_gflops())
    for result in results.values():
        if "useful_gflops" in result:
            result["matrix_gflops"] = [round(rate) for rate in rates]
            result["share_of_matrix_rate"] = round(result["useful_gflops"] / max(rates), 3)
            result["meaning"] += f", at {result['share_of_matrix_rate']:.0%} of the best matrix rate"
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS + FURTHER_ROWS)}")
    parser.add_argument("--all", action="store_true", help=f"also {', '.join(FURTHER_ROWS)}")
    parser.add_argument("--json", action="store_true")
    parser.add_argument(
        "--dtype", choices=("float32", "bfloat16", "float16"), help="of both sides; by default, `auto`'s"
    )
    arguments = parser.parse_args()
    if arguments.dtype:  # Rows read it as they are imported, some in processes of their own.
        os.environ["FAIRDISTILL_BENCHMARK_DTYPE"] = arguments.dtype
    if unknown := set(arguments.rows) - {*ROWS, *FURTHER_ROWS}:
        parser.error(f"no row called {min(unknown)}")
    rows = arguments.rows or ROWS + FURTHER_ROWS * arguments.all
    if BESIDE_THE_HARNESS.intersection(rows):
        require_baseline()
    with redirect_stdout(sys.stderr):
        results = measure(rows)
    if arguments.json:
        print(json.dumps(results, indent=2))
    else:
        for row, result in results.items():
            terms = f" ({result['dtype']}, {result['clock']})" if "clock" in result else ""
            print(f"{row:14}{result['ratio']:7.2f}   {result['meaning']}{terms}")
    if differing := [row for row, result in results.items() if result.get("same_answers") is False]:
        sys.exit(f"The two sides gave different answers in: {', '.join(differing)}")


if __name__ == "__main__":
    with reporting_errors():
        main()
