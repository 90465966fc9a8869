"""What programs and posted messages depend on, as a flat list of facts."""

import typer

from bot import FEATURES
from cli.main import app
from cogs.ui.routes import Routes
from referee.config import Settings


def _slash(command):
    if hasattr(command, "commands"):
        return [fact for child in command.commands for fact in _slash(child)]
    name = f"/{command.qualified_name}"
    required = ",".join(each.display_name for each in command.parameters if each.required)
    options = [f"{name} {each.display_name}:{each.type.name}" for each in command.parameters]
    choices = [f"{name} {p.display_name}={c.value}" for p in command.parameters for c in p.choices]
    return [f"{name} requires({required})", *options, *choices]


def _terminal(command, path):
    flags = [
        f"{path} {flag}" for each in command.params for flag in each.opts + each.secondary_opts
    ]
    children = getattr(command, "commands", {}).items()
    return [
        path,
        *flags,
        *(f for name, child in children for f in _terminal(child, f"{path} {name}")),
    ]


def surface():
    facts = [f for cog in FEATURES for command in cog.__cog_app_commands__ for f in _slash(command)]
    facts += _terminal(typer.main.get_command(app), "warherald")
    facts += [f"setting {name.upper()}" for name in Settings.model_fields]
    routes = Routes()
    for controls in (each for feature in FEATURES for each in feature.controls):
        routes.include(controls)
    for name, (_, parsers) in routes.by_name.items():
        facts.append(f"control {name}({','.join(parser.__name__ for parser in parsers)})")
    return sorted(set(facts))
