"""The Death Valley pages."""

from flask import Blueprint

from companion.app.death_valley import card_form, card_values
from companion.app.death_valley.corrections import At
from companion.app.death_valley.teaching import fingerprint
from companion.box.table.devices import LONGEST_NAME
from companion.death_valley import DECK_SIZE, Hazard, Row, describe, wording
from companion.death_valley.busts import bust_notes
from companion.death_valley.questions import face
from companion.server.http.context import IN_A_BOX
from companion.server.routes.death_valley import cards, edits, pages, photos, play, players

routes = Blueprint("valley", __name__, url_prefix=f"{IN_A_BOX}/valley")
for _module in (cards, edits, pages, photos, play, players):
    routes.register_blueprint(_module.routes)

routes.add_app_template_global(
    {  # type: ignore[arg-type]
        "hazards": tuple(Hazard),
        "rows": tuple(Row),
        "deck_size": DECK_SIZE,
        "at": At,
        "token": card_values.token,
        "longest_name": LONGEST_NAME,
        "describe": describe,
        "face": face,
        "bust_notes": bust_notes,
        "fingerprint": fingerprint,
        "signed": wording.signed,
        "counted": wording.counted,
        "places": wording.PLACES,
        "positions": wording.POSITIONS,
        "rules": card_form.RULES,
        "things": card_form.THINGS,
    },
    "valley",
)
