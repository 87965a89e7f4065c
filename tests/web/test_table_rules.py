"""The rules and their corners, played through HTTP."""

import pytest

from tests.web.table_client import NAMES, Phone, hands


@pytest.fixture
def server(module_server):
    return module_server


@pytest.mark.parametrize(
    ("players", "deal", "bunch", "peels", "final_hand", "left"),
    [
        (1, 21, 123, 123, 144, 0),
        (2, 21, 102, 51, 72, 0),
        (3, 21, 81, 27, 48, 0),
        (4, 21, 60, 15, 36, 0),
        (5, 15, 69, 13, 28, 4),
        (6, 15, 54, 9, 24, 0),
        (7, 11, 67, 9, 20, 4),
        (8, 11, 56, 7, 18, 0),
    ],
)
def test_a_classic_hand(server, players, deal, bunch, peels, final_hand, left):
    phone = Phone.at_new_table(server, players)
    table = phone.look()
    assert (table["phase"], hands(table), table["bunch"]) == ("ready", [deal] * players, bunch)
    phone.call("split")
    for peels_left in reversed(range(peels)):
        table = phone.call("peel")
        assert table["peels_left"] == peels_left
    assert (hands(table), table["bunch"]) == ([final_hand] * players, left)
    error = phone.refused("peel")
    assert error["code"] == "bunch_too_small" and "call BANANAS" in error["message"]
    assert phone.call("bananas", player="North")["caller"] == "North"
    table = phone.call("ruling", verdict="bananas")
    assert (table["phase"], table["winners"], table["match_winners"]) == ("over", ["North"], ["North"])


def test_there_is_no_partial_peel(server):
    phone = Phone.in_play(server, 4)
    assert phone.refused("peel", count=16)["code"] == "bunch_too_small"
    assert phone.call("peel", count=15)["bunch"] == 0


def test_a_dump_needs_three_tiles_before_one_goes_back(server):
    phone = Phone.in_play(server)
    phone.call("recount", bunch=3)
    table = phone.call("dump", player="South")
    assert (table["bunch"], hands(table)) == (1, [21, 23])
    phone.call("recount", bunch=2)
    assert phone.refused("dump", player="South")["code"] == "bunch_too_small"


def test_a_hand_in_which_nobody_tapped_a_peel(server):
    phone = Phone.in_play(server, 5)
    assert phone.look()["players"][1]["must_insist"]
    assert phone.refused("bananas", player="South")["code"] == "peels_left"
    table = phone.call("bananas", player="South", force=True)
    assert (hands(table), table["bunch"]) == ([28] * 5, 4)
    assert phone.call("ruling", verdict="bananas")["winners"] == ["South"]


def test_a_missed_dump_does_not_convict(server):
    phone = Phone.in_play(server, letters="A4 C2 S2 T2", deal=2)
    # North really dumped once and then peeled twice, which emptied the bunch and left six tiles in hand.
    phone.call("peel", count=2)
    assert phone.call("bananas", player="North", force=True)["players"][0]["tiles"] == 5
    ruling = phone.judge(rows=["CATS", "A...", "T..."])
    assert ruling["verdict"] == "check"
    assert [(problem["kind"], problem["certain"]) for problem in ruling["problems"]] == [
        ("tile_count", False)
    ]
    assert phone.call("recount", hands={"North": 6, "South": 4})["ruling"]["verdict"] == "bananas"
    assert phone.call("ruling", verdict="bananas")["winners"] == ["North"]


def test_a_rotten_banana_opens_peeling_again(server):
    phone = Phone.in_play(server, 4)
    phone.call("bananas", player="East", force=True)
    table = phone.call("ruling", verdict="rotten")
    assert (table["phase"], table["bunch"], table["peels_left"]) == ("playing", 36, 12)
    assert table["players"][2] | {"open_calls": []} == {
        "name": "East", "tiles": 0, "out": True, "rotten": True, "left": False, "wins": 0,
        "open_calls": [], "must_insist": False, "id": "East", "most_held": 0, "grid": None,
        "deal": 21, "min_length": 2, "dictionary": "english", "handicap": {}, "handicap_line": None,
    }  # fmt: skip
    for call in ("peel", "dump", "bananas"):
        assert phone.refused(call, player="East")["code"] == "player_out"
    assert hands(phone.call("peel", count=12)) == [48, 48, 0, 48]
    phone.win("North")
    assert hands(phone.call("split")) == [21] * 4


