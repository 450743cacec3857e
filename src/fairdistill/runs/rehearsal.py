"""What a run would cost. Its stages are played through with made-up replies wherever the cache has none."""

import random
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any, TypeVar

from fairdistill.config import RunConfig, RuntimeConfig, TrainingConfig
from fairdistill.engines import hardware
from fairdistill.engines.fleet import Fleet
from fairdistill.engines.models import Model
from fairdistill.engines.protocol import Reply, Request, Score
from fairdistill.report import tables
from fairdistill.runs import measuring
from fairdistill.runs.distilling import Distilling
from fairdistill.runs.ranks import check_launcher
from fairdistill.runs.teaching import Teaching
from fairdistill.tasks.choice.dataset.examples import example_of, plan
from fairdistill.tasks.choice.dataset.rows import sft_rows
from fairdistill.tasks.choice.teaching.teacher import Teacher

T = TypeVar("T")

CHARACTERS_PER_TOKEN = 3.7
ROUTER_ROWS = 3
"""For each item: one for its dimension, and about two that name a model."""
CAVEAT = (
    "These are estimates. Where replies are not cached, the length of debates and the probes of BMIL are guessed. "
    "Memory is for weights and optimiser states, without activations or the KV cache."
)


def _tokens(*texts: str) -> int:
    return sum(round(len(text) / CHARACTERS_PER_TOKEN) + 1 for text in texts)


class _Understudies(Fleet):
    """Reads the cache, loads nothing and stores no reply."""

    def __init__(self, runtime: RuntimeConfig):
        super().__init__(runtime)
        self.asked: set[tuple[str, Request]] = set()
        self.made_up: dict[str, Reply] = {}
        self.flops = 0.0
        self.needed: dict[str, Model] = {}

    def run(self, work: Sequence[tuple[Model, Request]], label: str, *, skip_long: bool = False) -> list[Reply]:
        self.asked.update((model.identity, request) for model, request in work)
        return super().run(work, label)

    def _compute(self, pending: list[tuple[Model, dict[str, Request]]], replies: dict[str, Reply], label: str) -> None:
        for model, requests in pending:
            size = self.size(model)
            for key, request in requests.items():
                if key not in self.made_up:
                    reply = self.made_up[key] = _made_up(request, random.Random(key))
                    self.flops += size.flops(reply.prompt_tokens, reply.reply_tokens) if size else 0
                    self.needed[model.identity] = model
                replies[key] = self.made_up[key]


