from functools import partial

import pytest

from tests.webapp.numstop.tables import Table


@pytest.fixture
def table(client, store):
    return partial(Table, client, store)
