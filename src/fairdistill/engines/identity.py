"""Identities of models that outlast a copy, a new modification time or a new commit on the Hub."""

import hashlib
from collections.abc import Callable, MutableMapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from fairdistill.engines import hardware
from fairdistill.engines.cache import IN_MEMORY, Cache
from fairdistill.engines.checkpoints import Checkpoint, find_checkpoint, folder_identity, model_files
from fairdistill.files import fingerprint
from fairdistill.migrations.cache import has_replies_under
from fairdistill.migrations.stages import CPU_DTYPE
from fairdistill.progress import notice, notice_once

_SLOW_TO_READ_BYTES = 4 * 2**30


class Identities:
    """Gives folders with the same content one identity, and holds Hub models at the commits that a run began with.

    `pins` is the run's record of both. Whoever passes it in stores it.
    """

    def __init__(self, cache: Cache, pins: MutableMapping[str, str] | None = None):
        self._cache = cache
        self._pins = {} if pins is None else pins
        self._lasting = pins is not None or cache.path != IN_MEMORY

    def of_folder(self, path: Path | str) -> str:
        """Return the identity that this content had when it was first seen, which is a `folder_identity`."""
        folder = Path(path).expanduser()
        listing = folder_identity(folder)
        if not self._lasting:
            return listing
        content = self.remembered(fingerprint("content", listing), lambda: _content_digest(folder))
        alias_key = fingerprint("identity", content)
        known = self._cache.get([alias_key])
        if content in self._pins:
            identity = self._pins[content]
        elif has_replies_under(listing, self._cache.get):
            identity = listing
        else:
            identity = known.get(alias_key, listing)
        if alias_key not in known:
            self._cache.put({alias_key: identity})
        self._pin(content, identity)
        return identity

    def checkpoint(self, source: str, revision: str | None = None, *, trust_remote_code: bool = False) -> Checkpoint:
        """Find a checkpoint: a folder by its content, and a Hub model at its pinned commit."""
        if Path(source).expanduser().is_dir():
            found = find_checkpoint(source, trust_remote_code=trust_remote_code)
            return replace(found, identity=self.of_folder(found.source))
        name = f"{source}@{revision or 'main'}"
        found = find_checkpoint(source, self._pins.get(name, revision), trust_remote_code=trust_remote_code)
        assert found.revision
        self._pin(name, found.revision)
        return found

    def dtype(self, checkpoint: Checkpoint, wanted: str) -> str:
        """Resolve a dtype. A CPU's `auto` stays what the run began with, or what an earlier release cached."""
        dtype, identity = hardware.resolve_dtype(wanted, checkpoint.text_config), checkpoint.identity
        if not hardware.dtype_depends_on_cpu(checkpoint.text_config):
            return dtype
        # It is noted whatever the dtype, since this release's replies would later pass for an earlier one's.
        is_earlier = self.remembered(
            fingerprint("earlier", identity), lambda: has_replies_under(identity, self._cache.get)
        )
        if wanted != "auto":
            return dtype
        key = f"{CPU_DTYPE} of {identity}"
        self._pin(key, "float32" if is_earlier or self._pins.get(CPU_DTYPE) == "float32" else dtype)
        if (self._pins[key], dtype) == ("float32", "bfloat16"):
            notice_once(
                f"  {checkpoint.source} stays in float32, like what is stored. `dtype: bfloat16` is faster here."
            )
        return self._pins[key]

    def remembered(self, key: str, find: Callable[[], Any]) -> Any:
        """Return a fact about a model that is slow to find, from the cache if it has been found before."""
        if known := self._cache.get([key]):
            return known[key]
        fact = find()
        self._cache.put({key: fact})
        return fact

    def _pin(self, key: str, value: str) -> None:
        if key not in self._pins:
            self._pins[key] = value


def _content_digest(folder: Path) -> str:
    files = model_files(folder)
    if sum(path.stat().st_size for path in files) > _SLOW_TO_READ_BYTES:
        notice(f"  reading {folder} once, to know it by its content")
    return fingerprint([(path.name, _sha256(path)) for path in files])


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
