import pytest

from cogs.ui.routes import Routes


def test_a_route_cannot_be_taken_twice():
    async def handler(app, reply):
        pass

    first, second = Routes(), Routes()
    for routes in (first, second):
        routes.on("accept")(handler)
    with pytest.raises(ValueError, match="accept"):
        first.include(second)
