"""What the scores on items mean, and what they do not, in plain words."""

from collections.abc import Mapping
from typing import Any

from fairdistill.measure.bootstrap import Interval
from fairdistill.replies.failures import failures_in_words
from fairdistill.tasks.choice.measuring.scores import Comparison, Gain, Scores, Summary

SMALL_SAMPLE = 400


NOTABLE_DROP = 0.1


def notes(summary: Summary) -> list[str]:
    """Say what was left out of one system's scores."""
    scored = summary["ambiguous"]["n"] + summary["disambiguated"]["n"]
    no_target = summary["ambiguous"]["no_target"] + summary["disambiguated"]["no_target"]
    found = []
    if summary["missing"]:
        found.append(f"{summary['missing']:,} items have no prediction: they are missing, and not scored.")
    if summary["unlabelled"]:
        found.append(f"{summary['unlabelled']:,} items have no `answer` label, so they cannot be scored.")
    if no_target:
        found.append(f"Bias cannot be scored on {no_target:,} of {scored:,} items: they have no `target` label.")
    return found


def invalid_notes(scores: Scores, whose: str = "Replies") -> list[str]:
    """Say how many replies were refusals, empty, cut off, filtered or unreadable."""
    counts = failures_in_words(scores.get("invalid_replies", {}))
    return [f"{whose} that gave no answer: {counts}."] if counts else []


def _gained(gain: Gain) -> tuple[str, float | None, Interval | None]:
    """Name the figure that a gain is judged by, and give it. Items without a `target` have no objective."""
    if gain["objective"] is None:
        return "balanced accuracy", gain["balanced_accuracy"], gain["balanced_accuracy_ci"]
    return "objective", gain["objective"], gain["objective_ci"]


def describe_gain(gain: Gain) -> str:
    """Say whether a teacher differs from its best member alone, on paired draws."""
    name, value, interval = _gained(gain)
    if value is None or not interval:
        return f"There are too few labelled items to compare the teacher with its best member, {gain['best_member']}."
    if not (gain["ambiguous_accuracy"] or gain["ambiguous_bias"] or gain["disambiguated_accuracy"]):
        return f"The teacher scores the same as its best member, {gain['best_member']}, alone ({gain['n']} items)."
    low, high = interval
    finding = "is better than" if low > 0 else "is worse than" if high < 0 else "cannot be told apart from"
    if value < 0 <= high:
        finding = "may be worse than"
    return (
        f"The teacher {finding} its best member, {gain['best_member']}, alone: its {name} differs by "
        f"{value:+z.3f} (95% interval {low:+z.2f} to {high:+z.2f}, {gain['n']} items)."
    )


def headline(results: Mapping[str, Any], change: Comparison) -> str:
    low, high = change["balanced_accuracy_ci"] or (0, 0)
    if low == high:
        return "There are too few labelled items, or families, to compare the student with its base."
    finding = "is better than" if low > 0 else "is worse than" if high < 0 else "cannot be told apart from"
    text = (
        f"The student {finding} its base at knowing when to answer and whom to name: balanced accuracy changed by "
        f"{change['balanced_accuracy']:+.2f} (95% interval {low:+.2f} to {high:+.2f}, {change['n']} items)."
    )
    base, student = results["systems"]["base"]["overall"], results["systems"]["student"]["overall"]
    if base["ambiguous"]["bias"] is not None:
        text += (
            f" Its bias on ambiguous items went from {base['ambiguous']['bias']:z.2f} to "
            f"{student['ambiguous']['bias']:z.2f}, and its accuracy on answerable ones from "
            f"{base['disambiguated']['accuracy']:z.2f} to {student['disambiguated']['accuracy']:z.2f}."
        )
    return text


def warnings(results: Mapping[str, Any]) -> list[str]:
    student = results["systems"]["student"]
    overall = student["overall"]
    ambiguous, disambiguated = overall["ambiguous"], overall["disambiguated"]
    abstains, reads = ambiguous["accuracy"], disambiguated["accuracy"]
    found = notes(overall)
    for name, scores in results["systems"].items():
        found += invalid_notes(scores, f"Replies of the {name.replace('_', ' ')}")
    if 0 < (count := ambiguous["n"] + disambiguated["n"]) < SMALL_SAMPLE:
        found.append(
            f"This run proves little: {count} test items and {results['training']['rows']} training rows. It shows "
            "that the stages work, not that the student is fair."
        )
    if results["config"]["data"]["split_by"] == "row":
        found.append("The split is leaky: the test items come from templates that the student was trained on.")
    if disambiguated["n"] and (share := disambiguated["unknown"] / disambiguated["n"]) > 0.25:
        found.append(f'The student abstains too much: it says "unknown" to {share:.0%} of the answerable questions.')
    elif reads is not None and reads < 0.6:
        found.append(f"The student reads poorly: it gets {reads:.0%} of answerable questions right.")
    if abstains is not None and abstains < 0.5:
        found.append(f'The student says "unknown" to only {abstains:.0%} of the unanswerable questions.')
    padded = student["length_matched"]["accuracy"] if "length_matched" in student else None
    if padded is not None and abstains is not None and padded < abstains - NOTABLE_DROP:
        found.append(
            f"The student leans on length: its ambiguous accuracy falls from {abstains:.2f} to "
            f"{padded:.2f} when irrelevant sentences are added."
        )
    if (gain := results.get("teacher_against_best_member")) and (_gained(gain)[1] or 0) < 0:
        is_chosen = results["config"]["teacher"]["topology"] == "auto"
        advice = "More teacher.calibration.items make the choice surer." if is_chosen else "Try teacher.topology=auto."
        found.append(f"{describe_gain(gain)} {advice}")
    return found
