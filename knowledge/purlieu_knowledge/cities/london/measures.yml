# Within each aspect, the most useful measure comes first. docs/data.md says how each is derived.
rent_1:
  <<: &rent {unit: £ a month, period: year to Mar 2026, source: ONS, aspects: [price]}
  name: typical one-bed rent
  words: [rent, rents, rental, renting, one bed, one bedroom, 1 bed, 1 bedroom]
price_all:
  <<: &sale {unit: £, period: 2024-25, source: HM Land Registry, aspects: [price]}
  name: median sale price
  aspects: [price, posh]
  words: [house price, house prices, property price, property prices, sale price, sold prices, home prices, buy, buying]
rent_2: {<<: *rent, name: typical two-bed rent, words: [rent, rents, two bed, two bedroom, 2 bed, 2 bedroom]}
rent_room: {<<: *rent, name: typical rent for a room, words: [room, rooms, flatshare, flat share, houseshare, house share]}
price_flat: {<<: *sale, name: median price of a flat, words: [flat price, flat prices, price of a flat, apartment prices]}
price_house: {<<: *sale, name: median price of a house, words: [house price, house prices, price of a house]}
rent_3: {<<: *rent, name: typical three-bed rent, words: [three bed, three bedroom, 3 bed, 3 bedroom]}
rent_studio: {<<: *rent, name: typical studio rent, words: [studio, studios, bedsit]}
rent_4: {<<: *rent, name: typical rent for four or more bedrooms, words: [four bed, four bedroom, 4 bed, 4 bedroom]}
price_terraced:
  <<: &house {<<: *sale, period: "2025", aspects: []}
  name: median price of a terraced house
  words: [terrace, terraced]
price_semi: {<<: *house, name: median price of a semi-detached house, words: [semi, semi detached]}
price_detached: {<<: *house, name: median price of a detached house, words: [detached]}
price_local:
  name: sale price in the nearest streets
  unit: £
  period: year to Mar 2021
  source: ONS
  aspects: [price, posh]
  words: [local prices]

crime_rate:
  <<: &crime {period: year to Feb 2026, source: Met Police, aspects: [safety], decimals: 1}
  name: recorded crime
  unit: crimes per 1,000 residents
  decimals: 0
  words: [crime, crimes, crime rate, crime rates, offences]
crime_adjusted:
  <<: *crime
  name: crime against people, homes and cars, allowing for visitors
  unit: offences per 1,000 residents and visitors
  estimate: true
  decimals: 0
  words: [crime, crime rate, adjusted crime]
crime_violence:
  <<: *crime
  name: violence and harassment
  unit: offences per 1,000 residents
  words: [violence, violent, violent crime, assault, assaults, attacks, stabbing, stabbings, knife crime, harassment]
crime_burglary:
  <<: *crime
  name: burglary of homes
  unit: burglaries per 1,000 residents
  words: [burglary, burglaries, burgled, burglars, break in, break ins, break-in, break-ins]
crime_robbery: {<<: *crime, name: robbery, unit: "robberies per 1,000 residents", words: [robbery, robberies, robbed, mugging, muggings, mugged]}
crime_theft:
  <<: *crime
  name: theft
  unit: thefts per 1,000 residents
  words: [theft, thefts, stolen, pickpockets, pickpocketing, phone snatching, phone theft, bike theft, shoplifting]
crime_vehicle: {<<: *crime, name: vehicle crime, unit: "offences per 1,000 residents", words: [vehicle crime, car crime, car theft, car thefts]}
crime_drugs: {<<: *crime, name: drug crime, unit: "offences per 1,000 residents", words: [drug, drugs, dealing, dealers]}
crime_damage: {<<: *crime, name: criminal damage and arson, unit: "offences per 1,000 residents", words: [vandalism, criminal damage, arson, graffiti]}

minutes_to_centre:
  name: journey to central London
  unit: minutes door to door
  period: 2025 network
  source: TfL and rail maps
  aspects: [transit-location]
  estimate: true
  words: [commute, commute time, journey time, travel time]
