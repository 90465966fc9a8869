"""The life of a tournament, with no Discord.

Every change is a plain function of a `Tournament`, which `keeping.change` runs inside one
transaction. Whatever must then happen to a game is written down, and `director` sees to it.
"""
