"""Short words for what people do at a kept table."""


def shoot(person, shooter, *targets, options=None, **dice):
    return person("act", shooter=shooter, weapon="gun", targets=targets, options=options or {}, dice=dice)


def choices(person, event):
    """The id of each, by token and label."""
    reactions = person("card", event=event["seq"], formats=[]).get("reactions", [])
    return {(each["token"], c["label"]): c["id"] for each in reactions for c in each["choices"]}


def click(person, event, token, label):
    """The fields of the frame that its button would send."""
    return {"event": event["card"], "token": token, "choice": choices(person, event)[token, label]}


def react(person, event, token, label):
    return person("react", **click(person, event, token, label))


def edit(gm, token, **fields):
    gm("put_sheet", sheet=gm[token] | {"fields": gm[token]["fields"] | fields})


def grit(gm, token):
    return gm[token]["fields"]["grit"]


def loaded(gm, token):
    return gm[token]["weapons"][0]["loaded"]


def numbers(sheets):
    """With the defaults that a condition or a jam leaves spelt out."""
    return [
        ({"conditions": []} | sheet["fields"], [{"jammed": False} | weapon for weapon in sheet["weapons"]])
        for sheet in sheets
    ]
