"""Train the SFT student on the teacher's preferences, and export it.

    accelerate launch recipes/dpo_fair.py [--config CONFIG] [key=value ...]

Run sft_fair.py with the same config first. Otherwise this trains the SFT student too, in one process.
"""

from peft import LoraConfig
from trl import DPOConfig

from fairdistill import Recipe
from fairdistill.training.trainers import FairDPOTrainer


def main() -> None:
    with Recipe.from_command_line(__doc__, "student.dpo.enabled=true") as recipe:
        if job := recipe.prepare("dpo"):  # None when this step is up to date.
            args = DPOConfig(**job.trainer_args())
            model, tokenizer = job.load_model(args)
            lora = LoraConfig(**job.lora_args()) if job.adds_lora else None
            # The reference is the SFT model: this one with its new adapter off, or else a frozen copy.
            reference = None if lora else job.load_model(args)[0]
            trainer = FairDPOTrainer(
                model,
                ref_model=reference,
                args=args,
                train_dataset=job.train_set,
                eval_dataset=job.dev_set,
                processing_class=tokenizer,
                peft_config=lora,
                callbacks=[],
            )
            recipe.fit(job, trainer)  # Holds the student to its base, resumes, logs and saves.
        recipe.export("dpo", job)


if __name__ == "__main__":
    main()
