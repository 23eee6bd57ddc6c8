#!/usr/bin/env python3
"""Race `minesweeper generate --no-guess` against ms_toollib (pip install ms_toollib).

Each makes 30x16 boards on one core. Our time includes starting the process and printing.
"""

import argparse
import subprocess
import time

import ms_toollib


def ours(binary: str, mines: int, count: int) -> float:
    options = ["--size", f"30x16x{mines}", "--start", "3,7", "--count", str(count)]
    start = time.perf_counter()
    subprocess.run([binary, "generate", "--no-guess", *options], capture_output=True, check=True)
    return count / (time.perf_counter() - start)


def theirs(count: int) -> float:
    start = time.perf_counter()
    made = sum(ms_toollib.laymine_solvable(16, 30, 99, 3, 7)[1] for _ in range(count))
    return made / (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    args = parser.parse_args()
    us, them = ours(args.binary, 99, 2000), theirs(300)
    print(f"99 mines: {us:.0f} boards a second, ms_toollib {them:.0f}: {us / them:.1f} times")
    for mines, count in ((130, 10), (170, 200), (240, 40)):
        print(f"{mines} mines: {ours(args.binary, mines, count):.1f} boards a second")


if __name__ == "__main__":
    main()
