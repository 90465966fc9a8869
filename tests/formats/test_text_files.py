import pytest

from formats.text_files import as_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("story", [":-) ;-) <3 !!", "Zoë ☠️🔥", "«¡Sí!» ——— ½ × ¾", "Ж"])
@pytest.mark.parametrize("padding", ["", " "])
def test_odd_looking_text_is_read_as_it_was_written(encoding, story, padding):
    text = f'story = "{story}"\n' * 2 + f'name = "A"\nbase = "Chaplain"\n{padding}'
    assert as_text(text.encode(encoding)) == text
