"""The card of a challenge, on which both players settle their fighters."""

from collections.abc import Sequence

from cogs.duel import describe, stand_ins
from cogs.duel.match_words import match_line
from cogs.duel.pictures.drawing import DuelPicture, add_picture
from cogs.duel.rating_words import unrated_line
from cogs.duel.table_words import opening_line, wounds
from cogs.fighters.sheet import extra_rules, in_brief, sheet
from cogs.games import rule_sets
from cogs.games.status import pace_terms
from cogs.games.words import name_of, rules_name, short_commitment
from cogs.ui.card import DANGER, GOLD, GREY, SUCCESS, Card, Option, button
from cogs.ui.routes import control
from cogs.ui.text import listed, paginate, plain, when
from referee.game import Game
from referee.kinds.duel import challenges, openings
from referee.kinds.duel.challenges import CHALLENGER, OPPONENT
from referee.lobbies import DuelLobby
from rules.duel.state import SEATS, Mode
from rules.fighters.catalogue import EXTRA_RULES
from rules.fighters.model import Fighter
from rules.fighters.summary import class_name, extra_label
from tactics.duel.odds.solution import Solution

LOPSIDED = 0.75
"""The score, with a draw as half, from which a challenge carries a warning."""
_SHEET_ROOM = 1200
_DETAILS_ROOM = 3600
_FACED = {
    "custom fighter": "a fighter with its owner's figures",
    "bike": "a bike",
    "different weight class": "another weight class",
}

MODES: dict[Mode, str] = {
    "epic": "Five wounds each, guns, and a secret special attack every round",
    "arena": "Five wounds each and guns, with no special attacks",
    "honour": "Straight into melee at printed Wounds, with secret special attacks",
}


def fighter_option(fighter: Fighter, value: str) -> Option:
    weapons = ", ".join(weapon.name for weapon in fighter.weapons)
    return Option(f"{fighter.name} ({class_name(fighter)})", value, f"{fighter.base}: {weapons}")


def challenge_card(
    game: Game,
    challenge: DuelLobby,
    ready_made: Sequence[Fighter],
    versus: DuelPicture | None,
    solution: Solution | None,
) -> Card:
    challenger, opponent = (name_of(game, seat) for seat in SEATS)
    if closure := game.closure:
        outcome = "expired" if closure == "expired" else f"was {closure}"
        return Card(f"{challenger}'s challenge to {opponent} {outcome}.", GREY)

    in_arena = challenge.mode != "honour"
    stun = ", no Stun" if in_arena and not challenge.stun else ""
    is_vacant = game.players[OPPONENT] == challenges.ANYONE
    card = Card(f"### {challenger} challenges {'anyone' if is_vacant else opponent}", GOLD)
    add_picture(card, versus)
    card.text(*(_billing(game, challenge, seat) for seat in SEATS))
    card.text(*stand_ins.reasons(game, challenge))
    card.text(
        f"**{challenge.mode.title()} duel{stun} · {rules_name(game)}.** {MODES[challenge.mode]}.",
        describe.read_line(challenges.terms_of(challenge)),
        opening_line(challenges.terms_of(challenge), [player.name for player in game.players]),
        match_line(game),
    )
    card.rule().text(_lopsided(game, challenge, solution), *_standing(game, challenge))

    awaited = challenges.awaited(game, challenge)
    agree = control("accept", game.id, challenge.version)
    card.buttons(
        button("Accept", f"{agree}:{OPPONENT}", SUCCESS) if OPPONENT in awaited else None,
        button(
            "Approve"
            if challenges.concerns(challenge, CHALLENGER) and not game.computers
            else "Start",
            f"{agree}:{CHALLENGER}",
            SUCCESS,
        )
        if awaited == [CHALLENGER]
        else None,
        None
        if game.computers or is_vacant
        else button("Decline", control("call-off", game.id, OPPONENT), DANGER),
        button("Withdraw", control("call-off", game.id, CHALLENGER)),
        button("My fighters", control("own-fighters", game.id)),
        button("Details", control("challenge-details", game.id)),
    )
    if not in_arena and openings.may_be_set(game):
        card.buttons(button("Wounds and charge", control("table-opening", game.id)))
    offered = [fighter for fighter in ready_made if not (in_arena and fighter.hull)]
    options = stand_ins.own_options(game, challenge)
    options += [fighter_option(fighter, fighter.name) for fighter in offered]
    card.menu(control("choose-fighter", game.id), "Pick another fighter", options)
    chosen_rules = challenges.notes_of(game).rules
    card.menu(control("duel-rules", game.id), "Rules", rule_sets.options(chosen_rules))
    for seat in awaited if in_arena else ():
        _add_strike_menu(card, game, challenge, seat)
    hints = "" if challenges.notes_of(game).hints else " · no hints"
    return card.text(
        f"-# {pace_terms(game)}{hints} · the challenge expires {when(game.due_at or 0)}",
        f"-# {short_commitment(game)}",
    )


