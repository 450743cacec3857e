"""Have a plain CBM topology answer the train items. Writes transcripts.jsonl.

python generation/run_cbm.py [--config CONFIG] [key=value ...]
"""

from fairdistill import Recipe


def main() -> None:
    with Recipe.from_command_line(__doc__, "teacher.bmil.enabled=false") as recipe:
        recipe.write_transcripts()


if __name__ == "__main__":
    main()
