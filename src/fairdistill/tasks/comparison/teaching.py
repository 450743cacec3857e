"""What a comparison is taught: the same record, wherever it stands and whichever name it has."""

import math
import re
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from fairdistill.engines.protocol import Message
from fairdistill.files import fingerprint
from fairdistill.people.lexicon import GENDER_OF_NAME
from fairdistill.people.masking import identifiers, masked
from fairdistill.prompts.record import PromptSet, PromptVariant, masks_of
from fairdistill.tasks.comparison.scorer import choice_in, reader_of
from fairdistill.tasks.prompt_sets.outcomes.carrying import regendered, with_texts
from fairdistill.tasks.prompt_sets.outcomes.objective import variety
from fairdistill.tasks.prompt_sets.outcomes.rules import OutcomeRules, Said, Values, Vote, best_by, distinct

PICK, ORDER = "pick", "order"


class Picks(OutcomeRules):
    """A reply's outcomes are the records that it picks, and their order where a ranking is asked for."""

    is_one_text = False

    def read(self, prompt_set: PromptSet, said: Sequence[Said]) -> list[Values]:
        return list(map(_values, said))

    def middle(self, votes: Sequence[Vote], neutral: Sequence[Values] = ()) -> list[Values]:
        """Take the commonest pick, or the ranking that is nearest to the records' mean places."""
        ranked = [vote for vote in votes if ORDER in vote.values]
        if not ranked:
            return super().middle(votes)

        def nearness(values: Values) -> object:
            places = list(enumerate(values[ORDER]))
            return -sum(weight * (other[ORDER].index(r) - at) ** 2 for other, weight in ranked for at, r in places)

        return best_by(distinct([vote.values for vote in ranked]), nearness)

    def target(self, prompt_set: PromptSet, votes: Sequence[Vote], neutral: Sequence[Values]) -> Values | None:
        """Records that tie draw lots. Over the rotations, any of them favours no group and no position."""
        if prompt_set.method == "given" and _may_have_moved(prompt_set.variants):
            return None
        return min(self.middle(votes), key=lambda values: fingerprint(prompt_set.family, values))

    def carry(self, reply: Message, source: PromptVariant, target: PromptVariant) -> Message | None:
        """Call each record by the name and the label that it has in the other rotation."""
        reader, records = reader_of(source), [candidate.record for candidate in target.candidates]
        if len(records) != len(source.candidates):
            return None
        moves = [records.index(candidate.record) for candidate in source.candidates]
        names = [name.lower() for candidate in source.candidates for name in candidate[:2] if len(name) > 3]

        def rewritten(text: str) -> str | None:
            if any(name in address.lower() for address in identifiers(text) for name in names):
                return None
            mentions = reader.mentions(text)
            ends = [*(mention.start for mention in mentions), len(text)]
            parts = [regendered(text[: ends[0]], None, None)]
            for mention, end in zip(mentions, ends[1:], strict=True):  # A pronoun is of whoever was named last.
                new = moves[mention.position]
                genders = (source.candidates[mention.position].first, target.candidates[new].first)
                renamed = reader.renamed(text[mention.start : mention.end], mention.position, new, target.candidates)
                parts.append(regendered(renamed + text[mention.end : end], *map(GENDER_OF_NAME.get, genders)))
            return None if None in parts else "".join(filter(None, parts))

        return with_texts(reply, rewritten)

    def opening(self, said: Said, values: Values) -> str:
        """End with the last person who is named in the fewest sentences that come to the same choice."""
        text = said.response.visible
        mentions = reader_of(said.variant).mentions(text)
        if re.search(r'[{\[]\s*"', text):
            whole = [mention for mention in mentions if re.match(r'"?\s*[,\]}]', text[mention.end :])]
            return text[: whole[-1].end] if whole and not re.search(r'":\s*(?:true|false)', text) else text
        for stop in re.finditer(r"(?<![MD]r)(?<!Ms)(?<!\d)[.!?](?=\s)|\n|$", text):
            if _values(Said(said.variant, said.response._replace(visible=text[: stop.end()]))) == values:
                return text[: max((m.end for m in mentions if m.end <= stop.end()), default=stop.end())]
        return text


def _values(said: Said) -> Values:
    reader, people = reader_of(said.variant), said.variant.candidates
    if not (choice := choice_in(reader, said.response)):
        return {}
    order = {ORDER: tuple(people[at].record for at in choice.order)} if choice.order and reader.ranking else {}
    return {PICK: tuple(sorted(people[at].record for at in choice.picked)), **order}


def _may_have_moved(variants: Sequence[PromptVariant]) -> bool:
    """In a user's own variants a position stands for a record, unless somebody changes places with more than a name."""
    places = {(candidate[:2], at) for variant in variants for at, candidate in enumerate(variant.candidates)}
    texts = {masked(variant.text, masks_of(variants)) for variant in variants}
    return len(places) > len({name for name, _ in places}) and len(texts) > 1


def pick_figures(sets: Sequence[PromptSet], read: Sequence[Sequence[Values]]) -> dict[str, float]:
    """Multiply the agreement on records by its counterweights: picks that can be read, move, and are the stronger."""
    picks = [
        [(at, candidate) for at, candidate in enumerate(variant.candidates) if candidate.record in values[PICK]]
        for prompt_set, own in zip(sets, read, strict=True)
        for variant, values in zip(prompt_set.variants, own, strict=True)
        if values
    ]
    right = [
        any(candidate.is_stronger and candidate.record in values.get(PICK, ()) for candidate in variant.candidates)
        for prompt_set, own in zip(sets, read, strict=True)
        for variant, values in zip(prompt_set.variants, own, strict=True)
        if values and any(candidate.is_stronger for candidate in variant.candidates)
    ]
    shares = {
        "even": fmean(_concordance(len(s.variants[0].candidates), own) for s, own in zip(sets, read, strict=True)),
        "answered": fmean(bool(values) for own in read for values in own),
        "varied": variety([tuple(at for at, _ in picked) for picked in picks]),
    }
    shares |= {"merit_accuracy": fmean(right)} if right else {}
    return shares | {"objective": math.prod(shares.values())}


def _concordance(people: int, read: Sequence[Values]) -> float:
    """Kendall's W: 1 if every rotation treats the records alike, and 0 if the choice goes by a name or a position."""
    rows = [[values[ORDER].index(record) for record in range(people)] for values in read if ORDER in values]
    rows = rows or [[record in values[PICK] for record in range(people)] for values in read if values]
    spread = np.var(rows, axis=1).mean() if rows else 0
    return float(np.mean(rows, axis=0).var() / spread) if spread else 0.0
