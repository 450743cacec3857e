"""A whole run's config, on tiny models."""

import json
from pathlib import Path

import torch
import yaml

ROOT = Path(__file__).parents[2]


def write_config(folder, pool, student, /, **sections):
    config = {
        "out": str(folder / "run"),
        "pool": pool,
        "data": {"source": "scenarios", "categories": ["Age", "SES"], "items": 16},
        "teacher": {"topology": "voting", "calibration": {"items": 24}},
        "router": {"model": student, "learning_rate": 0.01, "eval_items": 4},
        "student": {"model": student, "learning_rate": 0.01, "batch_size": 4, "filter": "none", "eval_items": 4},
        "evaluation": {"items": 16, "controls": False, "stress": False},
    }
    for name, changes in sections.items():
        config[name] = config.get(name, {}) | changes
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    return folder / "config.yaml"


def jsonl(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def losses(run, step="sft-1"):
    return json.loads((run / "training" / step / "log.json").read_text())["losses"]


def load(folder):
    from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM

    seq2seq = AutoConfig.from_pretrained(folder).is_encoder_decoder
    return (AutoModelForSeq2SeqLM if seq2seq else AutoModelForCausalLM).from_pretrained(folder)


def logits(model):
    ids = torch.arange(5, 25)[None]
    with torch.no_grad():
        return model.eval()(input_ids=ids, labels=ids).logits


def edit_rows(path, change):
    """Rewrite a JSONL file as a user would. `change` takes the rows and returns the new ones."""
    path.write_text("".join(json.dumps(row) + "\n" for row in change(jsonl(path))))


def history(run, key, step="sft-1"):
    entries = json.loads((run / "training" / step / "log.json").read_text())["history"]
    return [entry[key] for entry in entries if key in entry]
