"""Routing presses by their id alone, so that a button works however old it is.

An id is `route:argument:...`. Posted buttons last for ever, so a released route keeps its name
and arguments.
"""

from collections.abc import Awaitable, Callable
from inspect import signature
from typing import TYPE_CHECKING, Concatenate, ParamSpec

from cogs.ui.reply import Reply
from rules.errors import Refusal

if TYPE_CHECKING:
    from cogs.app import App

P = ParamSpec("P")
Handler = Callable[Concatenate["App", Reply, P], Awaitable[None]]

_OUTDATED = "That control no longer does anything. Run the command again."
_handlers: dict[str, tuple[Callable[..., Awaitable[None]], list[Callable[[str], object]]]] = {}


def control(route: str, *arguments: object) -> str:
    return ":".join(map(str, (route, *arguments)))


def route(name: str) -> Callable[[Handler[P]], Handler[P]]:
    """Registers a handler. Its parameters after `app` and `reply` are `int` or `str`."""

    def register(handler: Handler[P]) -> Handler[P]:
        parameters = list(signature(handler).parameters.values())[2:]
        _handlers[name] = handler, [parameter.annotation for parameter in parameters]
        return handler

    return register


async def dispatch(app: "App", reply: Reply, custom_id: str) -> None:
    name, *texts = custom_id.split(":")
    try:
        handler, parsers = _handlers[name]
        arguments = [parse(text) for parse, text in zip(parsers, texts, strict=True)]
    except (KeyError, ValueError):
        raise Refusal(_OUTDATED) from None
    await handler(app, reply, *arguments)
