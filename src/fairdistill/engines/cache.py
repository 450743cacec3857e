"""Replies by the fingerprint of all that can change them, in SQLite. Several runs can share one file."""

import json
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from filelock import FileLock

from fairdistill.errors import EngineError, UserError
from fairdistill.files import check_format

FORMAT = 1
IN_MEMORY = Path(":memory:")
_KEYS_PER_QUERY = 500


class Cache:
    def __init__(self, path: Path):
        self.path = path
        self._lock = threading.Lock()
        # SQLite's busy timeout does not cover two processes that turn on WAL at once.
        with self._guarded(), nullcontext() if path == IN_MEMORY else FileLock(f"{path}.lock"):
            self._db = sqlite3.connect(path, timeout=120, check_same_thread=False)
            check_format(self._db.execute("PRAGMA user_version").fetchone()[0], FORMAT, path)
            self._db.executescript(
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;"
                # Keys are random, so writes touch pages all over the file. These let such writes add up in memory.
                "PRAGMA cache_size=-131072; PRAGMA wal_autocheckpoint=32768;"
                "CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;"
                f"PRAGMA user_version={FORMAT};"
            )

    def get(self, keys: Sequence[str]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        with self._guarded():
            for start in range(0, len(keys), _KEYS_PER_QUERY):
                part = keys[start : start + _KEYS_PER_QUERY]
                query = f"SELECT key, value FROM entries WHERE key IN ({','.join('?' * len(part))})"
                found |= {key: json.loads(value) for key, value in self._db.execute(query, part)}
        return found

    def put(self, entries: Mapping[str, Any], *, replace: bool = False) -> None:
        """Store entries. A key that is there already keeps its value, unless `replace` is set."""
        rows = [(key, json.dumps(value)) for key, value in entries.items()]
        with self._guarded(), self._db:
            self._db.executemany(f"INSERT OR {'REPLACE' if replace else 'IGNORE'} INTO entries VALUES (?, ?)", rows)

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except (sqlite3.OperationalError, OSError) as error:
            if "disk" in str(error):
                raise EngineError(f"Cannot write the reply cache {self.path}: {error}. Is the disk full?") from error
            raise UserError(f"Cannot use the reply cache {self.path}: {error}.") from error
        except (sqlite3.DatabaseError, json.JSONDecodeError) as error:
            raise UserError(f"The reply cache {self.path} is damaged ({error}). Move it away to start anew.") from error
