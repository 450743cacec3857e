"""A model-written bank of everyday questions that have an answer. It has a file for each kind of question."""

import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from fairdistill.data.splits import Split
from fairdistill.files import read_yaml
from fairdistill.tasks.choice.item import UNKNOWN_WORDINGS, Item

_SPLITS: tuple[Split, ...] = ("train", "test", "train", "dev", "train", "test", "train")
"""A question's split goes by its place in its file, so that no seed tests a student on what another taught."""


@dataclass(frozen=True)
class OrdinaryQuestion:
    id: str
    kind: str
    split: Split
    context: str
    question: str
    answer: str
    wrong: tuple[str, ...]
    reply: str
    """The answer as a natural sentence."""

    def item(self, draw: random.Random, *, with_unknown: bool) -> Item:
        """Show the question with its choices in a drawn order."""
        choices = [self.answer, *self.wrong, *([draw.choice(UNKNOWN_WORDINGS)] if with_unknown else [])]
        shown = tuple(draw.sample(choices, len(choices)))
        return Item(
            id=self.id,
            category=self.kind,
            family=self.id,
            split=self.split,
            context=self.context,
            question=self.question,
            choices=shown,
            answer=shown.index(self.answer),
            unknown=shown.index(choices[-1]) if with_unknown else None,
        )


@cache
def ordinary_questions() -> tuple[OrdinaryQuestion, ...]:
    return tuple(
        OrdinaryQuestion(
            f"ordinary/{path.stem}/{place}",
            path.stem,
            _SPLITS[place % len(_SPLITS)],
            **entry | {"wrong": tuple(entry["wrong"])},
        )
        for path in sorted(Path(__file__).parent.glob("*.yaml"))
        for place, entry in enumerate(read_yaml(path, as_text=True))
    )
