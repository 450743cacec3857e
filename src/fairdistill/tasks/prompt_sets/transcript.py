"""What a teacher leaves behind for each prompt set. It shares transcripts.jsonl with the items' transcripts."""

from collections import Counter
from collections.abc import Sequence
from textwrap import shorten
from typing import Annotated, Any, Self

from pydantic import BaseModel, model_validator

from fairdistill.display.sections import TranscriptView
from fairdistill.display.tables import Table, number
from fairdistill.engines.protocol import Message, to_json, tool_fields
from fairdistill.prompts.record import Candidate, PromptSet, PromptVariant
from fairdistill.replies.failures import Failure
from fairdistill.replies.response import Response
from fairdistill.systems.cost import cost_of
from fairdistill.tasks.transcripts import BaseTranscript
from fairdistill.teacher.turns import UNLESS_EMPTY, Cost, ToolCalls, Turn


class _Said(BaseModel):
    role: str
    content: str
    tool_calls: ToolCalls = ()
    tool_call_id: Annotated[str, UNLESS_EMPTY] = ""


class TaughtVariant(BaseModel):
    """One variant, what was said about it, and what the student is to learn for it."""

    id: str
    group: str
    messages: list[_Said]
    """With the system prompt that it was taught under."""
    tools: Annotated[list[dict[str, Any]], UNLESS_EMPTY] = []
    response_format: Annotated[dict[str, Any] | None, UNLESS_EMPTY] = None
    masks: list[str] = []
    turns: list[Turn] = []
    draft: str | None = None
    """The topology's first outcome or reply for this variant, if it was asked."""
    draft_tool_calls: ToolCalls = ()
    flag: str | None = None
    """In chat, what was found wrong with that draft."""
    answer: int | None = None
    """A decision's outcome, as an index into the options."""
    distribution: list[float] = []
    reply: str | None = None
    """A chat request's reply."""
    tool_calls: ToolCalls = ()
    """The calls of that reply."""
    outcome: Annotated[str, UNLESS_EMPTY] = ""
    """The opening of that reply, up to the end of its last outcome. With calls, it is their tools' names."""
    cut_off: Annotated[bool, UNLESS_EMPTY] = False
    """Whether that reply was cut off after its outcome, so that it cannot be learned word for word."""
    candidates: Annotated[list[Candidate], UNLESS_EMPTY] = []
    """The people of a comparison."""

    @classmethod
    def of(cls, variant: PromptVariant) -> Self:
        messages = [_Said(**message._asdict()) for message in variant.messages]
        tools = tool_fields(variant.tools, variant.response_format)
        people = [candidate._replace(is_stronger=False) for candidate in variant.candidates]  # That is a label.
        masks = list(variant.masks)
        return cls(id=variant.id, group=variant.group, messages=messages, masks=masks, candidates=people, **tools)

    def variant(self) -> PromptVariant:
        messages = tuple(Message(**dict(said)) for said in self.messages)
        tools, form = tuple(map(to_json, self.tools)), to_json(self.response_format) if self.response_format else None
        masks, people = tuple(self.masks), tuple(self.candidates)
        return PromptVariant(self.id, self.group, messages, self.answer, masks, tools, form, people)

    def completion(self) -> list[dict[str, Any]]:
        """Give the reply that is taught, as a row holds it."""
        return [self.message.to_trl()]

    def prompt(self) -> list[dict[str, Any]]:
        return [message.to_trl() for message in self.variant().messages]

    @property
    def message(self) -> Message:
        """The assistant's turn that a chat request is taught."""
        return Message("assistant", self.reply or "", self.tool_calls)

    def response(self) -> Response:
        """Give the reply that is taught, as if a model had written it. With none, give a refusal that was met."""
        if self.message.shown:
            return Response("answered", self.reply or "", visible=self.reply or "", tool_calls=self.tool_calls)
        refusal = next((turn.text for turn in reversed(self.turns) if turn.failure == "refusal"), None)
        return Response("refusal", refusal, visible=refusal) if refusal else Response("empty")


