"""The page that previews an import, as someone works at it."""

from django.urls import reverse

from characters.importing.pending import pending_of


def url(route, seat):
    return reverse(route, args=[seat.campaign.pk])


def page_fields(client, seat, page=1):
    context = client.get(url("import-preview", seat), {"page": page}).context
    fields = (field for form, _ in context["rows"] for field in form)
    typed = {f.html_name: f.value() for f in fields if f.value() not in (None, False)}
    return typed | {"import": context["pending"].id, "page": page}


class Desk:
    """Someone at the preview's page."""

    def __init__(self, client, seat):
        self.client, self.seat, self.address = client, seat, url("import-preview", seat)

    def paste(self, text):
        assert self.client.post(url("import", self.seat), {"text": text}).status_code == 200

    @property
    def page(self):
        return self.client.get(self.address)

    def type(self, step="keep", **values):
        typed = {name.replace("_", "-", 1): value for name, value in values.items()}
        fields = page_fields(self.client, self.seat) | typed | {"step": step}
        return self.client.post(self.address, fields)

    def drawer(self, entry):
        return f"{url('correct-import', self.seat)}?import={pending_of(self.seat).id}&entry={entry}"

    def correct(self, entry, **values):
        return self.client.post(self.drawer(entry), values)

    def says(self, name):
        forms = (form for form, _ in self.page.context["rows"])
        effects = (entry.effect for form in forms for entry in form.entries)
        return [" ".join(e.sentences) for e in effects if e.spot.key == name]

    @property
    def to_check(self):
        return [(doubt.spot.name, doubt.entries) for doubt in self.page.context["doubts"]]
