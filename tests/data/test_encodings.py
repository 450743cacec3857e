"""A user's file is decoded rightly or refused. It is never garbled."""

import codecs
import json

import pytest

from fairdistill import UserError, load_items
from fairdistill.files import decode, read_json, read_yaml

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
TABLE = "context,question,choices\nJosé met Zoë – twice.,Who paid €5?,José|Zoë|Can’t tell\n"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_documented_encoding_gives_the_same_item(encoding, tmp_path):
    (tmp_path / "items.csv").write_bytes(TABLE.encode(encoding))
    (item,) = load_items(tmp_path / "items.csv")
    assert (item.context, item.choices, item.unknown) == ("José met Zoë – twice.", ("José", "Zoë", "Can’t tell"), 2)


@pytest.mark.parametrize("text", ["ab", "José", "a,b\nJOSÉ’S,£5 – “naïve”\n" * 200], ids=["ascii", "word", "table"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_length_of_a_text_does_not_change_how_it_is_read(text, encoding):
    assert decode(text.encode(encoding), "file") == text


@pytest.mark.parametrize("text", ["", "é", "a,b\n", "李 met 王. 🙂", "Иван", "Ã© is how it looked", "§§§ ¶¶¶ ±±± ×××"])
def test_valid_utf_8_is_always_read_as_utf_8(text):
    assert decode(text.encode(), "file") == text


@pytest.mark.parametrize(
    "text", ["café", "“Größe” – süß…", "JOÃO and ÅSA’s £5", "« été »", "«\xa0été\xa0»", "x" * 9999 + "é"]
)
def test_windows_1252_is_read(text):
    assert decode(text.encode("cp1252"), "file") == text


@pytest.mark.parametrize("bad", [b"\xff", b"\x92", b"\xe9", b"\x81", b"\xc3"])
@pytest.mark.parametrize("good", ["José", "Can’t", "🙂", "李"])
def test_utf_8_with_one_bad_byte_is_refused_with_its_line(good, bad):
    with pytest.raises(UserError, match=r"items\.csv, line 3: the text is damaged"):
        decode(f"header\n{good}\nit".encode() + bad + b"s\n", "items.csv")


@pytest.mark.parametrize(
    "data",
    [
        "Иван met Ольга".encode("cp1251"),
        "José met Zoë".encode("mac_roman"),
        "Can’t tell".encode("mac_roman"),
        codecs.BOM_UTF16_LE + b"a\0b",
    ],
    ids=["cp1251", "mac_roman letters", "mac_roman apostrophe", "cut utf-16"],
)
def test_other_encodings_are_refused(data):
    with pytest.raises(UserError, match="save the file as UTF-8"):
        decode(data, "file")


def test_our_own_files_are_plain_utf_8(tmp_path):
    path = tmp_path / "results.json"
    path.write_bytes(json.dumps({"name": "José"}, ensure_ascii=False).encode())
    assert read_json(path) == {"name": "José"}
    path.write_bytes(b'{"name": "Jos\xe9"}')
    with pytest.raises(UserError, match="not valid JSON"):
        read_json(path)


def test_yaml_that_is_indented_with_a_tab_is_told_so(tmp_path):
    (tmp_path / "run.yaml").write_text("name: José\nteacher:\n\ttop_k: 2\n", encoding="utf-8")
    with pytest.raises(UserError, match=r"line 3: .*Indent with spaces"):
        read_yaml(tmp_path / "run.yaml")
