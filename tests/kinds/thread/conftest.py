import pytest

from quoth import Document


@pytest.fixture
def thread():
    """Makes a thread of a title and replies. A reply is its text, or that and its other fields."""

    def make(title, *replies, name="q", opener="I would like to know."):
        posts = [Document(id=name, thread=name, title=title, text=opener, author="asker")]
        for number, reply in enumerate(replies, 1):
            text, fields = (reply, {}) if isinstance(reply, str) else reply
            usual = {"id": f"{name}{number}", "reply_to": name, "author": f"user{number}"}
            body = {"html" if text.startswith("<") else "text": text}
            posts.append(Document(thread=name, title=title, **body, **(usual | fields)))
        return posts

    return make
