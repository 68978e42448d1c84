"""Events keep the stored shape that the first release gave them, and a malformed one is damage."""

import msgspec
import pytest

from ufr_desktop.core.events import Event, events_in, tag_of
from ufr_desktop.games.crayon import Crayon
from ufr_desktop.games.de18 import De18
from ufr_desktop.session import table_events
from ufr_desktop.storage import blobs
from ufr_desktop.storage.errors import CorruptData
from ufr_desktop.storage.events import EventReader, StoredEvent, stored_event

CRAYON, DE18 = ((*game.event_types, *events_in(table_events)) for game in (Crayon, De18))


def read(kinds, text):
    return EventReader(kinds).read(blobs.decode(text.encode("latin-1"), StoredEvent))


@pytest.mark.parametrize("kinds", [CRAYON, DE18])
def test_each_kind_has_a_tag_of_its_own_and_leaves_the_common_fields_alone(kinds):
    assert len({tag_of(kind) for kind in kinds}) == len(kinds)
    for kind in kinds:
        assert kind.__struct_config__.tag
        assert not set(kind.__annotations__) & {"step", *Event.__struct_fields__}


@pytest.mark.parametrize(
    ("kinds", "tag", "facts"),
    [
        (CRAYON, "turn", ""),
        (CRAYON, "money", '"purse":"gp","amount":-5,"reason":"fee"'),
        (CRAYON, "money", '"purse":"gp","amount":-5,"reason":"spell","city":"Kola"'),
        (CRAYON, "ship_cast_off", '"load":null,"ecu":0,"spells":0'),
        (CRAYON, "ship_hired", '"direction":"homebound","speed":9,"corner":null,"ship":"A","port":"B"'),
        (CRAYON, "rewound", '"from_step":9,"from_round":2,"to_step":4'),
        (DE18, "rewound", '"from_step":9,"from_round":"SR 1","to_step":4'),
        (DE18, "interest", '"amount":10'),
        (DE18, "interest", '"company":"BY","amount":10'),
        (DE18, "for_sale", '"kind":"liquidation"'),
        (DE18, "for_sale", '"company":"BY","kind":"friendly"'),
        (DE18, "proposal", '"company":"BY"'),
        (DE18, "proposal", '"company":"BY","train":"2","price":1'),
        (DE18, "station", '"stop":["F4",0]'),
        (DE18, "run", '"revenue":50,"routes":[{"train":"2","hexes":["F4","G5"],"revenue":50}]'),
    ],
)
def test_an_event_is_stored_again_exactly_as_it_was_read(kinds, tag, facts):
    text = f'{{"type":"{tag}","round":0,"actor":"Ann"' + (f',"facts":{{{facts}}}}}' if facts else "}")
    assert msgspec.json.encode(stored_event(read(kinds, text))).decode() == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"type":"dividend","round":1}', "no event 'dividend'"),
        ('{"type":"taxed"}', "round"),
        ('{"type":"taxed","round":1}', "amount"),
        ('{"type":"taxed","round":1,"facts":{"amount":"lots"}}', "amount"),
        ('{"type":"taxed","round":1,"facts":{"amount":1,"extra":2}}', "extra"),
        ('{"type":"taxed","round":1,"facts":[1]}', "object"),
        ('{"type":"fee_paid","round":1,"facts":{"to":"\xff"}}', "malformed"),
    ],
)
def test_a_malformed_event_is_damage(text, cause):
    with pytest.raises(CorruptData, match=cause):
        read(CRAYON, text)
