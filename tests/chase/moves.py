"""Steps that many tests of the chase take."""


def track(gm, who="Aki", total=30):
    number = gm(f"chase start {who}")["id"]
    return gm(f"chase track {number} --total {total}")


def take(gm, who="Aki", quarry=4, how=""):
    return gm(f"chase strike {track(gm, who)['id']} {quarry} --total 25 --damage-total 18 {how}")


def sheet(gm, hunter, *keys):
    shown = gm(f"hunter show {hunter}")
    return tuple(shown[key] for key in keys)
