#!/usr/bin/env python3
"""Race the luckygrid command against OR-Tools CP-SAT (pip install ortools).

Both solve the same seeded puzzles and must agree. Our time includes building the model, in a new
process for each puzzle; CP-SAT's is its solve call alone, on one worker.
"""

import argparse
import json
import random
import statistics
import subprocess
import time

from ortools.sat.python import cp_model


def seven_counts(size: int) -> list[int]:
    return [k for k in range(size + 1) if set(str(4 * size + 3 * k)) <= set("47")]


def puzzle(binary: str, size: int, seed: int) -> list[str]:
    """A winning grid with a tenth to nine tenths of its cells shown. Odd seeds get a block of
    fours as well, which often spoils it."""
    new = subprocess.check_output([binary, "--new", str(size), "--seed", str(seed)], text=True)
    dice = random.Random(seed)
    shown = dice.uniform(0.1, 0.9)
    filled = ours(binary, new.split())[2]
    grid = [[cell if dice.random() < shown else "." for cell in row] for row in filled]
    side = dice.randint(1, size - min(seven_counts(size))) if seed % 2 else 0
    for row in grid[:side]:
        row[:side] = "4" * side
    return ["".join(row) for row in grid]


def ours(binary: str, grid: list[str]) -> tuple[int | None, float, list[str]]:
    output = subprocess.check_output([binary, "--json"], input="\n".join(grid), text=True)
    reply = json.loads(output)
    return reply["sum"], reply["solve_seconds"], reply["grid"]


def cp_sat(grid: list[str]) -> tuple[int | None, float]:
    size = len(grid)
    model = cp_model.CpModel()
    allowed = cp_model.Domain.from_values(seven_counts(size))
    rows = [[model.new_bool_var("") if c == "." else int(c == "7") for c in row] for row in grid]
    columns = [[row[col] for row in rows] for col in range(size)]
    totals = []
    for lines in (rows, columns):
        counts = [model.new_int_var_from_domain(allowed, "") for _ in lines]
        for line, count in zip(lines, counts, strict=True):
            model.add(count == cp_model.LinearExpr.sum(line))
        totals.append(cp_model.LinearExpr.sum(counts))
    model.add(totals[0] == totals[1])  # Implied, but CP-SAT proves much faster with it.
    model.minimize(totals[0])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    start = time.process_time()
    won = solver.solve(model) == cp_model.OPTIMAL
    seconds = time.process_time() - start
    return 4 * size * size + 3 * round(solver.objective_value) if won else None, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--size", type=int, default=66)
    parser.add_argument("--count", type=int, default=40)
    args = parser.parse_args()
    our_times, their_times = [], []
    for seed in range(args.count):
        grid = puzzle(args.binary, args.size, seed)
        expected, their_time = cp_sat(grid)
        found, our_time, _ = ours(args.binary, grid)
        if found != expected:
            raise SystemExit(f"seed {seed}: luckygrid says {found}, and CP-SAT {expected}")
        our_times.append(our_time)
        their_times.append(their_time)
    us, them = statistics.geometric_mean(our_times), statistics.geometric_mean(their_times)
    print(f"luckygrid {us * 1e3:.3f} ms, CP-SAT {them * 1e3:.1f} ms: {them / us:.0f} times as fast")


if __name__ == "__main__":
    main()
