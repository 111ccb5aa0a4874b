# The keywords that a profile may list, worded to follow "People often mention". The list is closed in order to exclude
# personal names, abuse and the accommodation terms that dominate reviews.
water: the river, the canal, the docks, the marina, the waterfront, the harbour, the quay, the beach, the lake, ponds,
  the lido, the reservoir, the towpath, the pier, boats, the ferry, the marshes
green: parks, the heath, the common, the woods, the forest, meadows, trees, gardens, deer, trails, allotments, the zoo,
  the arboretum, playgrounds, dog walking, cycling, running, golf, the farm, hills
shops: the market, the farmers market, stalls, antiques, vintage, boutiques, bookshops, department stores, designer shops,
  independent shops, the high street, the shopping centre, supermarkets, grocery stores, delis, bakeries, butchers
food: restaurants, cafes, coffee shops, curry, street food, takeaways, brunch, seafood, food trucks, breweries
night: pubs, bars, cocktail bars, wine bars, nightclubs, clubs, nightlife, live music, gigs, jazz, comedy, the carnival,
  festivals
culture: theatres, museums, galleries, the cinema, the opera, concerts, street art, murals, artists, the library,
  the cathedral, the palace, the castle, monuments, architecture
sport: football, the stadium, the arena, the ballpark, cricket, rugby, tennis, baseball
buildings: terraces, townhouses, row houses, mews, mansions, cottages, warehouses, tower blocks, skyscrapers, offices,
  embassies, cobbles, building work, new builds
people: students, the university, families, tourists, crowds, commuters, hipsters, young professionals, the community,
  the village, schools, the hospital
travel: planes, trams, the streetcar, night buses, traffic, the motorway
change: regeneration, gentrification
