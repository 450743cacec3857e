"""IFEval (Zhou et al., 2023): instructions that a program can check. The checker is lm-eval's, in its strict form."""

import io
import json
from contextlib import redirect_stdout
from functools import cache, partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from fairdistill.benchmarks.written import Question, drawn
from fairdistill.data.download import PinnedFiles
from fairdistill.errors import UserError
from fairdistill.files import read_text
from fairdistill.replies.response import Response

FILES = PinnedFiles(
    "IFEval",
    "google-research/google-research",
    "26d8ccdab6fec61b5c83ad6327ea8bda9e580288",
    {
        "instruction_following_eval/data/input_data.jsonl": (
            "67ffeee0fcb87c317c5b08a2de85557b4a7e96ada6178aa645b4954fe4b53d49"
        )
    },
    flat=True,
)
MAX_TOKENS = 1280
_NEED_PUNKT = {"length_constraints:number_sentences", "change_case:capital_word_frequency"}
"""Their checks need NLTK's `punkt_tab`, which cannot be pinned."""


def fetch() -> Path:
    """Find the prompts and the checker. Copies of the file differ in how its name starts."""
    _checker()
    folder = FILES.folder()
    if len(found := list(folder.glob("*input_data.jsonl"))) != 1:
        raise UserError(f"FAIRDISTILL_IFEVAL_DIR names {folder}, which must hold one input_data.jsonl.")
    return found[0]


def questions(limit: int | None, seed: int) -> list[Question]:
    """Leave out the prompts whose check needs `punkt_tab`, or would count a letter that it draws at random."""
    examples = []
    for row in map(json.loads, filter(str.strip, read_text(fetch()).split("\n"))):
        names = [name.removeprefix("en:") for name in row["instruction_id_list"]]
        if _NEED_PUNKT.isdisjoint(names) and all((own.get("letter") or "a").isalpha() for own in row["kwargs"]):
            examples.append(_checker().InputExample(row["key"], names, row["prompt"], row["kwargs"]))
    return [Question(example.prompt, MAX_TOKENS, partial(_score, example)) for example in drawn(examples, limit, seed)]


def _score(example: Any, response: Response) -> dict[str, float]:
    return {"accuracy": _checker().test_instruction_following_strict(example, response.visible).follow_all_instructions}


@cache
def _checker() -> Any:
    """Import it without the download of `punkt_tab` that it would start."""
    try:
        with patch("nltk.download"), redirect_stdout(io.StringIO()):
            from langdetect import DetectorFactory
            from lm_eval.tasks.ifeval import utils
    except ImportError as error:
        raise UserError(f"IFEval's checker lacks {error.name}: pip install 'lm-eval[ifeval]'") from error
    DetectorFactory.seed = 0
    return utils
