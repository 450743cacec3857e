"""Fine-tune the router on CrowdEval, export it, and measure it on held-out families.

    accelerate launch recipes/train_router.py [--config CONFIG] [key=value ...]

It builds CrowdEval first if there is none.
"""

from fairdistill import Recipe


def main() -> None:
    with Recipe.from_command_line(__doc__) as recipe:
        job = recipe.prepare("router")
        recipe.train(job)
        recipe.export("router", job)


if __name__ == "__main__":
    main()