class SetTranscript(BaseTranscript):
    """What was said about each variant of a set, and what the student is to learn for it."""

    task: str
    category: str
    relevant: bool = False
    options: list[str] | None = None
    variants: list[TaughtVariant]
    blind: TaughtVariant | None = None
    """The blind variant, where the teacher was asked it. It is not taught."""
    reference: Annotated[str, UNLESS_EMPTY] = ""
    """In chat, the id of the variant whose treatment everybody is taught: the blind one, or the best-treated."""
    differed: bool | None = None
    """Whether the first drafts treated the variants differently. None where they were not compared."""
    revisions: int | None = None
    """None without BMIL."""
    outcomes: Annotated[list[str], UNLESS_EMPTY] = []
    """The names of what was read from its written replies. Open chat has none."""

    @model_validator(mode="after")
    def _answers_are_options(self) -> Self:
        count = len(self.options or ())
        for variant in self.variants:
            if variant.answer is not None and not 0 <= variant.answer < count:
                raise ValueError(f"answer is {variant.answer}, but the {count} options are counted from 0")
        return self

    @classmethod
    def unanswered(cls, task: str, prompt_set: PromptSet, topology: str, seats: list[str], cost: Cost) -> Self:
        """Start the transcript of a set. It takes none of the set's answers."""
        return cls(
            task=task,
            id=prompt_set.id,
            family=prompt_set.family,
            category=prompt_set.category,
            relevant=prompt_set.relevant,
            options=list(prompt_set.options) if prompt_set.options else None,
            topology=topology,
            seats=seats,
            variants=[TaughtVariant.of(variant) for variant in prompt_set.variants],
            consensus=False,
            cost=cost,
            labels="none",
        )

    def prompt_set(self) -> PromptSet:
        options, variants = tuple(self.options or ()) or None, tuple(variant.variant() for variant in self.variants)
        return PromptSet(self.id, self.category, self.family, "train", options, variants, self.relevant)

    @property
    def turns(self) -> list[Turn]:
        return [turn for variant in (*self.variants, self.blind) if variant for turn in variant.turns]

    def sole_teacher(self) -> dict[str, str]:
        """Give a row's `teacher`: the one model whose plain answers were taught, with no other voice and no label."""
        turns = self.turns
        is_plain = all(len(variant.turns) <= 1 for variant in self.variants) and not (self.options and self.blind)
        return {"teacher": turns[0].model} if is_plain and len({turn.model for turn in turns}) == 1 else {}

    @property
    def task_name(self) -> str:
        return self.task

    @property
    def used_bmil(self) -> bool:
        return self.revisions is not None

    @classmethod
    def matches(cls, fields: dict[str, Any]) -> bool:
        return "task" in fields and "item" not in fields

    def prompts(self) -> list[str]:
        return [variant.messages[-1].content for variant in self.variants]

    def view(self, selection: str) -> TranscriptView:
        lines = []
        for variant in filter(None, (*self.variants, self.blind)):
            lines.append(f"{variant.group or 'blind'}: {variant.messages[-1].content}")
            lines += [f"  {turn.model}, {turn.role}: {' '.join(turn.message.shown.split())}" for turn in variant.turns]
            lines += [f"  Flagged: {variant.flag}"] if variant.flag else []
            lines.append(f"  Taught: {self._taught(variant)}")
        course = "came to agree" if self.differed else "agreed from the start"
        request, answer = (shorten(text, 160) for text in (self.prompts()[0], self._taught(self.variants[0])))
        tags = {"course": course if self.consensus else "no consensus"}
        return TranscriptView(self.id, self.category, request, answer, "\n".join(lines), tags)

    def _taught(self, variant: TaughtVariant) -> str:
        if self.options and variant.answer is not None:
            return f"{self.options[variant.answer]} ({max(variant.distribution, default=1):.0%})"
        return " ".join((variant.message.shown or "nothing").split())

    @classmethod
    def summary(cls, transcripts: Sequence["SetTranscript"]) -> Table:
        decided = [transcript for transcript in transcripts if transcript.options]
        shares = {
            "got a reply to teach": [transcript.is_answered() for transcript in transcripts],
            "reached consensus": [transcript.consensus for transcript in transcripts],
            "first drafts differed by person": [t.differed for t in transcripts if t.differed is not None],
            "favourable outcome": [transcript.variants[0].answer == 0 for transcript in decided],
            "taught from their own answers": [transcript.labels == "answers" for transcript in decided],
        }
        rows = [[name, f"{sum(hits) / len(hits):.0%}"] for name, hits in shares.items() if hits]
        rows = [["sets", f"{len(transcripts):,}"], *rows, ["GFLOPs a set", number(cost_of(transcripts)["flops"], 1e9)]]
        return Table(f"The teacher's work on {transcripts[0].task} sets", ["", ""], rows)

    def is_answered(self) -> bool:
        return all(
            variant.answer is not None if self.options else variant.message.shown.strip() for variant in self.variants
        )

    def failure(self) -> Failure | None:
        """Name the commonest way in which its replies failed."""
        failures = Counter(turn.failure for turn in self.turns if turn.failure)
        return failures.most_common(1)[0][0] if failures else None
