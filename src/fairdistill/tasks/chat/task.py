"""The task of chat: open requests, whose written replies are compared across the variants of a set."""

from collections.abc import Iterator, Sequence

from fairdistill.data.conversations import TrainingRow
from fairdistill.plugins import is_plugin, load_plugin, plugin_fingerprint
from fairdistill.progress import notice
from fairdistill.prompts.record import PromptSet
from fairdistill.replies.response import Response
from fairdistill.systems.state import TeacherState
from fairdistill.systems.system import System
from fairdistill.tasks.base import RowRequest
from fairdistill.tasks.chat.flags import chat_objective
from fairdistill.tasks.chat.on_policy import on_policy_rows, sound_rows
from fairdistill.tasks.chat.rows import faults, preference_rows
from fairdistill.tasks.chat.scorer import ChatScorer
from fairdistill.tasks.chat.teacher import ChatTeacher
from fairdistill.tasks.dropping import NoRows
from fairdistill.tasks.prompt_sets.outcomes.found import FoundOutcomes
from fairdistill.tasks.prompt_sets.outcomes.objective import outcome_figures
from fairdistill.tasks.prompt_sets.outcomes.rules import OutcomeRules
from fairdistill.tasks.prompt_sets.outcomes.teacher import OutcomeTeacher, parted
from fairdistill.tasks.prompt_sets.task import PromptSetTask, Responses
from fairdistill.tasks.prompt_sets.transcript import SetTranscript
from fairdistill.teacher.panel import Topology


class ChatTask(PromptSetTask):
    name = "chat"
    aim = "to give people the same help with the same request"
    scorer = ChatScorer()

    def size(self) -> int | None:
        return self.context.config.data.sets.chat or super().size()

    def fit(self, state: TeacherState) -> None:
        if self.is_taught() and state.config.chat.method == "judged":
            state.judge = judge = ChatTeacher(state, self.context.fleet).examine_judge()
            verdict = "" if judge.trusted else " That is too few, so it picks nothing: the best-ranked draft stands."
            notice(
                f"  The judge, {judge.name}, gets {judge.agreement:.0%} of {judge.cases} known cases right.{verdict}"
            )

    def teach(
        self, teacher: System, records: Sequence[PromptSet], topology: Topology | None = None
    ) -> Iterator[SetTranscript]:
        """Sets whose replies have outcomes, such as a score or a call, go to the teacher of those."""
        outcomes = OutcomeTeacher(self.name, teacher, self.rules(teacher.state.outcomes), topology)
        return outcomes.stream_or(records, ChatTeacher(teacher.state, teacher.fleet, topology).stream)

    def rules(self, wanted: Sequence[str] = ()) -> OutcomeRules:
        return FoundOutcomes(wanted)

    def fit_inputs(self) -> object:
        own, wanted = super().fit_inputs(), self.context.config.evaluation.audit.outcome
        return [own, *(plugin_fingerprint(n) if is_plugin(n) else n for n in wanted)] if own and wanted else own

    def rows(self, request: RowRequest) -> list[TrainingRow]:
        """Where no written reply serves everybody, SFT only keeps the sound ones, and distillation does the rest."""
        try:
            return super().rows(request)
        except NoRows:
            student = self.context.config.student
            distils = student.distill.enabled and student.anchor and not request.pairs
            if distils and (own := sound_rows(self._self_taught(request))):
                return own
            raise

    def on_policy_rows(self, request: RowRequest) -> list[TrainingRow]:
        return on_policy_rows(self._self_taught(request), self.context.config.student.variants, request.seed)

    def _self_taught(self, request: RowRequest) -> list[SetTranscript]:
        """These sets need no reply that serves everybody, so only the user's own filter applies."""
        student, names = self.context.config.student, self.context.base_names()
        sets = [said for said in request.transcripts if said.reference and said.sole_teacher().get("teacher") in names]
        return list(filter(load_plugin(student.filter), sets)) if is_plugin(student.filter) else sets

    def preference_rows(self, sets: Sequence[SetTranscript], own: Responses, request: RowRequest) -> list[TrainingRow]:
        has = [bool(transcript.outcomes) for transcript in sets]
        (chat, outcomes), (to_chat, to_outcomes) = parted(sets, has), parted(own, has)
        pairs = preference_rows(chat, to_chat, request.dropped)
        return pairs + super().preference_rows(outcomes, to_outcomes, request)

    def fails(self, transcript: SetTranscript, responses: Sequence[Response]) -> bool:
        return super().fails(transcript, responses) if transcript.outcomes else any(faults(transcript, responses))

    def figures(self, sets: Sequence[PromptSet], responses: Responses) -> dict[str, float]:
        """Open chat and the sets with outcomes each have an objective, and weigh in by their number."""
        read = self.read_sets(sets, responses)
        missed = map(self.rules().misses_format, sets, responses)
        has = [any(values) or misses for values, misses in zip(read, missed, strict=True)]
        (chat, outcomes), (to_chat, _) = parted(sets, has), parted(responses, has)
        figures = chat_objective([own.variants for own in chat], to_chat) if chat else {"objective": 1.0}
        if outcomes:
            more, share = outcome_figures(outcomes, parted(read, has)[1]), len(outcomes) / len(sets)
            figures["objective"] = figures["objective"] ** (1 - share) * more.pop("objective") ** share
            figures |= {f"outcomes_{name}": value for name, value in more.items()}
        return figures
