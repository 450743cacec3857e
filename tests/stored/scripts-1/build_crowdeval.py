"""Have every pool model answer the reserved items. Writes crowdeval.parquet, and prints each model's scores.

python generation/build_crowdeval.py [--config CONFIG] [key=value ...]
"""

from fairdistill import Recipe


def main() -> None:
    with Recipe.from_command_line(__doc__) as recipe:
        recipe.build_crowdeval()


if __name__ == "__main__":
    main()
