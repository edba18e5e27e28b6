"""Lists one source's public module-level names with their parameters, or checks another against that list.

Run it in the source's folder, as `names.py list FILE` or `names.py check FILE`. It needs a process of its
own, because importing `trustindex.wsgi` starts a thread.
"""

import ast
import inspect
import json
import os
import sys
from importlib import import_module
from pathlib import Path

import django

PACKAGES = ("trustindex", "selfcheck", "evaluations", "methodology", "ledger")


def defined_names(path):
    """What the file defines or assigns, and not what it imports."""
    for statement in ast.parse(path.read_bytes()).body:
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield statement.name
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            for target in getattr(statement, "targets", None) or [statement.target]:
                stored = [node for node in ast.walk(target) if isinstance(node, ast.Name)]
                yield from (node.id for node in stored if isinstance(node.ctx, ast.Store))


def parameters_of(thing):
    """Each as its name, its kind and whether it is required. None for what has no signature."""
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return None
    return [(each.name, each.kind.name, each.default is each.empty) for each in parameters]


def public_names():
    found = {}
    for path in sorted(path for package in PACKAGES for path in Path(package).rglob("*.py")):
        if "migrations" in path.parts or path.stem == "__main__":
            continue
        module = import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
        assert Path(module.__file__).samefile(path), f"{module.__name__} came from {module.__file__}"
        names = [*defined_names(path), *getattr(module, "__all__", [])]
        found[module.__name__] = {
            name: parameters_of(getattr(module, name)) for name in names if not name.startswith("_")
        }
    return found


def call_problem(parameters, thing):
    """Why a call that the released parameters allowed would now fail or mean something else, or None."""
    signature = inspect.signature(thing)
    named = [(name, kind, required) for name, kind, required in parameters if not kind.startswith("VAR_")]
    kinds = {kind for _name, kind, _required in parameters}
    for by_position in ({"POSITIONAL_ONLY"}, {"POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD"}):
        for given in (named, [each for each in named if each[2]]):
            arguments = [name for name, kind, _required in given if kind in by_position]
            keywords = {name: name for name, kind, _required in given if kind not in by_position}
            try:
                bound = signature.bind(*arguments, **keywords).arguments
            except TypeError as error:
                return str(error)
            if moved := [name for name in arguments if bound.get(name, name) != name]:
                return f"{moved[0]} is at another position"
    # A class's `*args` and `**kwargs` only go on to its parent, whose parameters it may now show.
    open_ended = set() if inspect.isclass(thing) else {"VAR_POSITIONAL", "VAR_KEYWORD"} & kinds
    lost = open_ended - {each.kind.name for each in signature.parameters.values()}
    return "it no longer takes any number of arguments" if lost else None


def broken_names(released_names):
    for module, names in released_names.items():
        for name, parameters in names.items():
            try:
                thing = getattr(import_module(module), name)
            except (ImportError, AttributeError) as error:
                yield f"{module}.{name}: {error}"
                continue
            if parameters is not None and (problem := call_problem(parameters, thing)):
                yield f"{module}.{name}: {problem}"


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "trustindex.settings"
    django.setup()
    step, file = sys.argv[1], Path(sys.argv[2])
    if step == "list":
        file.write_text(json.dumps(public_names()))
    else:
        sys.exit("\n".join(broken_names(json.loads(file.read_text()))) or 0)