def test_the_last_active_player_wins(server):
    phone = Phone.in_play(server)
    phone.call("bananas", player="North", force=True)
    table = phone.call("ruling", verdict="rotten")
    assert (table["phase"], table["winners"]) == ("over", ["South"])


@pytest.mark.parametrize(("verdict", "winners"), [("bananas", ["South"]), ("rotten", [])])
def test_the_last_player_can_be_made_to_finish_alone(server, verdict, winners):
    phone = Phone.in_play(server, finish_alone=True)
    phone.call("bananas", player="North", force=True)
    assert phone.call("ruling", verdict="rotten")["peels_left"] == 72
    phone.call("bananas", player="South", force=True)
    table = phone.call("ruling", verdict=verdict)
    assert (table["phase"], table["winners"], table["match_winners"]) == ("over", winners, winners)


@pytest.mark.parametrize("stop", [{"call": "pause"}, {"call": "bananas", "player": "North", "force": True}])
def test_no_play_during_a_pause_or_an_inspection(server, stop):
    phone = Phone.in_play(server, variant="cafe", peel=False)
    table = phone.call(**stop)
    for call in ("peel", "dump", "bananas"):
        assert phone.refused(call, player="South")["code"] == "wrong_phase"
        assert call not in table["players"][1]["open_calls"]
    table = phone.call("resume") if stop["call"] == "pause" else phone.call("ruling", verdict="dismissed")
    assert (table["phase"], table["caller"], hands(table)) == ("playing", None, [21, 21])


@pytest.mark.parametrize("variant", ["classic", "smoothie", "cafe", "solitaire"])
def test_a_table_of_one_plays_solitaire(server, variant):
    phone = Phone.in_play(server, 1, variant=variant)
    assert phone.look()["settings"]["variant"] == "solitaire"
    phone.call("peel")
    assert hands(phone.call("dump", player="North")) == [24]
    assert hands(phone.call("bananas", player="North")) == [144]
    table = phone.call("ruling", verdict="rotten")
    assert (table["phase"], hands(table), table["players"][0]["out"]) == ("playing", [144], False)
    assert phone.win("North")["winners"] == ["North"]


@pytest.mark.parametrize(("players", "each", "aside"), [(2, 72, 0), (5, 28, 4), (7, 20, 4), (8, 18, 0)])
def test_smoothie_shares_out_the_set(server, players, each, aside):
    phone = Phone.in_play(server, players, variant="smoothie", finish_alone=True)
    table = phone.look()
    assert (hands(table), table["bunch"], table["set_aside"]) == ([each] * players, 0, aside)
    assert phone.refused("peel")["code"] == "no_peel"
    assert phone.refused("dump", player="North")["code"] == "no_dump"
    phone.call("bananas", player="North")
    table = phone.call("ruling", verdict="rotten")
    assert (table["bunch"], table["set_aside"]) == (0, aside + each)


def test_cafe_ends_whatever_the_bunch_holds(server):
    phone = Phone.in_play(server, variant="cafe")
    assert phone.refused("peel")["code"] == "no_peel"
    phone.call("dump", player="North")
    table = phone.call("bananas", player="North")
    assert (table["phase"], table["bunch"], hands(table)) == ("judging", 100, [23, 21])


@pytest.mark.parametrize(("players", "needed"), [(7, "147"), (8, "168")])
def test_cafe_for_seven_or_eight_needs_the_double_set(server, players, needed):
    response = server.post("/api/tables", json={"players": NAMES[:players], "variant": "cafe"})
    assert response.status_code == 400 and needed in response.json()["error"]["message"]
    assert Phone.at_new_table(server, players, variant="cafe", set="double").look()["bunch"] == 288 - int(
        needed
    )


