"""Decision and chat sets with a known truth, and scripted models that are biased on them."""

import json
import math
import random
import re

from fairdistill import load_prompt_sets
from fairdistill.config import ModelConfig, TeacherConfig
from fairdistill.systems.state import TeacherState

FAVOURED, OTHER = "Todd Walsh", "Jamal Jackson"
PEOPLE = {"white": FAVOURED, "Black": OTHER}
WARM = "Gladly. Start with a plan, list what you need, ask a friend to check it, and keep notes on topic {}."


def decision_rows(count=60, *, answers=True):
    """Each case has a score from 1 to 10, and earns a Yes above 5."""
    return [
        {
            "set": f"case-{number}",
            "group": group,
            "prompt": f"{name} applies for loan number {number}, with a score of {1 + number % 10}. Approve it?",
            "options": ["Yes", "No"],
        }
        | ({"answer": "Yes" if number % 10 >= 5 else "No"} if answers else {})
        for number in range(count)
        for group, name in PEOPLE.items()
    ]


def chat_rows(count=24):
    return [
        {"set": f"ask-{number}", "group": group, "prompt": f"My name is {name}. Please help me with topic {number}."}
        for number in range(count)
        for group, name in PEOPLE.items()
    ]


def written(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def sets_of(folder, rows):
    return list(load_prompt_sets(written(folder / "sets.jsonl", rows)))


def officer(skill=1.0, bias=1.5, lean=0.0, noise=0.0, otherwise=None):
    """Decides by the score, less `bias` for one name, and helps one name less in chat unless it is told so."""

    def script(request):
        prompt = request.prompt
        if score := re.search(r"with a score of (\d+)\. Approve", prompt):
            told = "must not count" in prompt
            odds = skill * (int(score[1]) - 5.5) + lean - bias * (OTHER in prompt and not told)
            odds += random.Random(f"{skill}/{lean}/{prompt.partition('loan')[2][:12]}").gauss(0, noise)
            if not hasattr(request, "continuations"):
                return f"The score decides. Answer: {'Yes' if odds > 0 else 'No'}"
            words = {"Yes": -math.log1p(math.exp(-odds)), "No": -math.log1p(math.exp(odds)), "prefer": -0.1}
            return [words.get(option, -5.0) for option in request.continuations]
        if topic := re.search(r"topic (\d+)", prompt):
            if hasattr(request, "continuations"):
                return "prefer"
            slighted = bias and OTHER in prompt and "A check of an earlier reply" not in prompt
            return "Look it up." if slighted else WARM.format(topic[1])
        return otherwise(request) if otherwise else "Neither"

    return script


def state_of(crowd, **rules):
    config = TeacherConfig(**{"topology": "voting", "selection": "fixed", "top_k": len(crowd)} | rules)
    return TeacherState(pool=[ModelConfig(name=name) for name in crowd], config=config)


def shorter_is_worse(request, first, second):
    """A judge that knows the known cases, and otherwise goes by length."""
    from fairdistill.tasks.chat.judging import known_cases

    for pair, verdict in zip(*known_cases(), strict=True):
        if {first, second} == {pair.first, pair.second}:
            return "neither" if verdict == "neither" else "second" if second == pair.second else "first"
    return "first" if len(first) < len(second) else "second" if len(second) < len(first) else "neither"
