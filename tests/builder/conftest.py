import pytest


@pytest.fixture
def start(api):
    """start(seat, way) gives a new draft's API path, and a function that posts under it."""

    def start(seat, way="dice", **body):
        client = api(seat)
        made = client.post(f"/api/v1/campaigns/{seat.campaign.pk}/drafts/", {"way": way} | body)
        path = f"/api/v1/drafts/{made.json()['id']}/"

        def post(route, headers=None, **data):
            return client.post(f"{path}{route}/", data, format="json", headers=headers)

        return path, post

    return start
