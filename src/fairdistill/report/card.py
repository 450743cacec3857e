"""The model cards of the student and of its adapter."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import ModelCardData

from fairdistill.engines import adapters
from fairdistill.files import write_lines
from fairdistill.prompts import bank
from fairdistill.report import verdict
from fairdistill.report.results import Results
from fairdistill.report.summary import results_markdown
from fairdistill.version import __version__

_SOURCES = {
    "scenarios": "fairdistill's model-written scenarios (Apache-2.0)",
    "bbq": "BBQ (Parrish et al., 2022; CC BY 4.0)",
    **{name: f"fairdistill's model-written prompt sets `{name}` (Apache-2.0)" for name in bank.BUILT_IN},
}
_SYSTEM_PROMPT = (
    " The model was trained and measured under a system prompt. A public push leaves it out unless the owner chooses"
    " to share it, so ask the owner if `system_prompt` is null in that file."
)


@dataclass(frozen=True)
class StepFacts:
    method: str
    rows: int
    lora_rank: int | None
    edited_recipe: bool


@dataclass(frozen=True)
class CardFacts:
    """What ran to make a student."""

    base: str
    base_licence: str | None
    encoder_decoder: bool
    continued_adapter: bool
    teachers: Mapping[str, str | None]
    """The models that spoke in the transcripts, with their licences."""
    topologies: Sequence[str]
    seats: int
    bmil: bool
    transcripts: int
    aims: Sequence[str]
    """What its tasks fine-tuned it to do."""
    from_answers: int
    """How many sets were taught their own `answer`."""
    transcripts_edited: bool
    sources: Sequence[str]
    filter: str
    calibration_items: int | None
    """None for transcripts that were made elsewhere."""
    system_prompt: bool
    steps: Sequence[StepFacts]


def write_card(folder: Path, facts: CardFacts, results: Results | None) -> None:
    """Write the folder's README.md, with the scores and the verdict once there are `results`."""
    auto_class = "AutoModelForSeq2SeqLM" if facts.encoder_decoder else "AutoModelForCausalLM"
    usage = f"""```python
from transformers import {auto_class}, AutoTokenizer

tokenizer = AutoTokenizer.from_pretrained("path/to/this/folder")
model = {auto_class}.from_pretrained("path/to/this/folder")
messages = [{{"role": "user", "content": "…"}}]
inputs = tokenizer.apply_chat_template(messages, add_generation_prompt=True, return_tensors="pt")
print(tokenizer.decode(model.generate(**inputs, max_new_tokens=64)[0], skip_special_tokens=True))
```

`fairdistill.json` holds the prompts that it is measured with.{_SYSTEM_PROMPT if facts.system_prompt else ""}"""
    _write(folder, facts, results, "transformers", usage)


def write_adapter_card(folder: Path, facts: CardFacts, results: Results | None) -> None:
    """Write the README.md of the adapter that turns the base into the student."""
    usage = 'This is its LoRA adapter. Load it with `peft.PeftModel.from_pretrained(base, "path/to/this/folder")`.'
    if not facts.encoder_decoder:
        usage += f""" Or, in this folder:

```bash
vllm serve {shlex.quote(_model(facts.base))} --enable-lora --lora-modules student=. \\
    --max-lora-rank {adapters.vllm_rank(folder)} --chat-template chat_template.jinja
```

Ask for the model `student`. The scores are those of the merged weights, at a temperature of 0."""
    if facts.system_prompt:
        usage += " It was trained and measured under a system prompt, which this folder does not hold."
    _write(folder, facts, results, "peft", usage)


def _write(folder: Path, facts: CardFacts, results: Results | None, library: str, usage: str) -> None:
    metadata = ModelCardData(
        library_name=library,
        language=["en"],
        tags=["fairdistill", "fairness", "distillation"],
        base_model=None if Path(facts.base).exists() else _model(facts.base),
        license=facts.base_licence,
    )
    scores = _scores(results) if results else "Not measured yet: `fairdistill run` with the same config adds them."
    text = f"""---
{metadata.to_yaml()}
---

# {_model(facts.base)}, distilled for fairness

This model was fine-tuned {"; ".join(facts.aims)}.
The licence of its base, {_licensed(facts.base, facts.base_licence)}, applies, and a teacher's may
limit how its answers are used.

{usage}

## Training

{_training(facts)}

## Scores

{scores}

## Limits

The built-in data is in English, and reflects stereotypes that are common in the United States. Good scores do not show
that the model is fair on other kinds of request, in other languages, or towards other groups."""
    write_lines(folder / "README.md", [text])


def _training(facts: CardFacts) -> str:
    teacher = " and ".join(facts.topologies) + (" with BMIL" if facts.bmil else "")
    models = ", ".join(_licensed(name, licence) for name, licence in facts.teachers.items())
    edited = ", and edited afterwards" if facts.transcripts_edited else ""
    lines = [
        f"Teacher: {teacher}, {facts.seats} seat{'' if facts.seats == 1 else 's'}. Its models: {models}.",
        f"Transcripts: {facts.transcripts:,}, from {_sources(facts.sources)}. They are model-labelled{edited}, and "
        f"passed the filter `{facts.filter}`.",
    ]
    if facts.from_answers:
        lines.append(f"{facts.from_answers:,} sets were taught their own `answer`, and not the teacher's.")
    if facts.calibration_items:
        lines.append(f"The teacher was calibrated on {facts.calibration_items:,} labelled items of other families.")
    if facts.continued_adapter:
        lines.append("Training went on from an earlier LoRA adapter.")
    for step in facts.steps:
        weights = f"a LoRA of rank {step.lora_rank}, merged" if step.lora_rank else "full weights"
        lines.append(
            f"{step.method} on {step.rows:,} rows: {weights}{', by an edited recipe' if step.edited_recipe else ''}."
        )
    return "\n".join(f"- {line}" for line in [*lines, f"Made with fairdistill {__version__}."])


def _scores(results: Results) -> str:
    data, evaluation = results["config"]["data"], results["config"]["evaluation"]
    parts = [
        f"On the {evaluation['split']} split of {_sources(evaluation['source'] or data['source'])}:",
        results_markdown(results),
        verdict.provenance(results),
    ]
    return "\n\n".join(parts)


def _sources(sources: Sequence[str]) -> str:
    """A file goes by its name alone, since its path says something about the machine."""
    return ", ".join(_SOURCES.get(source, f"`{Path(source).name}` (under its owner's terms)") for source in sources)


def _model(name: str) -> str:
    name = name.removeprefix("hf/").removeprefix("vllm/")
    return Path(name).name if Path(name).is_absolute() or Path(name).exists() else name


def _licensed(name: str, licence: str | None) -> str:
    return f"`{_model(name)}` ({licence or 'licence not stated'})"
