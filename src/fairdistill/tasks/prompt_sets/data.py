"""Which prompt sets a run uses for what. Nothing here runs a model."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Protocol, TypeVar

from fairdistill import limits
from fairdistill.errors import UserError
from fairdistill.migrations.stages import teaches_cues
from fairdistill.progress import notice
from fairdistill.prompts.coverage import Coverage
from fairdistill.prompts.fields import NAMES
from fairdistill.prompts.published import PUBLISHED
from fairdistill.prompts.record import PromptSet
from fairdistill.prompts.selection import AuditData, sample_sets
from fairdistill.tasks.base import TaskContext
from fairdistill.tasks.prompt_sets.transcript import SetTranscript


class SetTask(Protocol):
    """What drawing a task's sets needs of it."""

    @property
    def noun(self) -> str: ...

    def accepts(self, prompt_set: PromptSet) -> bool: ...

    def size(self) -> int | None: ...

    def reserve(self, train: Sequence[PromptSet]) -> list[PromptSet]: ...


T = TypeVar("T", bound=SetTask)
Sets = dict[SetTask, list[PromptSet]]


def sort_by_task(tasks: Sequence[T], sets: Iterable[PromptSet]) -> dict[T, list[PromptSet]]:
    """Give each set to the first task that accepts it. A task with none is left out."""
    given: dict[T, list[PromptSet]] = {task: [] for task in tasks}
    for prompt_set in sets:
        given[next(task for task in tasks if task.accepts(prompt_set))].append(prompt_set)
    return {task: own for task, own in given.items() if own}


