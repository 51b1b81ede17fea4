"""After random play, a party's view holds all that it did and was told, and no more.

What is expected is read straight from the journal, without the index that the projection uses.
"""

from collections import Counter

import pytest

from rules.records.chase import Chase
from rules.records.groups import PartyChange
from rules.records.populations import Effect, PopulationFact
from rules.records.search import Hunt
from rules.records.travel import Journey, Reveal
from rules.records.world import Creature, Note, Party, Raid, Region, Reminder
from rules.state.history import latest_versions
from rules.world.inheritance import regroupings
from tests.players.play import play


def standing(ledger, kind):
    return [record for record in latest_versions(ledger.past(), kind) if not record.retired]


def shares(campaign, party, other, record):
    """Whether the party is the other, or had the record from it by splits and merges."""
    knowing = {other}
    for each in regroupings(campaign):
        if each.party in knowing and campaign.index().moment(record) < campaign.index().moment(each):
            knowing.add(each.heir)
    return party in knowing


def steps_of(ledger, party):
    """The day of each, and words that it must hold."""
    campaign = ledger.campaign
    for hunt in standing(ledger, Hunt):
        if hunt.party == party.id:
            beast, region = (
                campaign.require(Creature, hunt.creature).name,
                campaign.require(Region, hunt.region).name,
            )
            if hunt.reached:
                yield hunt.started, f"{beast} in {region}"
            yield from ((save.day, "On ") for save in hunt.saves)
            if hunt.fate or hunt.abandoned:
                yield hunt.ended, hunt.fate or "gave up"
    for journey in standing(ledger, Journey):
        if journey.party == party.id:
            yield journey.started, "set out"
            if journey.ended is not None:
                yield (
                    journey.ended,
                    "stopped" if journey.stopped else "came to" if journey.stepped else "arrived",
                )
    for reveal in standing(ledger, Reveal):
        if reveal.found and reveal.party == party.id:
            yield reveal.day, "found Ford"
    for chase in standing(ledger, Chase):
        if party.id in chase.parties and not chase.in_progress:
            yield chase.day, "gave chase"
    for fact in standing(ledger, PopulationFact):
        if fact.party == party.id and fact.effect in ("killed", "captured", "released"):
            yield fact.day, f"{party.name} {fact.effect}"
        elif fact.party == party.id and fact.effect is Effect.SLAUGHTER:
            yield fact.day, "that they held captive"
        elif fact.party == party.id and fact.effect is Effect.GIFT:
            yield fact.day, f"to {fact.recipient}, for"
    for change in standing(ledger, PartyChange):
        if change.party == party.id and change.kind in ("gain", "loss"):
            yield change.day, change.why or "lost"
    for note in standing(ledger, Note):
        if any(shares(campaign, party.id, each, note) for each in note.parties) or (
            note.public and not note.parties
        ):
            yield note.day, note.text.replace("[[Villain|A stranger]]", "A stranger")
    for each in regroupings(campaign):
        if party.id in (each.party, each.heir):
            yield each.day, "joined" if each.merged else "split"
    yield from ((each.day, each.text) for each in campaign.all(Reminder) if each.public and not each.retired)
    for raid in standing(ledger, Raid):
        if raid.public or any(shares(campaign, party.id, each, raid) for each in raid.told):
            yield raid.day, f"was {raid.kind}"
            if raid.kind == "besieged" and raid.until is not None:
                yield raid.until, "was lifted"


@pytest.mark.parametrize("seed", range(4, 7))
def test_nothing_that_a_party_did_is_missing_from_its_view(gm, seed):
    parties = play(gm, seed)
    ledger, checked = gm.ledger, Counter()
    for name in parties:
        party, gms = ledger.campaign.named(Party, name), gm(f"party show {name}")
        told, known = gm(f"recap {name} --all"), gm(f"knowledge {name}")
        steps = Counter(step for step in steps_of(ledger, party) if step[0] <= gms["day"])
        assert Counter(item["day"] for item in told["items"]) == Counter(day for day, _ in steps.elements())
        checked.update(words for _, words in steps.elements())
        for (day, words), times in steps.items():
            assert sum(item["day"] == day and words in item["text"] for item in told["items"]) >= times

        assert (known["day"], known["lairs"]) == (gms["day"], gms["lairs"])
        assert [each["amount"] for each in known["supplies"]] == [
            each["amount"] for each in gm(f"supply list {name}")
        ]
        assert known["hex"] == gms["hex"]
        assert sorted(known["hexes"]) == sorted(gm(f"fog show {name}"))
        held = {each["name"]: each["count"] for each in gm("creature captives") if each["party"] == name}
        assert {each["name"]: each["count"] for each in known["captives"]} == held
        met = {each["name"]: range(each["first"], each["last"] + 1) for each in known["creatures"]}
        for hunt in standing(ledger, Hunt):
            beast = ledger.campaign.require(Creature, hunt.creature).name
            if hunt.party == party.id and hunt.started <= gms["day"]:
                assert f"{beast} in {ledger.campaign.require(Region, hunt.region).name}" in told["markdown"]
                assert all(
                    save.day in met[beast] for save in hunt.saves if save.found and save.day <= gms["day"]
                )

    assert len(parties) >= 2 and checked.total() >= 60, "Little was played, so this proved little."
    for words in ("On ", "set out", "arrived", "gave chase", "split", "joined"):
        assert checked[words], f"No step with “{words}” was checked."
