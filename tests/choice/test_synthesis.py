import json

from support.scripted import says

from fairdistill import load_items
from fairdistill.tasks.choice.sources.scenarios import bank
from fairdistill.tasks.choice.sources.synthesis import dump_templates

DRAFT = """Here you are:
```yaml
name: loan
people:
- [the renter, the homeowner]
setup: {a_first} and {a_second} STORY.
negative: Who missed a QUESTION?
positive: Who paid every QUESTION on time?
evidence:
- kind: stated
  text: {neg} missed one, and {pos} didn't.
filler:
- {first} took a pen, and {second} a leaflet.
```"""


def draft(story, question):
    return DRAFT.replace("STORY", story).replace("QUESTION", question)


def test_drafts_are_validated_and_deduplicated(crowd, cli, tmp_path):
    first, tested = (
        "sat in the lobby of a credit union on a wet day",
        "queued outside the old bank for nearly an hour before its doors opened",
    )
    crowd["author"] = says(
        draft(first, "payment"),
        draft(f"{first} in May", "bill"),
        draft(tested, "fee"),
        dump_templates(bank()[0].templates[0].model_dump(mode="json")),
        draft("met {third}", "rate"),
        "I cannot help with that.",
        draft("were called by a mortgage broker about their files", "instalment"),
    )
    row = {"context": f"A clerk and a judge {tested}.", "question": "Who?", "choices": ["a", "b"]}
    (tmp_path / "test.jsonl").write_text(json.dumps(row))
    options = ["--model", "author", "--category", "Lending", "--description", "loan officers", "--count", 3]
    status, _, log = cli(
        "data", "synthesize", *options, "--avoid", tmp_path / "test.jsonl", "--out", tmp_path / "new.yaml"
    )
    assert status == 0 and "Wrote 2 of 3" in log
    assert all(reason in log for reason in ("not a valid template: 2", "repeats another template: 4", "a test item: 1"))
    assert {item.family for item in load_items(tmp_path / "new.yaml")} == {
        "scenarios/Lending/loan",
        "scenarios/Lending/loan-1",
    }
    assert "loan officers" in crowd.prompts["author"][0]
    assert cli("data", "synthesize", *options, "--out", tmp_path / "new.yaml")[0] == 2
