"""These names live in `campaigns.api.fields`."""

from campaigns.api.fields import DieField, RankField, ScoreField

__all__ = ["DieField", "RankField", "ScoreField"]
