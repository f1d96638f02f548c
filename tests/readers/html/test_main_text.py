from quoth.readers import html

STORY = "".join(
    f"<p>On day {day} the island ferry stayed in port, because a storm had cracked the ramp.</p>"
    for day in range(1, 7)
)
MENU = "<ul>" + "".join(f'<li><a href="/{n}">Elsewhere {n}</a></li>' for n in range(6)) + "</ul>"


def page(body, head=""):
    return html.parse(f"<!doctype html><html><head>{head}</head><body>{body}</body></html>")


def test_a_sites_frame_is_dropped():
    comments = "<p>Elsewhere I read that the ramp was fine, and I say so at length.</p>" * 20
    document = page(
        f'<header>{MENU}</header><div class="with-sidebar"><div><h1>Ferry off</h1><div>{STORY}'
        '<div class="shareBar">Share elsewhere.</div></div></div><div><h3>More</h3>'
        f'{MENU}</div></div><div id="comments">{comments}</div><footer>Elsewhere too.</footer>',
        "<title>Ferry off | Isle News</title>"
        '<meta property="article:published_time" content="2026-05-01T08:00:00Z">',
    )
    assert document.text == "Ferry off\n\n" + html.parse(STORY).text
    assert (document.title, document.date) == ("Ferry off", "2026-05-01T08:00:00Z")


def test_a_short_article_in_an_aside_beats_a_cookie_notice():
    document = page(
        '<div id="cookie-consent"><p>We store cookies to count visits, and more besides.</p></div>'
        "<aside><article><h1>Ferry off</h1><p>A storm came.</p></article></aside>"
    )
    assert document.text == "Ferry off\n\nA storm came."


def test_text_survives_a_misleading_wrapper():
    for wrapper in ('<div class="sidebar-layout">', '<div class="comment">', "<nav>", "<form>"):
        assert page(wrapper + STORY).text == html.parse(STORY).text


def test_a_page_with_no_frame_is_kept_whole():
    body = f"<p>By Ann</p><div>{STORY}</div><div>Fin</div>"
    assert page(body).text == f"By Ann\n\n{html.parse(STORY).text}\n\nFin"


def test_a_manual_loses_only_its_navigation():
    document = page(
        f'<div class="navheader">Prev</div><h2>Ramps</h2><div class="toc">Contents{MENU}</div>'
        f'<p>Short</p><div class="section" id="comments"><h2>Comments</h2>{STORY}</div>'
        f'<h2>See also</h2><p><a href="x">Elsewhere</a></p>',
        '<title>Ramps</title><meta name="generator" content="DocBook XSL">',
    )
    assert document.text == "Ramps\n\nShort\n\nComments\n\n" + html.parse(STORY).text
    assert document.blocks[2].parent == 0


def test_a_fragment_has_no_boilerplate():
    assert html.parse(f'<div class="comment">Hi</div>{MENU}').text.count("Elsewhere") == 6


def test_a_recipes_lists_are_kept_beside_the_prose():
    document = page(
        f"<nav>{MENU}</nav><div>{STORY}</div><form><div>Ingredients</div><div>"
        "<div><div>2</div><div>cups</div><div>flour</div></div><div>1 tsp <a href=s>salt</a></div>"
        "<div><label><input type=checkbox>50 g butter</label></div><div>water</div></div></form>"
        "<div><h3>Method</h3><ol><li><div>Step 1</div><p>Mix.</p><li>Bake.</ol></div>"
    )
    found = [(b.kind.name, document.text[b.start : b.end]) for b in document.blocks[6:]]
    assert found == [
        ("HEADING", "Ingredients"),
        *[("ITEM", text) for text in ("2 cups flour", "1 tsp salt", "50 g butter", "water")],
        ("HEADING", "Method"),
        ("ITEM", "Mix."),
        ("ITEM", "Bake."),
    ]


def test_a_long_section_does_not_push_out_its_short_neighbours():
    document = page(
        f"<nav>{MENU}</nav><div><h1>Ferries</h1><div><h2>Storms</h2>{STORY}</div>"
        "<div><h2>Fares</h2><ul><li>Adults 4<li>Dogs 1</ul></div></div>"
    )
    assert document.text.endswith("Fares\n\n- Adults 4\n\n- Dogs 1")
