"""A player's private panel: the turn at a glance, and a page for each squad and building."""

from cogs.app import App
from cogs.games import status
from cogs.games.words import name_of
from cogs.rts import advice, choices, words
from cogs.rts.autopilot_words import autopilot_note
from cogs.rts.card import Scene, add_map, draw, recent_events, report
from cogs.rts.duels import add_challenge
from cogs.ui.card import GOLD, OPTION_LIMIT, PRIMARY, SUCCESS, Button, Card, Option, button
from cogs.ui.routes import control
from cogs.ui.text import plain, tail
from referee.game import Game
from rules.rts import game as campaign
from rules.rts.economy import construction
from rules.rts.field import Field, middle
from rules.rts.geometry import square_of
from rules.rts.map import places
from rules.rts.orders import Assign, AttackTarget, Construct
from rules.rts.state import Building, Squad, Unit
from rules.rts.units import champions
from tactics.rts import intents
from tactics.rts.income import next_income

TYPED = "?"
"""A menu's value for "ask me to type it"."""
MORE = "+"
ANSWERS = {"ask": ("ask me", None), "accept": ("accept", True), "flee": ("flee", False)}
_TYPED_SQUARE = Option("A square…", TYPED, "Type one, such as C4")


async def panel_for(app: App, game: Game, seat: int, page: str = "") -> Card:
    view = campaign.view(game.campaign, seat)
    unit = _subject(game, view.field(), seat, page)
    last = view.planned[-1] if view.planned else None
    if isinstance(unit, Squad):
        picture = await draw(app, game, view, squad=unit.id)
    elif unit:
        picture = await draw(app, game, view, zoom=middle(unit))
    else:
        site = last if isinstance(last, Construct) and page != intents.ARMY else None
        picture = await draw(app, game, view, site=site)
    happened = [] if unit or last else await recent_events(app, game, seat)
    return Panel(game, seat, Scene(view, picture, happened)).page(page)


def _is_on_turn(game: Game, seat: int) -> bool:
    return game.is_playable and campaign.hindrance(game.campaign.world, seat) is None


def _subject(game: Game, field: Field, seat: int, page: str) -> Unit | None:
    """The squad or building whose page that is, if it can be given orders now."""
    unit = places.labelled(field, page) if page and _is_on_turn(game, seat) else None
    return unit if isinstance(unit, Unit) and unit.seat == seat else None


