"""The timeline draws chases from their outlines, which must follow every correction."""


def chases(gm):
    spans = (span for lane in gm("timeline") for span in lane["spans"])
    return [(span["from"], span["region"]) for span in spans if span["kind"] == "chase"]


def test_a_chase_follows_its_corrections(glass):
    glass("advance 5", "chase start Akane --region Elderwood --on 2", "chase track 1 --total 3")
    assert chases(glass) == [(2, "Elderwood")]
    glass("chase edit 1 --region Thornmere")
    assert chases(glass) == [(2, "Thornmere")]
    glass("chase retire 1")
    assert chases(glass) == []
    glass("undo")
    assert chases(glass) == [(2, "Thornmere")]
    glass("undo", "undo", "undo")
    assert chases(glass) == []
