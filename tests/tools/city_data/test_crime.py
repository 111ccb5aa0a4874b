from purlieu_tools.city_data.crime import CrimeRecords


def test_count_annual_offences_matches_city_total(geo_datasets, lsoas_2021):
    assert CrimeRecords(geo_datasets, lsoas_2021).count_annual_offences().sum() == 864_457