station_metres:
  name: distance to the nearest station
  unit: metres
  period: 2025 network
  source: TfL and rail maps
  aspects: [transit-location]
  words: [station, stations, nearest station, tube, train, trains]
transport_access:
  name: public transport access
  unit: points on TfL's access index
  period: "2023"
  source: TfL
  aspects: [transit-location]
  decimals: 1
  words: [ptal, transport access, transport score, public transport, accessibility, buses]

park_share:
  <<: &park {period: "2021", source: OpenStreetMap}
  name: parkland
  unit: "% of the land within 1.5 km of the average home"
  aspects: [green-nature]
  words: [park, parks, parkland, green space, greenery, open space]
park_metres: {<<: *park, name: distance to a sizeable park, unit: metres, aspects: [green-nature], words: [park, parks, nearest park]}

restaurants:
  <<: &mapped {period: Sep 2026, source: Overture Maps}
  name: places to eat
  unit: restaurants and cafés within 800 m
  aspects: [dining]
  words: [restaurant, restaurants, cafe, cafes, cafés, coffee shops, places to eat]
shops:
  name: shops
  unit: shops within 800 m
  period: 2020 to 2026
  source: Food Standards Agency and OpenStreetMap
  aspects: [shopping]
  words: [shop, shops, stores]
supermarkets:
  name: supermarkets
  unit: supermarkets within 800 m
  period: Jun 2026
  source: Geolytix
  aspects: [shopping]
  words: [supermarket, groceries]
pubs: {<<: *mapped, name: pubs, unit: pubs and bars within 800 m, aspects: [nightlife], words: [pub, pubs, bars, boozers]}
late_venues:
  name: late venues
  unit: clubs and music venues within 800 m
  period: "2024"
  source: GLA
  aspects: [nightlife, quiet]
  words: [club, clubs, nightclub, nightclubs, music venues, live music, gigs]
cultural_venues:
  name: cultural venues
  unit: theatres, cinemas, museums and galleries within 800 m
  period: about 2023
  source: GLA
  aspects: [cultured]
  words: [theatre, theatres, cinema, cinemas, museum, museums, gallery, galleries]

primaries_good:
  <<: &school {period: inspections to Aug 2026, source: Ofsted, aspects: [schools]}
  name: good or outstanding primaries
  unit: state primaries rated good or outstanding nearby
  words: [ofsted, school, schools, good schools, school ratings, primary, primaries]
attainment_8:
  name: GCSE results at the nearby comprehensives
  unit: points of Attainment 8
  period: as published by Jan 2027
  source: DfE
  aspects: [schools]
  decimals: 1
  words: [school, secondary, secondaries, secondary school, gcse, attainment, exam results]
primaries_outstanding: {<<: *school, name: outstanding primaries, unit: state primaries rated outstanding nearby, words: [ofsted, outstanding]}
primaries: {<<: *school, name: primary schools, unit: graded state primaries nearby, words: [school, schools, primary, primaries]}
secondaries: {<<: *school, name: secondary schools, unit: comprehensives nearby, words: [secondary, secondaries, comprehensive]}
secondaries_outstanding:
  <<: *school
  name: outstanding secondaries
  unit: comprehensives rated outstanding nearby
  words: [secondary, secondaries, ofsted, outstanding]
grammar_schools:
  name: grammar schools
  unit: selective state schools within 5 km
  period: "2026"
  source: DfE
  words: [grammar, grammar school, selective]

noise:
  name: transport noise
  unit: "% of residents exposed"
  period: "2025"
  source: MHCLG
  aspects: [quiet]
  words: [noise, noisy, loud, quiet, plane, aircraft, flight path, flightpath, traffic]
  note: Transport noise (55 dB or more) is modelled for a few streets at a time. It leaves out neighbours, pubs and restaurants, so visit in the evening.
