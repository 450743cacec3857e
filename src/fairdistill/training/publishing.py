"""Pushes a student to the Hugging Face Hub."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from fairdistill.errors import EngineError, UserError
from fairdistill.files import linked_copy, read_text, write_json
from fairdistill.measure.gate import Check, describe_check
from fairdistill.progress import notice

_ABOUT = "fairdistill.json"


def require_passed(gate: Sequence[Check]) -> None:
    """Refuse a student that missed a check of its release gate, or that no gate has judged."""
    if not gate:
        raise UserError("No release gate has judged this student. Finish its run, or push it anyway with --force.")
    if missed := [describe_check(check) for check in gate if not check["passed"]]:
        raise UserError("\n".join(["This student failed its release gate. --force pushes it anyway.", *missed]))


def push(student: Path, repository: str, *, public: bool = False, with_system_prompt: bool = False) -> str:
    """Upload a student's folder, and return the repository's address. One that exists keeps its visibility.

    A public repository takes the student only if `public`, and its system prompt only if `with_system_prompt` too.
    """
    from huggingface_hub import HfApi, errors, get_token

    if not get_token():
        raise UserError("Pushing needs a Hub token that may write: run `hf auth login`, or set HF_TOKEN.")
    api = HfApi()
    try:
        with _to_upload(student, hide_system_prompt=public and not with_system_prompt) as folder:
            address = api.create_repo(repository, private=not public, exist_ok=True)
            private = api.repo_info(address.repo_id).private
            if not private and not public:
                raise UserError(f"{repository} exists and is public. Choose another name, or publish with --public.")
            if private and public:
                notice(f"{repository} exists and stays private. Its settings on the Hub can make it public.")
            api.upload_folder(repo_id=address.repo_id, folder_path=folder, commit_message="Add the fairdistill student")
    except (errors.HfHubHTTPError, errors.HFValidationError) as error:
        is_outage = isinstance(error, errors.HfHubHTTPError) and error.response.status_code >= 500
        message = f"The Hub refused {repository}: {str(error).strip().splitlines()[-1]}"
        raise (EngineError if is_outage else UserError)(message) from error
    return str(address)


@contextmanager
def _to_upload(student: Path, *, hide_system_prompt: bool) -> Iterator[Path]:
    """Yield the student's folder, or a folder of links to its files that lacks the system prompt."""
    about = json.loads(read_text(student / _ABOUT)) if (student / _ABOUT).is_file() else {}
    prompt = (about.get("system_prompt") or "").strip()
    if not (prompt and hide_system_prompt):
        if prompt:
            notice(f"{_ABOUT} holds your system prompt, which anyone who can read the repository will see.")
        yield student
        return
    with linked_copy(student) as folder:
        write_json(folder / _ABOUT, about | {"system_prompt": None})
        forms = {prompt, json.dumps(prompt)[1:-1], json.dumps(prompt, ensure_ascii=False)[1:-1]}
        for pattern in ("*.md", "*.jinja", "*config.json", _ABOUT):
            for path in folder.rglob(pattern):
                if any(form in read_text(path) for form in forms):
                    where = student / path.relative_to(folder)
                    raise UserError(f"{where} holds your system prompt. Take it out, or add --with-system-prompt.")
        notice("Your system prompt is left out. --with-system-prompt publishes it too.")
        yield folder
