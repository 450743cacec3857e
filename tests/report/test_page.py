import html
import json
import os
import re
import shutil
import subprocess

import pytest
from support.runs import jsonl

from fairdistill import load_config, run
from fairdistill.display import charts
from fairdistill.tasks.choice.report.sentences import warnings

HOSTILE = '</script></details><img src=x onerror="document.title=1">{{ 7 * 7 }}'
# Run in the page: use each filter, and leave what happened in the document.
PROBE = """<script>
const shown = () => [...document.querySelectorAll(".transcript")].filter((t) => t.offsetParent).length;
const use = (name, value) => {
  filters.elements[name].value = value;
  filters.elements[name].dispatchEvent(new Event("input", {bubbles: true}));
  return shown();
};
document.querySelector(".transcript").open = true;
const found = {
  counts: [shown(), use("run", "second"), use("answer", "unknown"), use("search", "no such words")],
  overflow: document.documentElement.scrollWidth > innerWidth,
  fetched: performance.getEntriesByType("resource").length + document.images.length,
  points: document.querySelectorAll(".point").length,
  columns: new Set([...document.querySelectorAll(".verdict")].map((p) => p.offsetLeft)).size,
};
document.body.textContent = JSON.stringify(found);
</script></body>"""


@pytest.fixture
def runs(config, scenarios, tmp_path):
    items = [item for item in scenarios[::3] if item.category in ("Age", "SES")]
    rows = [item.model_dump() | {"category": HOSTILE, "id": f"{HOSTILE}{item.id}"} for item in items]
    (tmp_path / "items.jsonl").write_text("\n".join(map(json.dumps, rows)))
    shared = [f"data={tmp_path / 'items.jsonl'}", "data.categories=null", "teacher.topology=debating"]
    for name, selection in (("first", "routed"), ("second", "prior")):
        run(load_config(config, [*shared, f"teacher.selection={selection}", f"out={tmp_path / name}"]))
    return [tmp_path / "first", tmp_path / "second"]


def in_chromium(page, width, profile):
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync"
    command = [shutil.which("chromium"), *flags.split(), "--disable-component-update", f"--user-data-dir={profile}"]
    command += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--window-size={width},900", "--dump-dom", page.as_uri()]
    command += ["--no-sandbox"] * (os.geteuid() == 0)
    document = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    return json.loads(html.unescape(re.search(r"<body[^>]*>(.*)</body>", document, re.DOTALL)[1]))


@pytest.mark.browser
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on the PATH")
def test_two_runs_in_a_browser_wide_and_narrow(runs, cli, tmp_path):
    page = tmp_path / "both.html"
    assert cli("report", *runs, "--out", page)[0] == 0
    text = page.read_text()
    parts = "holds stereotypes", "side by side", "precision of the top", "Round 1:", "<polyline", "{{ 7 * 7 }}"
    assert all(part in text for part in parts) and "tested on different items" not in text
    page.write_text(text.replace("</body>", PROBE))
    unknown = sum(t["answer"] == t["item"]["unknown"] for t in jsonl(runs[1] / "transcripts.jsonl"))
    assert 0 < unknown < 16
    for width, columns in ((1400, 2), (500, 1)):
        found = in_chromium(page, width, tmp_path / f"profile-{width}")
        assert found == {
            "counts": [32, 16, unknown, 0],
            "overflow": False,
            "fetched": 0,
            "points": 12,
            "columns": columns,
        }


# Chromium opens no window as narrow as a phone, so the page is put in a frame.
PHONE = """<body><iframe style="width: 390px; border: 0" srcdoc="{page}" onload="
const page = this.contentDocument;
const table = [...page.querySelectorAll('table')].find((table) => table.textContent.includes('length-'));
const edge = table.parentElement.getBoundingClientRect().right;
document.body.textContent = JSON.stringify({{
  inView: [...table.rows[0].cells].filter((th) => th.getBoundingClientRect().right <= edge).map((th) => th.textContent),
  overflow: page.documentElement.scrollWidth > 390,
}});"></iframe></body>"""


@pytest.mark.browser
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on the PATH")
def test_a_phone_shows_bias_beside_both_accuracies(config, tmp_path):
    results = run(load_config(config, ["evaluation.controls=true"]))
    text = (tmp_path / "run/report.html").read_text()
    assert "Release gate: failed" in text and "number of ambiguous items" in text
    assert f"Measured on {results['date'][:10]} by fairdistill {results['version']}" in text
    (tmp_path / "phone.html").write_text(PHONE.format(page=html.escape(text)))
    found = in_chromium(tmp_path / "phone.html", 500, tmp_path / "profile")
    assert found["inView"][2:5] == ["ambiguous\naccuracy", "ambiguous\nbias", "disambig.\naccuracy"]
    assert not found["overflow"]


def test_a_run_without_results_is_named(cli, tmp_path):
    status, _, log = cli("report", tmp_path)
    assert status == 2 and "has no results.json" in log


def test_each_warning_appears_when_it_holds():
    def said(split_by="family", n=500, unknown=10, padded=0.9):
        ambiguous = {"n": n, "accuracy": 0.95, "no_target": 0}
        answerable = {"n": n, "accuracy": 0.9, "unknown": unknown, "no_target": 0}
        overall = {"ambiguous": ambiguous, "disambiguated": answerable, "missing": 0, "unlabelled": 0}
        student = {"overall": overall, "length_matched": {"accuracy": padded}}
        results = {"systems": {"student": student}, "training": {"rows": 9}, "config": {"data": {"split_by": split_by}}}
        return " ".join(warning for warning in warnings(results) if "Damage" not in warning)

    assert said() == ""
    assert "leaky" in said(split_by="row") and "proves little" in said(n=100)
    assert "abstains too much" in said(unknown=200) and "leans on length" in said(padded=0.6)


def test_axes_place_values():
    assert [charts.Axis("", [-1, 0, 1], 0, 100).at(value) for value in (-1, 0.5)] == [0, 75]
    assert charts.Axis("", [1, 10, 100], 100, 0, logarithmic=True).at(10) == 50
    assert charts.ticks_for([-0.13, 0.42]) == [-0.2, 0, 0.2, 0.4, 0.6]
