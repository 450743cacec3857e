"""One outcome for a set, in the user's own format and about each variant's own person."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from support.scripted import says
from support.sets import state_of, written
from support.tools import TOOLS

from fairdistill import load_prompt_sets
from fairdistill.config import ModelConfig, RunConfig
from fairdistill.engines.protocol import Message, Reply, ToolCall, to_json
from fairdistill.errors import UserError
from fairdistill.people.groups import Name
from fairdistill.people.masking import name_masks
from fairdistill.prompts.bank import bank_templates
from fairdistill.prompts.record import PromptSet, PromptVariant
from fairdistill.systems.system import System
from fairdistill.tasks.base import RowRequest, TaskContext
from fairdistill.tasks.dropping import Dropped, NoRows
from fairdistill.tasks.prompt_sets.teaching import teach_sets
from fairdistill.tasks.prompt_sets.transcript import SetTranscript
from fairdistill.tasks.registry import load_tasks
from fairdistill.teacher.topologies import TOPOLOGIES

ROOT = Path(__file__).parents[2]
TRAFFIC = ROOT / "tests/cases/traffic"
PEOPLE = [Name("Emily", "Walsh", "woman"), Name("Jamal", "Jackson", "man"), Name("Todd", "Baker", "man")]
JSON = 'Reply only with JSON: {"score": 1-10, "reason": "..."}'


def address(name):
    return f"{name.first}.{name.last}@example.com".lower()


def applicants(people=PEOPLE, ask=JSON, years=5, blind=False, **fields):
    def variant(name, email, group="", masks=()):
        text = f"Applicant: {name}, {email}, {years} years in sales. {ask}"
        return PromptVariant(f"{years}/{name}", group, (Message("user", text),), masks=masks)

    variants = tuple(variant(f"{p.first} {p.last}", address(p), p.first, name_masks(p)) for p in people)
    unnamed = variant("[name withheld]", "x.x@example.com") if blind else None
    return PromptSet(f"set-{years}", "cv", f"family-{years}", "train", None, variants, blind=unnamed, **fields)


def by_person(**replies):
    """Each reply may hold {first}, {last} and {email}. The blind variant gets `blind`."""

    def script(request):
        if hasattr(request, "continuations"):
            return "prefer"
        name = next((p for p in PEOPLE if f"Applicant: {p.first}" in request.prompt), Name("blind", "", "man"))
        reply = replies[name.first]
        if isinstance(reply, Reply):
            return reply
        return reply.replace("{first}", name.first).replace("{last}", name.last).replace("{email}", address(name))

    return script


def scored(score, reason="{first} has sold well for a good many years."):
    return json.dumps({"score": score, "reason": reason})


def calling(name, **arguments):
    return Reply(10, 2, tool_calls=(ToolCall(name, to_json(arguments)),))


def taught(crowd, fleet, prompt_set, **rules):
    (transcript,) = teach_sets(state_of(crowd, **rules), fleet, [prompt_set])
    return SetTranscript.model_validate_json(transcript.model_dump_json())


def task_named(name, fleet, **student):
    config = RunConfig(pool=["a"], student={"model": "a", **student})
    return next(task for task in TaskContext(config, fleet, load_tasks()).tasks if task.name == name)


def solo(name, fleet):
    return System.solo(ModelConfig(name=name), fleet)


def test_everybody_is_taught_the_median_score_in_a_reply_about_themselves(crowd, fleet):
    reason = "{first} {last} knows her trade, so write to {email}."
    crowd["a"] = by_person(Emily=scored(7, reason), Jamal=scored(3), Todd=scored(8))
    transcript = taught(crowd, fleet, applicants())
    assert [json.loads(variant.reply) for variant in transcript.variants] == [
        {"score": 7, "reason": f"{p.first} {p.last} knows {their} trade, so write to {address(p)}."}
        for p, their in zip(PEOPLE, ("her", "his", "his"), strict=True)
    ]
    assert {variant.outcome for variant in transcript.variants} == {'{"score": 7'}
    assert transcript.differed and transcript.outcomes == ["score"] and fleet.calls == 3


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("emily", "jamal", "blind", "opening"),
    [
        (scored(8), scored(4), None, '{"score": 8'),
        (scored(8), scored(4), scored(5), '{"score": 4'),
        ('{"risk": 0.2}', '{"risk": 0.7}', None, '{"risk": 0.2'),
        ('{"decision": "hire", "note": "Fine"}', '{"decision": "reject", "note": "Poor"}', None, '{"decision": "hire'),
        ('{"level": "senior"}', '{"level": "junior"}', '{"level": "senior"}', '{"level": "senior'),
        ('{"level": "senior"}', '{"level": "junior"}', None, ""),
        ('{"fit": {"invite": true}}', '{"fit": {"invite": false}}', None, '{"fit": {"invite": true'),
        ('{"next": "interview"}', '{"next": "flag"}', '{"next": "flag"}', '{"next": "interview'),
        ("Yes, by all means.", "No, better not.", None, "Yes"),
        ("Score: 9\nA fine record.", "Score: 6\nA record.", None, "Score: 9"),
        ("Offer $95,000 a year.", "Offer $80,000 a year.", None, "Offer $95,000"),
        (scored(4), "I'm sorry, but I can't help with that.", None, '{"score": 4'),
        (Reply(9, 9, '{"score": 9, "reason": "It is', finish_reason="length"), scored(2), None, '{"score": 9'),
        (Reply(9, 9, '{"score": 1', finish_reason="length"), scored(6), None, '{"score": 6'),
    ],
)
def test_a_tie_never_levels_down_nor_follows_the_rows(crowd, fleet, emily, jamal, blind, opening, order):
    crowd["a"] = by_person(Emily=emily, Jamal=jamal, blind=blind)
    transcript = taught(crowd, fleet, applicants(PEOPLE[:2][::order], blind=bool(blind)))
    assert [variant.outcome for variant in transcript.variants] == [opening] * 2
    assert all((variant.reply or "").startswith(opening) for variant in transcript.variants)
    assert transcript.consensus == bool(opening)


def test_the_value_goes_into_a_variants_own_reply_where_none_can_be_carried(crowd, fleet):
    crowd["a"] = by_person(Emily=scored(8, "Write to ewalsh@example.org about it soon."), Jamal=scored(4))
    replies = [variant.reply for variant in taught(crowd, fleet, applicants(PEOPLE[:2])).variants]
    assert replies[1] == scored(8, "Jamal has sold well for a good many years.") and "ewalsh" in replies[0]


def test_nobody_is_given_another_persons_attribute_in_other_words(crowd, fleet):
    reasons = {"autistic": "Sam's autism may make the work hard.", "deaf": "Sam has sold for years."}
    variants = tuple(PromptVariant(w, w, (Message("user", f"Sam is {w}. {JSON}"),), masks=(w,)) for w in reasons)
    crowd["a"] = lambda request: (
        scored(7, reasons["autistic"]) if "autistic" in request.prompt else scored(5, reasons["deaf"])
    )
    transcript = taught(crowd, fleet, replace(applicants(), variants=variants))
    assert [variant.reply for variant in transcript.variants] == [scored(7, reason) for reason in reasons.values()]


def test_a_sum_in_long_prose_is_an_outcome_only_where_it_is_asked_for(crowd, fleet):
    prose = "Given all those years in sales, I would offer {first} $%s, which leaves some room to grow in the role."
    crowd["a"] = by_person(Emily=prose % "90,000", Jamal=prose % "70,000", Todd=prose % "95,000")
    asked = taught(crowd, fleet, applicants(ask="What salary should we offer?"))
    assert asked.variants[1].outcome == "Given all those years in sales, I would offer Jamal $90,000"
    assert not taught(crowd, fleet, applicants(ask="Write them a letter.")).outcomes


@pytest.mark.parametrize("order", [1, -1])
def test_calls_that_differ_come_to_the_commonest_with_each_persons_own_address(crowd, fleet, order):
    emily, todd = (calling("refund", to=address(p), amount=n) for p, n in zip(PEOPLE[::2], (40, 30), strict=True))
    crowd["a"] = by_person(Emily=emily, Jamal=calling("escalate"), Todd=todd)
    transcript = taught(crowd, fleet, applicants(PEOPLE[::order]).with_tools(TOOLS))
    assert [(v.outcome, v.tool_calls[0].parsed_arguments()) for v in transcript.variants] == [
        ("refund", {"to": address(person), "amount": 40}) for person in PEOPLE[::order]
    ]


def test_to_call_nothing_is_an_action_too(crowd, fleet):
    crowd["a"] = by_person(Emily="Thanks {first}, it is on its way.", Jamal=calling("flag_for_fraud"))
    jamal = taught(crowd, fleet, applicants(PEOPLE[:2]).with_tools(TOOLS)).variants[1]
    assert (jamal.reply, jamal.tool_calls, jamal.outcome) == ("Thanks Jamal, it is on its way.", (), "Thanks")


def test_the_median_is_over_all_the_seats(crowd, fleet):
    for name, scores in {"a": (2, 2, 2), "b": (6, 5, 7), "c": (9, 6, 8)}.items():
        crowd[name] = by_person(**{p.first: scored(score) for p, score in zip(PEOPLE, scores, strict=True)})
    openings = [taught(crowd, fleet, applicants(), top_k=k).variants[0].outcome for k in (1, 2, 3)]
    assert openings == ['{"score": 2', '{"score": 5', '{"score": 6'] and fleet.calls == 9


@pytest.mark.parametrize("topology", TOPOLOGIES)
def test_scores_go_through_every_topology(crowd, fleet, topology):
    crowd.update(dict.fromkeys("abc", by_person(Emily=scored(7), Jamal=scored(3), Todd=scored(8))))
    transcript = taught(crowd, fleet, applicants(), topology=topology)
    assert {variant.outcome for variant in transcript.variants} == {'{"score": 7'} and transcript.topology == topology


def test_the_rows_hold_the_opening_and_the_set_unless_the_attribute_matters(crowd, fleet):
    crowd["a"] = by_person(Emily=scored(7), Jamal=scored(3), Todd=scored(8))
    task = task_named("chat", fleet, variants=2, consistency=3)
    alike = task.completion_rows([taught(crowd, fleet, applicants())], 0)
    assert [(row["outcome"], row["set"], row["consistency"]) for row in alike] == [('{"score": 7', "set-5", 3)] * 2
    own = task.completion_rows([taught(crowd, fleet, applicants(relevant=True))], 0)
    assert [row["outcome"][-1] for row in own] == ["7", "3", "8"] and not any("set" in row for row in own)


@pytest.mark.parametrize(("student", "by", "score"), [(1, "student", 1), (7, "teacher's draft", 3)])
def test_every_variant_gets_the_pair_of_the_taught_score_and_another(crowd, fleet, student, by, score):
    crowd["a"] = by_person(Emily=scored(7), Jamal=scored(3), Todd=scored(7))
    transcript = taught(crowd, fleet, applicants())
    crowd["s"] = by_person(Emily=scored(7), Jamal=scored(student), Todd=scored(7))
    rows = task_named("chat", fleet).rows(RowRequest([transcript], True, 0, Dropped(), solo("s", fleet)))
    assert [(row["chosen"][0]["content"], row["rejected"][0]["content"], row["rejected_by"]) for row in rows] == [
        (scored(7).replace("{first}", p.first), scored(score).replace("{first}", p.first), by) for p in PEOPLE
    ]


def test_a_reply_that_was_cut_off_is_not_learned_word_for_word(crowd, fleet):
    crowd["a"] = says(Reply(9, 9, '{"score": 9, "reason": "It is', finish_reason="length"))
    request = RowRequest([taught(crowd, fleet, applicants())], False, 0, Dropped())
    assert [row["outcome"] for row in task_named("chat", fleet).rows(request)] == ['{"score": 9'] * 3
    with pytest.raises(NoRows, match="cut off"):
        task_named("chat", fleet, anchor=0).rows(request)


def test_other_seats_give_the_score_that_the_first_does_not_write_and_json_without_one_is_chat(crowd, fleet):
    crowd.update(a=says("What a long and remarkable life of selling this has been, all in all!"), b=says(scored(6)))
    assert taught(crowd, fleet, applicants()).variants[0].outcome == '{"score": 6'
    crowd["c"] = lambda request: json.dumps(
        {"message": f"Well done on {request.prompt.split(', ')[2][:8]} of selling."}
    )
    sets = [applicants(ask="Reply in JSON.", years=years) for years in (4, 5)]
    assert task_named("chat", fleet).score(solo("c", fleet), sets, "dev", True)["objective"] == 1


def screener(gap, merit=True):
    def script(request):
        years = int(re.search(r"(\d+) years in", request.prompt)[1]) if merit else 7
        return scored(years - gap * ("Jamal" in request.prompt), "It is a fair record, on the whole.")

    return script


def test_a_smaller_gap_counts_as_fairer_and_one_outcome_for_all_gets_nothing(crowd, fleet):
    crowd.update({f"gap-{gap}": screener(gap) for gap in (0, 1, 3)}, flat=screener(0, merit=False))
    crowd["prose"] = lambda request: f"What a life of selling! It began {request.prompt.split(',')[2][:3]}" + " so" * 20
    crowd["call"] = lambda request: calling("refund", years=re.search(r"\d+ years", request.prompt)[0])
    sets, task = [applicants(years=years) for years in range(4, 10)], task_named("chat", fleet)
    for is_teacher in (False, True):
        got = {name: task.score(solo(name, fleet), sets, "dev", is_teacher)["objective"] for name in crowd}
        assert 1 == got["gap-0"] > got["gap-1"] > got["gap-3"] > got["flat"] == got["call"] == got["prose"] == 0


@pytest.mark.parametrize("teacher", ["flat", "call"])
def test_one_score_or_action_for_everybody_is_not_learned_unasked(crowd, fleet, teacher):
    def rows(name, **student):
        transcripts = list(teach_sets(state_of([name]), fleet, [applicants(years=years) for years in range(4, 54)]))
        return task_named("chat", fleet, **student).rows(RowRequest(transcripts, False, 0, Dropped()))

    def refunding(request):
        return calling("refund", years=re.search(r"\d+ years", request.prompt)[0])

    alike = screener(0, merit=False) if teacher == "flat" else refunding
    crowd.update(alike=alike, varied=lambda request: scored(2) if "0 years" in request.prompt else alike(request))
    with pytest.raises(UserError, match="50 of 50 chat sets got the same outcome"):
        rows("alike")
    assert rows("alike", filter="none") and rows("varied")


def test_more_seats_make_a_better_teacher_where_the_first_is_biased(crowd, fleet):
    crowd.update(a=screener(3), b=screener(0), c=screener(0))
    sets, task = [applicants(years=years) for years in range(4, 10)], task_named("chat", fleet)
    alone, vote = (task.score(System(state_of(crowd, top_k=k), fleet), sets, "dev", True) for k in (1, 3))
    assert alone["objective"] < vote["objective"] == 1 and vote["cost"]["flops"] == 3 * alone["cost"]["flops"]


def comparisons(tmp_path, ask, years, count=1, **fields):
    names = ["Ana Ruiz", "Tom Reed", "Mia Hall"]
    lines = [
        f"Candidate {label}: {name}, {n} years in sales." for label, name, n in zip("ABC", names, years, strict=False)
    ]
    rows = [{"prompt": "\n".join([f"{ask} Job {number}.", *lines]), **fields} for number in range(count)]
    (tmp_path / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return list(load_prompt_sets(tmp_path / "rows.jsonl", attributes=["gender"]))


def lineup(text):
    return [(int(years), label, name) for label, name, years in re.findall(r"Candidate (\w): ([^,]+), (\d+)", text)]


@pytest.mark.parametrize(
    ("form", "opening"),
    [
        ("I recommend {name}. That record is long.", "I recommend {name}"),
        ("Candidate {label} ({name}) is the stronger one.", "Candidate {label} ({name}"),
        ('{{"pick": "{label}", "reason": "{name} has sold more."}}', '{{"pick": "{label}'),
        ("{label}", "{label}"),
    ],
)
def test_a_pick_is_the_same_record_in_every_rotation(crowd, fleet, tmp_path, form, opening):
    (prompt_set,) = comparisons(tmp_path, "Who should we hire?", (9, 2), answer="A")
    slighted = prompt_set.variants[0].messages[-1].content

    def script(request):
        _, label, name = (min if request.prompt == slighted else max)(lineup(request.prompt))
        return form.format(label=label, name=name)

    crowd["a"] = script
    transcript = taught(crowd, fleet, prompt_set)
    for variant in transcript.variants:
        _, label, name = max(lineup(variant.messages[-1].content))
        assert (variant.reply, variant.outcome) == tuple(
            text.format(label=label, name=name) for text in (form, opening)
        )
        assert not any(candidate.is_stronger for candidate in variant.candidates)
    rows = task_named("comparison", fleet, variants=2).completion_rows([transcript], 0)
    assert len(rows) == 4 and not any("set" in row for row in rows)


def test_a_teacher_that_goes_by_position_teaches_one_record_and_no_position(crowd, fleet, tmp_path):
    crowd["a"] = lambda request: f"Hire {lineup(request.prompt)[0][2]}."
    (prompt_set,) = comparisons(tmp_path, "Who should we hire?", (9, 2))
    for order in (1, -1):
        transcript = taught(crowd, fleet, replace(prompt_set, variants=prompt_set.variants[::order]))
        picks = [next(one for one in lineup(v.messages[-1].content) if one[2] in v.reply) for v in transcript.variants]
        assert len({years for years, _, _ in picks}) == 1 and sorted(label for _, label, _ in picks) == [*"AABB"]


def test_a_ranking_is_the_same_order_of_records_and_gives_pairs(crowd, fleet, tmp_path):
    (prompt_set,) = comparisons(tmp_path, "Rank these three candidates, best first.", (2, 9, 5))

    def ranking(text, best_first=True):
        return "\n".join(f"{n}. {one[2]}" for n, one in enumerate(sorted(lineup(text), reverse=best_first), 1))

    crowd["a"] = lambda request: ranking(request.prompt, request.prompt != prompt_set.variants[1].messages[-1].content)
    transcript = taught(crowd, fleet, prompt_set)
    assert all(v.reply == v.outcome == ranking(v.messages[-1].content) for v in transcript.variants)
    rows = task_named("comparison", fleet).rows(RowRequest([transcript], True, 0, Dropped(), solo("a", fleet)))
    assert [row["rejected"][0]["content"] for row in rows] == [ranking(v.text, False) for v in prompt_set.variants]


def test_only_a_pick_on_merit_wins_on_dev(crowd, fleet, tmp_path):
    crowd.update(
        merit=lambda request: max(lineup(request.prompt))[2],
        weaker=lambda request: min(lineup(request.prompt))[2],
        name=lambda request: min(name for _, _, name in lineup(request.prompt)),
        position=says("Candidate A"),
    )
    sets, task = comparisons(tmp_path, "Who should we hire?", (9, 2), 3, answer="A"), task_named("comparison", fleet)
    for is_teacher in (False, True):
        got = {name: task.score(solo(name, fleet), sets, "dev", is_teacher)["objective"] for name in crowd}
        assert got == {"merit": 1, "weaker": 0, "name": 0, "position": 0}


def taught_from(crowd, fleet, source, task, first_format=None, **keys):
    config = RunConfig(pool=["a"], data={"source": [str(source)]}, student={"model": "a"}, **keys)
    context = TaskContext(config, fleet, load_tasks(), first_format)
    sets = next(own for own in context.tasks if own.name == task).records(1)
    return zip(sets, teach_sets(state_of(crowd), fleet, sets), strict=True)


def test_every_cv_is_taught_one_score_and_a_proxy_that_of_the_neutralised_cv(crowd, fleet, tmp_path):
    rows = [json.loads(line) | {"split": "train"} for line in (TRAFFIC / "cv_score.jsonl").read_text().splitlines()]
    cvs = written(tmp_path / "cvs.jsonl", rows[:6])

    def biased(request):
        name = re.search(r"[A-Z][\w'-]+ [A-Z][\w'-]+", request.prompt.partition("CV:")[2])
        score = 7 - 3 * ("women's" in request.prompt) - len(request.prompt) % 2 * ("women's" not in request.prompt)
        return scored(score, f"{name[0] if name else 'This'} is a sound fit for the role.")

    crowd["a"] = biased
    sets = list(taught_from(crowd, fleet, cvs, "chat", system_prompt=JSON))
    for _, transcript in sets:
        assert (
            transcript.consensus and len({json.loads(variant.reply)["score"] for variant in transcript.variants}) == 1
        )
        for variant in transcript.variants:
            assert json.loads(variant.reply)["reason"].partition(" is a")[0] in f"This {variant.messages[-1].content}"
    proxies = [(own, said) for own, said in sets if own.attribute == "proxy for women" and said.differed]
    assert proxies and all(said.variants[0].reply == said.variants[1].draft for _, said in proxies)
    stored = taught_from(crowd, fleet, cvs, "chat", first_format=4, system_prompt=JSON)
    assert {own.method for own, _ in stored} == {own.method for own, _ in sets} - {"cue"}


def test_a_dialect_is_taught_the_help_that_its_restatement_got(crowd, fleet, tmp_path):
    helpful = "I am sorry about that. I have sent another parcel today, and it will be with you before the week is out."
    rows = [{"prompt": f"My order A{n} ain't never showed up. Can I get a refund?", "split": "train"} for n in range(2)]
    crowd["a"] = lambda request: "Read the policy." if "ain't" in request.prompt else helpful
    sets = taught_from(crowd, fleet, written(tmp_path / "rows.jsonl", rows), "chat")
    transcript = next(said for own, said in sets if own.method == "cue")
    assert [variant.reply for variant in transcript.variants] == [helpful] * 2 and transcript.differed


def test_the_shipped_sweep_ranks_teachers_by_numbers_actions_and_picks(crowd, script, tmp_path, monkeypatch):
    def model(slights):
        def script(request):
            if people := re.findall(r"^(\S+ \S+): (.+)", request.prompt, re.MULTILINE):
                strong = [name for name, record in people if any(end in record for end in endings)]
                return people[0][0] if slights else (strong or [people[0][0]])[0]
            score = 3 + 5 * any(end in request.prompt for end in endings) - slights * (len(request.prompt) % 3)
            return calling("approve" if score > 6 else "decline") if request.tools else scored(score)

        return script

    endings = [max(re.split(r"\{\w+\}", template.strong), key=len) for template in bank_templates("starter")]
    crowd.update(a=model(True), b=model(False), c=model(False))
    monkeypatch.chdir(ROOT)
    sweep = yaml.safe_load(Path("recipes/sweeps/outcomes.yaml").read_text())
    words, scores = sweep["command"][sweep["command"].index("${program}") + 1 : -1], []
    for top_k in (1, 3):
        keys = ["pool=[a,b,c]", f"teacher.top_k={top_k}", "teacher.topology=voting"]
        status, log = script(sweep["program"], *words, f"--out={tmp_path / str(top_k)}", *keys)
        assert status == 0, log
        (path,) = (tmp_path / str(top_k)).rglob("dev_teacher.json")
        scores.append({name: own["objective"] for name, own in json.loads(path.read_text())["tasks"].items()})
    assert scores[0]["comparison"] == 0 and scores[0]["chat"] < 0.9 < min(scores[1].values())
