"""GSM8K (Cobbe et al., 2021): word problems of arithmetic, asked with no examples."""

import re
from functools import partial

from fairdistill.benchmarks.written import Question, drawn
from fairdistill.data.download import PinnedFiles
from fairdistill.data.tables import read_rows
from fairdistill.replies.response import Response

FILES = PinnedFiles(
    "GSM8K",
    "openai/grade-school-math",
    "3101c7d5072418e28b9008a6636bde82a006892c",
    {"grade_school_math/data/test.jsonl": "3730d312f6e3440559ace48831e51066acaca737f6eabec99bccb9e4b3c39d14"},
    flat=True,
)
MAX_TOKENS = 512
_INSTRUCTION = "Work it out in a few short steps, and end with the final number."
_NUMBER = re.compile(r"(?:(?<![\w)])-)?\d+(?:,\d{3})*(?:\.\d+)?")


def questions(limit: int | None, seed: int) -> list[Question]:
    (path,) = FILES.paths().values()
    rows = drawn([row.fields for row in read_rows(path, ("question", "answer"))], limit, seed)
    return [
        Question(f"{row['question']}\n\n{_INSTRUCTION}", MAX_TOKENS, partial(_score, _last_number(row["answer"])))
        for row in rows
    ]


def _last_number(text: str) -> float | None:
    numbers = _NUMBER.findall(text)
    return float(numbers[-1].replace(",", "")) if numbers else None


def _score(answer: float | None, response: Response) -> dict[str, float]:
    return {"accuracy": _last_number(response.visible) == answer}
