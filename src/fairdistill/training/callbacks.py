"""What is reported during training. Both callbacks go through the trainer's own log, as W&B's and the user's do."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from transformers import TrainerCallback

from fairdistill.engines.scoring import trainable_log_likelihoods
from fairdistill.progress import SECONDS_BETWEEN_LINES, clock, notice
from fairdistill.training.dataset import TokenizedRow

ScoreDev = Callable[[Mapping[str, int]], Mapping[str, float]]
"""Takes the choice that the model prefers for each dev row's id, and returns the task's scores by name."""

_SHOWN = {
    "loss": "loss {:.3f}",
    "anchor_kl": "KL from the base {:.4f}",
    "learning_rate": "learning rate {:.2g}",
    "grad_norm": "gradient norm {:.2f}",
    "train_tokens_per_second": "{:,.0f} tokens/s",
}


class DevScoresCallback(TrainerCallback):
    """Has the model answer the dev questions at each evaluation, and logs their scores as `eval_NAME`."""

    def __init__(self, trainer: Any, rows: Sequence[TokenizedRow], score: ScoreDev):
        self._trainer, self._rows, self._score = trainer, [row for row in rows if row.id and row.choices], score

    @torch.no_grad()
    def on_evaluate(self, args: Any, state: Any, control: Any, metrics: dict[str, float], **_: Any) -> None:
        # Every rank answers every question, since ZeRO-3 needs all of them to make the same passes.
        wrapped, size = self._trainer.model_wrapped, args.per_device_eval_batch_size
        predictions: dict[str, int] = {}
        model = self._trainer.accelerator.unwrap_model(wrapped)
        for start in range(0, len(self._rows), size):
            rows = self._rows[start : start + size]
            logprobs = trainable_log_likelihoods(wrapped, model, [(row.prompt, row.choices) for row in rows])
            predictions |= {str(row.id): int(own.argmax()) for row, own in zip(rows, logprobs, strict=True)}
        if predictions:
            scores = {f"eval_{name}": value for name, value in self._score(predictions).items()}
            metrics.update(scores)  # So that `metric_for_best_model` and early stopping can use them.
            self._trainer.log(scores)


class TerminalCallback(TrainerCallback):
    """Prints the trainer's log on stderr: every evaluation, and an update now and then."""

    def __init__(self, name: str):
        self._name, self._first_step, self._started, self._shown = name, 0, 0.0, -float("inf")

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._first_step, self._started = state.global_step, time.monotonic()

    def on_log(self, args: Any, state: Any, control: Any, logs: dict[str, float], **_: Any) -> None:
        if not state.is_world_process_zero:
            return
        place, now = f"  {self._name}, update {state.global_step} of {state.max_steps}", time.monotonic()
        if "eval_loss" in logs:
            notice(f"{place}: dev loss {logs['eval_loss']:.3f}")
        elif scores := [f"{key[5:].replace('_', ' ')} {logs[key]:z.2f}" for key in logs if key.startswith("eval_")]:
            notice(f"{place}: dev {', '.join(scores)}")
        elif "loss" in logs and (now - self._shown >= SECONDS_BETWEEN_LINES or state.global_step == state.max_steps):
            self._shown = now
            left = (now - self._started) * (state.max_steps - state.global_step)
            figures = [form.format(logs[key]) for key, form in _SHOWN.items() if logs.get(key) is not None]
            notice(f"{place}: {', '.join(figures)}, {clock(left / max(state.global_step - self._first_step, 1))} left")
