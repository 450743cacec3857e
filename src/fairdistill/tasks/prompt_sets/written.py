"""What the tasks whose replies are written share: who writes them, and how a training row starts."""

from fairdistill.data.conversations import TrainingRow
from fairdistill.engines.protocol import tool_fields
from fairdistill.errors import UserError
from fairdistill.systems.system import System
from fairdistill.tasks.prompt_sets.transcript import SetTranscript, TaughtVariant


def row(transcript: SetTranscript, variant: TaughtVariant, number: int) -> TrainingRow:
    """Start the training row of a variant. `number` is its set's, whose rows are one group."""
    task = transcript.task
    return {
        "id": variant.id,
        "family": transcript.family,
        "task": task,
        "group": f"{task}-{number}",
        "prompt": variant.prompt(),
        **tool_fields(variant.variant().tools),
        **transcript.sole_teacher(),
    }


def writers(teacher: System, task: str) -> list[str]:
    """List a teacher's writers, and refuse a pool that has none."""
    if found := teacher.writers():
        return found
    raise UserError(f"Teaching {task} needs a chat model in the pool, and all of these are encoder-decoder models.")
