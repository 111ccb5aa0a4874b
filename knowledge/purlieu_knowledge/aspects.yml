# The aspects that every city has. A city's own aspects.yml, and then the user's, may change any field or add an
# aspect. docs/verdicts.md describes the fields.
general:
  label: overall feel
  words: lovely, charming, beautiful, pleasant, friendly, pretty
  not: grim, dump, dirty, rundown, shabby, ugly

price:
  label: price
  words: cheap, affordable, bargain, budget, inexpensive, reasonable
  not: expensive, pricey, overpriced, costly, unaffordable
  figures: {rent_1: -2, price_all: -1.5, rent_2: -1, price_local: -1.5}
  # A city's middle area is still dear to most people, so praise takes more than blame does.
  bands: [0.45, 0.72]

safety:
  label: safety
  words: safe, secure, calm, police, lit
  not: unsafe, dangerous, crime, dodgy, rough, sketchy, mugged, robbery, gang, shooting
  figures: {crime_rate: -1.5, crime_adjusted: -2, crime_violence: -1.5, crime_robbery: -1}
  anchors: [crime_rate, crime_adjusted]
  bands: [0.3, 0.67]

transit-location:
  label: transport
  words: station, tube, metro, train, bus, line, central, convenient, connected, commute, transport, underground
  not: remote, isolated, far, drive, taxi, shuttle
  figures: {minutes_to_centre: -2, transport_access: 2, station_metres: -0.5}
  bands: [0.33, 0.58]

live:
  label: living there
  words: community, neighbour, neighbor, settled, home, friendly
  not: avoid, leave, transient

nightlife:
  label: nightlife
  words: bar, pub, club, nightclub, nightlife, cocktail, party, dance, gig, music, lively, drink
  not: sleepy, dead, residential, quiet
  figures: {pubs: 1.2, late_venues: 1.8, restaurants: 0.5}
  supporting: [restaurants]
  counts: [pubs, late_venues, restaurants]
  bands: [0.18, 0.45]

shopping:
  label: shopping
  words: shop, shopping, store, boutique, market, mall, supermarket, department, fashion, designer
  not: residential, isolated
  # A count of shops misses some kinds, and a hub of transport is seldom really without them.
  figures: {shops: 3, supermarkets: 1.5, transport_access: 1}
  supporting: [transport_access]
  counts: [shops, supermarkets]

multicultural:
  label: diversity
  words: diverse, multicultural, ethnic, cosmopolitan, international, culture, mix, immigrant
  not: homogeneous, english, traditional
  figures: {diversity: 1, community_born_abroad: 1}
  bands: [0.2, 0.55]

green-nature:
  label: green space
  words: park, garden, tree, green, leafy, heath, wood, nature, meadow, trail, deer
  not: concrete, industrial, traffic
  # Fields and woods aren't parks, but few people live in them. Nor do many among offices, where the air is worse.
  figures: {park_share: 3, park_metres: -1, density: -1.3, no2: -0.7}
  supporting: [density, no2]
  bands: [0.17, 0.62]

dining:
  label: eating out
  words: restaurant, cafe, eat, food, dining, dinner, brunch, cuisine, bakery, bistro, eatery
  not: residential, isolated
  figures: {restaurants: 3, pubs: 1, transport_access: 1}
  supporting: [pubs, transport_access]
  counts: [restaurants, pubs]
  bands: [0.3, 0.58]

quiet:
  label: quiet
  words: quiet, peaceful, calm, tranquil, residential, village, suburb, sleepy
  not: noisy, noise, loud, busy, crowd, traffic, bustling, lively
  figures: {noise: -6, density: -1, no2: -2, late_venues: -1, shops: -1}
  supporting: [shops]
  anchors: [noise]
  counts: [late_venues, shops]
  bands: [0.38, 0.7]

touristy:
  label: tourists
  words: tourist, attraction, sightseeing, sight, landmark, palace, monument, souvenir
  not: local, residential, suburb

schools:
  label: schools
  words: school, primary, nursery, teacher, catchment, ofsted
  not: failing
  figures: {primaries_good: 1, primaries_outstanding: 1}
  out_of: primaries
  # Nearly every primary is rated good, so below the middle is still far from bad.
  bands: [0.07, 0.55]

family:
  label: family life
  words: family, child, kid, playground, pram, stroller, school
  not: nightclub, stag, drunk
  figures: {children: 1.5, crime_violence: -2, park_share: 0.7, deprivation: -1.2}
  supporting: [crime_violence, park_share, deprivation]
  bands: [0.13, 0.62]

posh:
  label: poshness
  words: posh, upmarket, upscale, affluent, wealthy, exclusive, elegant, luxury, mansion, embassy, designer, smart
  not: rundown, rough, gritty, shabby, poor, cheap
  figures: {price_all: 1, deprivation: -1.2, price_local: 2}
  bands: [0.42, 0.78]

cultured:
  label: culture
  words: museum, gallery, theatre, theater, art, concert, exhibition, opera, cinema, culture, historic
  not: soulless, bland, industrial
  figures: {cultural_venues: 3, late_venues: 1}
  supporting: [late_venues]
  counts: [cultural_venues, late_venues]
  bands: [0.16, 0.45]
