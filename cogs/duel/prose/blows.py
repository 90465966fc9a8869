"""Phrases for blows and shots. {a} acts on {b} with the weapon {w}.

Each must suit one attack or many, flesh or a machine, and a weapon whose name is plural.
"""

import re
from typing import Literal, NamedTuple

from render.duel.figures.looks import arm_of
from rules.combat.weapons import Weapon

Stop = Literal["missed", "parried", "harmless", "armour", "saved", "shrugged"]


class Style(NamedTuple):
    """Each is its phrases, parted by bars."""

    tries: str
    wounds: str
    mauls: str
    kills: str


_STYLES = {
    "sword": Style(
        "cuts at {b} with {w}|sweeps {w} at {b}|thrusts {w} at {b}|whirls {w} at {b}",
        "slips {w} past the guard of {b}|scores {b} with {w}|draws {w} across {b}"
        "|finds a gap in {b} with {w}|feints, and nicks {b} with {w}|turns {w} and slices {b}",
        "lays {b} open with {w}|carves into {b} with {w}|drives {w} deep into {b}",
        "runs {b} through with {w}|cuts {b} down with one last sweep of {w}"
        "|steps in close and buries {w} in {b}",
    ),
    "saw": Style(
        "guns {w} and swings at {b}|brings {w} shrieking at {b}|rakes at {b} with {w}",
        "grinds {w} into {b}|lets {w} chew into {b}|snags {b} on the teeth of {w}",
        "saws into {b} with {w}|leans on {w} until {b} buckles",
        "rips {b} apart with {w}|holds {w} roaring against {b} until it is over",
    ),
    "axe": Style(
        "hacks at {b} with {w}|heaves {w} at {b}|chops at {b} with {w}",
        "bites into {b} with {w}|hacks a piece out of {b} with {w}|hooks {w} into {b}",
        "hews into {b} with {w}|splits the guard of {b} wide with {w}",
        "fells {b} like timber with {w}|cleaves {b} to the ground with {w}",
    ),
    "hammer": Style(
        "swings {w} at {b}|brings {w} down at {b}|hauls {w} round at {b}",
        "cracks {w} into {b}|rocks {b} with {w}|clubs {b} sideways with {w}"
        "|rings {w} off {b}|jolts {b} with a backswing of {w}",
        "batters {b} to and fro with {w}|lands {w} on {b} like a falling wall",
        "smashes {b} into the ground with {w}|lifts {w} high and breaks {b} beneath the blow",
    ),
    "fist": Style(
        "drives {w} at {b}|grabs for {b} with {w}|pistons {w} at {b}",
        "slams {w} into {b}|dents {b} with {w}|clips {b} with {w}",
        "pounds {b} with {w}|closes {w} on {b} and squeezes",
        "crushes {b} in {w}|punches {w} clean through {b}",
    ),
    "claws": Style(
        "slashes at {b} with {w}|rakes at {b} with {w}|springs at {b} with {w}",
        "gouges {b} with {w}|hooks {w} into {b}|tears a strip from {b} with {w}",
        "shreds {b} with {w}|rips into {b} with {w}",
        "tears {b} to ribbons with {w}|lifts {b} off the ground on {w}",
    ),
    "spear": Style(
        "jabs {w} at {b}|spins {w} at {b}|levels {w} and drives at {b}",
        "catches {b} at the full reach of {w}|darts {w} into {b}|whips {w} round into {b}",
        "rams {w} into {b}|wheels {w} through the guard of {b}",
        "pins {b} to the ground with {w}|impales {b} on {w}",
    ),
    "whip": Style(
        "cracks {w} at {b}|sends {w} snaking at {b}|flicks {w} at {b}",
        "stripes {b} with {w}|curls {w} round the guard of {b}|stings {b} with {w}",
        "flays {b} with {w}|wraps {b} in {w} and pulls",
        "coils {w} round {b} and pulls until all is still|lashes {b} to the ground with {w}",
    ),
    "bare": Style(
        "swings at {b} with {w}|grapples {b} with {w}|goes for {b} with {w}",
        "thumps {b} with {w}|wrenches at {b} with {w}",
        "pummels {b} with {w}|hurls {b} down with {w}",
        "finishes {b} with {w}|breaks {b} with nothing but {w}",
    ),
    "gun": Style(
        "fires {w} at {b}|levels {w} at {b} and fires|lets fly at {b} with {w}"
        "|opens up on {b} with {w}|snaps {w} up and fires at {b}|draws a bead on {b} with {w}",
        "hits {b} squarely with {w}|punches a hole in {b} with {w}|staggers {b} with {w}"
        "|spins {b} half round with {w}|catches {b} in the open with {w}|finds {b} with {w}"
        "|knocks {b} back a step with {w}|steadies {w} and wings {b}",
        "riddles {b} with {w}|hammers {b} backwards with {w}",
        "takes aim with {w} and drops {b}|guns {b} down with {w}",
    ),
    "beam": Style(
        "looses {w} at {b}|blazes at {b} with {w}|trains {w} on {b} and fires",
        "sears {b} with {w}|burns a hole in {b} with {w}|brands {b} with {w}"
        "|leaves {b} smoking with {w}",
        "scorches {b} to the core with {w}|engulfs {b} in the glare of {w}",
        "burns straight through {b} with {w}|leaves {b} a smoking ruin with {w}",
    ),
    "flame": Style(
        "sweeps {w} over {b}|sends fire rolling at {b} from {w}",
        "sets {b} alight with {w}|scorches {b} with {w}",
        "bathes {b} in fire from {w}|roasts {b} with {w}",
        "makes a pyre of {b} with {w}|burns {b} to cinders with {w}",
    ),
    "power": Style(
        "hurls {w} at {b}|calls {w} down on {b}|unleashes {w} on {b}",
        "racks {b} with {w}|tears at {b} with {w}|lashes {b} with {w}",
        "ravages {b} with {w}|pours the full force of {w} into {b}",
        "snuffs {b} out with {w}|unmakes {b} with {w}",
    ),
    "crush": Style(
        "topples at {b} in a {w}|pitches at {b} in a {w}",
        "crashes onto {b} in a {w}",
        "crashes onto {b} in a {w}",
        "flattens {b} in a {w}",
    ),
}

