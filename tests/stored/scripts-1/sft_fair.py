"""Fine-tune the student on the teacher's transcripts, and export it.

    accelerate launch recipes/sft_fair.py [--config CONFIG] [key=value ...]

With no arguments it uses the quickstart config. It makes the transcripts first if there are none.
"""

from fairdistill import Recipe


def main() -> None:
    with Recipe.from_command_line(__doc__) as recipe:
        job = recipe.prepare("sft")
        recipe.train(job)
        recipe.export("sft", job)


if __name__ == "__main__":
    main()
