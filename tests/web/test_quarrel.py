import pytest

from tretten_replay.game.record.replay import replay

PAIR = ["Ada", "Bo"]
FOUL = ["Ada: 3S", "Bo: 7H", "Ada: 7S"]


def fouled(served, lines=FOUL, players=PAIR):
    game = served.game(players=players)
    served.send(game, *lines, waited=True)
    return game


def quarrel(client, game, at):
    reply = client.get(f"/api/games/{game}/quarrel", params={"at": at})
    assert reply.is_success, reply.text
    return reply.json()


def typos(case):
    return [row for part in case["grounds"] for row in part["rows"] if row["lines"]]


def enter(served, game, lines):
    seq = served.send(game)
    body = {"id": f"own {seq}", "after": seq, "line": lines[0], "more": lines[1:]}
    reply = served.recorder.post(f"/api/games/{game}/lines", json=body)
    assert reply.is_success and "said" in reply.json(), (lines, reply.text)


def moves(store, game):
    steps = replay(store.load(game)).hands[-1].move_steps
    return [(s.seat, *getattr(s.event, "cards", ())) for s in steps if not s.implied]


def test_a_move_in_mid_hand_has_the_audits_verdict_and_a_watcher_can_only_read_it(served):
    game = fouled(served)
    own, watched = (quarrel(client, game, "1.3") for client in (served.recorder, served.watcher))
    for (case,) in own["cases"], watched["cases"]:
        assert case["verdict"]["word"] == "Foul"
        assert case["verdict"]["reason"].endswith("spades rank below hearts.")
        labels = [part["label"] for part in case["grounds"]]
        assert labels[0] == "Rule" and labels[-2:] == ["Other rules", "Typo?"]
        assert not any("=" in row["text"] for row in case["grounds"][-2]["rows"])
    assert [each["text"] for each in own["cases"][0]["rulings"]] == ["It stands", "Take it back"]
    assert not (case["rulings"] or typos(case) or watched["editor"] or watched["void"])
    listed = quarrel(served.watcher, game, "1")["moves"]
    assert [(move["cards"], move["aside"]) for move in listed] == [
        (["3♠"], ""), (["7♥"], ""), (["7♠"], "Foul"),
    ]  # fmt: skip


@pytest.mark.parametrize("at", ["1.4", "2", "0", "1.0", "x", "1.1\n", "9" * 30])
def test_a_place_that_is_not_there_is_refused(served, at):
    reply = served.watcher.get(f"/api/games/{fouled(served)}/quarrel", params={"at": at})
    assert reply.status_code == 422


@pytest.mark.parametrize("lang", ["en", "no", "vi"])
@pytest.mark.parametrize(
    ("lines", "at"),
    [
        (["Ada: 3♠", "Bo: K♥", "Ada: Q♦"], "1.3"),
        (["Ada: 3♠", "Bo: 9♣", "Ada: 5♦", "Bo: 10♣"], "1.3"),
        (["Ada: 3♠", "Bo: K♣", "Bo: K♣"], "1.4"),
        (["Ada: 3, 4, 5", "Bo: J, Q, A"], "1.2"),
        (["Ada: 3, 3", "Bo: K, A"], "1.2"),
    ],
)
def test_each_suggested_typo_does_what_it_says(served, store, lang, lines, at):
    game = fouled(served, [f"Language: {lang}", *lines])
    offered = typos(quarrel(served.recorder, game, at)["cases"][0])
    assert offered
    for typo in offered:
        enter(served, game, typo["lines"])
        assert replay(store.load(game)).ok == ("hand clean" in typo["text"]), typo
        served.send(game, "undo")


@pytest.mark.parametrize("name", ["Delete me", 'O\'Hara "Jr"', "{cards} CARDS", "7", "a: b # c"])
def test_the_editors_lines_take_any_name(served, store, name):
    game = fouled(served, ["Bo: 3S", "Bo: 5S"], players=["Bo", name])
    for at, how, cards in ("1.3", "replacing", "K♥, K?"), ("1.2", "inserting", "4♦"):
        mover = quarrel(served.recorder, game, at)["editor"][how][1]
        enter(served, game, [mover["before"] + cards + mover["after"]])
    assert moves(store, game) == [(0, "3S"), (1, "4D"), (1, "KH", "K?")]


