"""Train the SFT student on the teacher's preferences, and export it.

    accelerate launch recipes/dpo_fair.py [--config CONFIG] [key=value ...]

Run sft_fair.py with the same config first. Otherwise this trains the SFT student too, in one process.
"""

from fairdistill import Recipe


def main() -> None:
    with Recipe.from_command_line(__doc__, "student.dpo.enabled=true") as recipe:
        job = recipe.prepare("dpo")
        recipe.train(job)
        recipe.export("dpo", job)


if __name__ == "__main__":
    main()
