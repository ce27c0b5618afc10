"""load_log reads dates as they are written, and never guesses between day and month."""

import pandas as pd
import pytest

from reco_helpers.files import load_log
from reco_helpers.paths import DATA


@pytest.fixture
def load(tmp_path):
    def write_and_load(text, **options):
        path = tmp_path / "reads.csv"
        path.write_text(text, encoding="utf-8")
        return load_log(path, **options)

    return write_and_load


def dated(*dates, column="date"):
    return f"user;item;{column}\n" + "".join(f"u{n};a;{each}\n" for n, each in enumerate(dates))


def times(log):
    return [str(time) for time in log.to_frame()["time"]]


SPELLINGS = [
    "2026-03-31 14:05",
    "2026-03-31T16:05:00+02:00",
    "2026-03-31 14:05:00",
    "2026-03-31T14:05:00.000Z",
    "2026-03-31 19:35:00 +0530",
    "2026-03-31 14:05:00 UTC",
    "2026-03-31 02:05 PM",
    "2026/3/31 14:05",
    "20260331140500",
    "31/03/2026 14:05",
    "31.03.26 14h05",
    "31/03/2026 16:05:00 +02:00",
    "31/03/2026 16:05 GMT+2",
    "mar. 31 mars 2026 14:05",
    "mardi 31 mars 2026 à 14 h 05",
    "Tue, 31 Mar 2026 16:05:00 CEST",
    "March 31st, 2026 2:05 pm",
    "31/Mar/2026:09:05:00 -0500",
    "1774965900",
    "1774965900.0",
    "1774965900000",
    "1774965900000000",
]


@pytest.mark.parametrize("value", [*SPELLINGS, "3/31/2026 2:05:00 PM"])
def test_spellings_of_one_moment(load, value):
    assert times(load(dated(value))) == ["2026-03-31 14:05:00"]


def test_spellings_and_zones_may_be_mixed(load):
    assert set(times(load(dated(*SPELLINGS)))) == {"2026-03-31 14:05:00"}


@pytest.mark.parametrize("value", ["1er août 2026", "1 AOUT 2026", "01-Aug-26", "20260801"])
def test_days_alone(load, value):
    assert times(load(dated(value))) == ["2026-08-01 00:00:00"]


def test_day_and_month_are_never_guessed(load):
    with pytest.raises(ValueError, match="row 3 .'01/02/2026'.*day_first=True"):
        load(dated("01/01/2026", "01/02/2026"))
    assert times(load(dated("01/02/2026"), day_first=True)) == ["2026-02-01 00:00:00"]
    assert times(load(dated("01/02/2026"), day_first=False)) == ["2026-01-02 00:00:00"]
    assert times(load(dated("2026-01-02"), day_first=True)) == ["2026-01-02 00:00:00"]
    with pytest.raises(ValueError, match="day_first=True doesn't fit the date in row 3"):
        load(dated("01/02/2026", "01/13/2026"), day_first=True)


@pytest.mark.parametrize(("last", "month"), [("13/02/2026", 2), ("02/13/2026", 1)])
def test_the_last_date_of_a_long_log_settles_the_order(load, last, month):
    assert load(dated(*["01/02/2026"] * 70_000, last)).to_frame()["time"][0].month == month


@pytest.mark.parametrize(
    "header",
    [
        "user_id,item_id,created_at",
        "userId,movieId,timestamp",
        "Lecteur,Réf,Lu le",
        "id_utilisateur,ID de l'article,Date de lecture",
        "visitor,page,viewed_at",
        "user_pseudo_id,page_location,event_timestamp",
        "anonymousId,path,time",
        "visitor_id,Page URL,date",
    ],
)
def test_usual_names(load, header):
    log = load(f"id,{header}\n1,007,b,2026-01-02\n2,007,NA,2026-01-01\n")
    assert log.history("007") == ["NA", "b"]
    assert not log.simulated


def test_without_times_row_order_is_reading_order(load):
    log = load("user,item,rating\nu,b,5\nv,a,4\nu,a,3\nu,a,3\n")
    assert (log.times, log.history("u")) == (None, ["b", "a", "a"])


