import pytest

import quoth

PAGES = {
    "kettle.md": """# Kettle care

## Descaling

1. Fill the kettle with vinegar and water.
2. Boil it, and leave it for an hour.
3. Rinse the kettle three times.

## Storage

Keep the lid open, so that the kettle dries out.
""",
    "display.html": """<title>Display</title><h1>Display</h1>
<h2 id="fonts">Fonts</h2><p>You can increase the font size in the View menu.</p>
<h2 id="colours">Colours</h2><p>A dark theme saves the battery at night.</p>""",
    "garden/mulch.txt": "Mulch is a layer of bark or straw that keeps the soil moist.\n",
}


@pytest.fixture
def shelf(tmp_path):
    for name, text in PAGES.items():
        path = tmp_path / "shelf" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return tmp_path / "shelf"


@pytest.fixture
def empty(tmp_path):
    """A library whose folder does not exist yet."""
    return quoth.Library(tmp_path / "library")


@pytest.fixture
def library(empty, shelf):
    empty.add(shelf)
    return empty


@pytest.fixture
def texts():
    """All that a library holds, as one string."""
    return lambda library: "\n".join(document.text for document in library.source.documents())
