"""The config keys that a script sets for a run, and that later commands keep."""

from collections.abc import Sequence

from fairdistill.config import RunConfig, load_config, own_keys
from fairdistill.progress import notice
from fairdistill.runs.folder import RunFolder


def load_run_config(name: str, overrides: Sequence[str]) -> RunConfig:
    """Load a config with the keys that scripts have set in its run's folder. The user's own keys win."""
    config = load_config(name, overrides)
    if not (stored := RunFolder(config.out).record().settings):
        return config
    given = own_keys(name, overrides)
    kept = [f"{key}={value}" for key, value in stored.items() if key not in given and not _may_run_code(key, value)]
    continued = load_config(name, [*kept, *overrides])
    if continued.model_dump() != config.model_dump():
        notice(f"Keeping {', '.join(kept)}, as an earlier script set in {config.out}")
    return continued


def remember_settings(folder: RunFolder, settings: Sequence[str]) -> None:
    """Store a script's `key=value` settings in the run's record."""
    with folder.editing_record() as record:
        record.settings |= {key: value for key, _, value in (setting.partition("=") for setting in settings)}


def _may_run_code(key: str, value: str) -> bool:
    """A stored file must not ask for code to be imported or run, so such settings are not kept."""
    return (
        ":" in value or "\\" in value or any(word in key for word in ("trust_remote_code", "launcher", "engine_args"))
    )
