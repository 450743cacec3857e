"""The recipes, generation scripts, pools, sweeps and DeepSpeed configs that ship with the package."""

from pathlib import Path

from fairdistill.errors import UserError

FOLDERS = ("recipes", "generation", "ds_configs")


def shipped_root() -> Path:
    """Find the folder that holds FOLDERS: inside the wheel, or the root of a checkout that is installed in place."""
    package = Path(__file__).parent
    return package / "shipped" if (package / "shipped").is_dir() else package.parents[1]


def write_scaffold(folder: Path) -> tuple[list[Path], list[Path]]:
    """Copy the shipped files into a folder. Return those written, and those that were kept because they differ."""
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file. Name a folder.")
    root, written, kept = shipped_root(), [], []
    for source in sorted(path for name in FOLDERS for path in (root / name).rglob("*")):
        if source.suffix not in (".py", ".yaml", ".json"):
            continue
        target = folder / source.relative_to(root)
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(source.read_bytes())
            written.append(target)
        elif target.read_bytes() != source.read_bytes():
            kept.append(target)
    return written, kept
