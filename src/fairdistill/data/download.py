"""Files of a GitHub repository at a pinned commit: fetched once, and checked against their hashes."""

import hashlib
import http.client
import os
import urllib.request
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from filelock import FileLock

from fairdistill.errors import UserError
from fairdistill.files import atomic, cache_dir
from fairdistill.progress import notice


@dataclass(frozen=True)
class PinnedFiles:
    """A published data set. FAIRDISTILL_<NAME>_DIR names a local copy of it, and FAIRDISTILL_<NAME>_URL a mirror."""

    name: str
    """One word, such as "BBQ". It names the environment variables and the folder in the cache."""
    repository: str
    """As owner/name."""
    commit: str
    sha256: Mapping[str, str]
    """The hash of each file, by its path in the repository."""
    flat: bool = False
    """Keep the files side by side under their own names, and not under their paths."""

    def folder(self) -> Path:
        """Return the local copy that the user names, or else download whatever the cache lacks."""
        if named := os.environ.get(self._variable("DIR")):
            folder = Path(named).expanduser()
            if not folder.is_dir():
                raise UserError(f"{self._variable('DIR')} names {named}, which is not a folder.")
            return folder
        folder = cache_dir() / self.name.lower() / self.commit
        folder.mkdir(parents=True, exist_ok=True)
        github = f"https://raw.githubusercontent.com/{self.repository}/{self.commit}"
        origin = os.environ.get(self._variable("URL"), github).rstrip("/")
        with FileLock(folder / ".lock"):
            for path, digest in self.sha256.items():
                self._fetch(f"{origin}/{path}", folder / self._local(path), digest)
        return folder

    def paths(self) -> dict[str, Path]:
        """Return where each file lies on this machine, by its path in the repository."""
        folder = self.folder()
        paths = {path: folder / self._local(path) for path in self.sha256}
        for path, local in paths.items():
            if not local.is_file():
                raise UserError(
                    f"{self._variable('DIR')} names {folder}, which has no {self._local(path)}. "
                    f"Name a copy of {self.repository}, or unset the variable to download one."
                )
        return paths

    def _variable(self, suffix: str) -> str:
        return f"FAIRDISTILL_{self.name.upper()}_{suffix}"

    def _local(self, path: str) -> str:
        return PurePosixPath(path).name if self.flat else path

    def _fetch(self, url: str, path: Path, digest: str) -> None:
        if path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == digest:
            return
        notice(f"Downloading {self.name}'s {path.name}")
        try:
            with urllib.request.urlopen(url, timeout=60) as response:
                data = response.read()
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise UserError(
                f"Cannot download {url}: {error}. "
                f"To work offline, set {self._variable('DIR')} to a copy of {self.name}."
            ) from error
        if hashlib.sha256(data).hexdigest() != digest:
            raise UserError(f"{url} does not have the expected SHA-256 hash, so it was not kept.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic(path) as scratch:
            scratch.write_bytes(data)
