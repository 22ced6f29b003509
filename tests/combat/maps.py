"""What the tests of the map share."""

from io import BytesIO

from PIL import Image

from tests.combat.fights import Bout, post


def a_picture(width=60, height=40, color="tan"):
    upload = BytesIO()
    Image.new("RGB", (width, height), color).save(upload, "PNG")
    upload.seek(0)
    upload.name = "pier.png"
    return upload


class MappedBout(Bout):
    """On 6 by 4 areas, with Rivet at B2 and the thug at E2."""

    def __init__(self, *args, **encounter):
        super().__init__(*args, **encounter)
        self.draw()

    def draw(self, **settings):
        return self.put("map", **settings)

    def map(self, by=None, **query):
        return (by or self.judge).get(f"/api/v1/{self.route}/map/", query).json()

    def token(self, key, by=None, **query):
        return next((t for t in self.map(by, **query)["tokens"] if t["combatant"] == key), None)

    def move(self, key, area=None, by=None, **body):
        to = {"area": area} if area else {}
        return post(by or self.judge, f"combatants/{key}/token", **to, **body)

    def slam(self, key, by=None, **body):
        return post(by or self.judge, f"combatants/{key}/token/slam", **body)

    def upload(self, picture):
        return self.judge.put(
            f"/api/v1/{self.route}/map/picture/", {"picture": picture}, "multipart"
        )
