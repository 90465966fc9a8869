"""The files that people bring: fighters, house rules and army lists."""
