"""Scripted dice."""


class Script:
    """Shows the given faces in order, and fails a test that rolls more than it expects."""

    def __init__(self, *faces):
        self.left = list(faces)

    def roll(self, sides=6):
        assert self.left, "more dice were rolled than the test scripted"
        face = self.left.pop(0)
        assert 1 <= face <= sides, f"a D{sides} cannot show {face}"
        return face


class Always:
    def __init__(self, face):
        self.face = face

    def roll(self, sides=6):
        return min(self.face, sides)