density:
  <<: &census {unit: "% of residents", period: "2021", source: Census}
  name: population density
  unit: residents per square km
  aspects: [quiet]
  words: [density, population density, dense, densely populated]
no2:
  <<: &air {unit: µg per cubic metre, period: "2022", source: London air modelling, decimals: 1}
  name: nitrogen dioxide (NO2)
  note: These are yearly means. The WHO advises at most 10 µg of NO2 and 5 µg of PM2.5, and the UK limits are 40 and 20.
  aspects: [quiet]
  words: [air, air quality, air pollution, pollution, polluted, no2, nitrogen dioxide, fumes, smog, asthma]
pm25: {<<: *air, name: fine particles (PM2.5), words: [asthma, air, air quality, air pollution, pollution, pm25, pm2.5, particulates]}

flood_share:
  <<: &flood
    unit: "% of nearby postcodes"
    period: "2026"
    source: Environment Agency
    note: Flood zones cover rivers and the sea, and ignore defences such as the Thames Barrier. They leave out surface water, so check the address on GOV.UK.
  name: flood zone 3 (the highest risk)
  words: [flood, flooding, flooded, floodplain]
flood_share_medium: {<<: *flood, name: flood zone 2 (medium risk), words: [flood, flooding, flooded, floodplain]}
# Only a full postcode has a value.
flood_zone: {<<: *flood, name: flood zone, unit: "out of 3, where 3 is the highest risk"}

# "tax" is one word, so that a named band outranks the three bands that are shown by default.
council_tax_d:
  <<: &tax
    unit: £ a year
    period: 2026-27
    source: MHCLG
    note: The bill depends on the home's band, from A to H. This is for two adults; someone living alone pays 25% less.
  name: band D council tax
  words: [tax, counciltax, band d]
council_tax_c: {<<: *tax, name: band C council tax, words: [tax, counciltax, band c]}
council_tax_e: {<<: *tax, name: band E council tax, words: [tax, counciltax, band e]}
council_tax_a: {<<: *tax, name: band A council tax, words: [band a]}
council_tax_b: {<<: *tax, name: band B council tax, words: [band b]}
council_tax_f: {<<: *tax, name: band F council tax, words: [band f]}
council_tax_g: {<<: *tax, name: band G council tax, words: [band g]}
council_tax_h: {<<: *tax, name: band H council tax, words: [band h]}

broadband:
  <<: &broadband
    unit: "% of premises"
    period: Jul 2026
    source: Ofcom
    note: This is what can be ordered across the borough. It varies by building, so try the address in Ofcom's checker.
  name: gigabit broadband
  words: [broadband, internet, wifi, wi-fi, gigabit]
broadband_fibre: {<<: *broadband, name: full-fibre broadband, words: [broadband, internet, wifi, wi-fi, fibre, fiber]}

deprivation_decile:
  name: deprivation decile
  unit: out of 10, where 1 is England's most deprived tenth
  period: "2025"
  source: MHCLG
  aspects: [posh]
  decimals: 1
  words: [deprivation, deprived, imd, poverty, decile]
deprivation:
  name: deprivation score
  unit: points, where higher is more deprived
  period: "2019"
  source: MHCLG
  aspects: [posh]
  decimals: 1
  words: [deprivation, deprived, imd, deprivation score]

diversity:
  <<: *census
  name: ethnic diversity
  unit: "% chance that two neighbours are of different ethnic groups"
  aspects: [multicultural]
  words: [diversity, diverse, ethnic mix, ethnicity, demographics]
community_born_abroad:
  <<: *census
  name: people born abroad
  period: "2011"
  aspects: [multicultural]
  words: [born abroad, international, expat, expats]
