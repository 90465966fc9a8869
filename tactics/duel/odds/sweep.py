"""The loop that values every cell of a duel. It keeps to what numba can compile.

Wounds and shots only fall, so cells are valued from the end of the duel back. Within a group of
states a round can repeat, and there Newton's method is used: solve each state's game against the
present values, then value those mixes exactly, until nothing changes.

A game is solved among the options that have been worth trying so far, and others are brought in
only if they do better against the result. Most pairs of options are never looked at.
"""

from tactics.duel.odds import matrices
from tactics.duel.odds.matrices import Array, Numbers
from tactics.duel.odds.sweep_arrays import CLOSED, OPEN, TRIED, SweepArrays
from tactics.duel.odds.tables import DECIDED, FREE, GUIDE, GUIDED, LEAD, Tables

_BETTER = 1e-12
_PLAYED = 1e-15
_SETTLED = 1e-9
_NEWTON_STEPS = 8
"""Newton's method can circle in a game. After these, values creep to the answer, which is sure."""
_MOST_STEPS = 2000


def sweep(tables: Tables, arrays: SweepArrays) -> None:
    """Fills in `arrays.values`."""
    for number in range(len(tables.groups) - 1):
        first, end = tables.groups[number], tables.groups[number + 1]
        for member in range(end - first):
            for pair in range(arrays.slots.shape[1]):
                arrays.slots[member, pair] = 0
        arrays.slots_used[0] = 0
        before = -1, -1
        for cell in range(arrays.values.shape[2]):
            levels = arrays.levels[cell, 0], arrays.levels[cell, 1]
            if levels != before:
                _offer(tables, arrays, first, end, cell)
            _settle(tables, arrays, first, end, cell, levels == before)
            before = levels


def _offer(tables: Tables, arrays: SweepArrays, first: int, end: int, cell: int) -> None:
    """Opens the options that there are shots for, and sets each seat to its habit."""
    for state in range(first, end):
        layout = tables.layouts[tables.states[state, 0]]
        for seat in range(2):
            status, any_tried = arrays.status[state - first, seat], False
            for option in range(layout[2 + 2 * seat]):
                weights = tables.weights[layout[1 + 2 * seat] + option, arrays.levels[cell, seat]]
                arrays.mixes[state - first, seat, option] = weights[1]
                was_tried = cell > 0 and status[option] == TRIED
                if not weights[0]:
                    status[option] = CLOSED
                elif arrays.roles[seat] == FREE and any_tried and not was_tried:
                    status[option] = OPEN
                else:
                    status[option], any_tried = TRIED, True


def _settle(
    tables: Tables, arrays: SweepArrays, first: int, end: int, cell: int, has_mixes: bool
) -> None:
    """`has_mixes` tells that those for one shot fewer are open. They are usually still the best."""
    values, system, count = arrays.values, arrays.system, end - first
    is_free = arrays.roles[0] == FREE or arrays.roles[1] == FREE
    for state in range(first, end):
        values[state, LEAD, cell] = values[state, LEAD, cell - 1] if cell else 0
        if arrays.roles[0] == GUIDED or arrays.roles[1] == GUIDED:
            _solve_tried(tables, arrays, first, state, cell, GUIDED)

    for step in range(_MOST_STEPS):
        if is_free and (step or not has_mixes):
            error = 0.0
            for state in range(first, end):
                best = _best(tables, arrays, first, state, cell)
                error = max(error, abs(best - system[state - first, count + LEAD]))
                if step >= _NEWTON_STEPS:
                    values[state, LEAD, cell] = best
            if step and error < _SETTLED:
                break
        _value_mixes(tables, arrays, first, end, cell)
        if not is_free:
            break
        if step < _NEWTON_STEPS:
            for state in range(first, end):
                values[state, LEAD, cell] = system[state - first, count + LEAD]
    for state in range(first, end):
        values[state, LEAD, cell] = system[state - first, count + LEAD]
        values[state, DECIDED, cell] = system[state - first, count + DECIDED]