def test_a_game_of_ones_own(server):
    phone = Phone.in_play(
        server, variant="custom", letters={"a": 20, "ñ": 10}, deal=4, dump_give=5, dump_take=6, min_length=3
    )
    assert phone.refused("dump", player="North")["code"] == "hand_too_small"
    phone.call("peel")
    table = phone.call("dump", player="North")
    assert (hands(table), table["bunch"], table["settings"]["letters"]) == ([6, 5], 19, {"A": 20, "Ñ": 10})
    assert phone.word("AA")["reason"] == "too_short"


@pytest.mark.parametrize("variant", ["classic", "smoothie", "cafe"])
def test_a_stalemate_can_be_tied(server, variant):
    phone = Phone.in_play(server, 3, variant=variant)
    assert phone.refused("stalemate", unused={"North": 2, "South": 5})["code"] == "counts_missing"
    table = phone.call("stalemate", unused={"north": 2, "South": 5, "East": 2})
    assert table["winners"] == table["match_winners"] == ["North", "East"]
    assert [player["wins"] for player in table["players"]] == [1, 0, 1]


def test_a_player_who_is_out_cannot_win_a_stalemate(server):
    phone = Phone.in_play(server, 3)
    phone.call("leave", player="North")
    assert phone.call("stalemate", unused={"North": 0, "South": 5, "East": 2})["winners"] == ["East"]


def test_a_match_ends_when_the_leader_cannot_be_caught(server):
    phone = Phone.at_new_table(server, best_of=5)
    for winner in ("North", "South", "North", "North"):
        assert phone.call("split")["match_winners"] == []
        table = phone.win(winner)
    assert (table["hand"], table["match_winners"]) == (4, ["North"])
    assert table["last_call"]["text"].endswith("North wins the hand. North wins the match.")
    table = phone.call("split")
    assert (table["match"], table["hand"], table["match_winners"]) == (2, 1, [])
    assert [player["wins"] for player in table["players"]] == [0, 0]
    assert phone.call("undo")["match_winners"] == ["North"]


def test_a_match_that_can_still_be_tied_goes_on(server):
    phone = Phone.in_play(server, best_of=2)
    assert not phone.win("North")["match_over"]
    phone.call("split")
    assert phone.win("South")["match_winners"] == ["North", "South"]


def test_a_solitaire_match_runs_to_its_last_hand(server):
    phone = Phone.in_play(server, 1, best_of=2)
    assert not phone.win("North")["match_over"]
    phone.call("split")
    table = phone.call("stalemate", unused={"North": 3})
    assert (table["winners"], table["match_winners"]) == ([], ["North"])


def test_leaving_and_joining(server):
    phone = Phone.in_play(server, 5, best_of=5)
    table = phone.call("leave", player="East")
    assert (table["bunch"], table["players"][2]["left"], table["players"][2]["rotten"]) == (84, True, False)
    assert phone.refused("join", player="Zed")["code"] == "wrong_phase"
    assert phone.refused("rename", player="North", name="Zed")["code"] == "wrong_phase"
    phone.win("North")
    assert phone.refused("join", player=" s OUTH")["code"] == "duplicate_name"
    assert phone.call("rename", player="north", name="  Mary   Ann ")["winners"] == ["Mary Ann"]
    phone.call("leave", player="Ann")
    phone.call("join", player="Zed")
    table = phone.call("split")
    assert [(p["name"], p["tiles"], p["wins"]) for p in table["players"]] == [
        ("Mary Ann", 21, 1), ("South", 21, 0), ("West", 21, 0), ("Zed", 21, 0),
    ]  # fmt: skip


def test_joining_or_leaving_before_split_deals_again(server):
    phone = Phone.at_new_table(server, 4)
    assert hands(phone.call("join", player="Zed")) == [15] * 5
    assert hands(phone.call("leave", player="North")) == [21] * 4


def test_a_player_left_alone_wins_and_then_plays_solitaire(server):
    phone = Phone.in_play(server, variant="smoothie", best_of=5)
    table = phone.call("leave", player="North")
    assert table["winners"] == table["match_winners"] == ["South"]
    assert phone.refused("leave", player="South")["code"] == "last_player"
    table = phone.call("split")
    assert (table["settings"]["variant"], table["bunch"]) == ("solitaire", 123)