def details_card(game: Game, challenge: DuelLobby) -> Card:
    """All that the challenge leaves out."""
    card, sheets = Card(accent=GREY), [_in_full(game, challenge, seat) for seat in SEATS]
    if sum(map(len, sheets)) > _DETAILS_ROOM:
        card.text("The fighters are too long for a message, so they are in this file.")
        card.download("fighters.md", "\n\n".join(sheets).encode())
    else:
        card.text(sheets[0]).text(sheets[1])
    return card.rule().text(
        "-# The dice are fixed by a secret that is revealed at the end. This is its hash, "
        "and the card shows the first half.",
        f"-# Dice commitment `{game.commitment}`",
    )


def _in_full(game: Game, challenge: DuelLobby, seat: int) -> str:
    fighter = challenge.fighters[seat]
    lines = (
        f"**{plain(fighter.name)}** ({name_of(game, seat)})",
        f"-# *{plain(fighter.story)}*" if fighter.story else "",
        sheet(fighter, challenge.struck[seat], challenge.mode != "honour"),
    )
    return "\n".join(filter(None, lines))


def _billing(game: Game, challenge: DuelLobby, seat: int) -> str:
    """Whatever accepting would approve is spelled out: extra rules, and an imported profile."""
    fighter, struck = challenge.fighters[seat], challenge.struck[seat]
    in_arena = challenge.mode != "honour"
    lines = [f"**{plain(fighter.name)}** ({name_of(game, seat)})"]
    if fighter.imported:
        start, *rest = paginate(sheet(fighter, struck, in_arena).split("\n"), _SHEET_ROOM)
        return "\n".join([*lines, start, *(["⚠️ It has more: see **Details**."] if rest else [])])
    extras = extra_rules(fighter, struck) if in_arena else []
    return "\n".join([*lines, in_brief(fighter, in_arena), *extras])


def question(game: Game, challenge: DuelLobby, seat: int) -> str:
    """What is asked of an awaited seat, for someone who has not seen the card."""
    other, concerns = name_of(game, 1 - seat), listed(challenges.concerns(challenge, seat))
    if seat == OPPONENT and not challenge.answered_late:
        fighters = " v ".join(plain(fighter.name) for fighter in challenge.fighters)
        return f"{other} challenges you to a duel: {fighters}. Accept or decline on its card."
    if concerns and not challenge.answered_late:
        return f"{other} has accepted your challenge. Do you approve their {concerns}?"
    return f"{other} is ready for your live duel. Confirm on its card that you are here."


def _lopsided(game: Game, challenge: DuelLobby, solution: Solution | None) -> str:
    if solution is None:
        return ""
    chances = solution.opening()
    if 1 - LOPSIDED < chances.score < LOPSIDED:
        return ""
    seat = int(chances.score < 0.5)
    name, about = plain(challenge.fighters[seat].name), "" if solution.is_exact else "about "
    share = min(0.99, chances[seat])
    return f"⚠️ **Lopsided:** {name} ({name_of(game, seat)}) wins {about}{share:.0%} of these duels."


def _standing(game: Game, challenge: DuelLobby) -> list[str]:
    lines, notes = [], challenges.notes_of(game)
    if challenges.across_classes(challenge.fighters, challenge.mode):
        first, second = map(class_name, challenge.fighters)
        lines.append(f"⚠️ **Across weight classes: {first} against {second}.**")
    lines.append(unrated_line(game, challenges.terms_of(challenge)))
    for seat, fighter in enumerate(challenge.fighters):
        if (lost := challenge.opening.wounds_lost[seat]) >= fighter.profile.w:
            lines.append(
                f"⚠️ {plain(fighter.name)} cannot have lost {wounds(fighter, lost)}, so starts on "
                "its last. Is it the right fighter?"
            )
        if seat in notes.edited:
            lines.append(f"✏️ {plain(fighter.name)} has been edited since the last duel.")
        elif seat in notes.gone:
            lines.append(
                f"⚠️ {plain(fighter.name)} has been renamed or deleted, and fights as last time. "
                "**My fighters** picks another."
            )
    for seat in challenges.awaited(game, challenge)[:1]:
        who, concerns = f"**{name_of(game, seat)}**", listed(challenges.concerns(challenge, seat))
        if game.computers:
            lines.append("The computer accepts. Press Start when you are ready.")
        elif seat == OPPONENT:
            faced = listed(_FACED.get(each, each) for each in challenges.concerns(challenge, seat))
            also = f" You would be agreeing to face {faced}." if faced else ""
            is_vacant = game.players[seat] == challenges.ANYONE
            ask = "The first to accept fights." if is_vacant else f"{who}, do you accept?"
            lines.append(ask + also)
        elif concerns:
            lines.append(f"{who}, do you approve your opponent's {concerns}?")
        else:
            lines.append(f"{who}, are you still here? The clock runs once you press Start.")
    return lines


def _add_strike_menu(card: Card, game: Game, challenge: DuelLobby, seat: int) -> None:
    struck = challenge.struck[1 - seat]
    options = [
        Option(extra_label(extra), extra.key, EXTRA_RULES[extra.key], extra.key in struck)
        for extra in challenge.fighters[1 - seat].extras
    ]
    custom_id = control("strike-out", game.id, challenge.version, seat)
    card.menu(custom_id, f"{game.players[seat].name}: strike out extra rules", options, most=2)
