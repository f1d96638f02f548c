"""The page in a real browser."""

import shutil
from pathlib import Path

import pytest

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
expect = playwright.expect
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")

GUIDES = Path(__file__).parents[3] / "examples" / "guides"
QUESTION = "How long does the guarantee last?"
OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=[OFFLINE, "--disable-quic"])


@pytest.fixture
def page(browser, address):
    """A tab in which no script may fail, no rule be broken and nothing come from elsewhere."""
    context = browser.new_context(
        base_url=address, permissions=["clipboard-read", "clipboard-write"]
    )
    tab, faults = context.new_page(), []
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("console", lambda note: "Security Policy" in note.text and faults.append(note))
    tab.on("request", lambda sent: sent.url.startswith((address, "file:")) or faults.append(sent))
    yield tab
    context.close()
    assert not faults


def test_by_keyboard_from_question_to_source_and_back(page):
    page.goto("/")
    expect(page.get_by_role("textbox", name="Question")).to_be_focused()
    page.keyboard.type(QUESTION)
    with page.expect_navigation(url="**/?q=How+long+does+the+guarantee+last%3F"):
        page.keyboard.press("Enter")
    quote = page.locator(".quote", has_text="two years")
    quote.press("Enter")
    expect(page.locator("mark.current")).to_contain_text("two years")
    expect(page.locator("mark.current")).to_be_in_viewport()
    expect(page.locator(".why.current rect").first).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#reader")).to_be_hidden()
    expect(quote).to_be_focused()


def test_two_methods_stand_side_by_side(page):
    page.goto(f"/?q={QUESTION}&compare=lead")
    expect(page.locator(".method")).to_have_text(["auto", "lead"])
    left, right = (answer.bounding_box() for answer in page.locator(".answer").all())
    assert left["y"] == right["y"]


def test_pasted_text_stays_text_and_its_link_can_be_shared(page):
    text = "Use <img src=x onerror=alert(1)> with care."
    page.goto("/?q=&method=lead")
    page.get_by_text("Use my own text").click()
    page.get_by_label("Your own text").fill(text)
    page.get_by_role("button", name="Ask", exact=True).click()
    expect(page.locator(".quote")).to_have_text([text])
    page.get_by_text("Copy link").click()
    link = page.evaluate("navigator.clipboard.readText()")
    other = page.context.new_page()
    other.goto(link)
    other.locator(".quote").click()
    expect(other.locator("mark.current")).to_have_text(text)
    expect(other.locator("main img")).to_have_count(0)


def test_a_dropped_file_is_asked_and_its_code_is_copied(page):
    page.goto("/")
    transfer = page.evaluate_handle(
        """text => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], "mine.rst"));
            return transfer;
        }""",
        (GUIDES / "backups.rst").read_text(),
    )
    page.dispatch_event("body", "drop", {"dataTransfer": transfer})
    expect(page.get_by_label("Remove mine.rst")).to_be_visible()
    page.get_by_role("textbox", name="Question").fill("How do I restore a deleted file?")
    page.get_by_role("textbox", name="Question").press("Enter")
    expect(page.locator(".sources")).to_contain_text("mine.rst:")
    page.locator(".code", has_text="stowaway restore").get_by_text("Copy").click()
    assert page.evaluate("navigator.clipboard.readText()").startswith("stowaway restore ~/")


def test_an_unreadable_file_is_named(page):
    page.goto("/")
    broken = {"name": "scan.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.4"}
    page.locator("#picker").set_input_files(broken)
    expect(page.get_by_role("alert")).to_contain_text("scan.pdf")


def test_a_phone_in_the_dark(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme="dark")
    page.goto("/?q=How do I make my first backup?")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 22, 26)")
    page.locator(".quote").first.click()
    expect(page.locator("mark.current")).to_be_in_viewport()


def test_the_html_format_is_one_working_file(page, quoth, tmp_path):
    out = quoth("ask", "How do I restore a deleted file?", GUIDES, "--format", "html")[1]
    (path := tmp_path / "answer.html").write_text(out, "utf-8")
    page.goto(path.as_uri())
    expect(page.locator(".answer")).to_have_css("border-radius", "14px")
    page.get_by_text("Copy").first.click()
    expect(page.get_by_text("Copied")).to_be_visible()
