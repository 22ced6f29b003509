from stories.nights.selectors import visible_issues
from stories.subjects import Subject, Text

ISSUE = Subject(
    "issue",
    lambda issue: f"Front page of game night {issue.number}",
    rows=visible_issues,
    texts=(Text("story"),),
    name="headline",
    icon="newspaper",
)
