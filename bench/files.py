#!/usr/bin/env python3
"""Times the reading of 100 MB Matrix Market files into CSR: files.py READ_FILE.

READ_FILE is the program built from read_file.c. Pumice, SciPy's mmread + tocsr and a plain read
of the bytes take turns on a file in the page cache, and the best time of each is printed.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import problems
import scipy.io  # type: ignore[import-untyped]
import scipy.sparse as sp  # type: ignore[import-untyped]

ROUNDS = 5


def shuffled(matrix: sp.csr_matrix) -> sp.coo_matrix:
    listed = matrix.tocoo()
    order = np.random.default_rng(1).permutation(listed.nnz)
    where = (listed.row[order], listed.col[order])
    return sp.coo_matrix((listed.data[order], where), listed.shape)


def write_files(path: Path) -> Iterator[str]:
    """Writes each kind of file to `path` in turn, and yields its description."""
    for values, problem, edge, symmetric_edge, digits in (
        ("17 digits", problems.darcy, 73, 88, 17),
        ("short", problems.poisson, 96, 114, None),
    ):
        general = problem(edge).sorted_indices()
        for order, matrix, symmetry in (
            ("by row", general, "general"),
            ("by column", general.tocsc(), "general"),
            ("shuffled", shuffled(general), "general"),
            ("symmetric", sp.tril(problem(symmetric_edge), format="csc"), "symmetric"),
        ):
            scipy.io.mmwrite(path, matrix, symmetry=symmetry, precision=digits)
            yield f"{values}, {order}"


def read_bytes(path: Path) -> int:
    block = bytearray(256 << 10)
    with path.open("rb", buffering=0) as file:
        return sum(iter(lambda: file.readinto(block), 0))


def read_with_scipy(path: Path) -> int:
    return int(scipy.io.mmread(path).tocsr().nnz)


def timed(read: Callable[[Path], int], path: Path) -> tuple[float, int]:
    start = time.perf_counter()
    result = read(path)
    return time.perf_counter() - start, result


def compare(program: str, path: Path) -> str:
    ours = peer = floor = float("inf")
    for _ in range(ROUNDS):
        output = subprocess.check_output([program, path], text=True)
        seconds, peak_bytes, csr_bytes, entries = map(float, output.split())
        peer_seconds, peer_entries = timed(read_with_scipy, path)
        if entries != peer_entries:
            sys.exit(f"Pumice read {entries:.0f} entries and SciPy {peer_entries}")
        ours, peer = min(ours, seconds), min(peer, peer_seconds)
        floor = min(floor, timed(read_bytes, path)[0])
    return (
        f"{path.stat().st_size / 1e6:5.0f} {ours * 1e3:9.1f} {peer * 1e3:9.1f} "
        f"{peer / ours:8.2f} {floor * 1e3:9.1f} {peak_bytes / csr_bytes:10.2f}"
    )


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(f"Matrix Market to CSR, against SciPy {scipy.__version__}")
    print(f"{'file':22}    MB Pumice ms  SciPy ms speed-up  floor ms peak / CSR")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "matrix.mtx")
        for description in write_files(path):
            print(f"{description:22} {compare(sys.argv[1], path)}", flush=True)


if __name__ == "__main__":
    main()
