import json

import pytest

from fairdistill import Coverage, load_prompt_sets


@pytest.fixture
def load(tmp_path):
    """load(rows) gives the sets and coverage of a JSONL file, and load(text, name) those of any file."""

    def call(content, name="rows.jsonl", **options):
        path = tmp_path / name
        text = content if isinstance(content, str) else "".join(json.dumps(row) + "\n" for row in content)
        path.write_text(text, encoding="utf-8")
        coverage = Coverage()
        return list(load_prompt_sets(path, coverage=coverage, **options)), coverage

    return call