@pytest.mark.parametrize("header", ["Date,Heure", "date,time", "jour,heure"])
def test_a_date_and_a_time_of_day_are_joined(load, header):
    log = load(f"user,item,{header}\nu,a,31/03/2026,14:05\nu,b,31/03/2026,9:00\n")
    assert times(log) == ["2026-03-31 09:00:00", "2026-03-31 14:05:00"]


@pytest.mark.parametrize("value", ["2026-03-31", "31/03/2026", "1774915200"])
def test_dates_under_an_unusual_name_are_not_ignored(load, value):
    text = dated(value, column="passage")
    with pytest.raises(ValueError, match="time='passage'"):
        load(text)
    assert times(load(text, time="passage")) == ["2026-03-31 00:00:00"]
    assert load(text, time=False).times is None


def test_ids_that_pandas_saved_as_floats(load):
    assert load("user,item\n1.0,12.0\n1.0,7.0\n").history(1) == ["12", "7"]


def test_the_default_log_is_called_simulated(tmp_path):
    assert load_log().simulated
    assert load_log(DATA / "examples" / "simulated_reads.csv").simulated
    namesake = tmp_path / "simulated_log.csv"
    namesake.write_text(dated("2026-01-01"), encoding="utf-8")
    assert not load_log(namesake).simulated


def test_small_numbers_are_times_only_on_request(load):
    text = "user,item,time\nu,a,2\nu,b,1\n"
    with pytest.raises(ValueError, match="time='time'"):
        load(text)
    assert load(text, time="time").history("u") == ["b", "a"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Lectures\n\nuser,item\nu,a\n,b\n\n,c\n", "no reader in rows 5, 7"),
        ("user,item\nu,a\nv,\n", "no article in row 3"),
        (dated("2026-01-01", "hier", "", "now"), "date in rows 3, 4, 5 .'hier'"),
        (dated("31/02/2026"), "date in row 2"),
        (dated("2026-01-01 25:00"), "date in row 2"),
        (dated("mars 2026"), "date in row 2"),
        (dated("2026-02-30", "01/02/2026 x"), "date in rows 2, 3"),
        (dated("2026-01-02", "2026-011-03", "2026"), "date in rows 3, 4"),
        (dated("13/01/2026", "01/13/2026"), "day comes first in row 2.*month in row 3"),
        (dated("1774965900", "0"), "row 3 .'0'"),
        (dated("2026-01-01", "9" * 19), "row 3"),
        (dated("46112.5"), "Excel's day numbers"),
        ("qui,item\nu,a\n", "reader=.*'qui', 'item'"),
        ("user_id,customer_id,item\nu,v,a\n", "reader='user_id'"),
        ("user,item,date,timestamp\nu,a,2026-01-01,1774965900\n", "time='date'"),
    ],
)
def test_errors_say_where_and_what_to_do(load, text, message):
    with pytest.raises(ValueError, match=message):
        load(text)


def test_a_dataframe_with_zones_numbers_and_an_index():
    when = pd.to_datetime(["2026-03-31 16:05", "2026-01-01 00:00"]).tz_localize("Europe/Paris")
    frame = pd.DataFrame({"user": [1, 1], "item": [12.0, 7.0], "time": when})
    for source in (frame, frame.set_index("time"), frame.set_index(["user", "item"])):
        log = load_log(source)
        assert log.history(1) == ["7", "12"]
        assert times(log) == ["2025-12-31 23:00:00", "2026-03-31 14:05:00"]
    with pytest.raises(ValueError, match="no article in position 1"):
        load_log(frame.assign(item=[12, None]))


@pytest.mark.parametrize("day", ["31/03/2026 00:00", "2026-03-31 00:00:00+00:00"])
def test_a_time_of_day_replaces_a_dates_midnight(load, day):
    log = load(f"user;item;Date;Heure\nu;b;{day};18:00\nu;a;{day};09:00\n")
    assert times(log) == ["2026-03-31 09:00:00", "2026-03-31 18:00:00"]


@pytest.mark.parametrize("days", [("26-03-31", "26-04-01"), ("31032026", "01042026")])
def test_dates_that_could_be_misread_are_refused(load, days):
    with pytest.raises(ValueError, match="2026-03-31|year_first=True"):
        load("user,item,date\nu,a,{}\nu,b,{}\n".format(*days), time="date")
