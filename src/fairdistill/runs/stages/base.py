"""What every stage has: a name, what it needs, a fingerprint, outputs, an estimate and a way to be made."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fairdistill.display.tables import Table
from fairdistill.files import fingerprint
from fairdistill.runs.context import RunContext
from fairdistill.runs.hand_over import HandOver
from fairdistill.runs.tracking import Artifact


def fingerprint_of(inputs: Mapping[str, Any]) -> str:
    """Digest a stage's inputs, in their order and without their names."""
    return fingerprint(*(value for name, value in inputs.items() if name != "more"), *inputs.get("more", ()))


@dataclass(frozen=True)
class TrainingCost:
    """The part of a stage's cost that is no model call."""

    flops: float
    memory_bytes: float


class Stage(ABC):
    """One step of a run. It is current when its outputs are there and were made under today's fingerprint."""

    reads_its_needs = False
    """Whether the fingerprint digests what the needed stages wrote, and so is known only once they are current."""
    reads_records = False
    """Whether the fingerprint digests the tasks' records."""
    hand_over: HandOver | None = None
    """The output that the user may edit."""
    artifact: Artifact | None = None
    """What W&B is given of the output."""

    def __init__(self, name: str, context: RunContext, needs: Sequence["Stage | None"], outputs: Sequence[Path]):
        self.name, self.context, self.outputs = name, context, outputs
        self.needs = [stage for stage in needs if stage]
        self.config, self.folder, self.fleet = context.config, context.folder, context.fleet

    @abstractmethod
    def inputs(self) -> dict[str, Any]:
        """Name all that the outputs depend on. A list under "more" may be empty, and then leaves no trace."""

    def fingerprint(self) -> str:
        """Digest the inputs. Where an earlier release made the stage from the same ones, its fingerprint stands."""
        today = fingerprint_of(self.inputs())
        return self.folder.record().equivalents.get(today, today)

    @abstractmethod
    def make(self) -> None:
        """Write the outputs, inside `writing`."""

    def check(self) -> None:  # noqa: B027
        """Find, before any work, the mistakes that would stop this stage."""

    def estimate(self) -> TrainingCost | None:
        """Make this stage's model calls and write nothing, for a dry run, whose fleet only counts them."""
        return None

    def logged(self) -> Mapping[str, float | Table]:
        """Give W&B the figures and tables of the finished stage."""
        return {}

    def is_idle(self) -> bool:
        """Tell whether the stage has nothing to do in this run. It is then not wanted, and not shown."""
        return False

    def standing(self) -> "Stage":
        """Give the stage whose outputs stand after this one: itself, unless it is idle and passes another's on."""
        return self

    def is_wanted(self) -> bool:
        """Tell whether the stage is still to be made, now that those before it are."""
        return True

    def is_current(self) -> bool:
        """Tell whether the stage is finished, and making it again would give the same."""
        made = self.name in self.folder.finished() and all(path.exists() for path in self.outputs)
        return made and not self.is_stale()

    def is_stale(self) -> bool:
        """Tell whether the stage was finished from another config, other data or another script."""
        stored = self.folder.finished().get(self.name)
        return stored is not None and (stored != self.fingerprint() or self.script_differs())

    def script_differs(self) -> bool:
        """Tell whether the running script would make this stage in another way than it was made."""
        record, running = self.folder.record(), self.context.scripts.get(self.name)
        if running is None:
            return False
        stored = record.scripts.get(self.name)
        if stored is None:
            # Where the record does not say what made the stage, only --overwrite makes it again.
            return running.edited and (self.name in record.versions or self.context.overwrite)
        return stored.fingerprint != running.fingerprint and (stored.edited or running.edited)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Surround the writing of the outputs, so that the record never claims what is not there."""
        self.folder.clear(self.name)
        yield
        self.folder.mark(self.name, self.fingerprint(), self.context.scripts.get(self.name))
