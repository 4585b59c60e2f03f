"""axe-core on the pages whose own tests do not run it."""

from accessible import assert_accessible
from companion.dataset.spreads import spread
from journeys import BROKEN, OPEN, WIN
from serving import jpeg
from taught import teach
from valley import ScriptedTable, seen

from companion.readers.tableau.seen import SeenRows
from companion.ten_days import PARKS


def follow(player, name, role="link", **options):
    player.go(name, role, **options)
    assert_accessible(player.page)


def test_a_verdict_the_day_picker_a_challenge_and_the_answers(player, reader):
    reader.sees(BROKEN)
    player.photograph()
    assert_accessible(player.page)
    follow(player, "Challenge: Acadia does not border Grand Teton.", within=player.page.locator(".problems"))
    follow(player, "Yes", "button")
    follow(player, "Answers")
    follow(player, "Undo", "button")
    player.go("Journey", "link")
    follow(player, "Day 1: Acadia")
    follow(player, "Remove card", "button")


def test_every_kind_of_question_typing_a_journey_and_a_refusal(player, reader):
    home = player.page.url
    reader.sees(OPEN.replace("Congaree", "Denali?").replace("Yosemite", "Zion"), order_sure=False)
    player.photograph()
    assert_accessible(player.page)
    player.page.goto(home)
    player.go("Enter by hand")
    player.tap(player.page.get_by_text("Type all ten at once"))
    player.page.get_by_role("textbox").fill(WIN.replace("Yosemite", "Nowhere"))
    player.tap(player.page.get_by_role("button", name="Check the journey"))
    player.page.get_by_role("alert").wait_for()
    assert_accessible(player.page)
    assert player.page.goto(f"{home}own/claims/0").status == 404
    assert_accessible(player.page)


def test_teaching(join, real_reader, box):
    examples = teach(box, list(PARKS)[:28])
    player = join(real_reader)
    follow(player, "Settings")
    follow(player, "Teach and share your box")
    home = player.page.url
    for link in ("Your card photos", "See the five groups", "Training"):
        player.tap(player.page.get_by_text("Advanced"))
        follow(player, link)
        player.page.goto(home)
    with player.page.expect_download() as download:
        player.tap(player.page.get_by_role("link", name="Export box"))
    with player.page.expect_navigation():
        player.page.locator("form[action$=imports] input[type=file]").set_input_files(download.value.path())
    assert_accessible(player.page)
    assert player.page.goto(f"{home}/cards/{examples[0].id}").ok
    assert_accessible(player.page)
    player.page.goto(home)
    player.tap(player.page.get_by_text("Advanced"))
    player.photograph(spread(["Zion", "pacific"]).jpeg(), label="Photograph cards")
    assert_accessible(player.page)


def test_death_valley(join, reader):
    tableaux = ScriptedTable()
    tableaux.players = [SeenRows((seen("A", "flood", 3), seen("B", "heat", 1, "Double the stars.")))]
    player = join(reader, tableaux)
    follow(player, "Death Valley")
    home = player.page.url
    player.photograph(jpeg(size=(900, 600)))
    assert_accessible(player.page)
    game = player.page.url
    follow(player, "Approve all", "button")
    for url in (f"{game}/0/journey/1", f"{game}/0/journey", f"{home}/cards", f"{home}/new-card"):
        assert player.page.goto(url).ok
        assert_accessible(player.page)
    player.page.goto(home)
    follow(player, "Bust odds")
    player.page.goto(home)
    follow(player, "Play solo", "button")
    follow(player, "I gave it Heat", "button")
