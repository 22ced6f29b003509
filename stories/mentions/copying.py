"""A copy of a text links by name alone, so its names must be up to date."""

from characters.story.links import Links, key_of, marks_in, phrases_after


def with_todays_names(text: str, links: Links) -> str:
    """A text keeps the words that were typed, though what they link to has been renamed."""
    for at in reversed(list(marks_in(text)) if links else []):
        words = next((each for each in phrases_after(text, at) if key_of(each) in links), "")
        link = links.get(key_of(words))
        if link and key_of(link.name) not in (key_of(words), key_of(words.rpartition(" (")[0])):
            text = text[: at + 1] + link.name + text[at + 1 + len(words) :]
    return text
