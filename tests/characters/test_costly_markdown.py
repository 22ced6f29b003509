import pytest

from characters.story import markdown
from characters.story.markdown import Budget, render_markdown
from rules.caching import SizedCache, cached_by_size

WIDE_TABLE = "|a" * 256 + "\n" + "|-" * 256 + "\n" + "a\n" * 256 + "\n"
COSTLY = {
    "wide tables": WIDE_TABLE * 3,
    "one long address": "[a]: https://example.org/" + "x" * 5000 + "\n\n" + "[a] " * 1000,
    "one long title": '[a]: b "' + "x" * 5000 + '"\n\n' + "[a] " * 1000,
    "deep quotes": ">" * 30,
    "deep lists": "- " * 15,
    "quotes that each read to the end": ">#\na\n" * 1000,
    "marks": "@é!" * 1000,
}


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch):
    monkeypatch.setattr(markdown, "_formatted", SizedCache(100_000))


@pytest.mark.parametrize("text", COSTLY.values(), ids=COSTLY)
def test_a_costly_text_is_shown_whole_as_typed(text):
    budget = Budget()
    html = render_markdown(f"{text} last <b>words", budget=budget)

    assert html.startswith('<p class="as-typed">')
    assert html.endswith(" last &lt;b&gt;words</p>")
    assert markdown.PAGE_STEPS - budget.steps < 2000 + 5 * len(text)


@pytest.mark.parametrize(
    ("text", "tag", "count"),
    [
        ("|Name|F|A|S|\n|-|-|-|-|\n" + "| Thug | 6 | 10 | Gd |\n" * 800, "<td>", 3200),
        ("> Said she,\n> and left.\n\n" * 300, "<blockquote>", 300),
        ("".join("  " * depth + "- step\n" for depth in range(6)), "<ul>", 6),
        ("[map]: https://example.org/map\n\n" + "See [map]. " * 200, "<a ", 200),
        ("*@Rivet*, " * 500, "<em>Rivet</em>", 500),
    ],
    ids=["table", "quotes", "outline", "references", "mentions"],
)
def test_a_long_ordinary_text_is_formatted(text, tag, count):
    assert render_markdown(text).count(tag) == count


def test_a_list_of_texts_shares_one_budget_and_the_next_view_goes_further():
    texts = [f"**{number}** " * 20 for number in range(3)]

    def formatted():
        budget = Budget(steps=1)
        return ["<strong>" in render_markdown(text, budget=budget) for text in texts]

    assert formatted() == [True, False, False]
    assert formatted() == [True, True, False]


def test_a_cache_forgets_by_size_and_never_keeps_what_would_fill_it():
    worked_out = []

    @cached_by_size(10_000, len)
    def shout(text):
        worked_out.append(text[0])
        return text.upper()

    a, b, c, huge = "a" * 4000, "b" * 4000, "c" * 4000, "h" * 20_000
    for text in (a, b, a, huge, huge, c, a, b):
        assert shout(text) == text.upper()
    assert "".join(worked_out) == "abhhcb"