def _best(tables: Tables, arrays: SweepArrays, first: int, state: int, cell: int) -> float:
    """The value of the state's game. Each free seat gets its best mix."""
    while True:
        value, is_final = _solve_tried(tables, arrays, first, state, cell, FREE), True
        for seat in range(2):
            newcomer = _better_reply(tables, arrays, first, state, cell, seat, value)
            if newcomer >= 0:
                arrays.status[state - first, seat, newcomer], is_final = TRIED, False
        if is_final:
            return value


def _better_reply(
    tables: Tables, arrays: SweepArrays, first: int, state: int, cell: int, seat: int, value: float
) -> int:
    """The seat's untried option that beats the value by most against the other's mix, or -1."""
    layout = tables.layouts[tables.states[state, 0]]
    status, mix = arrays.status[state - first, seat], arrays.mixes[state - first, 1 - seat]
    own_stride, other_stride = (1, layout[4]) if seat else (layout[4], 1)
    played = arrays.tried[1 - seat]
    count = _list(mix, layout[4 - 2 * seat], _PLAYED, played)
    best, most = -1, _BETTER
    for own in range(layout[2 + 2 * seat]):
        if status[own] == OPEN:
            gain = -value
            for place in range(count):
                pair = own * own_stride + played[place] * other_stride
                slot = _slot(tables, arrays, first, state, pair)
                gain += mix[played[place]] * _payoff(arrays, slot, LEAD, cell)
            if gain * (1 - 2 * seat) > most:
                best, most = own, abs(gain)
    return best


def _solve_tried(
    tables: Tables, arrays: SweepArrays, first: int, state: int, cell: int, role: int
) -> float:
    """Solves the game among the tried options, for the seats that have this role.

    A free seat makes the most of the other's mix, unless that is free too.
    """
    layout = tables.layouts[tables.states[state, 0]]
    mixes, game, tried = arrays.mixes[state - first], arrays.game, arrays.tried
    least = OPEN if role == GUIDED else TRIED  # `best` solves the whole game.
    height = _list(arrays.status[state - first, 0], layout[2], least, tried[0])
    width = _list(arrays.status[state - first, 1], layout[4], least, tried[1])
    is_held = role == FREE and arrays.roles[0] != FREE, role == FREE and arrays.roles[1] != FREE
    for i in range(height):
        for j in range(width):
            slot = _slot(tables, arrays, first, state, tried[0, i] * layout[4] + tried[1, j])
            payoff = _payoff(arrays, slot, GUIDE if role == GUIDED else LEAD, cell)
            if is_held[0]:
                game[0, j] = (game[0, j] if i else 0) + mixes[0, tried[0, i]] * payoff
            elif is_held[1]:
                game[i, 0] = (game[i, 0] if j else 0) + mixes[1, tried[1, j]] * payoff
            else:
                game[i, j] = payoff
    value = matrices.solve(
        game[: 2 if is_held[0] else height + 1, : 2 if is_held[1] else width + 1],
        arrays.variables,
        arrays.found[0],
        arrays.found[1],
    )
    for seat in range(2):
        if arrays.roles[seat] == role:
            for option in range(layout[2 + 2 * seat]):
                mixes[seat, option] = 0
            for place in range(width if seat else height):
                mixes[seat, tried[seat, place]] = arrays.found[seat, place]
    return value


def _list(marks: Numbers | Array, count: int, least: float, listed: Numbers) -> int:
    """Lists the options with at least that mark, and counts them."""
    found = 0
    for option in range(count):
        if marks[option] >= least:
            listed[found] = option
            found += 1
    return found


def _slot(tables: Tables, arrays: SweepArrays, first: int, state: int, pair: int) -> int:
    """Where one of the state's pairs is in the arrays. It is put there when it is first needed."""
    slot: int = arrays.slots[state - first, pair]
    if not slot:
        arrays.slots_used[0] += 1
        slot = arrays.slots[state - first, pair] = arrays.slots_used[0]
        _gather(tables, arrays, first, state, pair, slot)
    return slot


