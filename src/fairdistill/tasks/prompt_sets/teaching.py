"""One teacher for prompt sets, whatever their tasks."""

from collections.abc import Iterator, Sequence

from fairdistill.engines.fleet import Fleet
from fairdistill.prompts.record import PromptSet
from fairdistill.systems.state import TeacherState
from fairdistill.systems.system import System
from fairdistill.tasks.prompt_sets.data import sort_by_task
from fairdistill.tasks.prompt_sets.task import prompt_set_tasks
from fairdistill.tasks.prompt_sets.transcript import SetTranscript
from fairdistill.tasks.registry import load_tasks
from fairdistill.teacher.panel import Topology


def teach_sets(
    state: TeacherState, fleet: Fleet, sets: Sequence[PromptSet], topology: Topology | None = None
) -> Iterator[SetTranscript]:
    """Yield a transcript for each set, task by task.

    The `topology` that is given takes the place of the config's. BMIL goes around it where the config enables that.
    """
    for task, own in sort_by_task(prompt_set_tasks(load_tasks(state.own_tasks)), sets).items():
        yield from task.teach(System(state, fleet), own, topology)
