import pytest

from tests.browsers import chromium
from tests.web.serving import NAME, Served


@pytest.fixture
def served(private_store):
    """The store that the `store` and `tretten` fixtures use too."""
    served = Served(private_store)
    yield served
    served.close()


@pytest.fixture(scope="module")
def browser():
    with chromium(f"--host-resolver-rules=MAP {NAME} 127.0.0.1", "--no-proxy-server") as launched:
        yield launched


@pytest.fixture
def phone(browser, served):
    """Open a route on a new phone, whose page it gives.

    The test fails on a script's error, a breach of the page's policy, or a request to elsewhere.
    """
    contexts, problems = [], []

    def open_page(route="", role="record", width=390, height=844, **settings):
        context = browser.new_context(viewport={"width": width, "height": height}, **settings)
        contexts.append(context)
        context.set_default_timeout(
            90_000
        )  # a worker gives way to all else, and may have to compile
        page, home = context.new_page(), f"http://{NAME}:{served.port}/"
        page.on("pageerror", lambda error: problems.append(error.message))
        page.on(
            "console", lambda said: "Security Policy" in said.text and problems.append(said.text)
        )
        page.on("request", lambda asked: asked.url.startswith(home) or problems.append(asked.url))
        page.goto(served.link(route, role))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
