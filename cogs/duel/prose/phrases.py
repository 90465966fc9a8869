"""Phrases for all but the blows themselves, parted by bars. {a} acts, and {b} is the other."""

from rules.combat.checks import VehicleDamage

OPENED = "{a} goes first.|The gates open, and {a} goes first.|{a} is quicker, and goes first."
MOVES = {
    "charge": "🏃 {a} charges!|🏃 {a} runs, and charges!|🏃 {a} charges straight at {b}!",
    "receive": "🛡️ {a} braces to receive the charge.|🛡️ {a} digs in to receive the charge.",
    "hold": "{a} does not shoot.|{a} watches {b}, and does not shoot.",
    "stunned": "💫 {a} is stunned, and loses the turn.|💫 Still stunned, {a} loses the turn.",
}
JUMPED = "{a} jumps out of the melee!|{a} ducks away from {b} and jumps out of the melee!"
HELD = "{a} fails to jump out.|{b} gives no room, and {a} fails to jump out."

MANNERS = {
    "lunge": "Lunging at full stretch|Springing forward|Throwing everything into a lunge",
    "quick-draw": "Drawing on the run|Quick on the draw",
    "take-distance": "Giving ground|Circling at a distance|Keeping well back",
    "parry": "From behind a tight guard|Fighting on the defensive|With guard held high",
    "energy-surge": "As a surge of energy crackles out|Amid a howl of static",
    "fast-strike": "In a blur|Trading weight for speed|Quick as a snake",
    "low-blow": "Fighting dirty|Ducking low|With no thought of honour",
    "decapitation": "Going for the head|Staking all on one stroke",
    "fall-on": "With a groan of pistons|Tipping past all balance",
}
TESTED_MANNERS = {
    "frenzy": ("Keeping a cold head|Holding the rage in check", "Lost to frenzy|Howling with rage"),
    "battle-cry": (
        "With a cry that shakes the walls|Roaring a challenge",
        "With a battle cry that cracks|As the battle cry falters",
    ),
    "taunt": ("With a taunt that stings|Jeering to good effect", "As the taunt falls flat"),
    "mind-thaw": ("Sapping the strength of the foe|Eyes alight", "As the spell slips away"),
    "point-blank": ("At point-blank range|Winning the draw", "Too slow on the draw"),
    "point-blank-burst": ("At point-blank range|Holding the trigger down", "Too slow on the draw"),
    "ruins-of-the-spirit": ("Reaching into the warp", "As the warp refuses"),
}
"""After a test that went well for the fighter, and one that did not."""
NO_BLOW = "{a} strikes no blow.|{a} never gets an attack in."

OUT_READ = (
    "**{a} out-reads {b}**|**{a} sees it coming, and out-reads {b}**"
    "|**{a} guesses right, and out-reads {b}**|**A step ahead, {a} out-reads {b}**"
)
FIZZLED = "{a} reaches for {w}, and nothing comes.|{w} gutters out before {a} can cast it."
PERILS = "Perils of the Warp claw at {a}|The warp bites back, and {a} suffers Perils"
GETS_HOT = "The gun overheats on {a}|{a} is caught in the steam as the gun overheats"
BURNT_OUT = "The field round {a} flickers and burns out.|{a} feels the field burn out."
STUNNED = "{a} is stunned!|The world spins, and {a} is stunned!"
DAMAGE: dict[VehicleDamage, str] = {
    "shaken": "{a} is shaken.",
    "stunned": "{a} shudders, stunned.",
    "weapon": "{a} loses {w}.",
    "immobilised": "{a} is immobilised.",
    "explodes": "An explosion tears through {a}.",
}

FALLS = (
    "{b} sways, and falls. {a} stands alone."
    "|{b} falls, and does not rise. The day belongs to {a}."
    "|For a heartbeat nothing moves. Then {b} falls, and a roar goes up for {a}."
    "|{b} takes one more step, and falls at the feet of {a}."
    "|The dust settles where {b} falls. {a} has won."
)
WRECKED = (
    "{b} falls in a storm of sparks, and {a} stands over the wreck."
    "|The lights go out in {b}, and the hulk falls before {a}."
)
UNDONE = "{b} falls, self-destroyed, and {a} is left standing.|{b} falls to no enemy. {a} wins."
ENDINGS = {
    "resigned": "{b} yields to {a}.|{b} steps back and yields. The day belongs to {a}.",
    "both-slain": "Both fall at the same moment, and all is silent."
    "|Both fall together. There is nobody left to cheer.",
    "stalemate": "Neither can ever hurt the other.",
    "turn-limit": "Both still stand after 200 turns.",
}
