"""/help."""

from discord import Interaction, app_commands

from cogs.app import App
from cogs.feature import Feature
from cogs.ui.card import GOLD, Card, button
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control

TOPICS = {
    "Start": """\
## Warherald
I am a game master for Warhammer 40,000 fan games. I know the rules, so you do not have to.

**Your first duel:** type `/duel challenge` and name a friend. I lend you both a fighter. \
After that it is all buttons.

**For a club:** `/tournament new` runs a cup or a league, and `/season start` a season, with a \
table and awards. **Tournaments**, below, explains both.

`/rules` explains any unit, weapon or word that you meet, and answers "how do I win?".""",
    "Duels": """\
## Duels
`/duel challenge` starts one. The card shows only what you can do now.
- **Apart:** shoot or charge. When charged, shoot, or **receive** to strike at the same moment.
- **In melee:** both of you pick an attack in secret. On your turn you may try to **jump out**.
- **Fight on** makes plain attacks for you until somebody loses a wound.
- **Battle plan** fights for you in secret. If you both have one, the duel is fought at once.
- **Dice:** `hit on 4+` means that each die needs 4 or more. Those that made it are highlighted, \
and `2→5` is a re-roll.
- **Hints** shows what each choice is expected to deal and take. `/duel odds` compares any two.

`rules:balanced` is shorter, with a guess in every round, and `best_of:` plays a match.
At a real table? `/duel table` settles a challenge between two models, as they stand.
Alone? Challenge me, at `level:` random, greedy or best.
`/duel status` finds your duel again, and `/duel resign` gives it up.""",
    "Fighters": """\
## Your own fighters
`/fighter create` opens the builder. Pick a base, then weapons, wargear and upgrades, and rename \
whatever you like. Its points and gear decide its **weight class**: Skull, Plasteel, Ceramite or \
Titan. Fighters of one class make a fair duel.
- `/fighter custom` takes any character's own profile and weapons.
- `/fighter use` chooses the one that you take into duels.
- `/fighter list`, `show`, `edit` and `delete` look after up to 25.
- `/fighter export` and `import` carry one to another server.""",
    "Campaign": """\
## The campaign
`/rts new` opens a lobby for two to four; add a computer to play alone. Pick **Skirmish** first: \
you start with an army, and the ringed mines that you hold score each round.
In the longer games, you win by destroying every enemy **Troops/HQ** building:
1. **Mine.** Train miners until your mine is full. They walk, dig and haul by themselves.
2. **Advance.** Ages open elites and heavy support, whose weapons can crack a building.
3. **Attack.** Orders stand until they are done, so one is enough to cross the map.

On your turn press **Give orders**, then **End turn**. Until then, anything can be undone.
**Inspect** shows what any squad or building is, and what threatens it.
The quick way: `/rts train`, `/rts build elites`, `/rts order attack`, `/rts map`, `/rts end`. \
A place is a square such as `C4`, or a label such as `M2`.
In **teams**, allies see each other's orders, can `/rts pass` points, and win together.""",
    "Tournaments": """\
## Tournaments
Press **Join** on a tournament's card. I pair each round, start your game in a thread of its own, \
and ping you when it is your move. Nobody reports a result.
- `/tournament new` announces a knockout, double elimination, Swiss or league. It needs Manage \
Events, unless `/settings` opens it to all. `computers:3` lets you try one alone.
- `/tournament status` finds the card again. **How it works**, on the card, has its rules.
- `/tournament manage` pauses, extends, adds, substitutes, drops, awards, corrects or cancels.
## Seasons
A season is a fresh table that ends with awards. There is nothing to join: rated games between \
people move the table, and each tournament won is an award.
- `/season show` has the table. Organisers have `/season start` and `/season end`.""",
    "Taking your time": """\
## Taking your time
Each game has a **pace**: 5 minutes, 12 hours, 1 day or 2 days a move, or no clock. You are \
pinged once, and warned once. A missed move is played for you; the third in a row forfeits.
- `/games` lists what waits for you, and sets how you are pinged.
- `/rts autopilot buy: miners, elites` plays the quiet turns until you are needed.
- A squad can **guard**, **keep its distance** or **fall back** when hurt, while you are away.
- **More**, on any card, offers a pause or a draw, or resigns.
- `/watch` puts a live copy of a game in another channel.
- `/ladder` has the ratings, and `/profile` your record, trophies, rivals and fighters.
-# Moderators have `/moderate` and `/fighter approvals`, and server managers \
`/settings` and `/house-rules`.""",
    "Fair play": """\
## Fair play
Before a game's first roll I post a **commitment** to its dice, and at the end I reveal the secret \
behind it. **Check the dice**, on a finished card, gives a record that anyone can verify.
- `/replay` steps through a finished game, and can animate it.
- `/fighter import` reads army lists from New Recruit and BattleScribe.
- `/house-rules show` says what this server has changed.
- `/privacy` exports or erases what I keep about you.""",
}

routes: Routes[App] = Routes()


def help_card(topic: str) -> Card:
    others = (button(other, control("help", other)) for other in TOPICS if other != topic)
    card = Card(TOPICS.get(topic, TOPICS["Start"]), GOLD).buttons(*others)
    return card.text("-# An unofficial fan project. Warhammer 40,000 belongs to Games Workshop.")


@routes.on("help")
async def turn_to(app: App, reply: Reply, topic: str) -> None:
    await reply.panel(help_card(topic))


class Help(Feature):
    controls = (routes,)

    @app_commands.command(description="What Warherald does, and how to start")
    async def help(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await reply.private(help_card("Start"))