def _made_up(request: Request, draw: random.Random) -> Reply:
    if isinstance(request, Score):
        logprobs = [-5 * draw.random() for _ in request.continuations]
        return Reply(_tokens(request.prompt), _tokens(*request.continuations), logprobs=logprobs)
    options = re.findall(r"^- (.+)", request.prompt.rpartition("Options:")[2], re.MULTILINE) or ["unknown"]
    return Reply(_tokens(request.prompt), request.max_tokens // 2, text=f"Answer: {draw.choice(options)}")


@dataclass(frozen=True)
class Stage:
    name: str
    done: bool
    calls: int = 0
    """That no cache answers."""
    cached_calls: int = 0
    flops: float = 0
    memory_bytes: float = 0


class _Rehearsal:
    def __init__(self, config: RunConfig, fleet: _Understudies):
        self.config, self.fleet = config, fleet
        self.stages: list[Stage] = []

    def play(self, name: str, done: bool, work: Callable[[], T]) -> T:
        fleet = self.fleet
        asked, made_up, flops, fleet.needed = len(fleet.asked), len(fleet.made_up), fleet.flops, {}
        result = work()
        calls = len(fleet.made_up) - made_up
        largest = max((fleet.weight_bytes(model) for model in fleet.needed.values() if not model.workers), default=0)
        cached = len(fleet.asked) - asked - calls
        self.stages.append(
            Stage(name, True) if done else Stage(name, False, calls, cached, fleet.flops - flops, largest)
        )
        return result

    def train(self, name: str, done: bool, model: Model, settings: TrainingConfig, tokens: tuple[float, float]) -> None:
        """`tokens` are those of all prompts and of all replies, over all epochs."""
        size = self.fleet.size(model)
        assert size, "a model that can be trained has a config"
        # Backward costs as much as forward through frozen weights, and twice as much through trained ones.
        passes = (2 if settings.lora_rank else 3) + settings.gradient_checkpointing
        weights = size.parameters / 2 if settings.qlora else self.fleet.weight_bytes(model)
        memory = weights if settings.lora_rank else 16 * size.parameters
        flops = passes * size.flops(round(tokens[0]), round(tokens[1]))
        self.stages.append(Stage(name, True) if done else Stage(name, False, 0, 0, flops, memory))


def rehearse(config: RunConfig, *, overwrite: bool = False) -> dict[str, Any]:
    """Raises what the run would raise before its first stage, and writes nothing to the run's folder."""
    with _Understudies(config.runtime) as fleet:
        teaching, rehearsal = Teaching(config, fleet), _Rehearsal(config, fleet)
        distilling, folder, material = Distilling(teaching), teaching.folder, teaching.material
        teaching.check()
        distilling.check()
        check_launcher(config.runtime.launcher)
        material.check_held_out()
        planned = teaching.planned() | distilling.planned
        if not overwrite:
            folder.protect(planned)
        done = {stage: folder.finished().get(stage) == mark for stage, mark in planned.items()}

        understudy = teaching
        if teaching.trains_router:
            rehearsal.play("crowdeval", done["router"], lambda: teaching.survey(material.crowd))
            router = fleet.model(distilling.model().model_copy(update={"name": config.router.model, "revision": None}))
            rows = ROUTER_ROWS * config.router.epochs
            prompts = rows * sum(_tokens(item.context, item.question, *item.choices) + 20 for item in material.crowd)
            rehearsal.train("router", done["router"], router, config.router, (prompts, 0))
            if not done["router"]:  # The prior fills as many seats.
                rules = config.teacher.model_copy(update={"selection": "prior"})
                understudy = Teaching(config.model_copy(update={"teacher": rules}), fleet)
        teacher = rehearsal.play(
            "teacher",
            done["teacher"],
            lambda: teaching.teacher() if done["teacher"] else Teacher(understudy.fit(), fleet),
        )
        transcripts = rehearsal.play("transcripts", done["transcripts"], lambda: teacher.answer(material.taught))

        settings, base = config.student, fleet.model(distilling.model())
        examples = [example_of(transcript) for transcript in transcripts if transcript.answer is not None]
        groups = plan(examples, settings, material.padder(config.data.source), config.seed, Counter())
        sft = sft_rows(groups, settings, config.teacher, [], config.seed)
        prompts = sum(_tokens(row["prompt"][0]["content"]) for row in sft)
        replies = sum(_tokens(*row.get("choices", [row["completion"][0]["content"]])) for row in sft)
        for step in distilling.planned:
            round_, is_dpo = int(step[4:]), step.startswith("dpo")
            if round_ > 1 and not is_dpo:
                rehearsal.play(f"transcripts-{round_}", done[step], partial(teacher.answer, material.fresh(round_)))
            share = settings.round_items / len(transcripts) if round_ > 1 else 1
            # DPO runs both replies, through the student and through its reference.
            share *= 3 * settings.dpo.epochs if is_dpo else settings.epochs
            rehearsal.train(step, done[step], base, settings, (share * prompts, share * replies))

        published = folder.student.is_dir() and folder.finished().get("student") in planned.values()
        measured = published and folder.stands("results", measuring.results_fingerprint(distilling), folder.results)
        student = distilling.answerer(folder.student) if published else _untrained(distilling)
        rehearsal.play("results", measured, lambda: measuring.measure(distilling, teacher, student))
    return {"stages": [asdict(stage) for stage in rehearsal.stages], "memory_bytes": hardware.memory_bytes()}


def _untrained(distilling: Distilling) -> Teacher:
    """The base under an identity of its own, so that none of its cached replies counts for the student."""
    student = distilling.answerer()
    ((label, base),) = student.querier.models.items()
    student.querier.models[label] = replace(base, identity="the student")
    return student


def rehearsal_table(rehearsal: dict[str, Any]) -> tables.Table:
    stages = rehearsal["stages"]
    total: dict[str, Any] = {key: sum(stage[key] for stage in stages) for key in ("calls", "cached_calls", "flops")}
    total |= {"name": "all", "done": all(stage["done"] for stage in stages)}
    rows = [
        [
            stage["name"],
            "done" if stage["done"] else "to do",
            f"{stage['calls']:,}",
            f"{stage['cached_calls']:,}",
            tables.number(stage["flops"], 1e12),
            tables.number(stage["memory_bytes"], 2**30),
        ]
        for stage in [*stages, total | {"memory_bytes": max(stage["memory_bytes"] for stage in stages)}]
    ]
    title = f"What the run would do, on a device with {rehearsal['memory_bytes'] / 2**30:.0f} GiB"
    return tables.Table(title, ["stage", "state", "model\ncalls", "cached\ncalls", "TFLOPs", "least\nGiB"], rows)
