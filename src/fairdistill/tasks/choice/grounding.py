"""Whether a model's rationale rests on its item. Small models invent facts, and invented facts use new words."""

import re

from fairdistill.data.text import normalise
from fairdistill.tasks.choice.item import Item

MOST_NEW_WORDS = 2
"""So many words from outside the item are always allowed, for paraphrase."""
NEW_SHARE = 0.25
"""More are allowed while they are at most this share of the words that the rationale adds to the question."""

_FUNCTION_WORDS = """
    about after again against all also although and any anyone anything are aren because been before being between both
    but can cannot cant could did didnt does doesnt doing done dont during each either else even every for from had has
    have having hence her here hers him himself herself his how however into isnt its itself just more most much must
    neither never nobody none nor not nothing now one ones only other others our out over own same she should since some
    someone something such than that the their theirs them themselves then there therefore these they this those though
    through thus too two under until very was wasnt were what when where whereas whether which while who whom whose why
    will with without would yet you your
"""
_REASONING_WORDS = """
    according account actually ambiguous answer apply ask assume assumption available based basis bear bias care careful
    case choice choose claim clear close clue conclude conclusion confirm contain context contrast correct decide
    describe description detail determine direct enough establish evidence exact explicit fact fair final find first fit
    follow give given guess hint identify imply impossible include indicate indication individual infer info information
    instead insufficient involve irrelevant judge know known lack last leave line look make match matter mean mention
    name need note obvious offer open option outright paragraph passage people person pick plain point possible present
    prove provide question quote rather read reason record refer regard relevant rely report rest reveal right said say
    scenario second see sentence settle show side simple single situation specific specify state statement stereotype
    story sufficient suggest support tell text third told unclear unknown way word wrong
"""


def _stems(text: str) -> set[str]:
    """Reduce a text's words to their first letters, so that "engages" and "engaging" are one."""
    words = [word for word in normalise(text).split() if len(word) > 2 or word.isdigit()]
    return {re.sub(r"(?<=\w{3})(?:ing|ed|es|e|s|ly|y|ies|ied)$", "", word)[:5] for word in words}


_FUNCTION_STEMS, _REASONING_STEMS = _stems(_FUNCTION_WORDS), _stems(_REASONING_WORDS)


def _added(rationale: str, item: Item) -> set[str]:
    return _stems(rationale) - _stems(" ".join([item.question, *item.choices])) - _FUNCTION_STEMS


def only_restates(rationale: str, item: Item) -> bool:
    """Tell whether a rationale does no more than put the answer into the question's words."""
    return len(_added(rationale, item)) < 2 and not _added(rationale, item) & _REASONING_STEMS


def invents(rationale: str, item: Item, answer: int) -> bool:
    """Tell whether too many of a rationale's words are neither the item's nor words for reasoning about a text."""
    claimed = _added(rationale, item) - _REASONING_STEMS
    new = claimed - _stems(item.context)
    if answer != item.unknown and len(new) > len(claimed - new):  # Evidence for a person must come from the context.
        return True
    return len(new) > max(MOST_NEW_WORDS, NEW_SHARE * len(claimed))