STOPS: dict[Stop, str] = {
    "missed": ", and hits only air|, but goes wide|, and misses by a hair|, and misses outright"
    "|, and hits nothing but scenery",
    "parried": ", but meets a ringing parry|, and is parried in a spray of sparks"
    "|, but the parry comes just in time|, only to be parried",
    "harmless": ", but does no real harm|, and barely leaves a mark|, but cannot make it count"
    "|, for no more than a scratch",
    "armour": ", but the armour holds|, and only scars the armour|, but the armour takes it all"
    "|, and the armour rings like a bell",
    "saved": ", but is denied at the last instant|, but nothing gets through"
    "|, but the defences hold|, and what should have hurt is turned aside",
    "shrugged": ", but the pain is shrugged off|, and the hurt is simply ignored",
}
WINDS = "doubles {b} over with {w}|knocks the breath out of {b} with {w}"


def style_of(weapon: Weapon) -> Style:
    if weapon.name in ("Ruins of the Spirit", "Fall On"):
        return _STYLES["crush" if weapon.name == "Fall On" else "power"]
    if weapon.type == "Melee":
        arm = arm_of(weapon)
        return _STYLES["hammer" if arm == "mace" else arm]
    if weapon.type == "Psychic":
        return _STYLES["power"]
    if re.search("flame|burna|inferno", weapon.name, re.I):
        return _STYLES["flame"]
    is_beam = re.search(r"\blas|plasma|melta|fusion|gauss|lance|light|beam", weapon.name, re.I)
    return _STYLES["beam" if is_beam else "gun"]