def _payoff(arrays: SweepArrays, slot: int, measure: int, cell: int) -> float:
    """What a pair is worth, by the present values."""
    total: float = arrays.exits[slot, measure, cell]
    for link in range(arrays.link_counts[slot]):
        onward, back = arrays.links[slot, link, 0], arrays.links[slot, link, 1]
        total += arrays.link_chances[slot, link] * arrays.values[onward, measure, cell - back]
    return total


def _gather(
    tables: Tables, arrays: SweepArrays, first: int, state: int, pair: int, slot: int
) -> None:
    """Works out the pair's exits for all cells at once, and lists its links."""
    table, origin = tables.states[state, 0], tables.states[state, 1]
    a, b = tables.states[state, 2], tables.states[state, 3]
    step = tables.pairs[tables.layouts[table, 0] + pair]
    exits, found = arrays.exits[slot], 0
    for measure in range(len(exits)):
        for cell in range(exits.shape[1]):
            exits[measure, cell] = tables.ends[step, LEAD if measure == GUIDE else measure, a, b]
    for block in range(tables.steps[step], tables.steps[step + 1]):
        branch = tables.branches[block]
        kind, back = tables.onward[origin, branch], tables.spent[branch]
        for x in range(a + 1):
            for y in range(b + 1):
                chance, onward = tables.harm[block, x, y], tables.places[kind, a - x, b - y]
                if chance and onward >= first:
                    arrays.links[slot, found, 0], arrays.links[slot, found, 1] = onward, back
                    arrays.link_chances[slot, found] = chance
                    found += 1
                elif chance:
                    # Cells with too few shots get nonsense, but the pair is closed there.
                    for measure in range(len(exits)):
                        total, more = exits[measure, back:], arrays.values[onward, measure]
                        for cell in range(len(total)):
                            total[cell] += chance * more[cell]
    arrays.link_counts[slot] = found


def _value_mixes(tables: Tables, arrays: SweepArrays, first: int, end: int, cell: int) -> None:
    """Leaves each state's measures, if the mixes are kept to, in the last columns of `system`."""
    system, count = arrays.system, end - first
    for state in range(first, end):
        layout, mixes = tables.layouts[tables.states[state, 0]], arrays.mixes[state - first]
        equation = system[state - first]
        for column in range(count + 2):
            equation[column] = 0
        equation[state - first] = 1
        for i in range(layout[2]):
            for j in range(layout[4] if mixes[0, i] else 0):
                if mixes[1, j]:
                    slot = _slot(tables, arrays, first, state, i * layout[4] + j)
                    _add_pair(arrays, equation, slot, mixes[0, i] * mixes[1, j], first, end, cell)
    _eliminate(system, count)


def _add_pair(
    arrays: SweepArrays, equation: Array, slot: int, share: float, first: int, end: int, cell: int
) -> None:
    for measure in range(GUIDE):
        equation[end - first + measure] += share * arrays.exits[slot, measure, cell]
    for link in range(arrays.link_counts[slot]):
        onward, back = arrays.links[slot, link, 0], arrays.links[slot, link, 1]
        chance = share * arrays.link_chances[slot, link]
        if back:
            for measure in range(GUIDE):
                equation[end - first + measure] += (
                    chance * arrays.values[onward, measure, cell - back]
                )
        else:
            equation[onward - first] -= chance


def _eliminate(system: Array, count: int) -> None:
    """Gauss-Jordan elimination. The diagonal dominates, so no rows need be swapped."""
    for state in range(count):
        leading, scale = system[state, state : count + 2], 1 / system[state, state]
        for column in range(len(leading)):
            leading[column] *= scale
        for other in range(count):
            factor, row = system[other, state], system[other, state : count + 2]
            if factor and other != state:
                for column in range(len(leading)):
                    row[column] -= factor * leading[column]
