import pytest
from hypothesis import given
from hypothesis import strategies as st

from purlieu_knowledge.extraction.pii import has_structured_pii


@pytest.mark.parametrize(
    "text",
    [
        "ring 020 7946 0123",
        "ring (202) 555-0142",
        "ring 7946 0120",
        "tel.07700900127",
        "WhatsApp 07700-900-020",
        "call +33 1 99 00 12 34",
        "call ０７７００ ９００１２３",
        "ring oh seven seven double oh, nine hundred",
        "write to someone@example.com",
        "email jo dot bloggs at gmail dot com",
        "jo[at]example.org",
        "as u/somebody says",
        "see example.com/jo.bloggs",
        "follow jo_bloggs",
        "we are at 14 Maple Road",
        "we are at 14\u00a0Maple  Road",
        "they sell drugs at 19 Main Street",
        "a den at 27 cedar way",
        "the door of 3 Orchard House",
        "parties at 5 The Crescent",
        "parties at no.7 Elm Road",
        "22 Stepney Road is loud",
        "9 Mill Lane is loud",
        "the man in Flat 12, Rowan House",
        "I live in flat 4b",
        "the woman at number 42",
        "we are at SE20 8ZZ",
        "a BMW, AB12 CDE",
        "reg ab12cde",
        "tenancy ref 88213",
        "the gate code is 4471",
        "QQ 12 34 56 C",
        "51.50135, -0.14189",
    ],
)
def test_has_structured_pii_finds_contacts_addresses_and_identifiers(text):
    assert has_structured_pii(text)


@pytest.mark.parametrize(
    "text",
    [
        "10 minutes down the main road",
        "5 mins from Sydenham Road on the 176 bus",
        "the number 31 is unreliable",
        "the 38 and 242 run all night",
        "the 73 goes along Essex Road",
        "rents are £1,250 or 1500 a month",
        "rents are 1500-2000 a month",
        "flats cost £450,000 - £600,000",
        "we lived here 2015-2019",
        "we stayed on 12.03.2019",
        "open 10.30-17.00",
        "a flat 5 minutes from the park",
        "a flat 10-15 mins from the park",
        "a 3 bed house",
        "a 5 minute walk",
        "I called 999, then 101",
        "SE20 is cheap",
        "we booked on Booking.com",
        "the M4 and the A406",
    ],
)
def test_has_structured_pii_allows_quantities_routes_and_dates(text):
    assert not has_structured_pii(text)


@given(st.integers(0, 999), st.sampled_from(["0", "+44 ", "+44"]), st.sampled_from(["", " ", "-", "."]))
def test_has_structured_pii_finds_mobile_number_in_any_format(suffix, prefix, separator):
    assert has_structured_pii(f"Ring {prefix}7700{separator}900{separator}{suffix:03} today.")
