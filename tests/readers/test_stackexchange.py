import sys

import py7zr
import pytest

from quoth.errors import ReadError, SetupError
from quoth.readers import read_path

TABLES = {
    "Posts.xml": """<posts>
  <row Id="1" PostTypeId="1" AcceptedAnswerId="9" AnswerCount="1" Title="Stuck lid?"
       Tags="&lt;jars&gt;&lt;lids&gt;" Body="It will not turn." OwnerUserId="5"/>
  <row Id="2" PostTypeId="1" AnswerCount="2" Title="Dull knife?" Tags="|knives|" Body="It slips."/>
  <row Id="3" PostTypeId="5" Body="A tag's description."/>
  <row Id="4" PostTypeId="2" ParentId="1" DeletionDate="2026-01-01" Body="Deleted."/>
  <row Id="9" PostTypeId="2" ParentId="1" Score="4" CreationDate="2026-05-01T10:00:00"
       Body="&lt;p&gt;Warm it.&lt;/p&gt;"/>
  <row Id="1000000001" PostTypeId="1" Title="Made up?" Body="Made up."/>
  <row Id="1000000010" PostTypeId="2" ParentId="1000000001" Body="Made up."/>
</posts>""",
    "Comments.xml": '<comments><row Id="1" PostId="9" UserId="-1" Text="Use `hot` &lt;water&gt;."/>'
    "</comments>",
    "Users.xml": '<users><row Id="5" DisplayName="Ann"/></users>',
}
SITE = "https://jars.stackexchange.com"


def pack(path, tables=TABLES, **options):
    with py7zr.SevenZipFile(path, "w", **options) as archive:
        for name, content in tables.items():
            archive.writestr(content, name)
    return path


@pytest.mark.parametrize("packed", [True, False])
def test_a_dump_is_read_thread_by_thread(tmp_path, packed):
    folder = tmp_path / "jars.stackexchange.com"
    folder.mkdir()
    for name, content in TABLES.items():
        (folder / name).write_text(content)
    path = pack(tmp_path / "jars.stackexchange.com.7z") if packed else folder / "Posts.xml"
    question, answer, remark, other = read_path(path)
    assert question.opens_thread
    assert (question.url, question.author) == (f"{SITE}/q/1", "Ann")
    assert (question.tags, other.tags) == (("jars", "lids"), ("knives",))
    assert (question.unread_posts, other.unread_posts) == (0, 2)
    assert (answer.text, answer.title, answer.date) == (
        "Warm it.",
        "Stuck lid?",
        "2026-05-01T10:00:00Z",
    )
    assert (answer.reply_to, answer.accepted, answer.score) == (question.id, True, 4)
    assert (remark.text, remark.reply_to, remark.comment) == ("Use hot <water>.", answer.id, True)
    assert remark.author.endswith("[bot]")


def test_posts_of_an_unknown_site_are_named_after_the_file(tmp_path):
    path = pack(tmp_path / "dump.7z")
    assert [(d.id.removeprefix(str(path)), d.url) for d in read_path(path)] == [
        ("#1", ""),
        ("#9", ""),
        ("#comment1", ""),
        ("#2", ""),
    ]


def test_causes_are_named(tmp_path, monkeypatch):
    path = tmp_path / "a.7z"
    with pytest.raises(ReadError, match="encrypted"):
        list(read_path(pack(path, password="key")))
    with pytest.raises(ReadError, match=r"no Posts\.xml"):
        list(read_path(pack(path, {"notes.txt": "Hello."})))
    path.write_bytes(pack(path).read_bytes()[:-30])
    with pytest.raises(ReadError, match="truncated"):
        list(read_path(path))
    monkeypatch.setitem(sys.modules, "py7zr", None)
    with pytest.raises(SetupError, match=r"quoth\[7z\]"):
        list(read_path(path))


def test_tables_may_be_named_in_lower_case(tmp_path):
    tables = {name.lower(): content for name, content in TABLES.items()}
    for name, content in tables.items():
        (tmp_path / name).write_text(content)
    for path in (tmp_path / "posts.xml", pack(tmp_path / "a.7z", tables)):
        assert [post.comment for post in read_path(path)] == [False, False, True, False]
