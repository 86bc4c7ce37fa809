def test_renaming_a_list_does_not_copy_it_and_asks_before_it_takes_anothers_name(client, store):
    client.send("/_/phase-lists", name="Ours", phase=["set3"])
    client.send("/_/phase-lists", name="Oma’s", phase=["run4"])
    for _ in range(2):
        client.send("/_/phase-lists", was="Ours", name="Sunday", phase=["set4"])
    assert store.phase_lists.all() == {"Oma’s": ["run4"], "Sunday": ["set4"]}
    taking = {"was": "Sunday", "name": "Oma’s", "phase": ["set4"]}
    assert "already a list" in client.send("/_/phase-lists", **taking).json["message"]
    assert list(store.phase_lists.all()) == ["Oma’s", "Sunday"]
    client.send("/_/phase-lists", **taking, replaces="Oma’s")
    assert store.phase_lists.all() == {"Oma’s": ["set4"]}


def test_a_list_takes_a_hundred_phases_rainbow_sets_and_phases_without_wilds(client, store):
    def refusal(*phases):
        return client.send("/_/phase-lists", name="Long", phase=list(phases)).json.get("message", "")

    assert "1 to 100 phases" in refusal(*["set3"] * 101)
    assert "4 cards at most" in refusal("rainbow-set5")
    assert "not a group" in refusal("no-wilds")
    assert not refusal(*["rainbow-set4+run4+no-wilds"] * 100)
    assert store.phase_lists.all() == {"Long": ["rainbow-set4+run4+no-wilds"] * 100}
    assert client.get("/phase-lists?name=Long").text.count('value="no-wilds" checked') == 100
