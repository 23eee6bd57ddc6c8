#!/usr/bin/env python3
"""Race the examples against Pumpkin, on files of github.com/SmilingWayne/puzzlekit-dataset.

From the project's root, with that data set in DATA:

  cargo build --release --examples
  cargo build --release --locked --target-dir target/pumpkin \\
      --manifest-path crates/constraints/benches/peers/pumpkin/Cargo.toml
  crates/constraints/benches/peers/race.py DATA/assets/data/Kakuro/Kakuro_dataset.json

Both are timed from building the model to the verdict on uniqueness, and must agree. An example
starts a new process for each puzzle, while Pumpkin solves a whole file in one.
"""

import argparse
import json
import statistics
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

# The example for each name in the data set.
KINDS = {
    "Mosaic": "mosaic",
    "Kakurasu": "kakurasu",
    "NumberCross": "number_cross",
    "Starbattle": "star_battle",
    "Kakuro": "kakuro",
    "KillerSudoku": "killer_sudoku",
}


class Answer(NamedTuple):
    verdict: str
    milliseconds: float
    cells: list[str]

    def contradicts(self, other: "Answer") -> bool:
        if "unproved" in (self.verdict, other.verdict):
            return False
        if self.verdict == other.verdict == "unique":
            return self.cells != other.cells
        return self.verdict != other.verdict


def load(path: Path) -> tuple[str, dict[str, str]]:
    """The kind of a file's puzzles, and the text of each by its key, without empty lines."""
    file = json.loads(path.read_text(encoding="utf-8"))
    if file.get("name") not in KINDS:
        sys.exit(f"{path}: its name must be one of {', '.join(KINDS)}")
    return KINDS[file["name"]], {
        key: "\n".join(line for line in record["problem"].splitlines() if line.strip())
        for key, record in file["data"].items()
    }


def ours(example: Path, text: str, seconds: float) -> Answer | None:
    """The example's answer, or None if it refuses the text."""
    command = [str(example), "--time-limit", str(seconds)]
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode == 2:
        return None
    *cells, verdict, _, milliseconds, _ = done.stdout.split()
    return Answer(verdict, float(milliseconds), cells)


def pumpkin(binary: Path, kind: str, texts: list[str], seconds: float) -> list[Answer]:
    command = [str(binary), kind, str(seconds)]
    output = subprocess.check_output(command, input="\n\n".join(texts), text=True)
    lines = map(str.split, output.splitlines())
    return [Answer(verdict, float(milliseconds), cells) for verdict, milliseconds, *cells in lines]


def race(path: Path, examples: Path, peer: Path, seconds: float, sample: bool) -> bool:
    """Print a row of the table, and return whether the solvers agree on every puzzle."""
    kind, texts = load(path)
    if sample:
        keys = json.loads(Path(__file__).with_name("sample.json").read_text())[kind]
        texts = {key: texts[key] for key in keys}
    us = {}
    for key, text in texts.items():
        if answer := ours(examples / kind, text, seconds):
            us[key] = answer
        else:
            print(f"{kind} {key}: left out, because the example refuses it", file=sys.stderr)
    if not us:
        sys.exit(f"{path}: there is no puzzle to race")
    them = dict(zip(us, pumpkin(peer, kind, [texts[key] for key in us], seconds), strict=True))

    for key, answer in us.items():
        verdicts = answer.verdict, them[key].verdict
        if answer.contradicts(them[key]) or "unproved" in verdicts:
            print(f"{kind} {key}: {verdicts[0]} here, {verdicts[1]} in Pumpkin", file=sys.stderr)
    row = f"| {kind} | {len(us)} |"
    for measure in (statistics.median, max):
        here, there = (measure([a.milliseconds for a in side.values()]) for side in (us, them))
        row += f" {here:.3f} | {there:.3f} | {there / here:.1f} |"
    print(row, flush=True)
    return not any(us[key].contradicts(them[key]) for key in us)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="NAME_dataset.json")
    parser.add_argument("--examples", type=Path, default="target/release/examples")
    parser.add_argument("--pumpkin", type=Path, default="target/pumpkin/release/pumpkin-peer")
    parser.add_argument("--time-limit", type=float, default=10, help="seconds for each puzzle")
    parser.add_argument("--sample", action="store_true", help="only the puzzles in sample.json")
    args = parser.parse_args()
    print("| Kind | Puzzles | Median, ms | Pumpkin | Ratio | Worst, ms | Pumpkin | Ratio |")
    print("| --- " * 8 + "|")
    agreed = [
        race(path, args.examples, args.pumpkin, args.time_limit, args.sample) for path in args.files
    ]
    if not all(agreed):
        sys.exit("the solvers disagree")


if __name__ == "__main__":
    main()
