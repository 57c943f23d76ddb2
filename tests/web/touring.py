"""A walk through every screen of the phone, in whichever language it speaks."""

import json

STAKES = {"preset": "mien-nam", "scoring": {"preset": "places", "stake": 1500, "unit": "đ"}}


class Guide:
    """It finds a key by its name in `views/phone/words.py`, or else by its place."""

    def __init__(self, page):
        self.page = page

    def word(self, name):
        return json.loads(self.page.locator("body").get_attribute("data-page"))["words"][name]

    def find(self, target):
        within = self.page.locator("dialog[open], body:not(:has(dialog[open]))").last
        if target.isidentifier() and target.islower():
            return within.get_by_role("button", name=self.word(target), exact=True).first
        return within.locator(target).first

    def tap(self, *targets, then=None):
        for target in targets:
            self.find(target).click()
        if then:
            self.find(then).wait_for()

    def name(self, *names):
        self.tap(*(f'[data-key="name {name}"]' for name in names))

    def switch(self, locale):
        self.tap("#language", f"button[lang={locale}]")
        self.page.locator(f"html[lang={locale}] main > *").first.wait_for()


def tour(served, page):
    """It gives each screen's name, while the page shows it."""
    guide = Guide(page)
    for part in (_starting, _scoring, _moving, _quarrelling, _waiting):
        yield from part(served, guide, guide.tap)


def _starting(served, guide, tap):
    tap(then=".settings")
    yield "no table yet"
    tap("start", then="#toast p")
    yield "too few"
    served.game("Order: Ada, Bo, Cam, Dag", rules=STAKES)
    guide.page.reload()
    tap(then=".evening")
    yield "tonight"
    for question in ("rules", "scoring", "stake", "end"):
        tap(f"[data-key={question}_question]", then="close")
        yield f"{question} question"
        tap("close")
    for sheet, opener in ("invitation", "#invite"), ("language", "#language"):
        tap(opener)
        guide.page.locator("dialog").wait_for()
        yield sheet
        tap("close")
    tap(
        "quarrel_check", "[data-key='7']", ".tray[data-key=play]", "[data-key='7']", then=".verdict"
    )
    yield "check"
    tap("close", "a.evening", then=".board")


def _scoring(served, guide, tap):
    yield "score"
    tap("advice", "[data-key='4']", "[data-key='2']", ".tray[data-key=on]", "[data-key=K]")
    yield "asking for advice"
    tap("advice_ask", then="[role=alert]")
    yield "no advice"
    guide.find("[data-key='left 2']").select_option("2")
    tap("advice_type", "advice_ask", then=".options li")
    yield "advice"
    tap("close")
    tap("players", then=".seats")
    yield "players"
    tap("close")
    guide.name("Bo", "Ada", "Dag")
    tap(".extras button")
    guide.name("Ada", "Bo")
    tap(".things button", ".things button:last-child")
    yield "chop"
    tap(".primary", then=".why li")
    yield "result"
    tap("left", then=".numbers")
    yield "cards left"
    tap("points", "[data-key='1']", ".numbers > :nth-child(11)", "[data-key='5']")
    yield "points"
    tap("order")
    guide.name("Bo", "Ada", "Dag")
    tap("save", "[data-key='hand 2']", then=".gains")
    yield "a hand"
    tap("mend", then=".noted")
    yield "mend"


def _moving(served, guide, tap):
    served.send("last", "Bo: 2", "Cam: 5555", "Gap", "Order: Dag, Cam, Bo, Ada")
    tap("[data-screen=score]", then=".asks")
    yield "follow-up"
    tap("[data-screen=moves]", then=".offers .answer")
    yield "between hands"
    served.send("last", "Dag: 3S", "Ada: 7C", "Bo: pass")
    tap(then=".recent li:nth-child(3)")
    yield "pad"
    tap("more_moves", then="gap")
    yield "more moves"
    tap("close")
    guide.page.wait_for_timeout(600)  # taps just after a change would be held
    tap(".rank >> nth=4", then=".offers .suit")
    yield "which suit"
    tap(".undo", ".rank >> nth=1", then=".choices")
    yield "question"
    tap(".choices button", then=".recent li:nth-child(4)")


def _quarrelling(served, guide, tap):
    served.send("last", "Dag: 8S", "Ada: 4D", waited=True)
    tap(then=".recent li:nth-child(6)")
    tap(".recent button", then=".verdict")
    yield "quarrel"
    tap("footer .row button", "summary:visible", then=".done")
    yield "ruled"
    tap("quarrel_correct", then=".cardkeys")
    yield "editor"
    tap("quarrel_back", "quarrel_all", then=".picks")
    yield "all moves"
    tap("close")


def _waiting(served, guide, tap):
    guide.page.route("**/lines", lambda route: route.abort())
    tap(".name >> nth=3", ".shape", ".rank >> nth=9", then=".unsaved .summary")
    yield "offline"
    tap(".unsaved .summary", then=".lines")
    yield "outbox"
    tap("close")
    served.send("last", "Dag: K", waited=True)
    guide.page.unroute("**/lines")
    tap(then=".both")
    yield "conflict"
