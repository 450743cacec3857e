"""What an offline W&B run would upload."""

import json
import struct

from wandb.proto.wandb_internal_pb2 import Record

BLOCK, HEADER = 32768, 7


def records(path):
    """The file is a LevelDB log: blocks of checksummed fragments, after a header of its own."""
    data, place, whole = path.read_bytes(), HEADER, b""
    while place + HEADER <= len(data):
        if (room := BLOCK - place % BLOCK) < HEADER:
            place += room
            continue
        _, length, kind = struct.unpack_from("<IHB", data, place)
        whole += data[place + HEADER : place + HEADER + length]
        place += HEADER + length
        if kind in (1, 4):
            yield Record.FromString(whole)
            whole = b""


def _values(items):
    return {item.key or ".".join(item.nested_key): json.loads(item.value_json) for item in items}


class Logged:
    def __init__(self, path):
        every = list(records(path))
        self.config = _values(next(r.run for r in every if r.HasField("run")).config.update)
        self.history = [_values(r.history.item) for r in every if r.HasField("history")]
        self.artifacts = {r.artifact.name: r.artifact for r in every if r.HasField("artifact")}
        self.files = {name: {entry.path for entry in a.manifest.contents} for name, a in self.artifacts.items()}
        self.tables = "".join(table.read_text() for table in path.parent.rglob("*.table.json"))

    def series(self, key):
        return [row[key] for row in self.history if key in row]


def logged(folder):
    return [Logged(path) for path in sorted(folder.glob("wandb/offline-run-*/*.wandb"))]