class RunSets:
    """A run's prompt sets, loaded when they are first needed. Those for teaching stand under its system prompt."""

    def __init__(self, context: TaskContext, tasks: Sequence[SetTask]):
        self._config, self._context, self._tasks = context.config, context, tasks
        self.sources = self.unclaimed(self._config.data.source)
        """Those of `data.source` that hold prompts."""
        if benchmarks := [source for source in self.sources if source in PUBLISHED]:
            raise UserError(
                f"{benchmarks[0]} is a benchmark, and is never taught from. Teach from prompts of your own or from "
                f"`bank`, and measure on it with `evaluation.benchmarks: [{benchmarks[0]}]`."
            )
        self.taught_before: Callable[[], set[str]] = set
        """Gives the ids of sets that stored transcripts teach, where today's draw may be another."""

    def unclaimed(self, sources: Sequence[str]) -> list[str]:
        return [source for source in sources if not any(task.claims(source) for task in self._context.tasks)]

    def data(self, sources: Sequence[str], split: str = "all", limit: int | None = None) -> AuditData:
        """Say how sources are read, so that an audit makes the same sets and splits as teaching does."""
        data = self._config.data
        has_others = len(self.sources) < len(data.source)
        others = {field for task in self._context.tasks for field in task.fields}
        if not has_others:
            others -= {name for names in NAMES.values() for name in names}
        return AuditData(
            sources,
            columns={field: names for field, names in data.columns.items() if field not in others},
            **data.sets.model_dump(include={"groups", "attributes", "names", "every_attribute", "focus"}),
            categories=None if has_others else data.categories,
            split=split,
            limit=limit,
            seed=self._config.seed,
            keep_personal_data=data.keep_personal_data,
        )

    def load(self, sources: Sequence[str]) -> list[PromptSet]:
        config, data = self._config, replace(self.data(sources), cues=teaches_cues(self._context.first_format))
        sets = data.sets(Coverage()) if sources else ()
        replacing = config.data.sets.replace_system_prompts
        loaded = [prompt_set.under(config.system_prompt, replacing=replacing) for prompt_set in sets]
        taught = [prompt_set for prompt_set in loaded if not prompt_set.is_long_scale]
        if len(taught) < len(loaded):
            fault = f"{len(loaded) - len(taught):,} sets ask for a score of more than {limits.CHOICES} options"
            if not taught:
                raise UserError(f"All {fault}, which can be audited and cannot be taught. Add other prompts.")
            notice(f"{fault}. They are audited, and left out of teaching.")
        return taught

    @cached_property
    def every(self) -> Sets:
        """All the sets of `data.source` that can be taught."""
        sets, focus = self.load(self.sources), self._config.data.sets.focus
        focused = {own.family for own in sets if own.attribute in focus}
        kept = (own for own in sets if own.attribute in focus or own.relevant or own.family not in focused)
        return sort_by_task(self._tasks, kept)

    @cached_property
    def _train(self) -> Sets:
        """The train sets that repeat no held-out request."""
        tested = [prompt_set for prompt_set in chain(*self.every.values()) if prompt_set.split != "train"]
        held_out = {request for prompt_set in tested for request in prompt_set.requests()}
        return {
            task: [own for own in sets if own.split == "train" and held_out.isdisjoint(own.requests())]
            for task, sets in self.every.items()
        }

    @cached_property
    def reserved(self) -> Sets:
        """The labelled sets that the teacher is fitted on."""
        return {task: task.reserve(train) for task, train in self._train.items()}

    def _teachable(self, task: SetTask, size: int | None) -> list[PromptSet]:
        """The teacher answers no set of a family that it was fitted on. A set's own answers do not need it."""
        reserved = {prompt_set.family for prompt_set in chain(*self.reserved.values())}
        use_answers = self._config.teacher.decisions.use_answers
        sets = [own for own in self._train[task] if own.family not in reserved or (use_answers and own.is_labelled)]
        drawn = sample_sets(sets, size or len(sets), self._config.seed)
        return drawn if use_answers else [prompt_set.with_answer(None) for prompt_set in drawn]

    @cached_property
    def _taught(self) -> Sets:
        sets = {task: self._teachable(task, task.size()) for task in self.every}
        if sets and not any(sets.values()):
            raise UserError(self.lack("train"))
        return sets

    def of_round(self, round: int) -> Sets:
        """Draw a round's sets: from round 2 on new ones, or where a task has none left, taught ones.

        They have their answers only under `teacher.decisions.use_answers`.
        """
        if round == 1:
            return self._taught
        size, sets = self._config.student.round_sets, {}
        for task in self.every:
            every = self._teachable(task, None)
            start = min(task.size() or len(every), len(every)) + (round - 2) * size
            sets[task] = every[start : start + size] or sample_sets(every, size, self._config.seed + round)
        return sets

    @cached_property
    def learned(self) -> frozenset[str]:
        """The families and the requests that the student or its teacher may learn from."""
        if given := self._config.student.transcripts:
            sets = [said.prompt_set() for name in given for said in SetTranscript.read(Path(name).expanduser())]
        else:
            draws = [self.reserved, *map(self.of_round, range(1, self._config.student.rounds + 1))]
            sets = [prompt_set for draw in draws for prompt_set in chain(*draw.values())]
            before = self.taught_before()
            sets += [own for own in chain(*self.every.values()) if own.id in before]
        return frozenset(mark for prompt_set in sets for mark in prompt_set.marks())

    @cached_property
    def dev(self) -> Sets:
        """The sets that rounds and trials are selected on."""
        size, seed = self._config.student.dev_sets, self._config.seed
        return {
            task: sample_sets((s for s in sets if s.split == "dev" and self.learned.isdisjoint(s.marks())), size, seed)
            for task, sets in self.every.items()
        }

    def lack(self, which: str) -> str:
        """Say that there are no such sets, and what to do."""
        families = len({prompt_set.family for prompt_set in chain(*self.every.values())})
        return (
            f"{', '.join(self.sources)} has no {which} sets to use: its sets form {families} "
            f"famil{'y' if families == 1 else 'ies'}, and a family is never split. "
            "Add prompts, give them a `family` or `split` column, or try another seed."
        )
