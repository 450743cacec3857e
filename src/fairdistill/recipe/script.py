"""Knowing the running script by its code, so that an edit to it makes its stage again."""

import sys
from pathlib import Path

from fairdistill.files import fingerprint
from fairdistill.plugins import code_fingerprint
from fairdistill.runs.folder import ScriptVersion
from fairdistill.scaffold import FOLDERS, shipped_root

_RELEASED = {
    "236ec2ff4da1708cec5da71a9e898cba",  # dpo_fair.py
    "90ec5a860e01879c26c46c8534b9b28e",  # measure_teacher.py
    "665ddf636b5e8f6f2a54ad593a098da2",  # sft_fair.py
    "3b23d33a3d5fe4fe8c238bdd61abf72c",  # train_router.py
    "87bad77b032f1c2a3d28de2dcce6a5ce",  # build_crowdeval.py
    "cc3dc0fd9443e4665596ae52201682e0",  # run_bmil.py
    "8924c67fbb01ef0b519c889200c23d53",  # run_cbm.py
    "41c389def4d41d7845930aafe80aad3e",  # run_bmil.py, format 2
    "b59050f333275eb0ac0c52e8c00d86d3",  # run_cbm.py, format 2
}
"""The scripts of earlier formats, which still work and do what the shipped ones do."""


def running_script() -> ScriptVersion | None:
    """Fingerprint the main script, with the modules that it has imported from its own folder."""
    name = getattr(sys.modules["__main__"], "__file__", None)
    if not name or not name.endswith(".py") or not Path(name).is_file():
        return None
    main = Path(name).resolve()
    own = code_fingerprint(main)
    if own in _RELEASED or own in _shipped():
        return ScriptVersion(fingerprint=own, edited=False)
    beside = sorted(path for path in _imported_from(main.parent) if path != main)
    return ScriptVersion(fingerprint=fingerprint(own, [code_fingerprint(path) for path in beside]), edited=True)


def _shipped() -> set[str]:
    return {code_fingerprint(path) for name in FOLDERS for path in (shipped_root() / name).glob("*.py")}


def _imported_from(folder: Path) -> set[Path]:
    """List the imported files of the modules and packages that stand directly in a folder."""
    found = set()
    for name, module in list(sys.modules.items()):
        file, top = getattr(module, "__dict__", {}).get("__file__"), name.partition(".")[0]
        if isinstance(file, str) and file.endswith(".py") and top != "fairdistill":
            path = Path(file).absolute()
            if path == folder / f"{top}.py" or path.is_relative_to(folder / top):
                found.add(path)
    return found
