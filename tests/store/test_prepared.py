import pytest
from sqlalchemy import bindparam, select
from sqlalchemy.exc import IntegrityError

from store.prepared import PreparedChange, PreparedQuery
from store.tables import seats

ADD = PreparedChange(seats.insert())
CHANGE = PreparedChange(seats.update().where(seats.c.seat >= bindparam("first")))
FIND = PreparedQuery(select(seats).where(seats.c.game_id == bindparam("game")).order_by("seat"))


def seat(number, name="secret"):
    return {"guild_id": 2**62, "game_id": "g", "seat": number, "name": name}


@pytest.fixture(params=["direct", "through SQLAlchemy"])
def queries(request, database):
    return database.for_presses if request.param == "direct" else database


async def test_a_change_sets_the_columns_that_it_is_given(queries):
    await queries.write(ADD.run, seat(0), seat(1), seat(2))
    assert await queries.write(CHANGE.run, {"first": 1, "name": "'; --"}) == 2
    assert await queries.write(CHANGE.run, {"first": 2, "user_id": 7}) == 1
    assert await queries.write(CHANGE.run, {"first": 3, "user_id": 8}) == 0
    found = [(row.name, row.user_id) for row in await queries.look_up(FIND.rows, game="g")]
    assert found == [("secret", None), ("'; --", None), ("'; --", 7)]


async def test_a_fault_undoes_its_transaction_and_quotes_no_value(queries):
    with pytest.raises(IntegrityError) as caught:
        await queries.write(ADD.run, seat(0), seat(0))
    assert "secret" not in str(caught.value)
    assert await queries.read(FIND.rows, game="g") == []


async def test_a_change_made_while_reading_is_rolled_back(queries):
    assert await queries.read(ADD.run, seat(0)) == 1
    assert await queries.read(FIND.rows, game="g") == []
