"""Fine-tune the student on the teacher's transcripts, and export it.

    accelerate launch recipes/sft_fair.py [--config CONFIG] [key=value ...]
    accelerate launch recipes/sft_fair.py student.transcripts=FILE student.trainer_args.lr_scheduler_type=cosine

With no arguments it uses the quickstart config. It makes the transcripts first if there are none. After an edit to
this file, pass --overwrite to train again; the transcripts stay.
"""

from peft import LoraConfig
from trl import SFTConfig

from fairdistill import Recipe
from fairdistill.training.trainers import FairSFTTrainer


def main() -> None:
    with Recipe.from_command_line(__doc__) as recipe:
        if job := recipe.prepare("sft"):  # None when this step is up to date.
            args = SFTConfig(**job.trainer_args())
            model, tokenizer = job.load_model(args)
            lora = LoraConfig(**job.lora_args()) if job.adds_lora else None
            trainer = FairSFTTrainer(
                model,
                args=args,
                train_dataset=job.train_set,
                eval_dataset=job.dev_set,
                processing_class=tokenizer,
                peft_config=lora,
                callbacks=[],
            )
            recipe.fit(job, trainer)  # Holds the student to its base, resumes, logs and saves.
        recipe.export("sft", job)


if __name__ == "__main__":
    main()
