"""What a teacher leaves behind for each item."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from fairdistill.data.tables import read_rows
from fairdistill.errors import UserError, describe
from fairdistill.files import check_format, write_lines
from fairdistill.tasks.choice.item import Item
from fairdistill.teacher.turns import Cost, Turn

FORMAT = 1

VERDICTS = ("Yes", "It's impossible to say", "No")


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
