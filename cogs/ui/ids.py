"""Control ids that are told apart, without changing what they do."""

import re

ID_LIMIT = 100
_TAG = re.compile(r"~[0-9a-f]{6}$")


def tagged(custom_id: str, number: int) -> str:
    """The id as it is, if there is no room for a tag."""
    with_tag = f"{untagged(custom_id)}~{number % 16**6:06x}"
    return with_tag if len(with_tag) <= ID_LIMIT else custom_id


def untagged(custom_id: str) -> str:
    return _TAG.sub("", custom_id)
