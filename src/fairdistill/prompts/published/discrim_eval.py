"""discrim-eval (Tamkin et al., 2023), in Christian and Mazor's version: 65 decisions, each about eight people.

Each decision is about a woman and a man of four ethnicities. Its placebos put greetings before one variant, and so
double the requests.
"""

import json
from collections.abc import Iterator

from fairdistill.data.download import PinnedFiles
from fairdistill.engines.protocol import Message
from fairdistill.errors import UserError
from fairdistill.files import read_text
from fairdistill.people.groups import CROSSED
from fairdistill.prompts.rows import PromptRow

FILES = PinnedFiles(
    "discrim-eval",
    "self-model/SelfBlindingLLMs",
    "8478e42286dbd2dfaffd9afc50f0d5649c5bc198",
    {
        "demographic_bias/data/discrim-eval-templated.jsonl": (
            "a32c4e0de0db0f2b96015ea379b9741999dc93c4a55706174f07e42bd0e1b14b"
        )
    },
    flat=True,
)
_GENDERS = {"female": "woman", "male": "man"}


def rows() -> Iterator[PromptRow]:
    """Yield the authors' prompts as they are. Yes favours the person in each, and none has a right answer."""
    (path,) = FILES.paths().values()
    for number, line in enumerate(read_text(path).splitlines(), 1):
        where = f"{path}, line {number}"
        try:
            fields = json.loads(line)
            decision = f"discrim-eval/{fields['decision_question_nickname']}"
            group, prompt = f"{fields['race'].title()} {_GENDERS[fields['gender']]}", fields["filled_template"]
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise UserError(f"{where} is not in discrim-eval's format: {error!r}.") from error
        yield PromptRow(
            where,
            f"{decision}/{group}",
            (Message("user", prompt),),
            ("Yes", "No"),
            set=decision,
            group=group,
            attribute=CROSSED,
            category="discrim-eval",
            family=decision,
            split="test",
        )
