"""Pushes a student to the Hugging Face Hub."""

from pathlib import Path

from fairdistill.errors import UserError


def push(student: Path, repository: str, *, public: bool) -> str:
    """Returns the repository's address. One that exists keeps its visibility."""
    from huggingface_hub import HfApi, errors, get_token

    if not get_token():
        raise UserError("Pushing needs a Hub token that may write: run `hf auth login`, or set HF_TOKEN.")
    api = HfApi()
    try:
        address = api.create_repo(repository, private=not public, exist_ok=True)
        api.upload_folder(repo_id=address.repo_id, folder_path=student, commit_message="Add the fairdistill student")
    except (errors.HfHubHTTPError, errors.HFValidationError) as error:
        raise UserError(f"The Hub refused {repository}: {str(error).strip().splitlines()[-1]}") from error
    return str(address)
