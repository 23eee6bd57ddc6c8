#!/usr/bin/env python3
"""Race the roster benchmark against OR-Tools CP-SAT (pip install ortools).

Both prove the cheapest of the rosters in ../roster.rs, and must agree. Our time includes building
the model; CP-SAT's is its solve call alone, on one worker.
"""

import statistics
import subprocess
import time
from collections import defaultdict

from ortools.sat.python import cp_model

DAYS = 28


def cp_sat(people: int, seed: int) -> tuple[int, float]:
    state = seed

    def draw(below: int) -> int:
        nonlocal state
        state = state * 48_271 % 2_147_483_647
        return state % below

    model, total = cp_model.CpModel(), cp_model.LinearExpr.sum
    works = [[model.new_bool_var("") for _ in range(DAYS)] for _ in range(people)]
    for day in range(DAYS):
        model.add(total([row[day] for row in works]) == people * (45 + draw(25)) // 100)
    for row in works:
        model.add_linear_constraint(total(row), 14, 18)
        for monday in range(0, DAYS, 7):
            model.add_linear_constraint(total(row[monday : monday + 7]), 3, 5)
        for day in range(DAYS - 4):
            model.add(total(row[day : day + 5]) <= 4)
    model.minimize(total([(10 + draw(20)) * shift for row in works for shift in row]))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2  # At the default, it can stall for minutes.
    start = time.process_time()
    if solver.solve(model) != cp_model.OPTIMAL:
        raise SystemExit(f"{people} people, seed {seed}: CP-SAT proves no roster cheapest")
    return round(solver.objective_value), time.process_time() - start


def main() -> None:
    bench = ["cargo", "bench", "--quiet", "--package", "constraints", "--bench", "roster"]
    times: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for line in subprocess.check_output(bench, text=True).splitlines():
        people, seed, cost, seconds = line.split()
        expected, their_time = cp_sat(int(people), int(seed))
        if int(cost) != expected:
            raise SystemExit(f"{people} people, seed {seed}: we say {cost}, and CP-SAT {expected}")
        times[people].append((float(seconds), their_time))
    for people, pairs in times.items():
        us, them = map(statistics.geometric_mean, zip(*pairs, strict=True))
        print(f"{people} people: constraints {us * 1e3:.0f} ms, CP-SAT {them * 1e3:.0f} ms")


if __name__ == "__main__":
    main()