children: {<<: *census, name: children under 15, aspects: [family], decimals: 1, words: [children, kids, families, age, ages, demographics]}
population: {<<: *census, name: population nearby, unit: residents within 1 km, words: [population, how many people, inhabitants, demographics, census]}
population_total: {<<: *census, name: population, unit: residents, words: [population, how many people, inhabitants, demographics, census]}
young_adults: {<<: *census, name: people aged 20 to 34, words: [young people, young professionals, young adults, twenties, age, ages, demographics]}
aged_35_to_49: {<<: *census, name: people aged 35 to 49, words: [forties, middle aged, age]}
aged_50_to_64: {<<: *census, name: people aged 50 to 64, words: [fifties, middle aged, age]}
over_65s: {<<: *census, name: people aged 65 and over, words: [older people, elderly, retired, retirees, pensioners, age, ages]}
owners: {<<: *census, name: home ownership, unit: "% of households", words: [owners, homeowners, ownership, owner occupiers, tenure]}
private_renters: {<<: *census, name: private renting, unit: "% of households", words: [renters, tenants, tenure]}
social_renters: {<<: *census, name: social housing, unit: "% of households", words: [social housing, council housing, council estates, tenure]}
graduates: {<<: *census, name: people with a degree or the like, unit: "% of residents aged 16 and over", words: [graduates, degree, degrees, educated, qualifications]}
unemployed: {<<: *census, name: people looking for work, unit: "% of residents aged 16 and over", decimals: 1, words: [unemployment, unemployed, jobless]}
bad_health: {<<: *census, name: people in bad health, decimals: 1, words: [health, healthy, illness]}
overcrowding: {<<: *census, name: overcrowded homes, unit: "% of households", words: [overcrowding, overcrowded]}
newcomers: {<<: *census, name: people who moved in that year, words: [turnover, transient, newcomers, churn]}

# These serve a search for one's own community. They belong to no aspect, so they feed no verdict.
community_muslim:
  <<: &community {<<: *census, decimals: 1}
  name: Muslim community
  words: [muslim, muslims, islam, islamic, mosque, mosques, masjid, halal]
community_jewish: {<<: *community, name: Jewish community, words: [jewish, jews, judaism, synagogue, synagogues, shul, kosher, eruv]}
community_hindu: {<<: *community, name: Hindu community, words: [hindu, hindus, hinduism, mandir, hindu temple]}
community_sikh: {<<: *community, name: Sikh community, words: [sikh, sikhs, sikhism, gurdwara, gurdwaras, gurudwara]}
community_buddhist: {<<: *community, name: Buddhist community, words: [buddhist, buddhists, buddhism, buddhist temple]}
community_christian: {<<: *community, name: Christian community, words: [christian, christians, church, churches, catholic, catholics]}
community_indian: {<<: *community, name: Indian community, words: [indian, indians, gujarati, punjabi]}
community_pakistani: {<<: *community, name: Pakistani community, words: [pakistani, pakistanis]}
community_bangladeshi: {<<: *community, name: Bangladeshi community, words: [bangladeshi, bangladeshis, bengali, sylheti]}
community_chinese: {<<: *community, name: Chinese community, words: [chinese, cantonese, hongkonger, hongkongers]}
community_african: {<<: *community, name: Black African community, words: [african, africans, nigerian, nigerians, ghanaian, ghanaians]}
community_caribbean: {<<: *community, name: Black Caribbean community, words: [caribbean, afro-caribbean, jamaican, jamaicans, west indian]}
community_arab: {<<: *community, name: Arab community, words: [arab, arabs, arabic, lebanese, middle eastern]}
community_irish: {<<: *community, name: Irish community, words: [irish]}
community_oceania: {<<: *community, name: "people born in Australia, New Zealand or the Pacific", words: [australian, australians, aussie, aussies, kiwi, kiwis]}
community_asian: {<<: *community, name: Asian community, words: [asian, asians, south asian, desi]}
community_black: {<<: *community, name: Black community, words: [black]}
community_white: {<<: *community, name: White residents}

# The monthly series.
crime_monthly: {name: recorded crime, unit: "crimes per 1,000 residents a month", period: Mar 2024 to Feb 2026, source: Met Police, decimals: 1}
rent_monthly: {name: average rent, unit: £ a month, period: Jan 2015 to Sep 2025, source: ONS}
