"""Times `pumice eig` beside SciPy's eigsh and lobpcg, and prints a Markdown table.

Usage: eigen.py PUMICE PAIRS MATRIX...   where a matrix is a Matrix Market file or NAME:SIZE of
problems.py. A peer's cell says so if it is too slow or finds other values.
"""

import json
import multiprocessing
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import problems
import pyamg
import scipy.io
import scipy.sparse as sp
from scipy.sparse.linalg import eigsh, lobpcg

PATIENCE = 3.0
Peer = Callable[[Any, list[float]], Any]


def by_lanczos(matrix: Any, known: list[float]) -> Any:
    return eigsh(matrix, len(known), which="SA", tol=1e-8)[0]


def by_shift_and_invert(matrix: Any, known: list[float]) -> Any:
    """It is told a good shift for an indefinite matrix, which Pumice has to find."""
    shift = 0 if known[0] > 0 else 2 * known[0] - known[-1]
    return eigsh(sp.csc_matrix(matrix), len(known), sigma=shift, tol=1e-8)[0]


def by_lobpcg(matrix: Any, known: list[float]) -> Any:
    start = np.random.default_rng(0).standard_normal((matrix.shape[0], len(known)))
    cycle = pyamg.smoothed_aggregation_solver(matrix).aspreconditioner() if known[0] > 0 else None
    tolerance = 1e-8 * max(abs(value) for value in known)
    return lobpcg(matrix, start, M=cycle, tol=tolerance, maxiter=5000, largest=False)[0]


def run_peer(peer: Peer, matrix: Any, known: list[float], pipe: Any) -> None:
    warnings.simplefilter("ignore")
    start = time.perf_counter()
    values = np.sort(peer(matrix, known))
    seconds = time.perf_counter() - start
    pipe.send(f"{seconds:.3f}" if np.allclose(values, known, rtol=1e-6, atol=0) else "other values")


def time_peer(peer: Peer, matrix: Any, known: list[float]) -> str:
    receiver, sender = multiprocessing.Pipe()
    process = multiprocessing.Process(target=run_peer, args=(peer, matrix, known, sender))
    process.start()
    cell = str(receiver.recv()) if receiver.poll(PATIENCE) else f"over {PATIENCE:g}"
    process.kill()
    return cell


def measure(pumice: str, pairs: str, source: str, folder: Path) -> str:
    name, _, size = source.partition(":")
    if size:
        source = str(folder / "problem.mtx")
        scipy.io.mmwrite(source, problems.PROBLEMS[name](int(size)))
    command = [pumice, "eig", source, "-k", pairs, "--json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    matrix = sp.csr_matrix(scipy.io.mmread(source)) * 1.0
    cells = [
        f"{Path(name).name.split('.')[0]} {size}".strip(),
        f"{report['rows']:,}",
        f"{report['preconditioner']}, {report['iterations']}",
        f"{report['setup_seconds'] + report['solve_seconds']:.3f}",
    ]
    peers = (by_shift_and_invert, by_lanczos, by_lobpcg)
    cells += [time_peer(peer, matrix, report["eigenvalues"]) for peer in peers]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    pumice, pairs, *sources = sys.argv[1:]
    print("| Matrix | Rows | Iterations | Pumice | eigsh, inverted | eigsh | lobpcg |")
    print("|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as folder:
        for source in sources:
            print(measure(pumice, pairs, source, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
