SHEET = "Game: d\nPlayers: Ada, Bo\nDate: 2026-01-01\nWinner: Ada\nDate: 2026-02-02\nWinner: Bo\n"


def test_a_later_date_is_kept_by_a_sheet_and_owned_up_to_by_a_spreadsheet(tretten):
    tretten("import", "-", input=SHEET)
    sheet = tretten("export", "--format", "sheet").stdout
    standings = tretten("stats", "-", "--since", "2026-02-01", "--json", input=sheet).objects
    assert {each["player"]: each["wins"] for each in standings} == {"Ada": 0, "Bo": 1}
    assert "later dates" in tretten("export", "--format", "csv").stderr
