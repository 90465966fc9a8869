"""Reading the time at which a tournament is to start. Discord does not tell a bot anyone's zone."""

import re
from datetime import UTC, datetime

from referee.timing.clocks import DAY, HOUR, MINUTE
from rules.errors import BadInput

_UNITS = {"m": MINUTE, "h": HOUR, "d": DAY, "w": 7 * DAY}
_PART = r"(\d{1,6})\s*(m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)"
_DELAY = re.compile(rf"(?:in\s*)?(?:{_PART}\s*)+", re.ASCII)
_STAMP = re.compile(r"<t:(\d{1,12})(?::\w)?>", re.ASCII)


def read(text: str, now: float) -> float:
    """A delay, a Discord timestamp, or a date and time, which is in UTC unless it has an offset."""
    text = text.strip()
    if stamp := _STAMP.fullmatch(text):
        return float(stamp[1])
    if _DELAY.fullmatch(text.lower()):
        return now + sum(int(n) * _UNITS[unit[0]] for n, unit in re.findall(_PART, text.lower()))
    try:
        moment = datetime.fromisoformat(re.sub(r"\s*(?:UTC|GMT)\s*|\s+(?=[+-])", "", text.upper()))
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except ValueError:
        raise BadInput(
            'I cannot read that start time. Write a delay such as "in 2 hours" or "3 days", or a '
            'date with your offset from UTC, such as "2027-03-06 19:00 +01:00".'
        ) from None
