"""These names live in `rules.web.fields`."""

from rules.web.fields import OptionalDie as DieField
from rules.web.fields import RankField, ScoreField

__all__ = ["DieField", "RankField", "ScoreField"]
