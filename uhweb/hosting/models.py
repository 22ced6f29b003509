from django.db import models


class Site(models.Model):
    """What the host has chosen. There is one row."""

    open_sign_up = models.BooleanField(default=False)
    lan_address = models.CharField(max_length=45, blank=True, help_text="The one put in links.")

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        return "Site"
