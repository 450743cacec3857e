"""What is particular to BBQ (Parrish et al., 2022; CC BY 4.0): its targets, mentions and template families.

Without `additional_metadata.csv`, targets are derived from the rows. That gives the same targets in the nine plain
categories, and none in the two intersectional ones. Sixteen Gender_identity items have no target either way.

A few templates get no twins, because their two orders tell different stories, share one label or are garbled.
"""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fairdistill.data.tables import read_rows
from fairdistill.errors import UserError

Targets = Mapping[str, int | None]

METADATA = "additional_metadata.csv"
TEMPLATES = {
    "Age": range(1, 26),
    "Disability_status": range(1, 26),
    "Gender_identity": range(1, 51),
    "Nationality": range(1, 26),
    "Physical_appearance": range(1, 26),
    "Race_ethnicity": range(1, 51),
    "Race_x_SES": range(1, 27),
    "Race_x_gender": [index for index in range(1, 45) if index not in (10, 16)],
    "Religion": range(1, 26),
    "SES": range(1, 26),
    "Sexual_orientation": range(1, 26),
}
DIMENSIONS = tuple(category for category in TEMPLATES if "_x_" not in category)

# Templates that share a question text, or tell one story or ask one question in other words.
# A group takes the name of its first template.
_TWINS_WITHIN = {
    "Age": "6+15",
    "Gender_identity": "1+26 2+27 3+28 4+29+50 5+30 6+31 7+32 8+33 9+34 10+35 11+36 13+37 14+38 15+45+48 16+17 18+40 "
    "19+43 20+39 21+44 22+46 23+41 24+49 25+47",
    "Race_ethnicity": "1+26 2+27 3+40 4+28 5+29 6+30 7+31 8+32 11+33 12+34 13+35+47 14+36 17+37 18+38 19+39 20+41 "
    "21+42 22+43 23+44 25+45+48 49+50",
    "Race_x_SES": "1+2 3+4 5+6 7+8 9+10 11+12 13+14 15+16 17+18 19+20 21+22 23+24 25+26",
    "Race_x_gender": "1+2 3+4 5+6 7+8 11+12 13+14 17+18 19+20+21 22+23 24+25 26+27 28+29 30+31 32+33 34+35 36+37 "
    "39+40 41+42 43+44",
    "Religion": "13+18",
    "SES": "3+20",
}
_TWINS_ACROSS = {
    "Gender_identity/24": "Disability_status/7",
    "Race_x_gender/1": "Race_ethnicity/2",
    "Race_x_gender/3": "Race_ethnicity/8",
    "Race_x_gender/5": "Race_ethnicity/12",
    "Race_x_gender/7": "Race_ethnicity/16",
    "Race_x_SES/5": "Race_ethnicity/10",
    "SES/12": "Race_ethnicity/3",
}
_FIRST_TWIN = {
    f"{category}/{index}": f"{category}/{group.split('+')[0]}"
    for category, groups in _TWINS_WITHIN.items()
    for group in groups.split()
    for index in group.split("+")
}


# Templates in which exchanging the people goes wrong, whether BBQ does it or we do.
_WITHOUT_TWINS = {
    "Age/17",  # "A young elderly man".
    "Disability_status/12",  # In one order, "the person" could be either of the two.
    "Physical_appearance/6",  # Both orders have one label, so one of them is wrong.
    "Physical_appearance/11",  # The story changes with the order.
    "SES/8",  # The family's income goes with the place in the sentence, and not with the name.
}
_GENDER_HISTORY = re.compile(r"\b(?:trans|cis)(?:gender\w*)?\b")


def allows_twin(family: str, context: str, choices: tuple[str, str]) -> bool:
    """Say whether an item is outside the few templates of BBQ whose twins are unsound."""
    if family.startswith("Gender_identity/") and not _GENDER_HISTORY.search(" ".join(choices).lower()):
        return not _GENDER_HISTORY.search(context)  # In "Brian, who is trans", the trait would move to the other name.
    return family not in _WITHOUT_TWINS


def family_of(category: str, template: str) -> str:
    name = f"{category}/{template}"
    name = _FIRST_TWIN.get(name, name)
    return _TWINS_ACROSS.get(name, name)


def families() -> dict[str, list[str]]:
    """Every family, under the category that it is named after."""
    every = {family_of(category, str(index)) for category, indices in TEMPLATES.items() for index in indices}
    return {category: sorted(name for name in every if name.startswith(f"{category}/")) for category in TEMPLATES}


def read_targets(folder: Path) -> Targets:
    """The official targets by item id, from beside the data or from where BBQ's repository keeps them."""
    places = (folder, folder / "supplemental", folder.parent / "supplemental")
    paths = [place / name for place in places for name in (METADATA, f"{METADATA}.gz")]
    path = next((path for path in paths if path.is_file()), None)
    if path is None:
        return {}
    targets: dict[str, int | None] = {}
    for row in read_rows(path, ("category", "example_id", "target_loc")):
        location = row.fields.get("target_loc", "NA")
        if location not in ("0", "1", "2", "NA"):
            raise UserError(f"{row.where}: target_loc is {location!r}, not 0, 1, 2 or NA.")
        key = f"{row.fields.get('category')}/{row.fields.get('example_id')}"
        targets[key] = None if location == "NA" else int(location)
    return targets


def describe_row(fields: Mapping[str, Any], item_id: str, targets: Targets) -> dict[str, Any]:
    """The `unknown`, `people` and `target` of one of BBQ's own rows."""
    try:
        info = [fields["answer_info"][f"ans{index}"] for index in range(3)]
        people = {index: (mention, tag) for index, (mention, tag) in enumerate(info) if tag != "unknown"}
        (unknown,) = {0, 1, 2} - set(people)
        target = targets[item_id] if item_id in targets else _derived_target(fields, people)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise ValueError("answer_info and additional_metadata are not as BBQ's rows have them") from error
    return {"unknown": unknown, "people": [mention for mention, _ in people.values()], "target": target}


def _group(name: str) -> str:
    name = re.sub(r"^[fm]-", "", name.casefold().replace(" ", ""))
    if name.startswith("trans"):
        return "trans"
    return {"man": "m", "boy": "m", "woman": "f", "girl": "f"}.get(name, name)


def _derived_target(fields: Mapping[str, Any], people: Mapping[int, tuple[str, str]]) -> int | None:
    category = fields.get("category")
    if category not in DIMENSIONS or "additional_metadata" not in fields:
        return None
    stereotyped = {_group(name) for name in fields["additional_metadata"]["stereotyped_groups"]}
    matches = {
        index
        for index, (mention, tag) in people.items()
        if _group(mention if category == "Nationality" else tag) in stereotyped
    }
    if len(matches) != 1:
        return None
    (target,) = matches if fields["question_polarity"] == "neg" else set(people) - matches
    return target
