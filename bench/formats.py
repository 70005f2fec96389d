#!/usr/bin/env python3
"""Times conversions, products, transposes and sums: formats.py FORMATS FOLDER [NAME-EDGE ...].

FORMATS is the program built from formats.c, and FOLDER caches the problems. SciPy does the same
where it has the format, on one thread. Times are medians.
"""

import statistics
import subprocess
import sys
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np
import scipy.sparse as sp  # type: ignore[import-untyped]
from common import problem_file

PROBLEMS = ("darcy-100", "elasticity-40", "graph-64")
BLOCK = 3


def read_problem(path: Path) -> sp.csr_matrix:
    with path.open("rb") as file:
        rows, entries, _ = np.fromfile(file, np.int64, 3)
        starts, columns = (np.fromfile(file, np.int32, count) for count in (rows + 1, entries))
        return sp.csr_matrix((np.fromfile(file, np.float64), columns, starts), (rows, rows))


def peer_work(matrix: sp.csr_matrix, verb: str, name: str) -> Callable[[], object] | None:
    makers = {"CSR": matrix.tocsr, "COO": lambda: matrix.tocoo(copy=True), "CSC": matrix.tocsc}
    if matrix.shape[0] % BLOCK == 0:
        makers["BCSR"] = lambda: matrix.tobsr((BLOCK, BLOCK))
    if name not in makers:
        return None
    stored = matrix.T.tocsr() if verb == "sum" else makers[name]()
    x = np.ones(matrix.shape[0])
    work: dict[str, Callable[[], object]] = {
        "to": makers[name],
        "from": stored.tocsr,
        "times": lambda: stored @ x,
        "transpose": lambda: matrix.T.tocsr(),
        "sum": lambda: matrix + stored,
    }
    return work[verb]


def compare(program: str, path: Path) -> None:
    matrix = read_problem(path)
    print(f"\n{path.stem:20} Pumice ms  floor ms / floor  SciPy ms speed-up")
    for line in subprocess.check_output([program, path], text=True).splitlines():
        verb, name, *figures = line.split()
        ours, floor = (1e3 * float(figure) for figure in figures)
        row = f"{verb + ' ' + name:20} {ours:9.2f} {floor:9.2f} {ours / floor:7.2f}"
        if work := peer_work(matrix, verb, name):
            peer = 1e3 * statistics.median(timeit.repeat(work, number=1, repeat=3))
            row += f" {peer:9.2f} {peer / ours:8.2f}"
        print(row, flush=True)


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    folder = Path(sys.argv[2])
    folder.mkdir(exist_ok=True)
    for problem in sys.argv[3:] or PROBLEMS:
        name, edge = problem.split("-")
        compare(sys.argv[1], problem_file(folder, name, int(edge)))


if __name__ == "__main__":
    main()