def test_a_finding_on_a_result_is_in_its_hand_and_can_stand(served, store):
    game = fouled(served, ["Ada: 3S", "Bo: 4S", "Bo shows: 3S"])
    (case,) = quarrel(served.recorder, game, "1")["cases"]
    assert not replay(store.load(game)).ok
    enter(served, game, case["rulings"][0]["lines"])
    assert replay(store.load(game)).ok


@pytest.mark.parametrize(
    ("query", "word"),
    [
        ({"play": "7♦", "on": "7♥"}, "Yes"),
        ({"play": "7♦", "on": "7♥", "rules": "southern"}, "No"),
        ({"play": "7?", "on": "7♥"}, "It depends"),
        ({"play": "3?, 4?, 5?"}, "Yes"),
    ],
)
def test_does_this_beat_that_needs_no_game(served, query, word):
    assert served.watcher.get("/api/check", params=query).json()["verdict"]["word"] == word
    assert not served.path.exists()


def test_does_this_beat_that_goes_by_the_tables_rules(served):
    first, _ = served.game(), served.game(rules="southern")
    asked = {"play": "7♦", "on": "7♥"}
    answers = (served.watcher.get("/api/check", params=asked | n) for n in ({}, {"game": first}))
    assert [each.json()["verdict"]["word"] for each in answers] == ["No", "Yes"]


def test_does_this_beat_that_offers_rules_in_words(served):
    served.game(rules="southern")
    offered = served.watcher.get("/api/check").json()["rule_sets"]
    assert offered[""].startswith("Tiến lên with the southern chops")
    assert offered["tretten"].startswith("Norwegian Tretten")


def test_a_quarrel_is_settled_by_tapping(served, store, phone):
    game = fouled(served)
    page = phone(f"#/g/{game}/moves", width=320)
    page.wait_for_selector("main *")
    page.evaluate("game => import('/static/quarrel.js').then(m => m.openQuarrel(game, 1))", game)
    sheet = page.locator("dialog.quarrel").last
    page.clock.pause_at("2100-01-01")  # or a slow machine would seem a bad connection

    def tap(*names, then):
        for name in names:
            sheet.get_by_role("button", name=name, exact=True).click()
        sheet.get_by_text(then).first.wait_for()

    sheet.get_by_role("button", name="Foul").click()
    tap("Take it back", then="The table took it back")
    tap("It stands", then="A ruling has settled this")
    tap(then="The table let it stand")
    tap("Undo", then="The table took it back")
    assert not sheet.get_by_text("The table let it stand").count()
    served.send(game, "undo")
    tap("The one before", then="Move 1.2")
    tap("The next one", then="Move 1.3")
    sheet.locator(".typo", has_text="Ada played").first.click()
    tap(then="This was corrected")
    assert replay(store.load(game)).ok
    tap("Correct", "Erase the last card", "K", "clubs", "Save", then="ranks above 7")
    assert moves(store, game) == [(0, "3S"), (1, "7H"), (0, "KC")]
    tap("Void the hand", "All moves", then="is void")
    assert replay(store.load(game)).hand(1).void

    tap("Does this beat that?", "7", "hearts", "Played on it", "7", then="It depends")
    tap("diamonds", then="diamonds rank above hearts")
    sheet.get_by_label("Rules").select_option("southern")
    tap(then="diamonds rank below hearts")


def test_a_ruling_that_is_made_without_a_connection_is_stored_once(served, store, phone):
    game = fouled(served)
    page = phone(f"#/g/{game}")
    page.evaluate("id => import('/static/quarrel.js').then(m => m.openQuarrel(id, '1.3'))", game)
    page.route("**/lines", lambda route: route.abort())
    for _ in range(2):
        page.get_by_role("button", name="It stands", exact=True).click()
    page.locator("dialog").get_by_text("Not yet saved").wait_for()
    page.unroute("**/lines")
    page.get_by_text("A ruling has settled this").wait_for()
    assert len(store.load(game).amendments.rulings) == 1
