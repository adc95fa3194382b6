"""How many of mutmut's faults the tests catch, in the herd's figures, farm, events and codes.

`python -m benchmarks.mutation 400 1` tries 400 of them, drawn with seed 1. It needs `fork`.
"""

import os
import random
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

from .harness import ROOT, show

COPY = ROOT / "build" / "mutation"
MUTATED = ["core/herd/*", "core/farm/*", "core/events/*"] + [
    f"core/mastitis/{name}.py" for name in ("coding", "findings", "grounds", "recorded")
]
TESTS = [
    "tests/herd",
    "tests/farm",
    "tests/events",
    "tests/report",
    "tests/test_saved_files.py",
] + [
    f"tests/mastitis/test_{name}.py"
    for name in ("coding", "findings", "reasons", "signs", "recorded")
]
SETTINGS = f"""
[tool.mutmut]
source_paths = ["core"]
# A fork of a process that has used Typst hangs, which would count as a kill.
process_isolation = "forkserver"
only_mutate = {MUTATED}
also_copy = ["assets", "docs", "ui", "pages"]
pytest_add_cli_args_test_selection = {TESTS}
pytest_add_cli_args = ["-m", "not hypothesis", "-k", "not docs_run"]
"""
DECORATED = re.compile(
    r"^( *)@(\w*property|contextmanager)\n( *def (\w+).*\n(?:\1[ )].*\n|\n)*)", re.M
)


def mutmut(*arguments: str) -> str:
    command = [Path(sys.executable).with_name("mutmut"), *arguments]
    one_thread = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.run(command, cwd=COPY, env=one_thread, capture_output=True, text=True).stdout


def prepare() -> None:
    shutil.rmtree(COPY, ignore_errors=True)
    for folder in ("core", "tests", "assets", "docs", "ui", "pages"):
        shutil.copytree(ROOT / folder, COPY / folder)
    (COPY / "pyproject.toml").write_text((ROOT / "pyproject.toml").read_text() + SETTINGS)
    # mutmut passes over decorated functions, and much of a review is cached properties.
    for path in (path for pattern in MUTATED for path in COPY.glob(pattern) if path.is_file()):
        path.write_text(DECORATED.sub(r"\3\1\4 = \2(\4)\n\n", path.read_text()))


def outcomes() -> dict[str, str]:
    return dict(re.findall(r"^ *(core\S+): (.+)$", mutmut("results", "--all", "true"), re.M))


if __name__ == "__main__":
    size, seed = map(int, sys.argv[1:3])
    prepare()
    mutmut("run", "none")  # It makes the mutants before it finds that none has this name.
    everything = sorted(outcomes())
    drawn = random.Random(seed).sample(everything, size)
    mutmut("run", *drawn)
    found = outcomes()
    counts = Counter(found[name] for name in drawn)
    show(
        f"{size} of {len(everything):,} mutants. `mutmut show NAME`, in {COPY}, shows a survivor",
        [{"Outcome": name, "Mutants": n, "Share": f"{n / size:.1%}"} for name, n in counts.items()],
    )
