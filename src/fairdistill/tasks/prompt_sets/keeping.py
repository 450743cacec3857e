"""Which transcripts of prompt sets are learned from."""

from collections.abc import Callable, Mapping, Sequence

from fairdistill.plugins import is_plugin, load_plugin
from fairdistill.tasks.dropping import FAILED, Dropped
from fairdistill.tasks.prompt_sets.transcript import SetTranscript


def drop(dropped: Dropped, transcript: SetTranscript, reason: str) -> None:
    """Count a set as dropped. The reason completes the words "decision sets …" or "chat sets …"."""
    replies = "\n".join(dict.fromkeys(turn.message.shown for turn in transcript.turns if turn.role != "judge"))
    dropped.add(f"{transcript.task} sets {reason}", transcript.id, transcript.variants[0].messages[-1].content, replies)


def kept_sets(
    transcripts: Sequence[SetTranscript],
    rule: str,
    labels: Mapping[str, int | None],
    dropped: Dropped,
    *,
    whole: bool = False,
) -> list[SetTranscript]:
    """Keep the sets whose variants are all answered and pass `student.filter`. Only `verified` reads the labels.

    Where replies are learned `whole`, one that was cut off after its outcome is of no use.
    """
    own: Callable[[SetTranscript], object] | None = load_plugin(rule) if is_plugin(rule) else None

    def fault(transcript: SetTranscript) -> str | None:
        if transcript.outcomes and not transcript.is_answered():
            return "whose outcomes tie, or cannot be written for everybody"
        if whole and any(variant.cut_off for variant in transcript.variants):
            return FAILED["cut_off"]
        if not transcript.is_answered():
            unshared = (
                not transcript.options
                and not transcript.failure()
                and any(turn.message.shown for turn in transcript.turns)
            )
            return "in which no reply could serve everybody" if unshared else FAILED[transcript.failure()]
        said = {variant.answer if transcript.options else variant.message.shown for variant in transcript.variants}
        is_one = len(said) == 1 or (transcript.outcomes and not transcript.differed)
        if transcript.relevant and transcript.labels != "answers" and is_one:
            return "in which the attribute matters, and the teacher made no difference"
        if (rule == "consensus" or (rule == "verified" and not transcript.options)) and not transcript.consensus:
            return "without consensus"
        answers = [variant.answer for variant in transcript.variants]
        if (
            rule == "verified"
            and transcript.options
            and list(map(labels.get, transcript.prompt_set().requests())) != answers
        ):
            return "that the labels do not confirm"
        return f"that {rule} turned down" if own and not own(transcript) else None

    kept = []
    for transcript in transcripts:
        if reason := fault(transcript):
            drop(dropped, transcript, reason)
        else:
            kept.append(transcript)
    return kept
