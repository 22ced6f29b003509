from django import forms

from campaigns.web.fields import LineField
from combat.maps.services import LABEL_LENGTH
from rules.areas import MAX_SIDE, MAX_STORIES, Terrain


class MapForm(forms.Form):
    columns = forms.IntegerField(
        min_value=1, max_value=MAX_SIDE, required=False, label="Areas across"
    )
    rows = forms.IntegerField(min_value=1, max_value=MAX_SIDE, required=False, label="Areas down")
    ruler = forms.NullBooleanField(
        label="Distance",
        widget=forms.RadioSelect(
            choices=[(False, "Counted in areas"), (True, "Measured by ruler, point to point")]
        ),
    )


class AreasForm(forms.Form):
    areas = LineField(help_text="One, such as B2, or a block, such as A4-F4.")
    label = LineField(max_length=LABEL_LENGTH, required=False, help_text="Players see it too.")
    terrain = forms.ChoiceField(
        choices=[
            (Terrain.OPEN, "Open"),
            (Terrain.CLUTTER, "Clutter: crowds, crates or trees"),
            (Terrain.WATER, "Water"),
        ],
        widget=forms.RadioSelect,
    )


class MoveForm(forms.Form):
    area = LineField(required=False)
    x = forms.FloatField(min_value=0, required=False)
    y = forms.FloatField(min_value=0, required=False)
    height = forms.IntegerField(min_value=0, max_value=MAX_STORIES, required=False)
    whole_group = forms.BooleanField(required=False)
