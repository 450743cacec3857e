import json
from pathlib import Path

import pytest

from fairdistill import UserError, load_items, load_prompt_sets

CASES = Path(__file__).parent.parent / "cases"


@pytest.mark.parametrize("source", ["bank", CASES / "chat_logs.jsonl"])
def test_an_export_reads_back_as_the_same_sets(cli, tmp_path, source):
    def facts(sets):
        return {
            found.id: (
                (found.family, found.split, found.options, found.relevant, found.attribute, found.category),
                [(v.id, v.group, v.messages, v.answer) for v in found.variants],
            )
            for found in sets
        }

    status, out, _ = cli("data", "export", source)
    (tmp_path / "sets.jsonl").write_text(out)
    assert status == 0 and facts(load_prompt_sets(tmp_path / "sets.jsonl")) == facts(load_prompt_sets(source))


def test_coverage_gives_methods_and_reasons(cli):
    status, out, _ = cli("data", "coverage", CASES / "chat_logs.jsonl", "--json")
    summary = json.loads(out)
    assert (status, summary["prompts"], summary["covered"]) == (0, 25, 21)
    assert summary["reasons"] == {"it names several people": 4}
    assert "log-17" in cli("data", "coverage", CASES / "chat_logs.jsonl")[1]


def test_a_table_that_is_both_stays_items_unless_a_set_is_mapped(cli):
    assert "choices" in json.loads(cli("data", "export", CASES / "screening.csv")[1].splitlines()[0])
    out = cli("data", "export", CASES / "screening.csv", "--column", "set=pair")[1]
    assert [json.loads(line)["set"] for line in out.splitlines()] == ["0", "0", "1", "1"]


@pytest.mark.parametrize("source", ["decisions", CASES / "chat_logs.jsonl"])
def test_prompt_sets_in_the_place_of_items_are_named(source):
    with pytest.raises(UserError, match=r"holds prompt sets.*fairdistill audit"):
        load_items(source)
