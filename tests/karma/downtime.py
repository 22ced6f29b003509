"""A hero's bookkeeping, driven through the API."""

from campaigns.journal.writing import writing
from characters.models import Character
from rules.loans import DAY


class Books:
    def __init__(self, client, hero):
        self.client, self.id = client, getattr(hero, "pk", hero)

    def by(self, client):
        return Books(client, self.id)

    def send(self, method, route, expect=(200, 201, 204), **body):
        url = f"/api/v1/characters/{self.id}/{route}/"
        reply = getattr(self.client, method)(url, body, format="json")
        assert reply.status_code in expect, reply.content
        return reply.json() if reply.content else None

    def post(self, route, **body):
        return self.send("post", route, **body)

    def get(self, route, **query):
        return self.send("get", route, **query)

    def refused(self, route, status=400, method="post", **body):
        """The refusal's words."""
        (message,) = self.send(method, route, expect=(status,), **body).values()
        return message if isinstance(message, str) else message[0]

    @property
    def karma(self):
        """Own, the team's pool, and the advancement pool."""
        standing = self.get("standing")
        pool = standing["pool"] and standing["pool"]["karma"]
        return standing["karma"], pool, standing["advancement_pool"]

    @property
    def build(self):
        return Character.objects.get(pk=self.id).build

    def join(self, member):
        self.send("put", "pool", pool=member.get("standing")["pool"]["id"])


def pass_days(judge, days):
    with writing(judge) as draft:
        draft.campaign.clock += int(days * DAY)
        draft.refresh_players()
    judge.campaign.refresh_from_db()
