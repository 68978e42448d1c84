"""Plant faults in a copy of the rules, one at a time, and list those that no test notices.

    pip install -e ".[mutation]"
    python tests/mutation.py --seed 1 --count 100
    python tests/mutation.py --seed 1 --count 100 --only 17 42    # these two again, after adding tests

The faults are cosmic-ray's. The seed draws places in `ufr_desktop/crayon` and `ufr_desktop/de18`, then one
fault for each, so that a `+`, which has eleven, weighs no more than an `and`. Type annotations are left out.
A mutant meets the everyday tests of its own package that reach its line, quickest first, until one fails.
The copy has no reference data beside it, so only tests that every checkout can run count.

A survivor is either a gap in the tests or no change in behaviour: read it to tell which. A test that is
served from a cache does not reach the cached lines, so the score can be too low. Needs Linux.
"""

import argparse
import compileall
import multiprocessing
import os
import random
import resource
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path
from typing import NamedTuple

import coverage
import pytest
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

PACKAGES = ("crayon", "de18")
CHECKOUT = Path(__file__).resolve().parents[1]
LIBRARIES = ("hypothesis", "networkx", "numpy", "shapely", "PySide6.QtWidgets", "PySide6.QtTest")
PYTEST = ("-x", "-q", "--tb=line", "--assert=plain", "-p", "no:cacheprovider")
GRACE = 10  # seconds, for imports and for fixtures that another test had paid for
MEMORY = 4 << 30
FORK = multiprocessing.get_context("fork")


class Mutant(NamedTuple):
    path: Path
    line: int
    statement: int  # the line on which its statement begins
    operator: str
    occurrence: int


def sample(seed, count):
    """That many mutants, each at a place of its own. A larger count draws the same ones first."""
    kinds = {name: get_operator(name) for name in sorted(operator_names())}
    operators = {name: kind() for name, kind in kinds.items() if not kind.arguments()}
    places = defaultdict(list)
    for package in PACKAGES:
        for path in sorted(Path("ufr_desktop", package).rglob("*.py")):
            nodes = list(filter(may_change, ast_nodes(get_ast(path.read_text("utf-8")))))
            for name, operator in operators.items():
                found = [(node, span) for node in nodes for span in operator.mutation_positions(node)]
                for occurrence, (node, span) in enumerate(found):
                    if not in_annotation(node):
                        statement = (node.search_ancestor("simple_stmt") or node).start_pos[0]
                        places[path, span].append(Mutant(path, span[0][0], statement, name, occurrence))
    dice = random.Random(seed)
    print(f"{count} of {len(places)} places, seed {seed}", flush=True)
    return [dice.choice(places[place]) for place in dice.sample(sorted(places), len(places))[:count]]


def may_change(node):
    """Most nodes are names and punctuation, which no operator need be asked about."""
    return node.type not in ("name", "string", "newline", "trailer") and node not in list("()[]{}.,:=")


def in_annotation(node):
    while parent := node.parent:
        before = node.get_previous_sibling()
        if before == "->" or (before == ":" and parent.type in ("tfpdef", "annassign")):
            return True
        node = parent
    return False


def file_of(test):
    return test.partition("::")[0]


class Recorder:
    """A pytest plugin that notes each test's lines and time."""

    def __init__(self, tracer):
        self.tracer, self.seconds = tracer, {}

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item):
        self.tracer.switch_context(file_of(item.nodeid))  # a fixture may serve the whole file

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_call(self, item):
        self.tracer.switch_context(item.nodeid)

    def pytest_runtest_logstart(self, nodeid):
        self.seconds[nodeid] = -time.process_time()

    def pytest_runtest_logfinish(self, nodeid):
        self.seconds[nodeid] += time.process_time()


class Selector:
    """A pytest plugin that runs just these tests, in this order, each for little more than its seconds."""

    def __init__(self, tests):
        self.tests = tests

    def pytest_runtest_logstart(self, nodeid):
        signal.setitimer(signal.ITIMER_PROF, GRACE + self.tests[nodeid])

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items):
        by_name = {item.nodeid: item for item in items}
        items[:] = [by_name[test] for test in self.tests]


def record(package):
    """Each test's seconds, and what reaches each line: tests, their files' fixtures, or "" for the import."""
    tracer = coverage.Coverage(data_file=None, source=[f"ufr_desktop/{package}"])
    recorder = Recorder(tracer)
    with tracer.collect():
        if pytest.main([*PYTEST, f"tests/{package}"], [recorder]):
            raise SystemExit("The tests fail with no fault planted.")
    data = tracer.get_data()
    lines = {
        Path(name).relative_to(Path.cwd()): data.contexts_by_lineno(name) for name in data.measured_files()
    }
    return recorder.seconds, lines


def run_tests(tests):
    """The limit is on processor time, so a busy machine catches no more mutants than an idle one."""
    signal.setitimer(signal.ITIMER_PROF, GRACE)
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    sys.dont_write_bytecode = True
    for stream in (sys.stdout, sys.stderr):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    files = dict.fromkeys(map(file_of, tests))
    sys.exit(int(pytest.main([*PYTEST, *files], [Selector(tests)])))


def trial(mutant, seconds, lines):
    """What becomes of the mutant, and its line as mutated."""
    source = mutant.path.read_text("utf-8")
    mutated = mutate_code(source, get_operator(mutant.operator)(), mutant.occurrence)
    shown = mutated.splitlines()[mutant.line - 1].strip()
    reaching = lines[mutant.path].get(mutant.line) or lines[mutant.path].get(mutant.statement)
    if not reaching:
        return "unreached", shown
    tests = sorted((test for test in seconds if {"", file_of(test), test} & {*reaching}), key=seconds.get)
    Path(cache_from_source(mutant.path)).unlink(missing_ok=True)
    mutant.path.write_text(mutated, "utf-8")
    process = FORK.Process(target=run_tests, args=({test: seconds[test] for test in tests},))
    process.start()
    process.join()
    mutant.path.write_text(source, "utf-8")
    compileall.compile_file(mutant.path, quiet=1)
    return {0: "survived", -signal.SIGPROF: "timed out"}.get(process.exitcode, "caught"), shown


def score(seed, count, only):
    mutants = dict(enumerate(sample(seed, count), 1))
    for library in LIBRARIES:  # once, not once for each mutant
        import_module(library)
    records, fates = {}, Counter()
    for package in PACKAGES:
        with ProcessPoolExecutor(1, FORK) as apart:
            records[package] = apart.submit(record, package).result()
    for number in only or mutants:
        mutant = mutants[number]
        fate, shown = trial(mutant, *records[mutant.path.parts[1]])
        fates[fate] += 1
        print(f"{number} {fate}: {mutant.path}:{mutant.line} {mutant.operator}\n    {shown}", flush=True)
    print(", ".join(f"{total} {fate}" for fate, total in fates.most_common()))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--only", type=int, nargs="+", metavar="NUMBER", help="just these of the sample")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "project")
        for name in ("ufr_desktop", "tests", "maps", "assets", "docs"):
            shutil.copytree(CHECKOUT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(CHECKOUT / "pyproject.toml", copy)
        os.chdir(copy)
        sys.path[0] = str(copy)
        compileall.compile_dir(copy, quiet=1)
        score(arguments.seed, arguments.count, arguments.only)


if __name__ == "__main__":
    main()
