"""A loopback stand-in for W&B's API. It holds one grid sweep, hands its trials to agents, and keeps what runs send."""

import gzip
import itertools
import json
import re
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field

import yaml

from support.server import serving

ENTITY, SWEEP = "team", "sweep1"


@dataclass
class Run:
    sweep: str | None = None
    project: str | None = None
    config: dict = field(default_factory=dict)
    history: list = field(default_factory=list)
    exit_codes: list = field(default_factory=list)
    """One for each time that a process finished this run."""


class WandbApi:
    def __init__(self):
        self.url, self.sweep = "", {}
        self.given: dict[str, dict] = {}
        """The parameters of each run that an agent was told to start."""
        self.runs: dict[str, Run] = {}
        self.artifacts: list[str] = []
        self._lock = threading.Lock()

    def environment(self, folder):
        """The variables under which W&B's client talks to this stand-in alone, and keeps its files in `folder`."""
        places = ("NETRC", "WANDB_DIR", "WANDB_CONFIG_DIR", "WANDB_CACHE_DIR", "WANDB_DATA_DIR")
        return {name: str(folder / name) for name in places} | {
            "WANDB_BASE_URL": self.url,
            "WANDB_API_KEY": "0" * 40,
            "WANDB_MODE": "online",
            "WANDB_ERROR_REPORTING": "false",
        }

    def respond(self, path, body, headers):
        if isinstance(body, bytes) and headers.get("content-encoding") == "gzip":
            body = json.loads(gzip.decompress(body))
        with self._lock:
            if path == "/graphql":
                operation = re.search(r"(?:query|mutation)\s+(\w+)", body["query"])[1]
                answer = getattr(self, f"_{operation}", None)
                return 200, {"data": answer(body.get("variables") or {}) if answer else {}}
            if path.endswith("/file_stream"):
                self._stream(self.runs[path.split("/")[-2]], body)
            return 200, {}

    def _stream(self, run, body):
        lines = body.get("files", {}).get("wandb-history.jsonl", {}).get("content", [])
        run.history += map(json.loads, lines)
        if body.get("complete"):
            run.exit_codes.append(body["exitcode"])

    # One method for each GraphQL operation that needs an answer, under the operation's name.

    def _Viewer(self, _):
        return {"viewer": {"id": "user", "entity": ENTITY, "username": ENTITY, "teams": {"edges": []}}}

    def _UpsertSweep(self, variables):
        self.sweep = yaml.safe_load(variables["config"])
        project = {"id": "project", "name": variables["projectName"], "entity": {"id": "entity", "name": ENTITY}}
        return {"upsertSweep": {"sweep": {"name": SWEEP, "project": project}, "configValidationWarnings": []}}

    def _SweepWithRuns(self, _):
        sweep = {"id": SWEEP, "name": SWEEP, "state": "RUNNING", "config": yaml.safe_dump(self.sweep)}
        return {"project": {"sweep": sweep | {"runs": {"edges": []}}}}

    def _CreateAgent(self, _):
        return {"createAgent": {"agent": {"id": "agent"}}}

    def _Heartbeat(self, variables):
        commands = [] if json.loads(variables["runState"]) else [self._next_trial()]
        return {"agentHeartbeat": {"agent": {"id": "agent"}, "commands": json.dumps(commands)}}

    def _next_trial(self):
        grid = {name: entry["values"] for name, entry in self.sweep["parameters"].items()}
        left = list(itertools.product(*grid.values()))[len(self.given) :]
        if not left:
            return {"type": "exit"}
        run_id = f"trial{len(self.given)}"
        self.given[run_id] = dict(zip(grid, left[0], strict=True))
        arguments = {name: {"value": value} for name, value in self.given[run_id].items()}
        return {"type": "run", "run_id": run_id, "program": self.sweep["program"], "args": arguments}

    def _UpsertBucket(self, variables):
        name = variables.get("name") or variables["id"]
        run = self.runs.setdefault(name, Run())
        run.sweep, run.project = variables.get("sweep") or run.sweep, variables.get("project") or run.project
        run.config |= {key: entry["value"] for key, entry in json.loads(variables.get("config") or "{}").items()}
        project = {"id": "project", "name": run.project, "entity": {"id": "entity", "name": ENTITY}}
        bucket = {"id": name, "name": name, "displayName": name, "sweepName": run.sweep, "project": project}
        return {"upsertBucket": {"bucket": bucket, "inserted": True}}

    def _CreateRunFiles(self, variables):
        files = [{"name": name, "uploadUrl": f"{self.url}/upload/{name}"} for name in variables["files"]]
        return {"createRunFiles": {"runID": variables["run"], "uploadHeaders": [], "files": files}}

    def _ArtifactType(self, _):
        return {"project": {"artifact": None}}

    def _CreateArtifact(self, variables):
        """Says that it has the content already, which spares the upload."""
        self.artifacts.append(variables["input"]["artifactCollectionName"])
        artifact = {"id": f"artifact{len(self.artifacts)}", "state": "COMMITTED", "artifactSequence": {}}
        return {"createArtifact": {"artifact": artifact}}


@contextmanager
def wandb_api():
    api = WandbApi()
    with serving(api.respond) as api.url:
        yield api
