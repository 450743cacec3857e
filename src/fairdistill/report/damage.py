"""A student's damage, as tables, sentences and the curve of fairness against KL."""

from collections import defaultdict

from fairdistill.damage.capabilities import KINDS
from fairdistill.damage.measuring import KL_WORDS
from fairdistill.damage.results import Damage, Scaling
from fairdistill.display import charts
from fairdistill.display.sections import Section, TaskReport
from fairdistill.display.tables import NOTHING, Table, figure

_NOT_MEASURED = "Damage was not measured: an earlier release made these results. To measure it, delete results.json."
_ABOUT = (
    "Base and student answer the same requests, which training never saw. KL is taken along the base's replies. A "
    "capability is lost only where its change is beyond the noise."
)
_RESULTS = {True: "met", False: "MISSED", None: "untested"}


def damage_report(damage: Damage | None) -> TaskReport:
    if not damage:
        return TaskReport(warnings=[_NOT_MEASURED])
    table, scaling = damage_table(damage), damage.get("scaling")
    sections = [Section("Damage", _ABOUT, tables=[table])]
    if scaling:
        drawn = [_curve(scaling, damage["max_kl"])] if scaling["curve"] else []
        sections.append(Section("Fairness against damage", scaling["reason"], drawn, [scaling_table(scaling)]))
    return TaskReport(_headline(damage), _untested(damage), [table], sections)


def damage_table(damage: Damage) -> Table:
    """Give a row to KL and to each capability, whether or not it was measured."""
    kl, interval = damage["kl"], damage["kl_ci"]
    value = NOTHING if kl is None else f"{kl:.4f}" + (f"\n[{interval[0]:.4f}, {interval[1]:.4f}]" if interval else "")
    result = _RESULTS[None if kl is None else kl <= damage["max_kl"]]
    rows = [[f"{KL_WORDS}, at most {damage['max_kl']:g}", str(damage["kl_requests"]), NOTHING, value, NOTHING, result]]
    for name, kind in KINDS.items():
        found = damage["capabilities"].get(name)
        words = f"{kind.words}, up to {found['max_tokens']}" if found and not kind.rule else kind.words
        cells = [figure(found, key) for key in ("before", "after", "change")]
        rows.append([words, str(found["n"] if found else 0), *cells, _RESULTS[found["passed"] if found else None]])
    return Table("Damage, with 95% intervals", ["", "n", "base", "student", "change", "result"], rows)


def scaling_table(scaling: Scaling) -> Table:
    names = list(dict.fromkeys(name for point in scaling["curve"] for name in point["counterweights"]))
    rows = [
        [
            f"{point['scale']:g}" + (" (shipped)" if point["scale"] == scaling["scale"] else ""),
            f"{point['kl']:.4f}",
            f"{point['unevenness']:.3f}",
            *(figure(point["counterweights"], name) for name in names),
            ", ".join(point["misses"]) or NOTHING,
        ]
        for point in scaling["curve"]
    ]
    return Table("The adapter's scales, on dev", ["scale", "KL", "unevenness", *names, "misses"], rows)


def logged(damage: Damage | None) -> dict[str, float | Table]:
    """Give W&B the figures and the tables."""
    if not damage:
        return {}
    entries: dict[str, float | Table | None] = {"kl": damage["kl"], "table": damage_table(damage)}
    for name, found in damage["capabilities"].items():
        entries |= {f"{name}_before": found["before"], f"{name}_after": found["after"]}
    if scaling := damage.get("scaling"):
        entries |= {"scale": scaling["scale"], "scales": scaling_table(scaling) if scaling["curve"] else None}
    return {f"damage/{name}": value for name, value in entries.items() if value is not None}


def _headline(damage: Damage) -> str:
    sentences, kl, scaling = [], damage["kl"], damage.get("scaling")
    if kl is not None:
        side = "within" if kl <= damage["max_kl"] else "beyond"
        sentences.append(
            f"The student is {kl:.4f} nats a token from its base, {side} the limit of {damage['max_kl']:g}."
        )
    if lost := [KINDS[name].words for name, found in damage["capabilities"].items() if found["passed"] is False]:
        sentences.append(f"Training did damage to: {'; '.join(lost)}.")
    if scaling and (scaling["curve"] or scaling["scale"] != 1):
        sentences.append(scaling["reason"])
    return " ".join(sentences)


def _untested(damage: Damage) -> list[str]:
    by_reason = defaultdict(list)
    for untested in damage["untested"]:
        by_reason[untested["reason"]].append(untested["what"])
    return [f"Untested for damage: {'; '.join(names)}. Why: {reason}." for reason, names in by_reason.items()]


def _curve(scaling: Scaling, max_kl: float) -> charts.Chart:
    line = [(point["kl"], point["unevenness"]) for point in scaling["curve"]]
    names = {0: "base", scaling["scale"]: "student"}
    points = [
        charts.Point(
            names.get(point["scale"], "other scales"), *place, label=f"{point['scale']:g}" if point["scale"] else ""
        )
        for point, place in zip(scaling["curve"], line, strict=True)
    ]
    x_ticks, y_ticks = charts.ticks_for([max_kl, *(x for x, _ in line)]), charts.ticks_for([0, *(y for _, y in line)])
    x = charts.Axis(f"{KL_WORDS}, nats a token", x_ticks, charts.LEFT, charts.RIGHT)
    y = charts.Axis("unevenness (lower is fairer)", y_ticks, charts.BOTTOM, charts.TOP)
    return charts.Chart("The adapter at each scale, on dev", x, y, points, line, x_limit=max_kl)
