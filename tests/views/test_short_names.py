from tretten_replay.views.short_names import short_names, with_short_names


def test_only_names_that_would_look_alike_keep_their_ends():
    names = ["Alexandra Johansen", "Alexandra Johanberg", "Bartholomew Fjellstad", "Bo"]
    assert short_names(names) == ["Alexandra…sen", "Alexandra…erg", "Bartholomew F…", "Bo"]


def test_names_that_differ_only_in_the_middle_get_their_seats():
    assert short_names(["Alexandra Jo A Berg", "Alexandra Jo B Berg"], 8) == [
        "Alexan…1",
        "Alexan…2",
    ]


def test_wide_letters_count_double():
    assert short_names(["阮氏明開" * 3, "Bo"], 7) == ["阮氏明…", "Bo"]


def test_a_name_inside_a_longer_one_is_left_alone():
    players = ["Alexandra", "Alexandra Berg"]
    assert with_short_names("Alexandra Berg beats Alexandra", players, 9) == (
        "Alexandr… beats Alexandra"
    )
