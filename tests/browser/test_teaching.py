from accessible import assert_accessible
from companion.dataset.sample import PHOTOS
from companion.dataset.spreads import spread
from journeys import WIN, colour
from outlining import PHOTO, PlacingReader, place
from playwright.sync_api import expect
from taught import teach

from companion.app.sharing import shared_box
from companion.box import open_box
from companion.box.teaching import examples
from companion.ten_days import PARKS


def test_a_deck_is_taught_a_photo_at_a_tap(join, real_reader, box):
    player = join(real_reader)
    player.open_setting("Teach and share your box")
    player.tap(player.page.get_by_text("Advanced"))
    player.photograph(spread(["Zion", "Arches", "pacific", "Denali"]).jpeg(), label="Photograph cards")
    player.go("Arches", "link")
    player.page.get_by_role("searchbox").fill("bryce")
    player.go("Bryce Canyon")
    player.go("All 4 are right")
    expect(player.page.get_by_text("4 of 67")).to_be_visible()
    assert [each.name for each in examples.taught(box, "ten-days")] == [
        "Zion",
        "Bryce Canyon",
        "pacific",
        "Denali",
    ]
    player.photograph(PHOTOS["win"].read_bytes(), label="Photograph holders")
    player.go("All 10 are right")
    expect(player.page.get_by_text("You have 1;")).to_be_visible()


def test_a_guess_is_taught_only_after_a_tap_of_its_own(join, real_reader, box):
    player = join(real_reader)
    player.open_setting("Teach and share your box")
    player.tap(player.page.get_by_text("Advanced"))
    player.photograph(spread(["Zion", "Arches", "Denali"]).jpeg(), label="Photograph cards")
    for card in examples.lessons(box, "ten-days")[0].cards[1:]:
        examples.rename(box, card, card.name, sure=False)
    player.page.reload()
    player.go("Yes, it is Denali")
    player.go("The sure 2 are right")
    assert [each.name for each in examples.taught(box, "ten-days")] == ["Zion", "Denali"]


def test_a_card_is_moved_to_another_colour_before_the_groups_are_confirmed(player, box):
    teach(box, list(PARKS)[:28])
    player.open_setting("Teach and share your box")
    player.tap(player.page.get_by_text("Advanced"))
    player.go("See the five groups", "link")
    player.page.get_by_label("Name of colour 1").fill("navy")
    player.page.get_by_label("Name of colour 1").blur()
    player.page.get_by_label("Colour of Arches").select_option(label="navy")
    expect(player.page.locator('[data-group="0"]').get_by_label("Colour of Arches")).to_be_attached()
    expect(player.page.locator("input[name=agreed]:checked")).to_have_count(0)
    player.tap(player.page.locator('[data-group="0"] .agreed'))
    player.go("Confirm the ticked groups")
    assert box.board().colour("Arches") == "navy"
    assert {fact.value for fact in box.board().answers.values()} == {"navy"}


def test_an_imported_box_is_undone_with_one_tap(player, box, tmp_path):
    friend = open_box(folder=tmp_path / "friend")
    friend.record([colour("Arches", "yelow"), colour("Yosemite", "yellow")])
    teach(friend, ["Zion", "Arches"])
    player.open_setting("Teach and share your box")
    player.photograph(shared_box.export(friend)[0], label="Import a box")
    expect(player.page.get_by_text("may be one colour misspelt")).to_be_visible()
    player.go("Import")
    expect(player.page.get_by_text("2 of 67")).to_be_visible()
    player.go("Undo")
    assert not examples.taught(box, "ten-days") and not box.board().answers


def test_a_missed_card_is_outlined_with_a_tap_and_a_drag(join):
    reader = PlacingReader()
    reader.misses, reader.finds = [3], ("Yosemite", True)
    reader.sees(WIN)
    page = (player := join(reader)).page
    player.photograph(PHOTO)
    player.go("Fix outlines", "link")
    photo = page.get_by_role("group", name="Photo 1")
    expect(page.get_by_role("button", name="Pinnacles")).to_be_visible()
    size = photo.bounding_box()
    photo.tap(position={"x": size["width"] * (place(3)[0][0] + 0.04), "y": size["height"] * 0.28})
    corner = page.get_by_role("button", name="Bottom right corner")
    corner.hover()
    page.mouse.down()
    at = corner.bounding_box()
    page.mouse.move(at["x"] + at["width"] / 2, at["y"] + at["height"] / 2 + 30)
    page.mouse.up()
    drawn = [float(each) for each in page.locator("[name=corners]").input_value().replace(",", " ").split()]
    assert abs(drawn[0] - place(3)[0][0]) < 0.01 and drawn[5] > drawn[7] + 0.03 and at["width"] >= 44
    assert_accessible(page)
    player.go("Save the outline")
    player.go("Done", "link")
    player.sees("Journey complete!")
