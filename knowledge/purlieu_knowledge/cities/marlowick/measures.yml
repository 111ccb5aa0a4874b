# Every figure for Marlowick is invented.
rent_room:
  name: typical rent for a room
  unit: £ a month
  period: Sep 2026
  source: Marlowick Council (fictional)
  aspects: [price]
  words: [room rent, flatshare, house share]
  estimate: true
rent_studio:
  name: typical studio rent
  unit: £ a month
  period: Sep 2026
  source: Marlowick Council (fictional)
  aspects: [price]
  words: [studio]
  estimate: true
rent_1:
  name: typical one-bed rent
  unit: £ a month
  period: Sep 2026
  source: Marlowick Council (fictional)
  aspects: [price]
  words: [rent, one bed, 1 bed]
  estimate: true
rent_2:
  name: typical two-bed rent
  unit: £ a month
  period: Sep 2026
  source: Marlowick Council (fictional)
  aspects: [price]
  words: [rent, two bed, 2 bed]
  estimate: true
rent_3:
  name: typical three-bed rent
  unit: £ a month
  period: Sep 2026
  source: Marlowick Council (fictional)
  aspects: [price]
  words: [three bed, 3 bed]
  estimate: true
rent_4:
  name: typical four-bed rent
  unit: £ a month
  period: Sep 2026
  source: Marlowick Council (fictional)
  aspects: [price]
  words: [four bed, 4 bed]
  estimate: true
price_all:
  name: median sale price
  unit: £
  period: year to Sep 2026
  source: Marlowick Council (fictional)
  aspects: [price, posh]
  words: [house price, property price, sale price]
price_flat:
  name: median price of a flat
  unit: £
  period: year to Sep 2026
  source: Marlowick Council (fictional)
  aspects: [price]
  words: [flat price]
price_house:
  name: median price of a house
  unit: £
  period: year to Sep 2026
  source: Marlowick Council (fictional)
  aspects: [price]
  words: [house price]
price_local:
  name: median price in the nearest streets
  unit: £
  period: '2025'
  source: Marlowick Council (fictional)
  aspects: [posh]
  words: [local price]
crime_rate:
  name: recorded crime
  unit: crimes per 1,000 residents
  period: year to Sep 2026
  source: Marlowick Council (fictional)
  aspects: [safety]
  words: [crime, crime rate]
crime_adjusted:
  name: recorded crime, allowing for visitors
  unit: crimes per 1,000 residents and visitors
  period: year to Sep 2026
  source: Marlowick Council (fictional)
  aspects: [safety]
  words: [crime, crime rate]
  estimate: true
crime_violence:
  name: violent crime
  unit: crimes per 1,000 residents
  period: year to Sep 2026
  source: Marlowick Council (fictional)
  aspects: [safety]
  words: [violence, violent crime, assault]
  decimals: 1
crime_burglary:
  name: burglary
  unit: crimes per 1,000 residents
  period: year to Sep 2026
  source: Marlowick Council (fictional)
  aspects: [safety]
  words: [burglary, burglaries, break in]
  decimals: 1
crime_robbery:
  name: robbery
  unit: crimes per 1,000 residents
  period: year to Sep 2026
  source: Marlowick Council (fictional)
  aspects: [safety]
  words: [robbery, mugging]
  decimals: 1
crime_theft:
  name: theft
  unit: crimes per 1,000 residents
  period: year to Sep 2026
  source: Marlowick Council (fictional)
  aspects: [safety]
  words: [theft, pickpocketing]
  decimals: 1
crime_vehicle:
  name: vehicle crime
  unit: crimes per 1,000 residents
  period: year to Sep 2026
  source: Marlowick Council (fictional)
  aspects: [safety]
  words: [vehicle crime, car crime, car theft]
  decimals: 1
crime_drugs:
  name: drug offences
  unit: crimes per 1,000 residents
  period: year to Sep 2026
  source: Marlowick Council (fictional)
  aspects: [safety]
  words: [drugs]
  decimals: 1
crime_damage:
  name: criminal damage
  unit: crimes per 1,000 residents
  period: year to Sep 2026
  source: Marlowick Council (fictional)
  aspects: [safety]
  words: [criminal damage, vandalism]
  decimals: 1
deprivation:
  name: deprivation score
  unit: points, where higher is more deprived
  period: '2025'
  source: Marlowick Council (fictional)
  aspects: [posh]
  words: [deprivation, poverty]
transport_access:
  name: public transport access
  unit: points
  period: '2026'
  source: Marlowick Council (fictional)
  aspects: [transit-location]
  words: [transport access, transport score]
minutes_to_centre:
  name: journey to the centre
  unit: minutes
  period: '2026'
  source: Marlowick Council (fictional)
  aspects: [transit-location]
  words: [journey time, travel time]
  estimate: true
station_metres:
  name: distance to a station
  unit: metres
  period: '2026'
  source: Marlowick Council (fictional)
  aspects: [transit-location]
  words: [nearest station]
park_share:
  name: parkland
  unit: '% of the land'
  period: '2025'
  source: Marlowick Council (fictional)
  aspects: [green-nature]
  words: [park, green space]
