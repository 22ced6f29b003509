import unicodedata

from campaigns.errors import Refusal

LONGEST_NAME = 40
_PUNCTUATION = " .-_'@+"


def tidy_name(text: str) -> str:
    """As it is stored. Phone keyboards add spaces and curl apostrophes."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())


def name_key(text: str) -> str:
    return tidy_name(text).casefold()


def checked_name(text: str) -> str:
    name = tidy_name(text)
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A name has at most {LONGEST_NAME} characters.", field="name")
    if not any(map(str.isalnum, name)) or not all(map(_is_allowed, name)):
        raise Refusal("Write a name with letters, digits, spaces and . - _ ' @ +", field="name")
    return name


def _is_allowed(character: str) -> bool:
    is_letter_mark_or_number = unicodedata.category(character)[0] in "LMN"
    return is_letter_mark_or_number or character in _PUNCTUATION
