"""The ledger's fixed types and fields, on which scripts outside the project depend."""

REALMS = ("iron-dragon", "eurorails")
PURSES = ("gp", "ecu-iron-dragon", "ecu-ship", "ecu-eurorails")
# fmt: off
REASONS = (
    "start", "build", "upgrade", "foreman", "bribe", "fee", "delivery", "tax", "spell", "boarding",
    "exchange", "transfer", "freight", "waiting", "dismissed", "loan", "repayment", "restart",
)
# fmt: on

# Each field has a type, or a tuple of its values.
FIELDS = {
    "money": {"purse": PURSES, "amount": int, "reason": REASONS},
    "delivered": {"load": str, "home": REALMS, "city": str, "listed": int, "paid": int},
    "ship_hired": {"direction": ("outbound", "homebound"), "speed": int, "corner": str | None},
    "ship_cast_off": {"load": str | None, "ecu": int, "spells": int},
    "ship_rolled": {"dice": list},
    "ship_delayed": {},
    "ship_declared": {"to": str},
    "ship_landed": {"port": str},
    "ship_met": {"port": str},
    "ship_forfeited": {},
    "ship_left": {"cause": ("met", "forfeit", "dismissed", "resigned")},
}


def check_row(row):
    """Gives the row's fixed fields."""
    assert row["realm"] in (*REALMS, "lane") and row["company"] and isinstance(row["round"], int)
    fields = FIELDS.get(row["type"], {})
    for name, kind in fields.items():
        assert row[name] in kind if isinstance(kind, tuple) else isinstance(row[name], kind), row
    if row["type"] == "money":
        assert row["amount"] and ("city" in row) == (row["reason"] in ("exchange", "spell")), row
    if row["type"] == "ship_rolled":
        assert len(row["dice"]) == 3 and set(row["dice"]) <= set(range(1, 7))
    return {name: row[name] for name in fields}