park_metres:
  name: distance to a park
  unit: metres
  period: '2025'
  source: Marlowick Council (fictional)
  aspects: [green-nature]
  words: [nearest park]
no2:
  name: nitrogen dioxide
  unit: µg/m³
  period: '2025'
  source: Marlowick Council (fictional)
  aspects: [quiet]
  words: [air quality, pollution, no2]
pm25:
  name: fine particles
  unit: µg/m³
  period: '2025'
  source: Marlowick Council (fictional)
  words: [air quality, pollution, pm25]
  decimals: 1
restaurants:
  name: restaurants and cafes
  unit: within a walk
  period: '2026'
  source: Marlowick Council (fictional)
  aspects: [dining]
  words: [restaurant, cafe]
pubs:
  name: pubs and bars
  unit: within a walk
  period: '2026'
  source: Marlowick Council (fictional)
  aspects: [nightlife]
  words: [pub, bar]
late_venues:
  name: late-night venues
  unit: within a walk
  period: '2026'
  source: Marlowick Council (fictional)
  aspects: [nightlife]
  words: [nightclub, club, late venue]
shops:
  name: shops
  unit: within a walk
  period: '2026'
  source: Marlowick Council (fictional)
  aspects: [shopping]
  words: [shop]
cultural_venues:
  name: cultural venues
  unit: within a walk
  period: '2026'
  source: Marlowick Council (fictional)
  aspects: [cultured]
  words: [theatre, museum, gallery, cinema]
primaries:
  name: primary schools
  unit: within a walk
  period: '2026'
  source: Marlowick Council (fictional)
  aspects: [schools]
  words: [primary school, school]
primaries_good:
  name: primary schools rated good or better
  unit: within a walk
  period: '2026'
  source: Marlowick Council (fictional)
  aspects: [schools]
  words: [good school, school]
primaries_outstanding:
  name: primary schools rated outstanding
  unit: within a walk
  period: '2026'
  source: Marlowick Council (fictional)
  aspects: [schools]
  words: [outstanding school]
population:
  name: population
  unit: residents
  period: 2021 census
  source: Marlowick Council (fictional)
  words: [population, how many people]
density:
  name: population density
  unit: residents per km²
  period: 2021 census
  source: Marlowick Council (fictional)
  aspects: [quiet]
  words: [density]
diversity:
  name: diversity index
  unit: out of 100
  period: 2021 census
  source: Marlowick Council (fictional)
  aspects: [multicultural]
  words: [diversity]
children:
  name: children
  unit: '% of residents'
  period: 2021 census
  source: Marlowick Council (fictional)
  aspects: [family]
  words: [children, kids]
community_muslim:
  name: Muslim residents
  unit: '% of residents'
  period: 2021 census
  source: Marlowick Council (fictional)
  words: [muslim, mosque, halal, islamic]
  decimals: 1
community_jewish:
  name: Jewish residents
  unit: '% of residents'
  period: 2021 census
  source: Marlowick Council (fictional)
  words: [jewish, synagogue, kosher]
  decimals: 1
community_hindu:
  name: Hindu residents
  unit: '% of residents'
  period: 2021 census
  source: Marlowick Council (fictional)
  words: [hindu, mandir]
  decimals: 1
noise:
  name: transport noise
  unit: '% of residents exposed'
  period: '2026'
  source: Marlowick Council (fictional)
  words: [noise, noisy, loud]
  aspects: [quiet]
flood_share:
  name: flood zone 3 (the highest risk)
  unit: '% of nearby postcodes'
  period: '2026'
  source: Marlowick Council (fictional)
  words: [flood, flooding]
flood_zone:
  name: flood zone
  unit: out of 3, where 3 is the highest risk
  period: '2026'
  source: Marlowick Council (fictional)
  words: []
council_tax_d:
  name: band D council tax
  unit: £ a year
  period: '2026'
  source: Marlowick Council (fictional)
  words: [council tax]
broadband:
  name: gigabit broadband
  unit: '% of premises'
  period: '2026'
  source: Marlowick Council (fictional)
  words: [broadband, internet]
young_adults:
  name: people aged 20 to 34
  unit: '% of residents'
  period: '2026'
  source: Marlowick Council (fictional)
  words: [young people, age]
over_65s:
  name: people aged 65 and over
  unit: '% of residents'
  period: '2026'
  source: Marlowick Council (fictional)
  words: [older people, age]
attainment_8:
  name: exam results at the nearby secondaries
  unit: points of Attainment 8
  period: '2026'
  source: Marlowick Council (fictional)
  words: [secondary, secondaries, gcse]
  aspects: [schools]
  decimals: 1
crime_monthly: {name: recorded crime, unit: 'crimes per 1,000 residents a month', period: Oct 2021 to Sep 2026, source: Marlowick
    Council (fictional), decimals: 1}
rent_monthly: {name: typical one-bed rent, unit: £ a month, period: Oct 2021 to Sep 2026, source: Marlowick Council (fictional)}
