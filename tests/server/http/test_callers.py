import pytest
from serving import new_app, open_queue

from companion.server.http.callers import IMPARTIAL, JOINED, LAPTOP, NOBODY


@pytest.fixture
def app(reader):
    return new_app(open_queue(reader))[0]


def declaring(app, who):
    return {rule.endpoint for rule in app.url_map.iter_rules() if rule.who is who}


def test_a_route_that_declares_nothing_refuses_even_the_laptop(app):
    app.add_url_rule("/declared", "declared", lambda: "in", who=JOINED)
    app.add_url_rule("/undeclared", "undeclared", lambda: "in")
    laptop = app.test_client()
    assert [laptop.get(url).status_code for url in ("/declared", "/undeclared")] == [200, 403]


def test_every_route_declares_its_callers(app):
    assert declaring(app, NOBODY) == set()


def test_a_claimant_can_neither_change_the_board_nor_be_rid_of_the_judges(app):
    posts = {rule.endpoint for rule in app.url_map.iter_rules() if "POST" in rule.methods}
    assert declaring(app, IMPARTIAL) == {each for each in posts if each.startswith("board.editor.")} | {
        "board.answers.undo",
        "death_valley.cards.undo",
        "sharing.shared_box.accept",
        "table.seats.come_back",
        "table.seats.remove",
        "teaching.cards.confirm_colours",
    }


def test_all_of_the_backup_but_its_first_page_is_for_the_laptop(app):
    backup = {rule.endpoint for rule in app.url_map.iter_rules() if rule.rule.startswith("/backup/")}
    assert declaring(app, LAPTOP) == backup != set()
