"""A link to a drill must give the same problems in every release. Add pins here, but never change one."""

from hashlib import sha256

import pytest

from widgets.school.drills.draws import Draw
from widgets.school.drills.topics import DRILLS, TOPICS, Place
from wmcore import Rules

# Of what was drawn and the answers, so that a problem can be reworded.
FINGERPRINTS = {
    "murphy-to-hit": "bdd3479d82",
    "murphy-h-or-m": "132d21fee1",
    "murphy-multiple-damage": "ba2ed19977",
    "murphy-attack-count": "c0fd201711",
    "murphy-missile": "f214b9d824",
    "murphy-double-damage": "6f7f656055",
    "murphy-stun": "8b562be638",
    "murphy-deflect": "2968847c37",
    "murphy-disarm": "a858b2e507",
    "murphy-hook": "bf75c3834d",
    "murphy-despair": "a8996aaf78",
    "murphy-training": "822c9654c6",
    "davidson-armour": "36bdfad329",
    "davidson-burst": "d7b4f77644",
    "davidson-fouling": "62a4c2f220",
    "davidson-heat": "b73cbce2ea",
    "davidson-transfer": "64661a11be",
    "davidson-sonic": "3ddcce39fd",
    "melik-called-shot": "cc49031d69",
    "melik-charge": "80098738a4",
    "melik-attacks": "ae021d3d05",
    "melik-weeks": "a9786d9681",
    "melik-learning": "78dea2d030",
    "nuttman-to-hit": "e705977e6f",
    "nuttman-halves": "6bd599479c",
    "nuttman-better-hit": "0b7e80dc19",
    "nuttman-soak": "c099088dc3",
    "nuttman-initiative": "1bbc7201cb",
    "t20-range": "559f57af02",
    "t20-critical": "5a07eadaa6",
    "t20-resistance": "46d624a77d",
    "t20-area": "60b68e286b",
    "t20-price": "9129f42756",
}
MIXES = {
    "murphy": "55bf3995d0",
    "davidson": "8373403223",
    "melik": "11ea3aa432",
    "nuttman": "63b8a09493",
    "t20": "ba81945d3b",
    "all": "71b1055afc",
}


def digest(value):
    return sha256(str(value).encode()).hexdigest()[:10]


def fingerprint(kind):
    draws = [Draw(str(Place(kind, 7, number))) for number in range(1, 31)]
    answers = [DRILLS[kind].make(draw, Rules()).written_answer for draw in draws]
    return digest([answers, [list(map(str, draw.made)) for draw in draws]])


def deal(mix):
    return [Place(mix, 7, number).drill.name for number in range(1, 100)]


@pytest.mark.parametrize("kind", DRILLS)
def test_a_kind_draws_what_it_always_has(kind):
    assert fingerprint(kind) == FINGERPRINTS[kind]


@pytest.mark.parametrize("mix", MIXES)
def test_a_mix_is_dealt_as_it_always_was_with_every_kind_once_before_any_twice(mix):
    assert digest(deal(mix)) == MIXES[mix]
    kinds = sorted(one.name for one in TOPICS[mix].drills)
    assert sorted(deal(mix)[: len(kinds)]) == sorted(deal(mix)[len(kinds) : 2 * len(kinds)]) == kinds


def test_no_drill_has_gone_and_none_lacks_a_pin():
    assert set(TOPICS) == {*FINGERPRINTS, *MIXES}


def test_the_first_problems_of_a_link():
    answers = [Place("all", 7, number).problem(Rules()).written_answer for number in range(1, 7)]
    assert answers == ["14 or more", "9", "81\xa0kp", "2 or more", "1", "90%"]


def test_another_seed_gives_other_problems():
    def stories(seed):
        return [Place("murphy-to-hit", seed, number).problem(Rules()).situation for number in range(1, 6)]

    assert stories(1) == stories(1) != stories(2)
