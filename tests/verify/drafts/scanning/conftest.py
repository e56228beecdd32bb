import json

import pytest


@pytest.fixture
def scanned(command, draft):
    """Scans a draft, and gives the JSON with the exit code."""

    def run(text, *options):
        done = command("scan", str(draft(text)), "--json", *options)
        found = json.loads(done.out)
        links = found["links"]
        assert links["total"] == links["proved"] + links["suspect"] + links["unchecked"]
        return found | {"code": done.code}

    return run