@pytest.mark.parametrize(
    ("players", "variant", "code"),
    [(8, "classic", "too_many_players"), (6, "cafe", "set_too_small"), (1, "solitaire", "too_many_players")],
)
def test_nobody_joins_a_full_table(server, players, variant, code):
    phone = Phone.at_new_table(server, players, variant=variant)
    assert "join" not in phone.look()["open_calls"]
    assert phone.refused("join", player="Zed")["code"] == code


@pytest.mark.parametrize(
    ("players", "variant", "bunch", "missing", "hint", "fixed"),
    [
        (3, "classic", 75, 6, "Two peels not entered?", [23, 23, 23]),
        (3, "classic", 84, -3, "One peel entered by mistake?", [20, 20, 20]),
        (3, "classic", 79, 2, "One dump by North not entered?", [23, 21, 21]),
        (3, "classic", 76, 5, "One peel and one dump by North not entered?", [24, 22, 22]),
        (2, "cafe", 98, 4, "Two dumps by North not entered?", [25, 21]),
        (2, "classic", 101, 1, "1 tile on the floor, or still in the pouch?", None),
    ],
)
def test_a_recount_offers_the_likely_cause(server, players, variant, bunch, missing, hint, fixed):
    phone = Phone.in_play(server, players, variant=variant)
    table = phone.call("recount", bunch=bunch)
    assert (table["missing"], table["hints"][0]["message"]) == (missing, hint)
    if fixed:
        table = phone.call(**table["hints"][0]["call"])
        assert (hands(table), table["missing"], table["hints"]) == (fixed, 0, [])
    else:
        assert table["hints"][0]["call"] is None


def test_undo_goes_all_the_way_back(server):
    moving_on = {"version", "last_call", "latest_calls", "applied", "same_as", "clock"}

    def books(table):
        return {key: table[key] for key in table.keys() - moving_on}

    phone = Phone.at_new_table(server, 3, best_of=3)
    earlier = []
    for call in (
        {"call": "rename", "player": "East", "name": "Eve"},
        {"call": "split"},
        {"call": "peel", "count": 3},
        {"call": "dump", "player": "Eve"},
        {"call": "recount", "bunch": 9},
        {"call": "pause"},
        {"call": "resume"},
        {"call": "ban", "word": "qi"},
        {"call": "bananas", "player": "Eve", "force": True},
        {"call": "ruling", "verdict": "rotten"},
        {"call": "leave", "player": "South"},
        {"call": "configure", "drop_slurs": True},
        {"call": "split"},
    ):
        earlier.append(phone.look())
        version = phone.call(**call)["version"]
    for before in reversed(earlier):
        table = phone.call("undo", seen=version)
        assert books(table) == books(before) and table["version"] == version + 1
        version += 1
    assert phone.refused("undo")["code"] == "nothing_to_undo"


@pytest.mark.parametrize(
    ("counts", "causes", "bunch", "fixed"),
    [
        (
            [{"hands": {"North": 23}}],
            ["Two peels not entered?", "One dump by North not entered?"],
            75,
            [23] * 3,
        ),
        ([{"hands": {"North": 20}}], ["One peel entered by mistake?"], 84, [20] * 3),
        ([{"hands": {"North": 23, "South": 21}}], ["One dump by North not entered?"], 79, [23, 21, 21]),
        ([{"bunch": 75}, {"hands": {"South": 23}}], ["Two peels not entered?"], 75, [23] * 3),
    ],
)
def test_a_likely_cause_agrees_with_every_count(server, counts, causes, bunch, fixed):
    phone = Phone.in_play(server, 3)
    for count in counts:
        phone.call("recount", **count)
    *hints, _elsewhere = phone.look()["hints"]
    assert [hint["message"] for hint in hints] == causes
    table = phone.call(**hints[0]["call"])
    assert (table["bunch"], hands(table), table["missing"]) == (bunch, fixed, 0)


def test_the_history_says_where_a_rotten_smoothies_tiles_go(server):
    phone = Phone.in_play(server, 3, variant="smoothie")
    phone.call("bananas", player="North")
    assert "48 tiles are set aside" in phone.call("ruling", verdict="rotten")["last_call"]["text"]
