import pytest

from jobmart_loaders import LoadError
from jobmart_loaders.landing.reread_rejects import retry_rejects
from jobmart_loaders.text import lines
from log_lines import T, swf, swf_header, text


def test_spacing_does_not_make_another_job(raw):
    assert raw.load(text(swf_header(), swf(1), "", swf(2))) == (2, 0, 3, 0)
    respaced = text(swf_header(), "   " + swf(1).replace(" ", "\t"), swf(2, run="100.00").replace(" ", "   "))
    assert raw.load("\ufeff" + respaced.replace("\n", "\r\n")) == (0, 2, 2, 0)


def test_each_job_is_under_the_header_above_it_whichever_batch_that_was_in(raw, monkeypatch):
    monkeypatch.setattr(lines, "BATCH_LINES", 2)
    raw.load(text(swf_header(8), swf(1), swf(2), swf_header(16, T + 5), swf(1)))
    assert raw.query(
        f"select job_number, unix_start_time - {T}, max_procs from raw.swf_record order by line_number"
    ) == [
        (1, 0, 8),
        (2, 0, 8),
        (1, 5, 16),
    ]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (swf(2)[:20], "it may be cut short"),
        (swf(2) + " 5", "it has 19 fields, not 18"),
        (swf(2) + swf(3), "two lines run together"),
        (swf(2, run="1,5"), 'field 4 is not a number in range: "1,5"'),
        (swf(2, run="nan"), "field 4 is not a number"),
        (swf(2, submit=-1), "no submit time"),
        (swf(2.5), "not a whole number"),
    ],
)
def test_a_malformed_line_is_rejected_also_when_it_is_tried_again(raw, line, reason):
    assert raw.load(text(swf_header(), swf(1), line, swf(4))) == (2, 0, 2, 1)
    assert retry_rejects(raw.connection, None).still_rejected == 1
    ((number, found),) = raw.query("select line_number, reason from raw.reject")
    assert number == 4
    assert reason in found


def test_a_log_must_say_when_it_began_unless_its_times_are_epoch_seconds(raw):
    with pytest.raises(LoadError, match="UnixStartTime"):
        raw.load(text("; MaxProcs: 8", swf()))
    assert raw.load(text(swf(submit=T))) == (1, 0, 0, 0)


def test_a_cut_last_number_gives_way_to_the_whole_line(raw):
    log = text(swf_header(), swf(1), swf(2, think=125))
    raw.load(log[:-2], "log")
    raw.load(log, "log")
    assert raw.query("select think_time from raw.swf_record order by job_number") == [-1, 125]
