from log_lines import lsf, text


def test_other_events_are_skipped_and_damage_is_rejected(raw):
    others = '"JOB_RESIZE" "10.1" 5 1', '"JOB_FINISH2" "10.1" 5 1 "a" "b"'
    damaged = lsf()[:150], lsf().replace(' 2 "a"', ' two "a"'), lsf() + lsf(2), "nonsense", lsf().replace("7.5", "x")
    assert raw.load(text(lsf(), *others, *damaged)) == (1, 0, 2, 5)


def test_the_whole_line_replaces_one_cut_anywhere_in_its_tail(raw):
    whole = lsf(request="a b")
    for cut in range(len(whole) - 150, len(whole), 13):
        raw.load(whole[:cut])
    raw.load(text(whole))
    assert raw.query("select load_id = (select max(load_id) from raw.load) from raw.lsf_record") == [True]
