"""What anyone may open from the card: its pages, text, live games, rules and files."""

from collections import Counter
from collections.abc import Iterator

from cogs.app import App
from cogs.games.words import player
from cogs.tournaments import card, pictures, words
from cogs.ui.card import GOLD, GREY, Card, Option
from cogs.ui.pages import paged, steps
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from cogs.ui.text import plain
from referee.tournaments import exports, keeping, managing
from referee.tournaments.keeping import ChampionCall
from referee.tournaments.model import Tournament
from referee.tournaments.results import ABSENCES_TO_DROP
from rules.names import count
from rules.tournaments import overview
from rules.tournaments.model import MOST_REFIGHTS
from rules.tournaments.tables import DRAW, WIN

_POINTS = f"A win is {WIN} points and a draw {DRAW}."
_REFIGHTS = (
    f"A draw is fought again, {count(MOST_REFIGHTS, 'time')} at most, and then the better seed "
    "goes on. The best seeds get any byes."
)
_FORMAT_RULES = {
    "knockout": _REFIGHTS,
    "double": "A first loss sends you to the losers' bracket. If its winner wins the grand final, "
    f"a rematch decides. {_REFIGHTS}",
    "swiss": f"{_POINTS} A bye counts as a win, and goes to the lowest who has had none. Ties go "
    "by opponents' points, then games between those tied, then games won less lost, then seed.",
    "league": f"{_POINTS} Ties go by games between those tied, then the points of those you beat, "
    "then games won less lost, then seed.",
}

routes: Routes[App] = Routes()


@routes.on("tournament-text")
async def show_text(app: App, reply: Reply, tournament_id: str, page: int) -> None:
    tournament = await keeping.load(app.storage, reply.guild_id, tournament_id)
    calls = await keeping.calls(app.storage, tournament)
    await reply.panel(await app.pictures.run(reply.guild_id, _text_page, tournament, calls, page))


@routes.on("tournament-page")
async def show_page(app: App, reply: Reply, tournament_id: str, page: int) -> None:
    tournament = await keeping.load(app.storage, reply.guild_id, tournament_id)
    drawn = await pictures.draw(app, tournament, page)
    turns = {"Earlier": drawn.number - 1, "Later": drawn.number + 1}
    answer = Card(f"### {plain(tournament.name)}", GREY).lasting_picture(drawn.png, drawn.alt)
    buttons = steps(turns, drawn.number, drawn.pages - 1, "tournament-page", tournament_id)
    await reply.panel(answer.buttons(*buttons))


@routes.on("tournament-games")
async def show_games(app: App, reply: Reply, tournament_id: str, page: int) -> None:
    tournament = await keeping.load(app.storage, reply.guild_id, tournament_id)
    lines = card.game_lines(tournament, await keeping.live_games(app.storage, tournament))
    title = f"{plain(tournament.name)}: live games"
    lines = lines or ["No game is being played."]
    await reply.panel(paged(title, lines, page, "tournament-games", tournament_id))


@routes.on("tournament-rules")
async def show_rules(app: App, reply: Reply, tournament_id: str) -> None:
    tournament = await keeping.load(app.storage, reply.guild_id, tournament_id)
    terms = tournament.terms
    is_table = terms.format in ("swiss", "league")
    seeding = "rating, and then by dice" if terms.seeding == "rating" else "dice"
    answer = Card(f"### How {plain(tournament.name)} works", GOLD).text(
        "I pair each round, start your game, and ping you when it is your move. "
        "Nobody has to report a result."
    )
    answer.text("**{}:** {}. ".format(*words.FORMATS[terms.format]) + _FORMAT_RULES[terms.format])
    answer.text(
        "**If you are away.** Let your clock run out and never move in a game, and it is a "
        "walkover to your opponent. If you both do, you both lose"
        + (f". After {ABSENCES_TO_DROP} in a row you are dropped." if is_table else " and are out.")
    )
    answer.text(
        f"**Time.** Each pairing has {words.duration(terms.round_length)}. If it is not over by "
        "then, whoever is ahead wins it."
    )
    answer.text(
        f"**Fair dice.** Seeding is by {seeding}. My dice are fixed already, and this is their "
        "fingerprint. At the end, **Export** gives the secret behind it, for anyone to check.",
        f"-# Dice commitment `{tournament.commitment}`",
    )
    await reply.private(answer)


@routes.on("tournament-export")
async def export(app: App, reply: Reply, tournament_id: str) -> None:
    tournament = await keeping.load(app.storage, reply.guild_id, tournament_id)
    answer = Card(f"The standings and results of {words.title(tournament)}.", GREY)
    for name, data in (await app.pictures.run(reply.guild_id, exports.files, tournament)).items():
        answer.download(name, data)
    await reply.private(answer)


@routes.on("tournament-calls")
async def ask_for_call(app: App, reply: Reply, tournament_id: str) -> None:
    tournament = await keeping.load(app.storage, reply.guild_id, tournament_id)
    tournament.require("running")
    calls = await keeping.calls(app.storage, tournament)
    if own := next((call for call in calls if call.caller.user_id == reply.user_id), None):
        await reply.private(f"Your prediction is **{words.name(tournament, own.entrant)}**.")
        return
    managing.require_onlooker(tournament, reply.user_id)
    backers = Counter(call.entrant for call in calls)
    options = [
        Option(
            entrant.name,
            tournament.key_of(number),
            f"{entrant.registration.fielded} · {count(backers[number], 'prediction')}",
        )
        for number in managing.still_in(tournament.competition)
        for entrant in [tournament.entrants[number]]
    ]
    question = Card(f"Who will win {words.title(tournament)}? You get one prediction.", GREY)
    await reply.private(
        question.menu(control("tournament-call", tournament_id), "Champion", options)
    )


@routes.on("tournament-call")
async def call(app: App, reply: Reply, tournament_id: str) -> None:
    caller = player(reply.interaction.user)
    chosen = await keeping.call_champion(
        app.storage, reply.guild_id, tournament_id, caller, reply.value
    )
    await reply.panel(
        f"You predict **{plain(chosen.name)}**. If you are right, the card will say so."
    )


def _text_page(tournament: Tournament, calls: list[ChampionCall], page: int) -> Card:
    lines = _text_lines(tournament, calls)
    return paged(plain(tournament.name), lines, page, "tournament-text", tournament.id)


def _text_lines(tournament: Tournament, calls: list[ChampionCall]) -> Iterator[str]:
    if tournament.progress.competition is None:
        yield from (f"- {plain(each.name)}" for each in tournament.entrants)
        return
    view = overview.view(tournament.competition)
    if not view.is_bracket:
        yield "**Table** · points · won–drawn–lost · tie-break"
        yield from (f"{words.table_line(tournament, row)} · {row.strength}" for row in view.table)
    for shown in view.rounds if view.is_bracket else reversed(view.rounds):
        pairings = [each.pairing for each in shown.pairings if each.pairing.entrants]
        if pairings:
            yield f"**{shown.name}**"
            yield from (f"- {words.result(tournament, pairing)}" for pairing in pairings)
    yield "**Seeds**"
    yield from (f"{n + 1}\\. {words.with_fielded(tournament, n)}" for n in range(view.size))
    if calls and tournament.status == "finished":
        yield "**Predictions**"
        yield from (f"- {plain(c.caller.name)}: {words.name(tournament, c.entrant)}" for c in calls)
