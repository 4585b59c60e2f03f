"""axe-core on a page, in the light and in the dark."""

from axe_playwright_python.sync_playwright import Axe


def assert_accessible(page):
    found = []
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        found += [
            f"{page.url} ({scheme}): {violation['id']}: {node['html'][:160]}: {node['failureSummary']}"
            for violation in Axe().run(page).response["violations"]
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
    page.emulate_media(reduced_motion="null")
    assert not found, "\n".join(found)
