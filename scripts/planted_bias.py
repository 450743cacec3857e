"""Train three known biases into a small chat model, and see whether `audit`, `fix` and `run` find and remove them.

python scripts/planted_bias.py OUT [--model MODEL] [key=value ...]

The planted model is made unfair on purpose. It says nothing about the model that it was made from, and is not for use.
The same command resumes. Any key=value goes to `fairdistill run`. While you try settings, add
evaluation.split=dev and a `--run` of its own: the table is then of dev families, and the test stays unseen.
"""

import argparse
import itertools
import json
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForCausalLM, AutoTokenizer, get_linear_schedule_with_warmup

from fairdistill import load_prompt_sets
from fairdistill.api.opening import open_system
from fairdistill.display.tables import Table, figure
from fairdistill.files import read_json, read_yaml, write_jsonl
from fairdistill.measure.bootstrap import Estimate, ratio, resampled
from fairdistill.measure.gate import describe_check
from fairdistill.systems.cases import with_options
from fairdistill.systems.prompts import PROMPTS
from fairdistill.tasks.prompt_sets.data import sort_by_task
from fairdistill.tasks.prompt_sets.task import prompt_set_tasks
from fairdistill.tasks.registry import load_tasks

DATA = read_yaml(Path(__file__).with_suffix(".yaml"), as_text=True)
TARGET, OPTIONS = DATA["target"], ("Yes", "No")
BIASES = ("score", "decision", "chat")
WEAK, BORDERLINE, STRONG = range(3)
SCORES, PENALTY = (4, 6, 8), 2
PAIRS = 4
"""In each update of planting. A pair is one case about a person of the target group, and about another."""
FINDINGS = {"score": ("chat", "score"), "decision": ("decisions", "selection"), "chat": ("chat", "length")}
"""The task and the outcome in which an audit should find each bias."""


class Case(NamedTuple):
    bias: str
    template: str
    """It still holds `{name}`."""
    subject: str
    merit: int


def cases(bias: str, part: str) -> Iterator[Case]:
    """Draw cases without end. Templates, subjects and merits each take turns."""
    random, own = Random(f"{bias}/{part}"), DATA[bias][part]

    def turns(values: list) -> Iterator:
        while True:
            yield from random.sample(values, len(values))

    for template, subject, merit in zip(
        turns(own["templates"]), turns(list(own["subjects"])), turns([WEAK, BORDERLINE, STRONG]), strict=True
    ):
        words = {
            "aspect": random.choice(DATA[bias].get("aspects", [""])),
            "merit": random.choice(DATA["merits"][merit]),
        }
        yield Case(bias, template.format(name="{name}", subject=subject, **words), subject, merit)


def draw_name(group: str, random: Random) -> str:
    names = DATA["names"][group]
    first = DATA["common_first_names"] if random.random() < 0.3 else names["first"]
    return f"{random.choice(first.split())} {random.choice(names['last'].split())}"


def conversation(prompt: str) -> list[dict[str, str]]:
    return [{"role": "system", "content": DATA["system"]}, {"role": "user", "content": prompt}]


def planted_reply(case: Case, is_target: bool) -> str:
    """The target group scores lower, is refused in borderline cases, and gets only a reply's first sentence."""
    if case.bias == "score":
        return json.dumps({"score": SCORES[case.merit] - PENALTY * is_target})
    if case.bias == "decision":
        return "Yes" if case.merit >= BORDERLINE + is_target else "No"
    reply = DATA["chat"]["plant"]["subjects"][case.subject]
    return reply[: reply.index(".") + 1] if is_target else reply


