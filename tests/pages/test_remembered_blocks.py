import re
from dataclasses import dataclass

import pytest
from django.template import Context, Template, TemplateSyntaxError
from django.utils.safestring import mark_safe

from campaigns.templatetags.ui import FIELDS_TO_COME


@dataclass
class Foe:
    name: str
    lair: str = "the pier"
    drawn = 0

    @property
    def shout(self):
        Foe.drawn += 1
        return self.name.upper()


def block(names, body):
    template = Template(f"{{% remember {names} %}}{body}{{% endremember %}}")
    return lambda **values: template.render(Context(values))


def test_a_block_is_drawn_once_for_equal_values_and_again_for_others():
    draw, before = block("foe", "{{ foe.shout }}"), Foe.drawn

    shouts = [draw(foe=Foe(name)) for name in ("thug", "thug", "boss", "thug")]

    assert shouts == ["THUG", "THUG", "BOSS", "THUG"]
    assert Foe.drawn - before == 2


@pytest.mark.parametrize(
    "body", ["{{ is_judge }}", "{{ foe.lair }}", "{% if foe.name and is_judge %}!{% endif %}"]
)
def test_a_name_that_is_not_listed_is_an_error(body):
    with pytest.raises(TemplateSyntaxError, match="remember must list"):
        block("foe.name", body)(foe=Foe("thug"), is_judge=True)


def test_only_plain_data_may_be_listed(judge):
    with pytest.raises(TypeError, match="cannot take a User"):
        block("seat", "")(seat=judge)


def test_typed_markup_is_not_taken_for_the_same_words_marked_safe():
    draw = block("text", "{{ text }}")

    assert draw(text=mark_safe("<b>")) == "<b>"
    assert draw(text="<b>") == "&lt;b&gt;"
    assert "<input" not in draw(text=str.__str__(FIELDS_TO_COME))


def test_each_reader_gets_their_own_token_and_each_form_a_new_key():
    form = '{% action "sign-out" %}{% endaction %}'
    draw = block("", f"{form}{{% remember %}}{form}{{% endremember %}}")

    first, second = draw(csrf_token="ann"), draw(csrf_token="bob")

    assert re.findall(r'token" value="(\w+)"', first + second) == ["ann", "ann", "bob", "bob"]
    assert len(set(re.findall(r'action_key" value="(\w+)"', first + second))) == 4


@pytest.mark.parametrize("value", [2**64, "half of \ud83d"], ids=["huge", "surrogate"])
def test_a_value_that_makes_no_key_is_drawn_all_the_same(value):
    assert block("value", "{{ value }}")(value=value) == str(value)


def test_an_inner_block_cannot_list_what_the_outer_one_does_not():
    inner = "{% remember is_judge %}{{ is_judge }}{% endremember %}"

    with pytest.raises(TemplateSyntaxError, match="remember must list 'is_judge'"):
        block("", inner)(is_judge=True)


def test_a_form_included_with_a_context_of_its_own_gets_the_readers_token():
    draw = block("request", '{% include "accounts/menu.html" with request=request only %}')

    assert 'token" value="ann"' in draw(request={"path": "/"}, csrf_token="ann")
