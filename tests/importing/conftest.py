import pytest

from tests.importing.desk import Desk


@pytest.fixture
def desk(judge, web):
    return Desk(web(judge, htmx=True), judge)
