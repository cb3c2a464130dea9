#!/usr/bin/env python3
"""Switch each pass off in turn, and see how much slower the benchmarks get.

    benches/ablate.py target/release/pjuliac [--passes split,carry] [FOLDER...]

Only the benchmarks whose code changes are timed. One that seems to lose more
than noise would explain is timed again, in turns with its usual build.
"""

import argparse
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

BENCHES = Path(__file__).parent
FOLDERS = [BENCHES / name for name in ("programs", "everyday", "loops", "idioms", "applications")]
REPEATS = 3
NOISE = 1.04


@dataclass
class Benchmark:
    source: Path
    executable: Path
    seconds: float = 0

    def build(self, pjuliac: Path, executable: Path, *flags: str) -> None:
        language = "julia" if self.source.name.endswith(".julia.jl") else "petit"
        subprocess.run([pjuliac, "-w", "--lang", language, *flags, self.source, "-o", executable], check=True)

    def time(self, executable: Path) -> float:
        """The processor time of one run."""
        stem = self.source.name.partition(".")[0]
        with self.source.with_name(f"{stem}.in").open() as stdin:
            process = subprocess.Popen([executable], stdin=stdin, stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"{self.source} failed")
        return usage.ru_utime + usage.ru_stime

    def loss(self, other: Path) -> float:
        """How many times as long another build takes."""
        first = self.time(other) / self.seconds
        if first < NOISE:
            return first
        rounds = [(self.time(other), self.time(self.executable)) for _ in range(REPEATS)]
        return min(without for without, _ in rounds) / min(usual for _, usual in rounds)


def all_passes(pjuliac: Path) -> list[str]:
    table = subprocess.run([pjuliac, "--list-passes"], capture_output=True, text=True, check=True).stdout
    return [row.split()[0] for row in table.splitlines()[1:]]


def ablate(name: str, benchmarks: list[Benchmark], pjuliac: Path, other: Path) -> str:
    """A row of the table."""
    losses: list[tuple[float, Benchmark]] = []
    for benchmark in benchmarks:
        benchmark.build(pjuliac, other, f"--disable-pass={name}")
        if other.read_bytes() != benchmark.executable.read_bytes():
            losses.append((benchmark.loss(other), benchmark))
    if not losses:
        return f"| `{name}` | 0 | | |"
    most, worst = max(losses, key=lambda loss: loss[0])
    mean = geometric_mean(loss for loss, _ in losses)
    return f"| `{name}` | {len(losses)} | {mean:.2f} | {most:.2f} on `{worst.source.stem}` |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pjuliac", type=lambda path: Path(path).resolve())
    parser.add_argument("folders", type=Path, nargs="*", default=FOLDERS)
    parser.add_argument("--passes", help="comma list; by default, all")
    args = parser.parse_args()
    sources = sorted(source for folder in args.folders for source in folder.glob("*.jl"))
    with tempfile.TemporaryDirectory() as scratch:
        benchmarks = [Benchmark(source, Path(scratch, str(number))) for number, source in enumerate(sources)]
        for benchmark in benchmarks:
            benchmark.build(args.pjuliac, benchmark.executable)
            benchmark.seconds = min(benchmark.time(benchmark.executable) for _ in range(2))
        print(f"{len(benchmarks)} benchmarks\n\n| Without | Changed | Mean time | Most |\n" + "| --- " * 4 + "|")
        for name in args.passes.split(",") if args.passes else all_passes(args.pjuliac):
            print(ablate(name, benchmarks, args.pjuliac, Path(scratch, "other")), flush=True)


if __name__ == "__main__":
    main()
