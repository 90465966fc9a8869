"""The plurals of units' names, for reading what players type and for counting models."""

_IRREGULAR = {
    "Boy": "Boyz",
    "Stormboy": "Stormboyz",
    "Nob": "Nobz",
    "Meganob": "Meganobz",
    "Guardsman": "Guardsmen",
    "Incubus": "Incubi",
    "Succubus": "Succubi",
    "Gretchin": "Gretchin",
    "Kroot": "Kroot",
    "Lychguard": "Lychguard",
    "Guard": "Guard",
}


def plural(name: str) -> str:
    head, of, rest = name.partition(" of ")
    first, space, last = head.rpartition(" ")
    ending = "es" if last.endswith(("s", "x", "z", "ch", "sh")) else "s"
    return first + space + _IRREGULAR.get(last, last + ending) + of + rest


def counted(number: int, name: str) -> str:
    return f"{number} {name if number == 1 else plural(name)}"
