"""Break consent/ and the gateway one guard at a time, in a copy, and see a test fail each time.

A mutant forces a condition true or false, drops one side of an `and` or `or`, moves the edge of a
comparison, swaps `min` and `max`, flips a returned truth value, or removes a statement.
"""

import argparse
import ast
from collections.abc import Iterator
import compileall
import copy
import importlib
import multiprocessing
import os
from pathlib import Path
from py_compile import PycInvalidationMode
import resource
import shutil
import sys
from tempfile import TemporaryDirectory

import pytest

ROOT = Path(__file__).parent.parent
PACKAGE = Path("custom_components/second_thought")
CONSENT_TESTS = sorted(map(str, Path("tests/consent").glob("test_*.py")))
GATEWAY = PACKAGE / "execution/gateway.py"
GATEWAY_TESTS = ["tests/promise/test_gateway.py"]
# A mutant that loops for ever has failed its test.
PROCESSOR_SECONDS = 30

# Imported once, before forking.
_SLOW_IMPORTS = (
    "hypothesis",
    "homeassistant.bootstrap",
    "homeassistant.components.assist_pipeline",
    "homeassistant.components.bluetooth",
    "homeassistant.components.wyoming",
    "google.genai",
)
_EDGES = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}


def changes(node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    """Yield a part of the node, and what to put in its place."""
    conditions = [node.test] if isinstance(node, ast.If | ast.IfExp) else getattr(node, "ifs", [])
    for test in conditions:
        # The condition still runs, as it may bind a name.
        yield test, ast.BoolOp(ast.And(), [test, ast.Constant(False)])
        yield test, ast.BoolOp(ast.Or(), [test, ast.Constant(True)])
    match node:
        case ast.BoolOp(op, values):
            for value in values:
                yield value, ast.Constant(isinstance(op, ast.And))
        case ast.Compare(left, ops, rights):
            for index, op in enumerate(ops):
                if edge := _EDGES.get(type(op)):
                    yield node, ast.Compare(left, [*ops[:index], edge(), *ops[index + 1 :]], rights)
        case ast.Call(ast.Name(name) as function) if name in _OPPOSITES:
            yield function, ast.Name(_OPPOSITES[name])
        case ast.Return(ast.Constant(bool(truth)) as value):
            yield value, ast.Constant(not truth)
        case (
            ast.Expr(ast.Call() | ast.Await())
            | ast.Assign([ast.Attribute() | ast.Subscript()])
            | ast.AugAssign()
            | ast.Raise()
            | ast.Return(None)
        ):
            yield node, ast.Pass()


def mutants(source: str) -> Iterator[tuple[str, str]]:
    """Yield a description and the source of each mutant."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        for old, new in changes(node):
            mutated = copy.deepcopy(tree, memo={id(old): new})
            change = f"{ast.unparse(old)[:70]!r} to {ast.unparse(new)[-70:]!r}"
            yield f"{old.lineno}: {change}", ast.unparse(mutated)


def tests_for(path: Path) -> list[str]:
    """Return the test files, the likeliest to fail first."""
    if path == GATEWAY:
        return GATEWAY_TESTS
    return sorted(CONSENT_TESTS, key=lambda test: path.stem not in test)


def passes(folder: Path, tests: list[str]) -> bool:
    """Run tests on the copy, in a process of their own."""

    def run() -> None:
        os.chdir(folder)
        sys.path[0] = str(folder)
        resource.setrlimit(resource.RLIMIT_CPU, (PROCESSOR_SECONDS, PROCESSOR_SECONDS))
        with Path(os.devnull).open("w") as nowhere:
            os.dup2(nowhere.fileno(), 1)
            os.dup2(nowhere.fileno(), 2)
        options = ["-x", "--tb=no", "--assert=plain", f"--basetemp={folder / 'temporary'}"]
        # Without tests/conftest.py, which is slow to import and which none of these need.
        sys.exit(pytest.main([*options, f"--confcutdir={Path(tests[0]).parent}", *tests]))

    process = multiprocessing.get_context("fork").Process(target=run)
    process.start()
    process.join()
    return process.exitcode == 0


def survivors(folder: Path, path: Path) -> tuple[int, list[str]]:
    """Return how many mutants a file has, and those that no test noticed."""
    file, tests = folder / path, tests_for(path)
    original, survived = file.read_text(), []
    each = list(mutants(original))
    # Rewritten as a mutant is, to show that the rewriting alone fails no test.
    file.write_text(ast.unparse(ast.parse(original)))
    if each and not passes(folder, tests):
        sys.exit(f"The tests of {path} fail with no mutant.")
    for description, source in each:
        file.write_text(source)
        if passes(folder, tests):
            survived.append(f"{path}:{description}")
    file.write_text(original)
    return len(each), survived


def main() -> None:
    """Print the survivors, and fail if there are any."""
    parser = argparse.ArgumentParser(description=__doc__)
    every_file = [*sorted((PACKAGE / "consent").glob("*.py")), GATEWAY]
    parser.add_argument("files", nargs="*", type=Path, default=every_file)
    options = parser.parse_args()
    for module in _SLOW_IMPORTS:
        importlib.import_module(module)
    total, missed = 0, 0
    with TemporaryDirectory() as name:
        folder = Path(name)
        for part in ("custom_components", "rig", "tests"):
            shutil.copytree(
                ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__")
            )
        shutil.copy(ROOT / "pyproject.toml", folder)
        # By hash, as two mutants can have the same size and time.
        compileall.compile_dir(folder, quiet=1, invalidation_mode=PycInvalidationMode.CHECKED_HASH)
        for path in options.files:
            count, survived = survivors(folder, path)
            total, missed = total + count, missed + len(survived)
            print(*survived, f"{path}: {count - len(survived)} of {count}", sep="\n", flush=True)
    print(f"{total - missed} of {total} mutants failed a test.")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
