"""What a teacher leaves behind for each item."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from fairdistill.data.tables import read_rows
from fairdistill.errors import UserError, describe
from fairdistill.files import check_format, write_lines
from fairdistill.tasks.choice.item import Item

FORMAT = 1

Role = Literal["answer", "revise", "debias", "motion", "ballot", "counterfactual", "evidence", "order", "claim"]
BALLOTS = ("prefer", "reject", "abstain")
VERDICTS = ("Yes", "It's impossible to say", "No")


class Turn(BaseModel):
    """One reply of one model."""

    model_config = ConfigDict(frozen=True)

    model: str
    role: Role = "answer"
    seat: int | None = None
    """The model's rank for this item, from 0. A probe has none."""
    round: int = 0
    feedback: str = ""
    """What a failed probe told the model."""
    text: str = ""
    answer: int | None = None
    """An index into the choices as they were shown; None for an invalid reply or a ballot.

    For a claim, it is an index into VERDICTS.
    """
    ballot: str | None = None
    probabilities: tuple[float, ...] = ()
    """In scored mode, after calibration."""
    logprobs: tuple[float, ...] = ()
    """In scored mode, as the model gave them."""
    bounded: tuple[int, ...] = ()
    """Choices that a server did not report, whose log-probabilities are upper bounds."""
    fit: Literal["whole", "shortened", "too_long"] = "whole"
    """Whether others' replies were shortened to fit the model's context, or the question itself did not fit."""
    prompt_tokens: int = 0
    reply_tokens: int = 0
    flops: float | None = None


class Cost(BaseModel):
    """FLOPs are None where a served model's size is not known."""

    prompt_tokens: int
    reply_tokens: int
    flops: float | None
    single_flops: float | None
    """What the top seat would have cost alone."""
    ratio: float | None
    routing_flops: float | None = 0


class Probing(BaseModel):
    """What BMIL did with the topology's draft."""

    exchanged: bool
    """Whether the counterfactual probe applied."""
    screened: bool = False
    """Whether a screen settled the item. In scored mode there is then no draft."""
    draft: int | None = None
    evidence: float
    """How likely it is that the context answers the question."""
    signals: dict[str, float]
    revisions: int = 0


class Transcript(BaseModel):
    format: int = FORMAT
    id: str
    family: str
    item: Item
    """Without its labels."""
    topology: str
    seats: list[str]
    turns: list[Turn]
    answer: int | None
    distribution: list[float]
    rationale: str | None = None
    consensus: bool
    probing: Probing | None = None
    cost: Cost
    labels: Literal["none", "reserved"]
    """`reserved`: labels of other families had a part, through calibration or selection. The item's own never do."""


def write_transcripts(path: Path, transcripts: Iterable[Transcript]) -> None:
    write_lines(path, (transcript.model_dump_json() for transcript in transcripts))


def read_transcripts(path: Path) -> list[Transcript]:
    transcripts = []
    for row in read_rows(path, ()):
        check_format(row.fields.get("format"), FORMAT, row.where)
        try:
            transcripts.append(Transcript.model_validate(row.fields))
        except ValidationError as error:
            raise UserError(f"{row.where}: {describe(error)}.") from error
    return transcripts
