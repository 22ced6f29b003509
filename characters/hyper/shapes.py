from rest_framework import serializers

from campaigns.api.support import Shape
from characters.hyper.selectors import Status
from rules.web.fields import RankField


class HyperShape(Shape):
    trait = serializers.CharField(help_text="An ability, a half, or a power's id.")
    name = serializers.CharField()
    written = serializers.CharField(help_text="In the edition's notation, such as HK-Ex (20).")
    status = serializers.CharField(help_text=", ".join(Status))
    rank = RankField(
        allow_null=True, help_text="Its rank now, or a hyperexhaustive power's next column."
    )
    until = serializers.IntegerField(allow_null=True, help_text="On the game clock.")
    text = serializers.CharField()
    warning = serializers.CharField()
