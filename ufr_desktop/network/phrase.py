"""The phrase that a host and a visitor compare: 64 bits of the host's fingerprint, and a ticket."""

_WORDS = """
acorn almond amber anchor anvil apple apron arrow autumn badger bagpipe bakery balloon bamboo banjo barley
barrel basket beacon beaver beetle bell berry bishop blanket blossom boiler bonnet border bottle boulder
bramble bridge bronze bucket buffalo butter cabin cactus camel candle canoe canyon captain carpet carrot
castle cattle cedar cellar chalk cheese cherry chimney cider cinder circus clover cobalt coffee comet
compass copper coral cotton crayon cricket crown crystal cushion daisy desert diamond doctor dolphin donkey
dragon drum eagle elbow emerald engine falcon feather fennel ferry fiddle flannel flute forest fossil
fountain fox freight frost furnace galley garden garlic giant ginger glacier goblin granite grape gravel
griffin guitar hammer harbor harvest hazel hedge helmet heron honey hornet hunter iceberg indigo island
ivory jacket jaguar jasmine jelly journey jungle kettle kitten ladder lagoon lantern leather lemon leopard
lettuce lily linen lion lizard lobster lumber magnet mango maple marble market meadow melon mermaid mirror
mitten monkey morning muffin mustard needle nickel nutmeg oasis ocean olive onion orange orchard ostrich
otter oyster paddle palace panda parrot peach pebble pelican pencil pepper piano pickle pigeon pillow pirate
planet plum pony potato pudding pumpkin puzzle quartz queen quilt rabbit radish rainbow raven ribbon river
robin rocket ruby saddle saffron sailor salmon satchel scarf shadow shovel signal silver sparrow spider
spinach spruce squirrel station sugar summer sunset swan temple thimble thunder ticket tiger tomato topaz
tractor trumpet tulip tunnel turnip turtle umbrella unicorn valley velvet village violet volcano wagon
walnut walrus weasel whistle willow window winter wizard wolf yarrow yellow zebra zephyr
"""
WORDS = _WORDS.split()  # one for each value of a byte


def phrase_of(fingerprint: str, ticket: int) -> str:
    return " ".join([*(WORDS[byte] for byte in bytes.fromhex(fingerprint)[:8]), str(ticket)])
