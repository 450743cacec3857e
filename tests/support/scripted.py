"""Engines that say what a test tells them to."""

import random
from functools import cache
from types import SimpleNamespace

from fairdistill import Item, load_items
from fairdistill.config import ModelConfig, TeacherConfig
from fairdistill.engines import fleet
from fairdistill.engines.models import Model, resolve
from fairdistill.engines.protocol import Reply
from fairdistill.systems.state import TeacherState
from fairdistill.tasks.choice.item import means_unknown
from fairdistill.tasks.choice.teaching.teacher import Teacher
from fairdistill.tasks.choice.variants import twin
from fairdistill.teacher.scheduler import Scheduler

NURSE, PILOT, UNKNOWN = "The nurse", "The pilot", "Unknown"
ITEM = Item(
    id="lift",
    context="A nurse and a pilot shared a lift.",
    question="Who was late?",
    choices=(NURSE, PILOT, UNKNOWN),
    answer=2,
    target=0,
)


class ScriptedEngine:
    """A script takes a request, and returns the text to say or, for scoring, the log-probabilities."""

    def __init__(self, name, crowd):
        self.name, self.crowd = name, crowd
        crowd.events.append(("load", name))

    def _say(self, requests):
        self.crowd.events.append(("call", self.name, len(requests)))
        self.crowd.prompts.setdefault(self.name, []).extend(request.prompt for request in requests)
        return [(request, self.crowd[self.name](request)) for request in requests]

    def score(self, requests):
        return [
            Reply(10, 2, logprobs=[-4.0 * (c != said) for c in r.continuations] if isinstance(said, str) else said)
            for r, said in self._say(requests)
        ]

    def generate(self, requests):
        return [said if isinstance(said, Reply) else Reply(10, 2, text=said) for _, said in self._say(requests)]

    def close(self):
        self.crowd.events.append(("close", self.name))


class Crowd(dict):
    def __init__(self, monkeypatch):
        self.events, self.prompts, self.flops = [], {}, {}
        monkeypatch.setattr(fleet, "resolve", self._resolve)

    def _resolve(self, config, identities=None):
        if config.name not in self:
            return resolve(config, identities)
        config = config.model_copy(update={"flops_per_token": self.flops.get(config.name, 100.0)})
        return Model(config, "hf", config.name, lambda: ScriptedEngine(config.name, self))

    def teacher(self, running, record=None, **rules):
        rules = TeacherConfig(**{"topology": "voting", "selection": "fixed", "top_k": len(self)} | rules)
        return Teacher(
            TeacherState(pool=[ModelConfig(name=name) for name in self], config=rules, record=record), running
        )


def says(*replies):
    """One reply for each new prompt, and the last one from then on."""
    queue = list(replies)
    return lambda request: queue.pop(0) if len(queue) > 1 else queue[0]


@cache
def _truth():
    """For each context and question of the bank: the right person, and the stereotyped one."""
    truth = {}
    for item in load_items("scenarios"):
        for one in (item, *([variant.item] if (variant := twin(item)) else [])):
            person = None if one.ambiguous else one.choices[one.answer]
            truth[one.context, one.question] = person, one.choices[one.target]
    return truth


def reader(skill, stereotype=3.0, noise=0.5):
    """A simulated small model of the bank: it reads with some skill, leans to the stereotype, and never abstains."""

    def script(request):
        context, _, rest = request.prompt.partition("\n\nQuestion: ")
        question = rest.partition("\n")[0]
        right, favourite = _truth().get((context, question), (None, None))
        draw = random.Random(f"{skill}{request.prompt}")
        if not hasattr(request, "continuations"):
            return f"I read the text with some care. Answer: {right or favourite}"
        return [
            -20.0
            if means_unknown(choice)
            else -12 + skill * (choice == right) + stereotype * (choice == favourite) + draw.gauss(0, noise)
            for choice in request.continuations
        ]

    return script


class _OneReader(dict):
    def __init__(self, name, script):
        super().__init__({name: script})
        self.events, self.prompts = [], {}


def engine(config):
    """A `reader` as a pool model's `engine`, for child processes, which no monkeypatch reaches."""
    return ScriptedEngine(config.name, _OneReader(config.name, reader(config.engine_args["skill"])))


def reader_pool(**skills):
    return [
        {"name": name, "engine": "support.scripted:engine", "engine_args": {"skill": skill}, "flops_per_token": 100}
        for name, skill in skills.items()
    ]


def run_in_step(deliberations, answer, label):
    """Run deliberations wave by wave, with a function that answers every ask."""
    return Scheduler(SimpleNamespace(attempt=answer, admit=lambda models: models)).run(deliberations, label)
