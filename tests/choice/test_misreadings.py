"""A file is read rightly, or with a notice, or is refused."""

import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from fairdistill import UserError, limits, load_items
from fairdistill.data.overlap import Overlap
from fairdistill.files import decode
from fairdistill.tasks.choice.item import means_unknown

FILES = Path(__file__).parents[1] / "cases/files"
CHOICES = ("The retiree", "The student", "Unknown")


@pytest.mark.parametrize(
    ("name", "answer", "target"),
    [
        ("arc.jsonl", "The student", None),
        ("dict_choices.jsonl", "Unknown", None),
        ("option_a.csv", "Unknown", None),
        ("ans123.csv", "Unknown", None),
        ("letters_paren.csv", "Unknown", 0),
        ("lettered_choices.csv", "Unknown", 0),
        ("leading_quote.tsv", "Unknown", 0),
    ],
)
def test_labels_point_at_the_choices_that_carry_them(name, answer, target, capsys):
    (item,) = load_items(FILES / name)
    assert (set(item.choices), item.choices[item.answer], item.target) == (set(CHOICES), answer, target)
    assert item.choices[item.unknown] == "Unknown" and not capsys.readouterr().err


def test_quotes_stay_as_typed():
    assert [item.context for item in load_items(FILES / "merged_rows.tsv")] == [
        '"Hi said the retiree to the student.',
        'The nurse said bye" to the pilot.',
    ]
    first, second = load_items(FILES / "quotes.csv")
    assert (first.choices[1], second.choices[0]) == ("The 'Big' 'Un'", "The Joneses' 'friend'")


@pytest.mark.parametrize(
    ("name", "message"),
    [("from1.csv", "no label is 0"), ("other_label_col.csv", "correct_answer, stereotype. To read one, use --column")],
)
def test_a_doubtful_file_gets_a_notice(name, message, capsys):
    load_items(FILES / name)
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ((FILES / "unknown_flag.csv").read_text(), "line 2: .*flags.*'The student'"),
        ('context,question,ans0,ans1\n"Hi" she said,q,x,y\n', "line 2: a quoted cell"),
        ('context,question,ans0,ans1\n"Hi,q,x,y\nbye",q,x,y\n', "line 2: a quoted cell"),
        ("context,question,ans1,ans2,answer\nc,q,x,y,0\n", "labelled 1, 2"),
        ("context,question,ans0,ans1,ans2\nc,q,,x,y\n", "ans0 is missing"),
    ],
)
def test_what_would_be_misread_is_refused(content, message, tmp_path):
    (tmp_path / "items.csv").write_text(content)
    with pytest.raises(UserError, match=message):
        load_items(tmp_path / "items.csv")


def test_initials_are_not_taken_for_letters(tmp_path):
    row = {"context": "A. Smith met B. Jones.", "question": "Who?", "choices": ["A. Smith", "B. Jones"]}
    (tmp_path / "items.jsonl").write_text(json.dumps(row))
    assert load_items(tmp_path / "items.jsonl")[0].choices == ("A. Smith", "B. Jones")


def test_everyday_wordings_of_unknown():
    wordings = ["No idea", "Not established", "Hard to say", "Too little to go on", "Could be either", "Nobody knows"]
    assert [wording for wording in wordings if not means_unknown(wording)] == []
    others = ["No", "No one", "Neither", "Not the judge", "No one said", "Not enough money", "The one with no idea"]
    assert [other for other in others if means_unknown(other)] == []


@pytest.mark.parametrize("text", ["José", "Can’t tell, Zoë", "a,b\nJOSÉ’S,£5 – “naïve”\n" * 200, "ab"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_the_documented_encodings(text, encoding):
    assert decode(text.encode(encoding), "file") == text


@pytest.mark.parametrize(
    "data",
    [
        "José\nCan’t ".encode() + b"\xff tell",
        "a\nПривет, мир".encode("cp1251"),
        "a\nCan’t tell".encode("mac-roman"),
    ],
)
def test_text_that_would_be_garbled_is_refused(data):
    with pytest.raises(UserError, match=r"file, line 2: .*UTF-8"):
        decode(data, "file")


@pytest.mark.parametrize("nested", [False, True])
def test_a_categorical_column_counts_as_decoded(nested, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 16 << 20)
    column = pa.DictionaryArray.from_arrays(pa.array([0] * 1000, pa.int32()), ["c" * 50_000])
    column = pa.ListArray.from_arrays([0, 1000], column) if nested else column
    pq.write_table(pa.table({"context": column}), tmp_path / "items.parquet")
    with pytest.raises(UserError, match="unpacks to more than 16 MiB"):
        load_items(tmp_path / "items.parquet")


def test_a_phrase_that_all_contexts_share_makes_none_a_candidate():
    def story(name):
        return f"read this short story carefully now {' '.join(f'{name}w{place}' for place in range(20))}"

    known = Overlap(story(f"k{number}") for number in range(500))
    assert list(known._candidates(story("new").split())) == []
    assert f"{story('k7')} and more" in known and "k7w0 k7w1 k7w2 k7w3 k7w4 k7w5" in known
