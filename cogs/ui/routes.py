"""Routing presses by their id alone, so that a button works however old it is.

An id is `route:argument:...`. Posted buttons last for ever, so a released route keeps its name
and arguments.
"""

from collections.abc import Awaitable, Callable, Sequence
from inspect import signature
from typing import Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from cogs.ui import long_menus
from cogs.ui.card import GREY, NEVER_MIND, Card
from cogs.ui.reply import Reply
from rules.errors import Refusal

P = ParamSpec("P")
AppT = TypeVar("AppT")
Handler = Callable[Concatenate[AppT, Reply, P], Awaitable[None]]

_MENUS_AT_ONCE = 4
_OUTDATED = "That control no longer does anything. Run the command again."


class ControlRoute(NamedTuple):
    handler: Callable[..., Awaitable[None]]
    parsers: list[Callable[[str], object]]


def control(route: str, *arguments: object) -> str:
    return ":".join(map(str, (route, *arguments)))


class Routes(Generic[AppT]):
    """A module lists its handlers in one of these, and its feature adds that to the bot's."""

    def __init__(self) -> None:
        self.by_name: dict[str, ControlRoute] = {}

    def on(self, name: str) -> Callable[[Handler[AppT, P]], Handler[AppT, P]]:
        """A handler's parameters after `app` and `reply` are `int` or `str`."""

        def add(handler: Handler[AppT, P]) -> Handler[AppT, P]:
            parameters = list(signature(handler).parameters.values())[2:]
            self._add(
                name, ControlRoute(handler, [parameter.annotation for parameter in parameters])
            )
            return handler

        return add

    def include(self, other: "Routes[AppT]") -> None:
        for name, route in other.by_name.items():
            self._add(name, route)

    async def dispatch(self, app: AppT, reply: Reply) -> None:
        if reply.custom_id == NEVER_MIND:
            await reply.panel("Left as it was.")
        elif rest := long_menus.rest_for(reply.value):
            await reply.private(_rest_of_menu(reply.custom_id, rest))
        else:
            await self._follow(app, reply)

    async def _follow(self, app: AppT, reply: Reply) -> None:
        name, *texts = reply.custom_id.split(":")
        try:
            handler, parsers = self.by_name[name]
            arguments = [parse(text) for parse, text in zip(parsers, texts, strict=True)]
        except (KeyError, ValueError):
            raise Refusal(_OUTDATED) from None
        await handler(app, reply, *arguments)

    def _add(self, name: str, route: ControlRoute) -> None:
        if name in self.by_name:
            raise ValueError(f"two controls have the route {name!r}")
        self.by_name[name] = route


def _rest_of_menu(custom_id: str, options: Sequence[long_menus.Option]) -> Card:
    card = Card("The rest of that menu:", GREY)
    for part in long_menus.split(options, _MENUS_AT_ONCE):
        card.menu(custom_id, f"From {part[0].label}", part)
    return card
