"""Each input past a limit is refused by a process that has little memory and little time."""

import gzip
import json
import os
import resource
import subprocess
import sys
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import yaml

from fairdistill import UserError, limits, load_items

ROW = {"context": "c", "question": "q", "choices": ["a", "b"]}
TEMPLATE = {
    "people": [[f"the x{n}", f"the y{n}"] for n in range(100)],
    "setup": "{first} met {second}.",
    "negative": "Who lost?",
    "positive": "Who won?",
    "evidence": [{"kind": "stated", "text": "{neg} lost."}] * 20,
    "filler": ["{first} and {second} sat."] * 20,
}


def capped(*arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    command = [sys.executable, "-m", "fairdistill", *map(str, arguments)]
    environment = os.environ | {"ARROW_DEFAULT_MEMORY_POOL": "system"}
    return subprocess.run(command, preexec_fn=cap, env=environment, capture_output=True, text=True, timeout=300)


def text(content):
    return lambda path: path.write_text(content)


def gzip_bomb(path):
    path.write_bytes(gzip.compress(b" " * (1 << 24)) * 4096)


def xlsx_bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book, book.open("sheet", "w") as sheet:
        for _ in range((limits.UNPACKED_BYTES >> 24) + 1):
            sheet.write(b" " * (1 << 24))


def parquet_of(value, rows):
    column = pa.DictionaryArray.from_arrays(pa.repeat(pa.scalar(0, pa.int8()), rows), [value])
    return lambda path: pq.write_table(pa.table({"context": column}), path, store_schema=False)


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
MANY = {"category": "c", "templates": [TEMPLATE | {"name": f"t{n}"} for n in range(42)]}
FILES = {
    "context.jsonl": (text(json.dumps(ROW | {"context": "c" * 100_001})), "the limit is 100,000"),
    "choice.jsonl": (text(json.dumps(ROW | {"choices": ["a", "it is " * 10_000]})), "the limit is 10,000"),
    "choices.jsonl": (text(json.dumps(ROW | {"choices": list("abcdefghi")})), "2 to 8 choices"),
    "nested.json": (text("[" * 1_000_000), "nested too deeply"),
    "number.json": (text("9" * 100_000), "too many digits"),
    "nested.yaml": (text("- " * 1_000_000), "nested more than 64"),
    "laughs.yaml": (text(LAUGHS), "aliases spelled out"),
    "itself.yaml": (text("&a [*a]"), "aliases spelled out"),
    "expanding.yaml": (text(yaml.safe_dump(MANY)), "expand into 1,024,800 items"),
    "bomb.jsonl.gz": (gzip_bomb, "unpacks to more than 1,024 MiB"),
    "bomb.xlsx": (xlsx_bomb, "unpacks to more than"),
    "bomb.parquet": (parquet_of("c" * 500_000, 100_000), "unpacks to more than"),
    "rows.parquet": (parquet_of("c", limits.ITEMS + 1), "the limit is 5,000,000"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_source_past_a_limit(name, tmp_path):
    write, message = FILES[name]
    write(tmp_path / name)
    done = capped("data", "export", tmp_path / name)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
    assert message in done.stderr and name in done.stderr and len(done.stderr) < 500


def test_a_pool_past_its_limit():
    done = capped("run", f"pool={[f'm{n}' for n in range(limits.POOL + 1)]}")
    assert done.returncode == 2 and "at most 256" in done.stderr


def test_a_formatted_cell_in_a_far_corner_costs_nothing(tmp_path):
    book = openpyxl.Workbook()
    for row in (["context", "question", "choices"], ["c", "q", "a|b"]):
        book.active.append(row)
    book.active["XFD1048576"].number_format = "0.00"
    book.save(tmp_path / "corner.xlsx")
    assert json.loads(capped("data", "export", tmp_path / "corner.xlsx").stdout)["choices"] == ["a", "b"]


@pytest.mark.parametrize("nested", [False, True])
def test_a_categorical_column_counts_at_its_decoded_size(nested, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 16 << 20)
    column = pa.DictionaryArray.from_arrays(pa.repeat(pa.scalar(0, pa.int8()), 1000), ["c" * 50_000])
    if nested:
        column = pa.ListArray.from_arrays(list(range(1001)), column)
    pq.write_table(pa.table({"choices": column}), tmp_path / "small.parquet")
    with pytest.raises(UserError, match="unpacks to more than 16 MiB"):
        load_items(tmp_path / "small.parquet")
