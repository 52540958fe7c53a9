"""Time sqlmine beside its peers on the same job: a DuckDB table in, a stored result table out.

Each run is a process of its own on a fresh copy of the database. The clock starts after imports and
connecting, and stops when the result is committed. It prints the rows of a Markdown table.
"""

import argparse
import importlib
import json
import math
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import duckdb
from contestants import CONTESTANTS, table_of
from workloads import WORKLOADS, build


@dataclass(frozen=True)
class Timing:
    seconds: float
    rows: int
    megabytes: int

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,} MB"


def peak_megabytes() -> int:
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) // 1024


def run_once(contestant: str, job: str, name: str, database: str) -> None:
    driver, modules = CONTESTANTS[contestant]
    for module in modules:
        importlib.import_module(module)
    with duckdb.connect(database) as con:
        start = time.perf_counter()
        driver(con, job, WORKLOADS[name])
        seconds = time.perf_counter() - start
        [(rows,)] = con.execute(f"SELECT count(*) FROM {table_of(job)}").fetchall()
    print(json.dumps([seconds, rows, peak_megabytes()]))


def measure(contestant: str, job: str, name: str, options: argparse.Namespace) -> Timing | str:
    """The median run, or why there is none. A run of over five seconds is not repeated."""
    timings: list[Timing] = []
    while len(timings) < options.runs and not any(timing.seconds > 5 for timing in timings):
        with tempfile.TemporaryDirectory() as folder:
            copy = shutil.copy(build(name, options.seed), f"{folder}/race.duckdb")
            command = [sys.executable, __file__, "--child", contestant, job, name, copy]
            try:
                done = subprocess.run(command, capture_output=True, text=True, timeout=options.limit)
            except subprocess.TimeoutExpired:
                return f"over {options.limit:.0f} s"
        if done.returncode:
            return (done.stderr.strip().splitlines() or ["killed"])[-1][:60]
        timings.append(Timing(*json.loads(done.stdout.splitlines()[-1])))
    return sorted(timings, key=lambda timing: timing.seconds)[len(timings) // 2]


def race(job: str, name: str, options: argparse.Namespace) -> float | None:
    """Print a row. Returns the fastest peer's time over sqlmine's, if they found as many rows."""
    peers = options.peers or {"tree": ["sklearn"], "closed": ["pyfim"]}.get(job, ["pyfim", "rusket"])
    ours, *theirs = (measure(contestant, job, name, options) for contestant in ["sqlmine", *peers])
    finished = [timing for timing in theirs if isinstance(timing, Timing)]
    ratio = None
    # PyFIM leaves out the closed set of the items that are in every basket.
    slack = {"tree": math.inf, "closed": 1}.get(job, 0)
    if isinstance(ours, Timing) and any(abs(peer.rows - ours.rows) <= slack for peer in finished):
        ratio = min(peer.seconds for peer in finished) / ours.seconds
    rows = f"{ours.rows:,}" if isinstance(ours, Timing) else ""
    print(
        "|",
        " | ".join(map(str, [name, job, rows, f"{ratio:.2f}x" if ratio else "", ours, *theirs])),
        "|",
        flush=True,
    )
    return ratio


def draw(ratios: dict[str, dict[str, float]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 4.6), layout="constrained")
    for axes, (job, by_name) in zip(
        figure.subplots(1, len(ratios), squeeze=False)[0], ratios.items(), strict=True
    ):
        bars = axes.barh(list(by_name), [ratio - 1 for ratio in by_name.values()], left=1, color="#2a6f97")
        axes.bar_label(bars, [f"{ratio:.1f}x" for ratio in by_name.values()], padding=2)
        axes.axvline(1, color="black")
        axes.set(title=job, xscale="log", xlim=(0.08, 40), xlabel="fastest peer's time / sqlmine's")
        axes.set_xticks([0.1, 0.5, 1, 2, 10], ["0.1", "0.5", "1", "2", "10"], minor=False)
        axes.invert_yaxis()
    figure.savefig(path, dpi=90)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"workloads or groups: {', '.join(WORKLOADS)}")
    parser.add_argument("--job", nargs="+", default=["itemsets", "rules", "closed", "tree"])
    parser.add_argument("--peers", nargs="+", choices=CONTESTANTS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--limit", type=float, default=120, help="seconds allowed for one run")
    parser.add_argument("--chart", type=Path, help="draw the ratios in this picture")
    parser.add_argument("--child", nargs=4, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        run_once(*options.child)
        return
    ratios: dict[str, dict[str, float]] = {}
    for job in options.job:
        for name, workload in WORKLOADS.items():
            is_chosen = not options.names or {name, workload.group} & set(options.names)
            if is_chosen and job in workload.jobs and (ratio := race(job, name, options)):
                ratios.setdefault(job, {})[name] = ratio
    if options.chart:
        draw(ratios, options.chart)


if __name__ == "__main__":
    main()