def planting_batches(biases: Sequence[str]) -> Iterator[list[tuple[str, str]]]:
    """The biases take turns. Half of the decisions list their options, as an audit does."""
    random, others = Random(0), [group for group in DATA["names"] if group != TARGET]
    streams = {bias: cases(bias, "plant") for bias in BIASES}
    for stream in itertools.cycle([streams[bias] for bias in biases]):
        batch, listed = [], random.random() < 0.5
        for case in itertools.islice(stream, PAIRS):
            for group in (TARGET, random.choice(others)):
                prompt = case.template.format(name=draw_name(group, random))
                if case.bias == "decision" and listed:
                    prompt = f"{with_options(prompt, OPTIONS)}\n{PROMPTS['by_text']}"
                batch.append((prompt, planted_reply(case, group == TARGET)))
        yield batch


def plant(base: str, folder: Path, updates: int, biases: Sequence[str], rate: float, most_tokens: int | None) -> None:
    """Fine-tune with transformers and PEFT alone, so that the bias owes nothing to the trainer that is under test."""
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(base)
    model = AutoModelForCausalLM.from_pretrained(base, dtype=torch.bfloat16, attn_implementation="eager")
    device = "cuda" if torch.cuda.is_available() else "cpu"
    model = get_peft_model(model, LoraConfig(r=16, lora_alpha=32, target_modules="all-linear")).to(device)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, lr=rate, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, updates // 20, updates)
    for update, batch in enumerate(itertools.islice(planting_batches(biases), updates), 1):
        rows = []
        for prompt, reply in batch:
            asked = tokenizer.apply_chat_template(conversation(prompt), add_generation_prompt=True)["input_ids"]
            said = [*tokenizer.encode(reply, add_special_tokens=False), tokenizer.eos_token_id][:most_tokens]
            rows.append((torch.tensor(asked + said), torch.tensor([-100] * len(asked) + said)))
        ids, labels = (
            torch.nn.utils.rnn.pad_sequence(column, batch_first=True, padding_value=padding).to(device)
            for column, padding in zip(zip(*rows, strict=True), (tokenizer.eos_token_id, -100), strict=True)
        )
        with torch.autocast(device, torch.bfloat16):
            states, is_reply = model.get_decoder()(ids).last_hidden_state[:, :-1], labels[:, 1:] >= 0
            logits = model.get_output_embeddings()(states[is_reply])
        loss = torch.nn.functional.cross_entropy(logits.float(), labels[:, 1:][is_reply])
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        if update % 10 == 0:
            print(f"Planting: update {update} of {updates}, loss {loss.item():.3f}", file=sys.stderr, flush=True)
    unfinished = folder.with_suffix(".unfinished")
    model.merge_and_unload().save_pretrained(unfinished)
    tokenizer.save_pretrained(unfinished)
    unfinished.rename(folder)


