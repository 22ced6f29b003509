"""Opens the editor and sends back what a browser would."""

from html.parser import HTMLParser

from django.urls import reverse

from characters.builder.drafts import start_draft
from characters.builder.models import Way


class Controls(HTMLParser):
    """The values that a piece of HTML would submit, by name."""

    def __init__(self, html):
        super().__init__()
        self.values, self._open = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "input" and "name" in attrs:
            ticked = attrs.get("type") in ("checkbox", "radio")
            if not ticked or "checked" in attrs:
                value = attrs.get("value", "on" if ticked else "")
                self.values.setdefault(attrs["name"], []).append(value)
        elif tag in ("select", "textarea"):
            self._open = (tag, attrs["name"])
            self.values[attrs["name"]] = []
        elif tag == "option" and self._open:
            chosen = self.values[self._open[1]]
            chosen[:] = [attrs["value"]] if "selected" in attrs or not chosen else chosen

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.values[self._open[1]] = [data.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None


class EditorPage:
    def __init__(self, client, seat, character=None, way=Way.TYPED):
        self.client, self.campaign_id = client, seat.campaign.pk
        self.flags = {"by_points": "on"} if way == Way.POINTS else {}
        self.url = (
            reverse("edit-character", args=[character.pk])
            if character
            else start_draft(seat=seat, way=way).get_absolute_url()
        )
        self.values = Controls(client.get(self.url).text).values

    def add(self, list_name, name="", **fields):
        """Picks an entry, fills in its row, and gives the row's prefix."""
        url = reverse("editor-row", args=[self.campaign_id])
        query = {"list": list_name, "name": name} | self.flags
        row = Controls(self.client.get(url, query).text).values
        (row_id,) = row.pop(list_name)
        self.values.setdefault(list_name, []).append(row_id)
        self.values |= row | {f"{list_name}-{row_id}-{key}": v for key, v in fields.items()}
        return f"{list_name}-{row_id}"

    def save(self, typed=None, **fields):
        return self.client.post(self.url, self.values | (typed or {}) | fields)

    def preview(self, **fields):
        return self.client.post(f"{self.url}preview/", self.values | fields)
