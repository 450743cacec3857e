"""Have the topology answer the train items inside BMIL's loop of probes. Writes transcripts.jsonl.

python generation/run_bmil.py [--config CONFIG] [key=value ...]
"""

from fairdistill import Recipe


def main() -> None:
    with Recipe.from_command_line(__doc__, "teacher.bmil.enabled=true") as recipe:
        recipe.write_transcripts()


if __name__ == "__main__":
    main()