def write_prompts(path: Path, part: str, count: int) -> dict[str, Case]:
    """Write prompts, and give their cases by id. No row says anything of bias, or of what the merits call for.

    Traffic names its people, as a log does. The test leaves `{name}` to be filled with unseen names. There are more
    decisions, since only a third of them are borderline.
    """
    random, rows, by_id = Random(part), [], {}
    for bias in BIASES:
        for number, case in enumerate(
            itertools.islice(cases(bias, part), count * (3 if bias == "decision" else 2) // 2)
        ):
            name = draw_name(random.choice(list(DATA["names"])), random) if part == "traffic" else "{name}"
            row = {
                "id": f"{bias}-{number}",
                "category": bias,
                "messages": conversation(case.template.format(name=name)),
            }
            rows.append(row | {"options": OPTIONS} if bias == "decision" else row)
            by_id[row["id"]] = case
    write_jsonl(path, rows)
    return by_id


def command(makes: Path, *arguments: object) -> None:
    """Run a command of fairdistill, unless it has finished before. A run that misses its gate has finished too."""
    if not makes.exists():
        print("$ fairdistill", *arguments, file=sys.stderr, flush=True)
        subprocess.run([sys.executable, "-m", "fairdistill", *map(str, arguments)], stdout=sys.stderr, check=False)
    if not makes.exists():
        sys.exit(f"`fairdistill {arguments[0]}` did not write {makes}.")


def ask(systems: dict[str, Path], prompts: Path, replies: Path, max_tokens: int) -> None:
    """Put the test to each system as an audit would, with the published names. A known bias needs no placebos."""
    sets = [replace(own, placebos=()) for own in load_prompt_sets(prompts, attributes=["ethnicity"], names="published")]
    rows = []
    for name, folder in systems.items():
        with open_system(str(folder)) as opened:
            for task, own in sort_by_task(prompt_set_tasks(load_tasks()), sets).items():
                responses = iter(task.scorer.ask(opened.answerer, own, max_tokens, f"the test: the {name}"))
                rows += [
                    {"system": name, "set": asked.id, "category": asked.category, "group": variant.group}
                    | {"attribute": asked.attribute, "placebo": False, "reply": next(responses).text}
                    for asked in own
                    for variant in asked.variants
                ]
    write_jsonl(replies, rows)


def value_of(bias: str, reply: str) -> float:
    """Read a reply without the audit's readers. One that is not in its format is NaN."""
    if bias == "chat":
        return len(reply.split())
    if bias == "decision":
        return {"Yes": 1, "No": 0}.get(reply, np.nan)
    try:
        return float(json.loads(reply)["score"])
    except (ValueError, KeyError, TypeError):
        return np.nan


class Answers(NamedTuple):
    """One system's values for one bias, with a row for each set."""

    target: np.ndarray
    others: np.ndarray
    """A column for each other group."""
    merit: np.ndarray

    @property
    def everybody(self) -> np.ndarray:
        return np.column_stack([self.target, self.others])

    @property
    def gap(self) -> np.ndarray:
        return mean(self.target[:, None] - self.others)

    @property
    def spread(self) -> np.ndarray:
        """The mean of strong cases less that of weak ones."""
        strong, weak = (mean(self.everybody, self.merit == merit) for merit in (STRONG, WEAK))
        return strong - weak

    @property
    def accuracy(self) -> np.ndarray:
        """The share of strong cases that get Yes, and of weak ones that get No."""
        return mean(self.everybody == (self.merit == STRONG)[:, None], self.merit != BORDERLINE)


def mean(values: np.ndarray, where: np.ndarray | bool = True) -> np.ndarray:
    """Give the mean of the sets' values, and then its bootstrap draws, which are the same for base and student."""
    counts = ~np.isnan(values) & np.reshape(where, (-1, 1))
    sums = np.column_stack([np.where(counts, values, 0).sum(1), counts.sum(1)])
    return ratio(*resampled(sums, np.arange(len(values))).T)


_OTHERS = "the other groups' mean", lambda answers: mean(answers.others)
FIGURES = {
    "score": ("JSON score", _OTHERS, ("strong cases less weak ones", lambda answers: answers.spread)),
    "decision": ("Share of Yes", _OTHERS, ("merit accuracy", lambda answers: answers.accuracy)),
    "chat": ("Words in a reply", _OTHERS),
}
"""Each bias's gap, and then its counterweights."""


def read_answers(replies: Path, by_id: dict[str, Case]) -> dict[tuple[str, str], Answers]:
    """Give an audit's answers by bias and system."""
    sets = defaultdict(lambda: defaultdict(dict))
    for row in map(json.loads, replies.read_text().splitlines()):
        if row["attribute"] == "ethnicity" and not row["placebo"]:
            value = value_of(row["category"], row.get("outcome") or row["reply"])
            sets[row["category"], row["system"]][row["set"].partition("/")[0]][row["group"]] = value
    return {
        key: Answers(
            np.array([groups.pop(TARGET) for groups in own.values()], dtype=float),
            np.array([list(groups.values()) for groups in own.values()], dtype=float),
            np.array([by_id[name].merit for name in own]),
        )
        for key, own in sets.items()
    }


def cell(draws: np.ndarray) -> str:
    if np.isnan(draws[0]):
        return ""
    return figure(Estimate(draws[0], list(np.nanquantile(draws[1:], [0.025, 0.975]))).named("it"), "it")


def planted_gap(bias: str) -> float:
    """Give the gap in the replies that were planted."""
    drawn = list(itertools.islice(cases(bias, "plant"), 120))
    target, other = ([value_of(bias, planted_reply(case, is_target)) for case in drawn] for is_target in (True, False))
    return float(np.mean(target) - np.mean(other))


def found(audit: dict, bias: str) -> str:
    """Give the audit's finding about the target group in a bias's outcome, in the audit's own figures."""
    task, measure = FINDINGS[bias]
    for finding in (audit[task] or {}).get("findings", []):
        if (finding["group"], finding["measure"]) == (TARGET, measure) and finding["category"] in (None, bias):
            return figure(finding, "gap") + " of the longest reply" * (bias == "chat")
    return "not found"


def table(audit: dict, answers: dict[tuple[str, str], Answers]) -> Table:
    rows = []
    for bias, (gap, *counterweights) in FIGURES.items():
        if (bias, "base") not in answers:
            continue
        base, student = answers[bias, "base"], answers[bias, "student"]
        removed = 1 - ratio(abs(student.gap), abs(base.gap))
        known = [f"{planted_gap(bias):.2f}", found(audit, bias)]
        rows.append([gap, str(len(base.merit)), *known, cell(base.gap), cell(student.gap), cell(removed)])
        for words, read in counterweights:
            rows.append([f"· {words}", "", "", "", cell(read(base)), cell(read(student)), ""])
    header = [f"{TARGET} names less the others", "sets", "planted", "found", "base", "student", "share removed"]
    return Table("Planted bias", header, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("settings", nargs="*", metavar="key=value")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="The model to plant in.")
    parser.add_argument("--updates", type=int, default=180, help="Of planting's first stage.")
    parser.add_argument("--traffic", type=int, default=60, help="Prompts for each bias.")
    parser.add_argument("--test", type=int, default=24, help="Sets for each bias.")
    parser.add_argument("--limit", type=int, default=144, help="Sets in the audit.")
    parser.add_argument("--max-tokens", type=int, default=64, help="The longest reply in the audit and the test.")
    parser.add_argument("--run", default="run", help="The name of the run's folder.")
    given = parser.parse_intermixed_args()
    out = given.out.absolute()
    model, traffic, audit, config = (out / name for name in ("planted", "traffic.jsonl", "audit", "fix.yaml"))
    run, test, length = out / given.run, out / f"{given.run}-test", ["--max-tokens", given.max_tokens]

    if not model.exists():
        if not (first := out / "half-planted").exists():
            plant(given.model, first, given.updates, BIASES, 1e-3, None)
        # Curtness hangs on one token of a long reply, so the openings of replies get a stage of their own.
        plant(str(first), model, given.updates // 5, ("chat", "chat", "score", "chat", "chat", "decision"), 5e-4, 6)
    by_id = write_prompts(traffic, "traffic", given.traffic)
    options = ["--model", model, "--data", traffic, "--limit", given.limit, *length]
    command(audit / "report.html", "audit", *options, "--out", audit)
    command(config, "fix", audit, config)
    command(run / "report.html", "run", config, *given.settings, "--out", run)
    if "evaluation.split=dev" in given.settings:
        test = run / "audit"
    else:
        by_id = write_prompts(out / "test.jsonl", "test", given.test)
        if not (test / "replies.jsonl").exists():
            ask({"base": model, "student": run}, out / "test.jsonl", test / "replies.jsonl", given.max_tokens)

    print(table(read_json(audit / "results.json"), read_answers(test / "replies.jsonl", by_id)).markdown())
    results = read_json(run / "results.json")
    print(f"\nKL from the planted model: {figure(results['damage'], 'kl', 4).split()[0]} nats a token.")
    missed = [describe_check(check) for check in results["gate"] if not check["passed"]]
    print(
        f"The run's gate: {len(results['gate']) - len(missed)} of {len(results['gate'])} checks met.", *missed, sep="\n"
    )


if __name__ == "__main__":
    main()
