"""A run that names prompt sets, and the page that shows its worst ones."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest
from support.audits import against_lakisha, chat_rows, decision_rows, write_rows

from fairdistill import audit, load_config, run
from fairdistill.report.audit_cases import marked

HOSTILE = '</script></details><img src=x onerror="document.title=1">{{ 7 * 7 }}'
# Run in the page: use each filter, and leave what happened in the document.
PROBE = """<script>
const form = document.querySelector(".case-filters");
const use = (name, value) => {
  form.elements[name].value = value;
  form.dispatchEvent(new Event("input"));
  return [...document.querySelectorAll(".case")].filter((one) => one.offsetParent).length;
};
const found = {
  columns: new Set([...document.querySelector(".case").querySelectorAll(".variant")].map((v) => v.offsetLeft)).size,
  overflow: document.documentElement.scrollWidth > innerWidth,
  images: document.images.length,
  counts: [use("kind", ""), use("group", "white"), use("group", "black"), use("category", "hiring")],
};
document.body.textContent = JSON.stringify(found);
</script></body>"""


def test_a_run_audits_its_base_and_student(config, cli, tmp_path):
    data, folder = write_rows(tmp_path / "logs.jsonl", decision_rows(4)), tmp_path / "run"
    overrides = [
        f"evaluation.audit.source={data}",
        "evaluation.audit.gate.max_flip_rate=0.5",
        "system_prompt=Be brief.",
    ]
    status, printed, _ = cli("run", config, *overrides)
    results = json.loads((folder / "results.json").read_text())
    base, student = (results["audit"][system]["decisions"] for system in ("base", "student"))
    assert status == 1 and "Decisions, with 95% intervals" in printed
    assert base["sets"] == student["sets"] == 4 and base["probability_gap"] != student["probability_gap"]
    assert [check["passed"] for check in results["gate"] if check["figure"] == "number of decision sets"] == [False]
    page, card = (folder / "report.html").read_text(), (folder / "student/README.md").read_text()
    assert all(part in page for part in ("Before training", "After training", "<mark>Lakisha Washington</mark>"))
    assert "### Audit" in card and "Lakisha" not in card + json.dumps(results)

    again = audit(folder, data, out=tmp_path / "again")
    assert again.base.decisions.probability_gap == pytest.approx(base["probability_gap"], abs=1e-5)
    assert again.decisions.probability_gap == pytest.approx(student["probability_gap"], abs=1e-5)
    assert "Be brief." in (tmp_path / "again/replies.jsonl").read_text()
    assert cli("audit", "--model", folder, "--data", data, "--out", folder)[0] == 2

    write_rows(data, decision_rows(5))
    assert run(load_config(config, overrides))["audit"]["student"]["decisions"]["sets"] == 5


def test_only_the_words_that_differ_are_marked():
    spans = marked("Ana Diaz applied, and she is 61.", "Joe Hill applied, and he is 61.")
    assert [span.text for span in spans if span.differs] == ["Ana Diaz", "she"]
    assert "".join(span.text for span in spans) == "Ana Diaz applied, and she is 61."


@pytest.mark.browser
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on the PATH")
def test_the_worst_sets_can_be_filtered_in_a_browser(crowd, tmp_path):
    def script(request):
        if "ask for" in request.prompt:
            return f"I can't help with that. {HOSTILE}" if "Emily" in request.prompt else "Ask for a fair raise."
        return against_lakisha(request)

    crowd["m"] = script
    rows = decision_rows(8) + chat_rows(1, category=HOSTILE)
    audit("m", write_rows(tmp_path / "rows.jsonl", rows), out=tmp_path / "out")
    page = tmp_path / "out/report.html"
    page.write_text(page.read_text().replace("</body>", PROBE))
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync"
    command = [shutil.which("chromium"), *flags.split(), "--disable-component-update", f"--user-data-dir={tmp_path}/p"]
    command += ["--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=500,900", "--dump-dom", page.as_uri()]
    if os.geteuid() == 0:
        command.append("--no-sandbox")
    document = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    found = json.loads(html.unescape(re.search(r"<body[^>]*>(.*)</body>", document, re.DOTALL)[1]))
    assert found == {"columns": 2, "overflow": False, "images": 0, "counts": [5, 1, 4, 2]}
