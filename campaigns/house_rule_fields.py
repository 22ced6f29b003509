"""The choices in Settings that take one rule from another edition."""

from django import forms

from rules.editions import EDITIONS
from rules.house_rules import other_ways
from rules.reference.differences import house_rule_text
from rules.wording import listed


class HouseRuleField(forms.ChoiceField):
    """It accepts any edition, since the one that is being played may change with it."""

    def __init__(self, rule: str) -> None:
        choices = [("", ""), *((key, edition.name) for key, edition in EDITIONS.items())]
        super().__init__(required=False, choices=choices, label=rule.replace("_", " ").capitalize())
        self.rule = rule

    def offer(self, edition: str, chosen: str) -> None:
        """One choice for each way to play the rule. What is stored stands for its own way."""
        others, lines, choices = other_ways(self.rule, edition), [], []
        for way in others:
            names = listed([each.name for each in way])
            keys = [each.key for each in way]
            choices.append((chosen if chosen in keys else keys[0], f"From {names}"))
            lines.append(f"{names}: {house_rule_text(self.rule, way[0])}")
        own = chosen if chosen in EDITIONS and chosen not in dict(choices) else ""
        self.widget.choices = [(own, f"As usual in {EDITIONS[edition].name}"), *choices]
        self.help_text = " ".join(lines)
