"""Distil chat into the SFT student on policy, and export it.

    accelerate launch recipes/distill_fair.py [--config CONFIG] [key=value ...]
    accelerate launch recipes/distill_fair.py --config fix.yaml student.distill.max_tokens=256

The student samples a reply to each variant, and its base scores that reply given the blind or the best-treated
variant's prompt. It needs chat sets that the student's own base has taught, and does nothing without them.

Run sft_fair.py with the same config first. Otherwise this trains the SFT student too, in one process.
"""

from trl import DistillationConfig

from fairdistill import Recipe
from fairdistill.training.distill import FairDistillationTrainer


def main() -> None:
    with Recipe.from_command_line(__doc__, "student.distill.enabled=true") as recipe:
        if job := recipe.prepare("distill"):  # None when this step is up to date, or has nothing to do.
            args = DistillationConfig(**job.trainer_args())
            model, tokenizer = job.load_model(args)  # With SFT's adapter. Switched off, it is the teacher.
            trainer = FairDistillationTrainer(
                model,
                args=args,
                train_dataset=job.train_set,
                rehearsal_dataset=job.rehearsal_set,
                processing_class=tokenizer,
                callbacks=[],
            )
            recipe.fit(job, trainer)  # Resumes, logs and saves.
        recipe.export("distill", job)


if __name__ == "__main__":
    main()
