def test_a_worsening_cloud_gathers_debris_until_a_break(clouded):
    for _ in range(3):
        r = clouded.ann("/cloud dice:6")
    assert "debris −1" in r.has(visibility_km=10, debris=1)
    clouded.ann('/cloud moving:true skill:14 dice:"2 3 3 3"').has(target=9, visibility_km=30, debris=0)


def test_a_ship_that_waits_takes_no_modifier(clouded):
    assert "moving:true" in (r := clouded.ann("/cloud modifier:2")) and r.refused


def test_a_torch_in_a_cloud_risks_a_collision(kestrel):
    kestrel.gm("/gm set add:cloud")
    kestrel.ann("/cloud dice:2")
    line = "/transit distance:1 skill:14 pilot:12"
    assert "37.5% a collision" in kestrel.ann(f"{line} preview:true")
    r = kestrel.ann(f'{line} dice:"3 3 3 3 3 3 4 4 4"').has(cloud_target=11, collided=True)
    assert "damaged in a collision" in r
