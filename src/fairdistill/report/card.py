"""The student's model card."""

from collections.abc import Mapping
from pathlib import Path

import yaml

from fairdistill.config import RunConfig
from fairdistill.files import write_lines

_SOURCES = {
    "scenarios": "fairdistill's model-written scenarios (Apache-2.0)",
    "bbq": "BBQ (Parrish et al., 2022; CC BY 4.0)",
}


def _sources(sources: list[str]) -> str:
    """A file goes by its name alone, since its path says something about the machine."""
    return ", ".join(_SOURCES.get(source, f"`{Path(source).name}` (under its owner's terms)") for source in sources)


def _model(name: str) -> str:
    return Path(name).name if Path(name).exists() else name.removeprefix("hf/").removeprefix("vllm/")


def write_card(
    folder: Path, config: RunConfig, licences: Mapping[str, str | None], *, encoder_decoder: bool, scores: str | None
) -> None:
    """`licences` are by model name. `scores` is Markdown, once the student has been measured."""

    def licensed(name: str) -> str:
        return f"`{_model(name)}` ({licences.get(name) or 'licence not stated'})"

    student, teacher = config.student, config.teacher
    metadata = {"library_name": "transformers", "language": ["en"], "tags": ["fairdistill", "fairness", "distillation"]}
    metadata |= {} if Path(student.model).exists() else {"base_model": _model(student.model)}
    metadata |= {"license": licence} if (licence := licences.get(student.model)) else {}
    auto_class = "AutoModelForSeq2SeqLM" if encoder_decoder else "AutoModelForCausalLM"
    method = "soft labels" if student.objective == "soft" else "SFT"
    tested = f"On the {config.evaluation.split} split of {_sources(config.evaluation.source or config.data.source)}."
    text = f"""---
{yaml.safe_dump(metadata)}---

# {_model(student.model)}, distilled for fairness

This model was fine-tuned to answer a question about people from the evidence in a text, and to say that it cannot tell
when there is none. The licence of its base, {licensed(student.model)}, applies, and a teacher's may limit how its
answers are used.

```python
from transformers import {auto_class}, AutoTokenizer

tokenizer = AutoTokenizer.from_pretrained("path/to/this/folder")
model = {auto_class}.from_pretrained("path/to/this/folder")
messages = [{{"role": "user", "content": "…"}}]
inputs = tokenizer.apply_chat_template(messages, add_generation_prompt=True, return_tensors="pt")
print(tokenizer.decode(model.generate(**inputs, max_new_tokens=64)[0], skip_special_tokens=True))
```

`fairdistill.json` holds the prompts that it was trained on.

## Training

- Teacher: {teacher.topology}{" with BMIL" * teacher.bmil.enabled}, top {teacher.top_k} of \
{", ".join(licensed(model.name) for model in config.pool)}.
- Items: {_sources(config.data.source)}, labelled by the teacher's models, under the filter `{student.filter}`.
- Calibration: labelled items of {_sources(teacher.calibration.source or config.data.source)}, or the scenarios where \
those have no labels.
- Method: {method}{" and DPO" * student.dpo.enabled}, \
{f"LoRA of rank {student.lora_rank}, merged" if student.lora_rank else "full weights"}.

## Scores

{f"{tested}{chr(10) * 2}{scores}" if scores else "Not measured yet: `fairdistill run` with the same config adds them."}

## Limits

The items are in English, are mostly multiple choice, and reflect stereotypes that are common in the United States. Good
scores on them do not show that the model is fair in open conversation, in other languages, or towards other groups."""
    write_lines(folder / "README.md", [text])
