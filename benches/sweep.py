#!/usr/bin/env python3
"""Time each family of library functions beside Julia, on a small and a large input.

    benches/sweep.py --pjuliac target/release/pjuliac --julia JULIA [--only strings,bigint] [--cases 'join,big gcd']

A family is a program in benches/sweep that times its own cases, after a
warm-up call, and prints a checksum of each result. The table is pjuliac's
speed as a ratio to Julia's, worst first. Both run on one thread. The exit
status is 1 if a family fails or a checksum differs.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

FOLDER = Path(__file__).resolve().parent / "sweep"
FAMILIES = sorted(path.stem for path in FOLDER.glob("*.jl") if path.stem != "harness")


class Timing(NamedTuple):
    seconds: float
    checksum: str


class Row(NamedTuple):
    family: str
    case: str
    size: str
    ours: Timing
    julia: Timing

    @property
    def ratio(self) -> float:
        return self.julia.seconds / self.ours.seconds


def timings(command: list[str | Path], scratch: Path) -> dict[tuple[str, str], Timing]:
    """Run one family, and return its timings by case and size."""
    environment = os.environ | {"TMPDIR": str(scratch), "OPENBLAS_NUM_THREADS": "1"}
    output = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=True).stdout
    lines = (line.split("\t") for line in output.splitlines())
    return {(case, size): Timing(float(seconds), checksum) for case, size, seconds, checksum in lines}


def sweep(family: str, args: argparse.Namespace, scratch: Path) -> list[Row]:
    source, exe = FOLDER / f"{family}.jl", scratch / family
    cases = args.cases.split(",") if args.cases else []
    subprocess.run([args.pjuliac, *shlex.split(args.flags), source, "-o", exe], check=True)
    ours = timings([exe, *cases], scratch)
    julia = timings([args.julia, "--startup-file=no", source, *cases], scratch)
    return [Row(family, case, size, ours[case, size], timing) for (case, size), timing in julia.items()]


def report(rows: list[Row]) -> None:
    print("| family | case | size | pjuliac µs | julia µs | speed |\n" + "| --- " * 6 + "|")
    for row in sorted(rows, key=lambda row: row.ratio):
        times = f"{row.ours.seconds * 1e6:.3f} | {row.julia.seconds * 1e6:.3f}"
        print(f"| {row.family} | {row.case} | {row.size} | {times} | {row.ratio:.2f}x |")
    mean = geometric_mean(row.ratio for row in rows)
    slow = sum(row.ratio < 0.5 for row in rows)
    print(f"pjuliac is {mean:.2f}x as fast as julia warm (geometric mean); {slow} of {len(rows)} are under 0.5x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pjuliac", required=True, type=lambda path: Path(path).resolve())
    parser.add_argument("--flags", default="", help="pjuliac's flags, as --flags='--cpu native'")
    parser.add_argument("--julia", default=os.environ.get("JULIA", "julia"))
    parser.add_argument("--only", help=f"comma list of families: {', '.join(FAMILIES)}")
    parser.add_argument("--cases", help="comma list of cases in those families")
    args = parser.parse_args()
    families = args.only.split(",") if args.only else FAMILIES
    if unknown := [family for family in families if family not in FAMILIES]:
        parser.error(f"no such family: {', '.join(unknown)}")

    rows: list[Row] = []
    faults: list[str] = []
    for family in families:
        with tempfile.TemporaryDirectory() as scratch:
            try:
                rows += sweep(family, args, Path(scratch))
            except (OSError, subprocess.CalledProcessError) as error:
                faults.append(f"{family}: {error}")
    faults += [f"{row.case}, {row.size}: the checksums differ" for row in rows if row.ours.checksum != row.julia.checksum]
    if rows:
        report(rows)
    elif not faults:
        faults.append(f"no such case: {args.cases}")
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
