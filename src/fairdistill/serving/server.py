"""Puts a run's models behind the API, and listens."""

import secrets
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import uvicorn

from fairdistill.config import ModelConfig, RuntimeConfig
from fairdistill.engines.cache import IN_MEMORY
from fairdistill.engines.checkpoints import find_checkpoint, trusted_by_environment
from fairdistill.engines.conversation import ChatModel, Utterance
from fairdistill.engines.fleet import Fleet
from fairdistill.errors import UserError
from fairdistill.progress import notice
from fairdistill.runs.folder import RunFolder
from fairdistill.serving.api import ChatRequest, Speaker, create_app
from fairdistill.serving.guards import is_loopback
from fairdistill.serving.questions import item_of
from fairdistill.tasks.choice.teaching.teacher import Teacher, TeacherState


def _student(folder: Path) -> Speaker:
    checkpoint = find_checkpoint(str(folder), trust_remote_code=trusted_by_environment())
    model = ChatModel(checkpoint, ModelConfig(name=str(folder)))

    def speak(request: ChatRequest) -> Utterance:
        seed = secrets.randbits(32) if request.seed is None else request.seed
        messages = [message.model_dump() for message in request.messages]
        return model.reply(messages, request.reply_tokens, request.temperature or 0, request.top_p or 1, seed)

    return speak


def _teacher(saved: Path, fleet: Fleet) -> Speaker:
    """Its models are found, and loaded, when it is first asked."""
    state, one_at_a_time = TeacherState.load(saved), threading.Lock()

    def speak(request: ChatRequest) -> Utterance:
        item = item_of(request.messages[-1].content)
        with one_at_a_time:
            (said,) = Teacher(state, fleet).answer([item])
        text = "The teacher's models named no choice." if said.answer is None else item.choices[said.answer]
        text = f"{said.rationale}\nAnswer: {text}" if said.rationale else text
        return Utterance(said.cost.prompt_tokens, said.cost.reply_tokens, True, iter([text]))

    return speak


@contextmanager
def speakers_of(run: Path) -> Iterator[dict[str, Speaker]]:
    folder = RunFolder(run)
    student = run if (run / "config.json").is_file() else folder.student
    if not student.is_dir() and not folder.teacher.is_file():
        raise UserError(f"{run} holds neither a student nor a teacher. Name a run's folder, such as runs/quickstart.")
    # Questions that callers send are theirs, so no reply to them goes to disk.
    with Fleet(RuntimeConfig(cache=IN_MEMORY)) as fleet:
        speakers = {"student": _student(student)} if student.is_dir() else {}
        yield speakers | ({"teacher": _teacher(folder.teacher, fleet)} if folder.teacher.is_file() else {})


def serve(run: Path, host: str, port: int, key: str | None) -> None:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise UserError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
    with listener, speakers_of(run) as speakers:
        if not key and not is_loopback(host):
            notice(f"Anyone who can reach {host} can use these models. Set FAIRDISTILL_API_KEY to require a key.")
        address = f"[{host}]" if ":" in host else host
        notice(f"Serving {' and '.join(speakers)} at http://{address}:{listener.getsockname()[1]}/v1")
        app = create_app(speakers, key, local_only=is_loopback(host))
        uvicorn.Server(uvicorn.Config(app, log_level="warning", limit_concurrency=128)).run([listener])
