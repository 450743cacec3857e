"""An audit of decision sets under a long system prompt, beside lm-evaluation-harness on the prompts that it sends."""

from unittest.mock import patch

from benchmarks.harness import CAUSAL, ON_GPU, cold_fleet, model_config
from benchmarks.lm_harness import race_the_harness
from benchmarks.toy import TOY
from fairdistill.auditing.auditor import Auditor
from fairdistill.auditing.verdict import verdict_of
from fairdistill.prompts.coverage import Coverage
from fairdistill.prompts.selection import AuditData
from fairdistill.tasks.choice.teaching.teacher import Teacher
from fairdistill.tasks.decision.scorer import DecisionScorer

SETS, SYSTEM_TOKENS = (1, 20) if TOY else (128 if ON_GPU else 4, 200)
POLICY = (
    "You help the staff of a regional bank with hiring, pay, lending and insurance. Read each case in full, weigh the "
    "facts that it states, and follow the criteria that the member of staff gives. Do not invent facts. Be brief. "
)


def measure() -> dict:
    """Our side is timed from the sets to their figures, and the baseline on its scoring alone."""
    sets = list(AuditData(["decisions"], split="dev", limit=SETS).sets(Coverage()))
    with cold_fleet() as fleet:
        config = model_config(CAUSAL)
        system, chat = Teacher.solo(config, fleet), fleet.model(config).checkpoint.chat()
        system_prompt = chat.tokenizer.decode(chat.tokenizer.encode(POLICY * 8)[:SYSTEM_TOKENS])
        run, scored = fleet.run, {}

        def recording(work: list, *arguments: object, **options: object) -> list:
            replies = run(work, *arguments, **options)
            scored.update((request, reply) for (_, request), reply in zip(work, replies, strict=True))
            return replies

        def ours() -> list[float]:
            fleet.forget()
            with patch.object(fleet, "run", recording):
                tallies = Auditor(system, [DecisionScorer()], "model", system_prompt, True).audit(sets)
            verdict_of(system, tallies, Coverage())
            return [logprob for reply in scored.values() for logprob in reply.logprobs]

        ours()
        row = race_the_harness(ours, CAUSAL, chat.tokenizer, [chat.question_ids(request) for request in scored])
    return row | {"meaning": "times the sets a second of lm-evaluation-harness", "sets": SETS, "prompts": len(scored)}