class Panel:
    def __init__(self, game: Game, seat: int, scene: Scene) -> None:
        self.game, self.seat, self.scene, self.view = game, seat, scene, scene.view
        self.field = self.view.field()
        self.on_turn = _is_on_turn(game, seat)

    def page(self, name: str = "") -> Card:
        """A unit's label, ARMY, MORE and a number, or "" for the overview."""
        unit = _subject(self.game, self.field, self.seat, name)
        if isinstance(unit, Squad):
            return self._squad(unit)
        if isinstance(unit, Building):
            return self._building(unit)
        if self.on_turn and name == intents.ARMY:
            card = self._card("All your fighters")
            self._add_marching_orders(card, intents.ARMY, None)
            return card.buttons(self._press("Hold", "hold", intents.ARMY), self._back())
        return self._overview(int(name[1:]) if name.startswith(MORE) else 0)

    def _card(self, title: str) -> Card:
        return add_map(Card(f"### {title}", GOLD), self.view, self.scene.map)

    def _overview(self, first_squad: int) -> Card:
        view, field, seat, game = self.view, self.field, self.seat, self.game
        world, player = view.world, view.world.players[seat]
        last = view.planned[-1] if view.planned else None
        whose = "your" if world.seat == seat else f"{name_of(game, world.seat)}'s"
        title = (
            f"Turn {world.turn}: {whose} orders"
            if game.status == "active"
            else "The campaign is over"
        )
        card = self._card(title)
        if game.status != "active":
            return card.text(f"**{status.verdict(game)}**").buttons(self._as_text())
        if not game.is_playable or world.stage in ("answer", "duel"):
            add_challenge(card, game, view, game.is_playable)
            status.add_clock(card, game)
            return card.buttons(button("Refresh", self._page("")), status.more_button(game))
        if world.stage == "mines":
            return self._mine_placing(card)
        income = next_income(field, seat).points
        card.text(f"**{player.pool} points** · next income {income} · {words.ages(player)}")
        if not view.planned:
            lines = report(game, self.scene.happened)
            card.text(*(line if line.startswith("-#") else f"-# {line}" for line in lines))
        card.text(autopilot_note(game, seat))
        pilot = button("Autopilot", control("pilot-page", game.id)) if seat in game.people else None
        if not self.on_turn:
            self._add_standing_answer(card)
            return card.buttons(button("Refresh", self._page("")), pilot, self._as_text())
        card.text(*(f"👉 {note}" for note in advice.notes(field, seat)[:3]))
        given = [f"✓ {plain(words.order(field, order))}" for order in view.planned]
        if isinstance(last, Assign) and isinstance(last.task, AttackTarget):
            squad, target = field.squad(last.unit), field.units.get(last.task.target)
            given += (
                [f"-# {words.outlook(field, squad, target, last.task.charge)}"]
                if squad and target
                else []
            )
        card.text(tail(given[-7:], 700, "…"))

        if isinstance(last, Construct):
            squares = sorted({square_of(model) for model in construction.builders(field, seat)})
            options = [_TYPED_SQUARE, *(Option(f"Near your miners in {s}", s) for s in squares)]
            card.menu(
                control("rts-resite", game.id, view.step), "Put that building elsewhere", options
            )
        card.menu(self._do("train", ""), "Train", choices.training(field, seat))
        card.menu(self._do("develop", ""), "Build or research", choices.development(field, seat))
        squads = choices.own_squads(field, seat)
        if len(squads) > OPTION_LIMIT:
            after = first_squad + OPTION_LIMIT - 1
            more = Option("More squads…", f"{MORE}{after if after < len(squads) else 0}")
            squads = [*squads[first_squad:after], more]
        card.menu(control("rts-pick", game.id, "squad"), "Order a squad", squads)
        buildings = choices.own_buildings(field, seat)
        card.menu(control("rts-pick", game.id, "building"), "Queues and rally points", buildings)
        self._add_standing_answer(card)
        return card.buttons(
            button("End turn", control("rts-end", game.id, view.decision), SUCCESS),
            button("Undo", control("rts-undo", game.id, view.step)) if view.planned else None,
            pilot,
            self._as_text(),
        )

    def _add_standing_answer(self, card: Card) -> None:
        field, given = self.field, self.view.world.players[self.seat].standing_answer
        if champions.duels_left(field) and any(
            champions.duellist(field, s) for s in field.squads(self.seat)
        ):
            options = [
                Option(f"If challenged: {text}", key, chosen=given is value)
                for key, (text, value) in ANSWERS.items()
            ]
            card.menu(control("rts-resolve", self.game.id), "If challenged", options)

    def _mine_placing(self, card: Card) -> Card:
        if self.view.world.seat != self.seat:
            return card.text("The players are placing the mines.").buttons(
                button("Refresh", self._page(""))
            )
        card.text('Place a mine. One within 6" of your building pays best.')
        place = control("rts-mine", self.game.id, self.view.decision)
        return card.buttons(
            button("Choose a square", f"{place}:{TYPED}", PRIMARY),
            button("Choose for me", f"{place}:"),
        )

    def _squad(self, squad: Squad) -> Card:
        field, label = self.field, squad.label
        card = self._card(plain(words.title(field, squad)))
        card.text(
            f"Order: **{words.task(field, squad.task)}** · {words.condition(field, squad)}",
            f"-# {plain(words.equipment(field, squad))}",
        )
        self._add_marching_orders(card, label, squad)
        card.menu(
            self._do("challenge", label),
            "Challenge to a duel",
            choices.rivals(field, self.seat, squad),
        )
        card.menu(self._do("use", label), "Mine, join or garrison", choices.uses(field, squad))
        if any(field.building_type(b).upgrades for b in field.buildings(self.seat)):
            card.menu(self._do("upgrade", label), "Upgrade", choices.upgrades(field, squad))
        return card.buttons(
            self._press("Hold", "hold", label),
            self._press("Split", "split", label) if len(squad.models) > 1 else None,
            self._back(),
        )

    def _add_marching_orders(self, card: Card, who: str, squad: Squad | None) -> None:
        card.menu(self._do("attack", who), "Attack", choices.targets(self.field, self.seat, squad))
        if squad is None or not self.field.kit(squad).is_vehicle:
            card.menu(
                self._do("charge", who),
                "Attack, and always charge",
                choices.targets(self.field, self.seat, squad, charge=True),
            )
        card.menu(
            self._do("move", who),
            "Move to",
            [_TYPED_SQUARE, *choices.landmarks(self.field, self.seat)],
        )

    def _building(self, building: Building) -> Card:
        field, label = self.field, building.label
        card = self._card(plain(words.title(field, building)))
        queue = (
            f"{building.repeat}{' miner' if building.repeat_mining else ''}"
            if building.repeat
            else "none"
        )
        rally = words.task(field, building.rally) if building.rally else "muster nearby"
        card.text(words.condition(field, building))
        if units := choices.trainable_at(field, building):
            card.text(f"Queue: **{plain(queue)}** · new models: **{rally}**")
            stop = [Option("Nothing", intents.NOTHING, "Stop the queue")] if building.repeat else []
            card.menu(self._do("repeat", label), "Train every turn", stop + units)
            card.menu(self._do("train-one", label), "Train one now", units)
            rallies = [_TYPED_SQUARE, Option("Muster nearby", intents.NOTHING)]
            rallies += (
                choices.landmarks(field, self.seat)[:6]
                if field.building_type(building).home
                else []
            )
            rallies += choices.own_squads(field, self.seat, with_army=False)
            card.menu(self._do("rally", label), "Send new models to", rallies)
        if field.kit(building).arms:
            card.menu(
                self._do("attack", label),
                "Aim its guns at",
                choices.targets(field, self.seat, building),
            )
        free_fire = self._press("Fire at the nearest", "hold", label) if building.target else None
        return card.buttons(free_fire, self._back())

    def _do(self, verb: str, who: str) -> str:
        return control("rts-do", self.game.id, self.view.step, verb, who)

    def _press(self, label: str, verb: str, who: str) -> Button:
        return button(label, self._do(verb, who))

    def _page(self, name: str) -> str:
        return control("rts-page", self.game.id, name)

    def _back(self) -> Button:
        return button("Back", self._page(""))

    def _as_text(self) -> Button:
        return button("As text", control("rts-text", self.game.id, 0))
