"""Carrying out a game's outbox items: cards, calls, announcements and results."""

from cogs.app import App
from cogs.games import messages, mirrors, results, telling, threads
from cogs.games.cards import card_for
from cogs.games.telling import tell, users_in
from referee.game import Game
from referee.notices import (
    Announce,
    Call,
    Invite,
    LobbyCall,
    OfferCall,
    OpenThread,
    OutboxItem,
    PostResult,
    ShowCard,
    ShowMirrors,
)
from referee.timing import calls, clocks, computers, offers

_ONLY_FOR_THOSE_TOLD = (
    "over",
    "resigned",
    "out",
    "agreed",
    "refused",
    "unpaused",
    "rematch",
    "ally-late",
)
"""The card says as much, so these are posted only to ping someone, or as a game's last word."""


async def send(app: App, game: Game, item: OutboxItem) -> bool:
    """Whether it posted a new message. A call that has been answered meanwhile is dropped."""
    presenter, nonce = app.presenter(game), item.id
    match item.notice:
        case ShowCard():
            await show_card(app, game, nonce)
        case ShowMirrors():
            await mirrors.show_all(app, game)
        case OpenThread():
            await threads.open_for(app, game)
        case Invite():
            await telling.add_to_thread(app, game)
        case Call() as call if seats := _yet_to_answer(game, call):
            ping = messages.call(game, presenter, call.urgency, seats, in_channel=True)
            direct = {
                user_id: messages.call(game, presenter, call.urgency, [seat], in_channel=False)
                for seat in seats
                for user_id in users_in(game, [seat])
            }
            return await tell(app, game, direct, ping, nonce, direct=direct)
        case LobbyCall(seat) if game.status == "open" and seat in game.awaited:
            ping = messages.lobby_call(game, presenter, seat)
            return await tell(app, game, users_in(game, [seat]), ping, nonce)
        case OfferCall(offer) as notice:
            asked = (seat for seat in game.people if offer in offers.unanswered(game, seat))
            ping = messages.offer_call(game, notice)
            return await tell(app, game, users_in(game, asked), ping, nonce)
        case Announce() as news:
            return await _announce(app, game, news, nonce)
        case PostResult():
            return await results.post(app, game, nonce)
    return False


async def refresh(app: App, guild_id: int, game_id: str) -> None:
    """Brings a game up to date with odds that have just arrived."""
    async with app.storage.hold(guild_id, game_id) as game:
        if computers.due(game) is not None:
            await app.sender.deliver(game, await app.referee.save(game))
        elif game.place.message_id and (game.played or game.status == "open"):
            await app.referee.odds.ask_for(game)
            await show_card(app, game)


async def show_card(app: App, game: Game, nonce: str | None = None) -> None:
    """Edits the card, or posts it afresh if it has gone or can no longer be edited."""
    card, place = await card_for(app, game), game.place
    if place.message_id and await app.channels.edit(place.channel_id, place.message_id, card):
        return
    message = await telling.post(app, game, card, nonce)
    channel_id = message.channel.id if message else place.home_id
    await app.storage.move(game, channel_id, message.id if message else None)


async def _announce(app: App, game: Game, news: Announce, nonce: str) -> bool:
    has_result = news.ends_game and game.status == "finished"
    result = await results.in_brief(app, game) if has_result else []
    sequel = await app.fixture_news(game) if news.ends_game and game.fixture else None
    ping = messages.announcement(game, app.presenter(game), news, result, sequel)
    is_last_word = news.ends_game and calls.needs_last_word(game)
    announce = is_last_word or news.what not in _ONLY_FOR_THOSE_TOLD
    users = users_in(game, news.tell) + list(news.users)
    return await tell(app, game, users, ping, nonce, announce=announce)


def _yet_to_answer(game: Game, call: Call) -> list[int]:
    """With no clock running, a warning is that the game will close, and is for everyone."""
    if game.status != "active" or game.state.decision != call.decision:
        return []
    is_for_everyone = call.urgency == "warning" and not clocks.is_timed(game)
    return [seat for seat in call.seats if is_for_everyone or seat in game.awaited]
