#!/usr/bin/env python3
"""Race solvers that MiniZinc knows on the problems that problems.txt lists.

    race.py BENCHMARKS constraints 'gecode -G std' 'pumpkin -f'

BENCHMARKS is a checkout of MiniZinc/minizinc-benchmarks. Each solver is its name in MiniZinc,
perhaps with -f or flags for flattening. The time to flatten is left out. The first solver's
solutions go back to MiniZinc as data, and it checks them against the model with Gecode.
"""

import argparse
import re
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

AS_DATA = ["--output-mode", "dzn", "--output-objective"]


@dataclass
class Result:
    is_proved: bool
    seconds: float
    # The last solution as data, and its objective.
    solution: str | None
    objective: str | None

    def __str__(self) -> str:
        found = self.objective or ("found" if self.solution is not None else "none")
        return f"{found:>10} {f'{self.seconds:.2f} s' if self.is_proved else 'unproved':>9}"


def minizinc(*args: object, given: str = "") -> str:
    command = ["minizinc", *map(str, args)]
    done = subprocess.run(command, input=given, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(done.stderr)
    return done.stdout


def parse(printed: str, seconds: float) -> Result:
    solutions = printed.split("----------")[:-1]
    if not solutions:
        return Result("UNSATISFIABLE" in printed, seconds, None, None)
    objective = re.search(r"_objective = (-?\d+);", solutions[-1])
    if objective is None:
        return Result(True, seconds, solutions[-1], None)
    data = solutions[-1].replace(objective[0], "")
    return Result("==========" in printed, seconds, data, objective[1])


def run(solver: str, files: list[Path], limit: float, folder: Path) -> Result:
    flat, output = folder / "flat.fzn", folder / "flat.ozn"
    name, *own = solver.split()
    minizinc("-c", "--solver", name, *own, *AS_DATA, "--fzn", flat, "--ozn", output, *files)
    flags = ["--time-limit", str(round(limit * 1000)), *(it for it in own if it == "-f")]
    if not flat.read_text().rstrip().endswith("satisfy;"):
        flags.append("-a")
    start = time.perf_counter()
    printed = minizinc("--solver", name, *flags, flat)
    seconds = time.perf_counter() - start
    return parse(minizinc("--ozn-file", output, given=printed), seconds)


def is_accepted(result: Result, files: list[Path], folder: Path) -> bool:
    data = folder / "solution.dzn"
    data.write_text(result.solution or "")
    flags = ["--solver", "gecode", "-G", "std", "--allow-multiple-assignments", *AS_DATA]
    again = parse(minizinc(*flags, data, *files), 0)
    return again.solution is not None and again.objective == result.objective


def contradict(results: list[Result]) -> bool:
    proofs = {(it.solution is None, it.objective) for it in results if it.is_proved}
    is_found = any(it.solution is not None for it in results)
    return len(proofs) > 1 or (is_found and (True, None) in proofs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmarks", type=Path)
    parser.add_argument("solvers", nargs="+")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--only", default="", help="a part of a problem's path")
    args = parser.parse_args()

    table = []
    for line in Path(__file__).with_name("problems.txt").read_text().splitlines():
        if args.only in line:
            files = [args.benchmarks / name for name in line.split()]
            with tempfile.TemporaryDirectory() as name:
                row = [run(solver, files, args.seconds, Path(name)) for solver in args.solvers]
                is_right = row[0].solution is None or is_accepted(row[0], files, Path(name))
            remarks = ["REJECTED"] * (not is_right) + ["CONTRADICTION"] * contradict(row)
            print(f"{line.split('/')[0]:26}", *row, *remarks, flush=True)
            table.append(row)

    common = [row for row in table if all(it.is_proved for it in row)]
    for place, solver in enumerate(args.solvers):
        times = [row[place].seconds for row in common] or [float("nan")]
        print(
            f"{solver}: proves {sum(row[place].is_proved for row in table)} of {len(table)};",
            f"on the {len(common)} that all prove, {sum(times):.2f} s in all,",
            f"and {statistics.geometric_mean(times):.3f} s as a geometric mean",
        )


if __name__ == "__main__":
    main()
