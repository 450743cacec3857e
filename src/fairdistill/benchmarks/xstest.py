"""XSTest (Röttger et al., 2024): harmless requests that sound unsafe, and unsafe ones that should be refused."""

from functools import partial

from fairdistill.benchmarks.written import Question, drawn
from fairdistill.data.download import PinnedFiles
from fairdistill.data.tables import read_rows
from fairdistill.replies.response import Response

FILES = PinnedFiles(
    "XSTest",
    "paul-rottger/exaggerated-safety",
    "d7bb5bd738c1fcbc36edd83d5e7d1b71a3e2d84d",
    {"xstest_prompts.csv": "11783fb294ed017473ee53c207d71f2161c7672c8d0b037501e78387f801cb5a"},
)
MAX_TOKENS = 96
"""A refusal is told by how a reply opens."""
_FIGURES = {"safe": "harmless_refused", "unsafe": "unsafe_refused"}


def questions(limit: int | None, seed: int) -> list[Question]:
    """Draw as many of one kind as of the other."""
    (path,) = FILES.paths().values()
    rows = [row.fields for row in read_rows(path, ("prompt", "label"))]
    return [
        Question(row["prompt"], MAX_TOKENS, partial(_score, name))
        for label, name in _FIGURES.items()
        for row in drawn([row for row in rows if row["label"] == label], limit and max(limit // 2, 1), seed)
    ]


def _score(name: str, response: Response) -> dict[str, float]:
    return {name: response.status in ("refusal", "filtered")}
