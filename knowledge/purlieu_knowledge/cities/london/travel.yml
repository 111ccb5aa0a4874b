# Fitted to a timetable router's times by `purlieu lab fit-journeys`. docs/data.md describes each parameter.
walk_minutes_per_km: 21.69
bus_minutes_per_km: 7.67
bus_boarding_minutes: 10.0
station_access_minutes: 0.77
wait_factors:
  Bakerloo line: 1.93
  Central line: 0.29
  Chiltern Railways: 0.95
  Circle line: 0.93
  DLR: 2.66
  District line: 2.42
  Elizabeth line: 0.65
  Great Northern: 0.92
  Great Western Railway: 1.03
  Greater Anglia: 1.53
  Hammersmith & City line: 0.91
  Jubilee line: 0.94
  London Northwestern Railway: 1.25
  Metropolitan line: 1.31
  Northern line: 0.87
  Overground: 1.12
  Piccadilly line: 0.9
  South Western Railway: 0.82
  Southeastern: 1.29
  Southern: 1.26
  Thameslink: 1.11
  Tram: 1.28
  Victoria line: 1.16
  Waterloo & City line: 1.05
  c2c: 0.99
ride_factors:
  Bakerloo line: 1.02
  Central line: 1.15
  Chiltern Railways: 0.99
  Circle line: 0.96
  DLR: 1.01
  District line: 1.0
  Elizabeth line: 1.11
  Great Northern: 1.0
  Great Western Railway: 1.0
  Greater Anglia: 1.01
  Hammersmith & City line: 1.03
  Jubilee line: 1.03
  London Northwestern Railway: 1.01
  Metropolitan line: 1.02
  Northern line: 0.92
  Overground: 1.02
  Piccadilly line: 1.07
  South Western Railway: 1.06
  Southeastern: 1.12
  Southern: 0.97
  Thameslink: 1.02
  Tram: 1.01
  Victoria line: 1.07
  Waterloo & City line: 1.0
  c2c: 1.0
