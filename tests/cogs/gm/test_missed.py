"""What a player was not told stays out of their log, and out of the bot's later answers."""

JUMP = '/jump course:Sol-Tau skill:14 dice:"3 3 4" ship:Kestrel'


def test_the_owners_log_of_a_waiting_mishap_names_no_secret(table):
    table.ann("/ship add name:Kestrel")
    table.gm("/gm setup channel:gm-room")
    table.gm("/flightplan new name:Ambush hidden:true")
    table.gm("/flightplan add plan:Ambush kind:transfer body:Earth")
    table.gm('/flightplan fly plan:Ambush ship:Kestrel skill:60 dice:"77 3"')
    assert "Ambush" in table.gm("/gm queue")
    for story in (table.ann("/log"), table.ann("/recap")):
        assert "Kestrel" in story and "Ambush" not in story


def test_repeating_what_a_ship_did_while_hidden_tells_nothing_of_it(table):
    table.ann("/ship add name:Kestrel")
    table.gm("/gm hide ship:Kestrel")
    table.gm(JUMP)
    table.gm("/gm hide ship:Kestrel hidden:false")
    back = table.ann(JUMP)
    assert back.public and "Arrived at Sol" in back
