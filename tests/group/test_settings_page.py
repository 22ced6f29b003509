from django.urls import reverse

from rules.options import Options


def test_every_option_is_on_the_page_once_with_a_line_about_it(judge, web):
    page = web(judge).get(reverse("campaign-settings", args=[judge.campaign.pk])).text
    for name in Options.__struct_fields__:
        assert page.count(f'name="{name}"') == 1
        assert f'id="id_{name}_helptext"' in page
