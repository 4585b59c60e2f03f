"""The reveal's script, on the real page with its real content security policy."""

from journeys import WIN

# Plays the reveal, and notes what is on show as each day is announced.
PLAY = """async (interrupted) => {
  const { playReveal } = await import("/static/reveal.js");
  const figure = document.querySelector("#reveal");
  const picture = () => [...figure.querySelectorAll(".rv-hop path")].map((p) => p.getAttribute("d")).join();
  const shown = (parts) => [...figure.querySelectorAll(parts)]
    .filter((part) => getComputedStyle(part).visibility === "visible").length;
  const seen = { days: [], stops: [], strays: [], confetti: false };
  new MutationObserver(() => (seen.confetti ||= shown(".rv-confetti") > 0))
    .observe(figure, { childList: true, subtree: true });
  const before = picture();
  const first = interrupted && playReveal(figure, { onDay: (day) => seen.strays.push(day) });
  await playReveal(figure, { onDay: (day) => { seen.days.push(day); seen.stops.push(shown(".rv-stop")); } });
  await first;
  return { ...seen, whole: picture() === before, left: shown(".rv-stop"), litter: shown(".rv-confetti") };
}"""


def played(player, reader, typed, motion="no-preference", interrupted=False):
    reader.sees(typed)
    player.photograph()
    player.page.emulate_media(reduced_motion=motion)
    return player.page.evaluate(PLAY, interrupted)


def test_a_win_plays_day_by_day_and_a_replay_takes_over(player, reader):
    seen = played(player, reader, WIN, interrupted=True)
    assert seen["days"] == list(range(1, 11))
    assert seen["stops"] == [1, 2, 2, 3, 4, 4, 5, 6, 6, 7]
    assert seen["strays"] == []
    assert seen["confetti"] and seen["whole"] and not seen["litter"]


def test_a_broken_journey_stops_at_the_fault_and_then_shows_the_rest(player, reader):
    seen = played(player, reader, WIN.replace("Yosemite", "Denali"))
    assert seen["days"] == [1, 2, 3, 4]
    assert seen["whole"] and seen["left"] == 7 and not seen["confetti"]


def test_with_reduced_motion_nothing_is_ever_hidden(player, reader):
    seen = played(player, reader, WIN, motion="reduce")
    assert seen["stops"] == [7] * 10
    assert not seen["confetti"]


def test_names_are_readable_on_a_phone_and_clear_of_each_other(player, reader):
    utah = "Zion, Bryce Canyon, Capitol Reef, Canyonlands, Arches"
    reader.sees(f"{utah}, airplane, Haleakalā, pacific, Olympic, Acadia")
    player.photograph()
    boxes = player.page.evaluate("""async () => {
      await document.fonts.ready;
      return [...document.querySelectorAll(".rv-name > :last-child text")].map((line) => {
        const { left, right, top, bottom } = line.getBoundingClientRect();
        const size = line.getAttribute("font-size") * line.getScreenCTM().a;
        return { left, right, middle: (top + bottom) / 2, size };
      });
    }""")
    assert len(boxes) >= 8
    for index, a in enumerate(boxes):
        assert a["size"] >= 11 and a["left"] >= 0 and a["right"] <= 390
        for b in boxes[:index]:
            side_by_side = a["right"] <= b["left"] or b["right"] <= a["left"]
            assert side_by_side or abs(a["middle"] - b["middle"]) >= a["size"]
