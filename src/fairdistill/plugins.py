"""The user's own code, named in a config as `module:attribute`."""

import ast
import importlib
import inspect
import os
import re
import sys
from pathlib import Path
from typing import Any

from fairdistill.errors import UserError
from fairdistill.files import fingerprint

_NAME = re.compile(r"[A-Za-z_]\w*(\.[A-Za-z_]\w*)*:[A-Za-z_]\w*")


def is_plugin(name: str) -> bool:
    """Tell whether a name has the form `module:attribute`."""
    return _NAME.fullmatch(name) is not None


def load_plugin(name: str) -> Any:
    """Import the function or class that `module:attribute` names, from the environment or the working folder.

    Call it only with names from the user's config or command line: a stored file must not import code unasked.
    """
    if not is_plugin(name):
        raise UserError(f"{name!r} does not name your own code. Write it as module:attribute, such as my_code:vote.")
    module_name, _, attribute = name.partition(":")
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        module = importlib.import_module(module_name)
    except (ImportError, SyntaxError) as error:
        raise UserError(
            f"Cannot import {name}: {error}. The module must be installed, or stand in the working folder."
        ) from error
    found = getattr(module, attribute, None)
    if not callable(found):
        raise UserError(f"Cannot import {name}: {module_name} has no function or class called {attribute}.")
    return found


def code_fingerprint(path: Path) -> str:
    """Digest a Python file's code. Comments, layout and the module's docstring do not count."""
    module = ast.parse(path.read_bytes())
    if ast.get_docstring(module) is not None:
        del module.body[0]
    return fingerprint(ast.unparse(module))


def plugin_fingerprint(name: str) -> str:
    """Digest the module that holds a plugin, so that editing it makes stale whatever it made."""
    load_plugin(name)
    source = inspect.getsourcefile(sys.modules[name.partition(":")[0]])
    return fingerprint(name, source and code_fingerprint(Path(source)))
