"""The ways in which a 10 Days card might print its name. Nobody has published one, so they are many."""

from companion.ten_days.cards import AIRPLANE, CARDS, MOTORHOME, OCEANS, PARKS, TRANSPORTS
from companion.vision.text.lexicon import Lexicon

DESIGNATIONS = ("National", "National Park", "National Park and Preserve", "National Park & Preserve", "NP")
OTHER_NAMES = {
    "National Park of American Samoa": "American Samoa",
    "Black Canyon": "Black Canyon of the Gunnison",
    "Great Smoky Mtns": "Great Smoky Mountains",
    "Smoky Mountains": "Great Smoky Mountains",
    "Guadalupe Mtns": "Guadalupe Mountains",
    "Mt Rainier": "Mount Rainier",
    "Wrangell-Saint Elias": "Wrangell-St. Elias",
    "Redwood National and State Parks": "Redwood",
    "Camper": MOTORHOME,
    "Plane": AIRPLANE,
    "Aeroplane": AIRPLANE,
}
OCEAN_FORMS = ("{} Ocean", "{} Boat", "{} Ocean Boat", "Boat {}", "Boat {} Ocean")
FILLERS = ("Park", "Day", "Boat", "Ocean", "Ocean Boat", "Days", "Parks", "National Parks", "Draw", "Discard")


def park_lexicon() -> Lexicon:
    spellings = dict(OTHER_NAMES)
    fillers = [*DESIGNATIONS, *FILLERS]
    for park in PARKS.values():
        # Two parks are named after their territory, which is then no filler.
        places = [state for state in (park.state, *park.state.split("/")) if park.name not in state]
        endings = [*DESIGNATIONS, *places, *(f"National Park {place}" for place in places)]
        spellings.update({f"{park.name} {ending}": park.name for ending in endings})
        fillers += endings
    for ocean in OCEANS:
        spellings.update({form.format(ocean): ocean for form in OCEAN_FORMS})
    return Lexicon(CARDS, spellings, fillers, double_ended=TRANSPORTS, closed=True)
