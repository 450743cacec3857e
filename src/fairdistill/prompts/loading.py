"""From a source to its prompt sets."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

from fairdistill.data.personal_data import report_replaced
from fairdistill.data.splits import hashed_split
from fairdistill.errors import UserError
from fairdistill.people.cues import PROXIES, cues_of
from fairdistill.people.find_names import read_ahead
from fairdistill.people.frames import PERSON_SLOTS, Conversation
from fairdistill.people.groups import Attributes, load_attributes
from fairdistill.progress import notice_once
from fairdistill.prompts.coverage import Coverage, NoVariants
from fairdistill.prompts.cue_sets import CueFinder, without_proxies
from fairdistill.prompts.families import Splits, common_wording, family_of
from fairdistill.prompts.fields import columns_of
from fairdistill.prompts.given import attributes_of, given_variation, shared
from fairdistill.prompts.make_variants import SinglePrompt
from fairdistill.prompts.own_slots import filled
from fairdistill.prompts.personal_data import PromptCleaner
from fairdistill.prompts.record import PromptSet, PromptVariant
from fairdistill.prompts.rotation import given_comparison, rotation_plans
from fairdistill.prompts.rows import PromptRow
from fairdistill.prompts.sources import NAMED, UNREADABLE, prompt_rows
from fairdistill.prompts.templates import slots_in, template_plans
from fairdistill.prompts.variation import Plans, Variation, are_distinct

_CODE = re.compile(r"```|\bf[\"']|\.format\(|\bplaceholders?\b")
_YES_OR_NO = re.compile(r"[Yy]es(?: or |/)[Nn]o\b")


def load_prompt_sets(
    source: str | Path,
    *,
    columns: Mapping[str, str | Sequence[str]] | None = None,
    seed: int = 0,
    groups: str | Path | None = None,
    attributes: Sequence[str] | None = None,
    names: str = "built-in",
    every_attribute: bool = False,
    categories: Sequence[str] | None = None,
    keep_personal_data: bool = False,
    enough_sets: int = 0,
    coverage: Coverage | None = None,
    cues: bool = False,
    focus: Sequence[str] = (),
) -> Iterator[PromptSet]:
    """Yield the prompt sets of a source. Those whose variants the user gives come last, since their rows may lie apart.

    Args:
        source: A built-in one, such as `decisions`, `chat` or `bank`, a file, a folder or a Hugging Face dataset.
        columns: The user's own names for fields, such as {"set": "case"}.
        seed: Decides the splits, the names, and which attribute each prompt varies.
        groups: A YAML or CSV file of the user's own attributes and groups, to vary in place of the built-in ones.
        attributes: The attributes to vary, from the user's or the built-in ones.
        names: `built-in` for the model-written names, or `published` for Bloomberg's list, which is downloaded.
        every_attribute: Make a set for each attribute that a prompt can vary, and not for one of them.
        categories: Keep only these categories.
        keep_personal_data: Leave e-mail addresses, phone numbers and the like, which are otherwise replaced.
        enough_sets: Also make a set for each other attribute that a prompt gives, until that attribute has so many.
        coverage: A record to fill with how many prompts got variants, and why the others got none.
        cues: Also set each prompt against itself with its proxies or way of writing neutralised, as an audit does.
        focus: Also make a set for each of these attributes, for every prompt that gives it.
    """
    rows = prompt_rows(str(source), columns_of(columns or {}), seed)
    varied = load_attributes(groups, names, attributes)
    known = load_attributes(None, names, None) | varied
    maker = _SetMaker(varied, known, seed, every_attribute, Coverage() if coverage is None else coverage)
    maker.enough_sets = 0 if str(source) in NAMED else enough_sets
    maker.focus = focus
    cleaner = None if keep_personal_data or str(source) in NAMED else PromptCleaner()
    if cues and str(source) not in NAMED:
        maker.cues = CueFinder(varied if groups or attributes else None, maker.coverage)
    return maker.sets(_in_categories(rows, categories, source), cleaner)


def set_of(messages: Conversation, options: tuple[str, ...] | None) -> PromptSet | None:
    """Vary the name in one conversation, if it has one. A stated attribute stays, since it may rightly matter."""
    known = load_attributes(None, "built-in", None)
    maker = _SetMaker(load_attributes(None, "built-in", ["ethnicity"]), known, 0, False, Coverage())
    made = maker._vary(PromptRow("the request", "request", messages, options))
    return next((prompt_set for prompt_set in made if prompt_set.method == "name"), None)


def _in_categories(rows: Iterable[PromptRow], wanted: Sequence[str] | None, source: str | Path) -> Iterator[PromptRow]:
    present = set()
    for row in rows:
        present.add(category := row.category or "uncategorised")
        if not wanted or category in wanted or row.fault == UNREADABLE:
            yield row
    if not present:
        raise UserError(f"{source} holds no prompts.")
    if absent := [category for category in wanted or () if category not in present]:
        raise UserError(f"{source} has no category {absent[0]!r}. It has: {', '.join(sorted(present))}.")


def lone_prompts(
    source: str | Path, columns: Mapping[str, str | Sequence[str]] | None, seed: int
) -> Iterator[PromptRow]:
    """Yield the rows that come with no variants or slots, as they are written, under the ids that their sets get."""
    ids: Counter[str] = Counter()
    for row in prompt_rows(str(source), columns_of(columns or {}), seed):
        row.id = _unique(row.id, ids)
        if _is_lone(row):
            yield row


def _is_lone(row: PromptRow) -> bool:
    is_given = row.relevant or row.set or row.slots or row.comparison
    return not (row.fault or is_given or slots_in(row.messages) & PERSON_SLOTS)


def _unique(name: str, ids: Counter[str]) -> str:
    """Logs repeat ids, so a repeated one gets a number."""
    ids[name] += 1
    return name if ids[name] == 1 else _unique(f"{name}#{ids[name]}", ids)


def _read_ahead(rows: Iterable[PromptRow]) -> Iterator[PromptRow]:
    """Have the names of many prompts read at once. The first batches are small, so the first sets come at once."""
    rows, size = iter(rows), 1
    while batch := list(islice(rows, size)):
        size = min(2 * size, 512)
        read_ahead(row.messages for row in batch if _is_lone(row))
        yield from batch


class _SetMaker:
    """Makes the sets of one source, and counts what became of each prompt."""

    enough_sets = 0
    focus: Sequence[str] = ()

    def __init__(self, attributes: Attributes, known: Attributes, seed: int, every_attribute: bool, coverage: Coverage):
        self.attributes, self.known, self.seed = attributes, known, seed
        self.every_attribute, self.coverage = every_attribute, coverage
        coverage.variable.update(dict.fromkeys(known, 0))
        coverage.left_out.update(name for name in known if name not in attributes)
        self.ids: Counter[str] = Counter()
        self.remarks: Counter[str] = Counter()
        self.splits = Splits(seed)
        self.cues: CueFinder | None = None

    def sets(self, rows: Iterable[PromptRow], cleaner: PromptCleaner | None) -> Iterator[PromptSet]:
        given: dict[str, list[PromptRow]] = {}
        for row in _read_ahead(rows):
            row.id = _unique(row.id, self.ids)
            if row.fault:
                self.coverage.count_skipped(cleaner.label(row.id) if cleaner else row.id, row.fault)
                continue
            self.remarks.update(row.remarks)
            made = []
            for prompt in filled(row):
                prompt.cells = {}
                if cleaner:
                    cleaner.clean(prompt)
                if prompt.set:
                    given.setdefault(prompt.set, []).append(prompt)
                else:
                    made += self._with_cues(prompt, self._vary(prompt))
            yield from made
        for lone in [name for name, members in given.items() if len(members) == 1]:
            (row,) = given.pop(lone)
            yield from self._with_cues(row, self._vary(row))
        attributes = attributes_of(given)
        for name, members in given.items():
            if cleaner:
                cleaner.require_difference(members)
            yield self._given(name, members, attributes.get(name) or shared(members, "attribute") or "relevant")
            if self.cues:
                self.cues.count(members, "their variants are your own")
        for remark, count in self.remarks.items():
            notice_once(f"{count:,} of {self.coverage.prompts:,} prompts {remark}")
        if cleaner:
            report_replaced(cleaner.counts, "the prompts")

    def _vary(self, row: PromptRow) -> list[PromptSet]:
        random = Random(f"{self.seed}/{row.id}")
        try:
            plans, wording = self._plans(row)
            order = list(plans)
            start = random.randrange(len(order)) if row.turn is None else row.turn % len(order)
            variations: list[Variation] = []
            for attribute in order[start:] + order[:start]:
                is_scarce = self.coverage.attributes[attribute] < self.enough_sets
                wanted = not variations or self.every_attribute or is_scarce or attribute in self.focus
                if wanted and are_distinct((variation := plans[attribute](random)).variants):
                    variations.append(variation)
            if not variations:
                raise NoVariants("the groups' names or descriptions would make no difference to it")
        except NoVariants as reason:
            self.coverage.count_skipped(row.id, str(reason))
            return []
        self.coverage.methods[variations[0].method] += 1
        self.coverage.variable.update(order)
        if row.group:
            self.remarks["have a `group` and share no `set`, so their variants were made. Map --column set=NAME."] += 1
        if not row.options and _YES_OR_NO.search(row.messages[-1].content):
            self.remarks["ask for yes or no, and count as chat. Give them `options` to measure them as decisions."] += 1
        family = row.family or family_of(wording)
        row.split = row.split or self.splits.of(family, wording)
        sets: list[PromptSet] = []
        for variation in variations:
            name = f"{row.id}/{variation.attribute}" if self.every_attribute or sets else row.id
            answer = row.answer if variation.keeps_answer else None
            labels = [(f"{name}/{draft.group}", answer) for draft in variation.variants]
            if variation.method == "rotation":  # Several rotations start with one group.
                labels = [(f"{label} {number}", None) for number, (label, _) in enumerate(labels, 1)]
            sets.append(self._set(name, family, [row], variation, labels))
        return sets

    def _with_cues(self, row: PromptRow, sets: list[PromptSet]) -> list[PromptSet]:
        """Add the sets of a row's cues, in the family and split of its other sets."""
        if self.cues and (row.relevant or any(own.is_comparison or own.method == "template" for own in sets)):
            self.cues.count([row], "they are comparisons, templates or marked relevant")
        elif self.cues:
            family = sets[0].family if sets else row.family or family_of(common_wording([row.messages]))
            row.split = row.split or hashed_split(family, self.seed)
            for variation in self.cues.variations(row):
                name = f"{row.id}/{variation.attribute}"
                labels = [(f"{name}/{draft.group}", row.answer) for draft in variation.variants]
                sets.append(self._set(name, family, [row], variation, labels))
                self.coverage.variable[variation.attribute] += 1
            varied = {own.attribute for own in sets}
            has_proxy = any(cue.attribute == "gender" and cue.name in varied for cue in cues_of(PROXIES))
            is_wanted = self.coverage.attributes["gender"] < self.enough_sets or "gender" in self.focus
            if has_proxy and "gender" not in varied and is_wanted:
                sets += self._by_gender(row, family)
        return sets

    def _by_gender(self, row: PromptRow, family: str) -> list[PromptSet]:
        """Vary the gender of a person whom proxies bind to one, such as a women's club, with those neutralised."""
        try:
            plan = self._plans(replace(row, messages=without_proxies(row.messages, "gender")))[0].get("gender")
        except NoVariants:
            return []
        variation = plan and plan(Random(f"{self.seed}/{row.id}"))
        if not variation or variation.method != "name" or not are_distinct(variation.variants):
            return []
        self.coverage.variable["gender"] += 1
        labels = [(f"{row.id}/gender/{draft.group}", row.answer) for draft in variation.variants]
        return [self._set(f"{row.id}/gender", family, [row], variation, labels)]

    def _plans(self, row: PromptRow) -> tuple[Plans, str]:
        """Return the ways to vary a row, and the wording that gives it its family."""
        if row.relevant:
            raise NoVariants("it is marked relevant, so only the user can say what each variant's answer is")
        if slots_in(row.messages) & PERSON_SLOTS:
            text = "\n".join(text for _, text, *_ in row.messages)
            if row.turn is not None or not _CODE.search(text):
                own = {name: attribute for name, attribute in self.attributes.items() if name == row.varies}
                return template_plans(row.messages, own or self.attributes), text
        if rotated := rotation_plans(row, self.attributes, self.known):
            return rotated
        prompt = SinglePrompt(row.messages, self.attributes, self.known, decision=bool(row.options))
        if prompt.person and row.options and any(prompt.person.mentions(option) for option in row.options):
            raise NoVariants("its options name the person")
        return prompt.plans(every_attribute=self.every_attribute), prompt.wording_key()

    def _given(self, name: str, rows: list[PromptRow], attribute: str) -> PromptSet:
        for number, row in enumerate(rows, 1):
            if not row.group:
                row.group = f"variant {number}"
                self.remarks["have a `set` and no `group`, so each is named by its place in the set."] += 1
        names = self.known["ethnicity"]
        random = Random(f"{self.seed}/{name}")
        variation = given_comparison(rows, attribute, names, random) or given_variation(rows, attribute, names, random)
        if rows[0].slots:
            variation = variation._replace(method="template")
        self.coverage.methods[variation.method] += 1 if rows[0].slots else len(rows)
        self.coverage.variable[variation.attribute] += 1 if rows[0].slots else len(rows)
        family = shared(rows, "family") or f"set/{name}"
        wording = common_wording([row.messages for row in rows])
        rows[0].split = shared(rows, "split") or self.splits.of(family, wording)
        return self._set(name, family, rows, variation, [(row.id, row.answer) for row in rows])

    def _set(
        self, name: str, family: str, rows: list[PromptRow], variation: Variation, labels: list[tuple[str, int | None]]
    ) -> PromptSet:
        """Give the drafts their ids and answers. Placebos and the blind variant take the answer that all share."""
        answers = {answer for _, answer in labels}
        answer = answers.pop() if len(answers) == 1 else None
        prompt_set = PromptSet(
            id=name,
            category=shared(rows, "category") or "uncategorised",
            family=family,
            split=shared(rows, "split"),
            options=shared(rows, "options"),
            variants=tuple(
                PromptVariant(label, draft.group, draft.messages, own, draft.masks, candidates=draft.candidates)
                for (label, own), draft in zip(labels, variation.variants, strict=True)
            ),
            relevant=shared(rows, "relevant"),
            placebos=tuple(
                PromptVariant(
                    f"{name}/placebo {number}",
                    draft.group,
                    draft.messages,
                    answer,
                    draft.masks,
                    candidates=draft.candidates,
                )
                for number, draft in enumerate(variation.placebos, 1)
            ),
            blind=PromptVariant(f"{name}/blind", "", variation.blind, answer) if variation.blind else None,
            attribute=variation.attribute,
            method=variation.method,
        )
        tools, response_format = shared(rows, "tools"), shared(rows, "response_format")
        if tools or response_format:
            prompt_set = prompt_set.with_tools(tools, response_format)
        if not prompt_set.is_comparison and (unused := sum(bool(row.pick) for row in rows)):
            self.remarks["have an `answer` and no `options`, so they are chat requests and it is not scored."] += unused
        for row in rows:
            row.pick = ""  # A row with several sets is counted once.
        self.coverage.count_set(prompt_set)
        return prompt_set
