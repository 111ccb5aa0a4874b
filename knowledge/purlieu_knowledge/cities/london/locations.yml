# The build loads these before any text. pins.yml has their addresses, and docs/data.md describes them.
postcodes:
  files: [geo/postcodes/postcodes_2026.parquet, geo/lsoa/iod_2025_living.csv]
named_places:
  files: [geo/amenities/points_2026.parquet, geo/schools/schools_2026.json]
  source: Overture Maps, September 2026, an unofficial list with some errors
  sources_by_category:
    primary_school: DfE and Ofsted, inspections to August 2026
    secondary_school: DfE and Ofsted, inspections to August 2026
    nursery: DfE, Ofsted and Overture Maps, 2026
    gp: NHS, October 2026
    supermarket: Geolytix, June 2026
    park: Ordnance Survey, March 2026
sales:
  files: [geo/housing/sales_2025.parquet]
  source: HM Land Registry, 2025
