# The words for each aspect, in lower case without apostrophes. Plurals are found too. The chat model sees a match as a
# feature, and decides from the context whether the aspect is wanted, unwanted or merely mentioned.
safety: >-
  safe, safety, safest, safely, secure, security, well lit, street lighting, streetlight, police, policing, walk home,
  walking home, walk back, walking back, walk alone, walking alone, walk around alone, walk about at night,
  walk around at night, woman alone, lone woman, watch my back, keep my wits, over my shoulder, phone out, walk through,
  walking through, walk around, walking around, out alone, home alone, home late, go out alone, jog alone, run alone,
  feel comfortable walking, comfortable walking, ok walking, fine walking, alright walking, ok to walk, walking late,
  walk late, coming home late, getting home late, home in the dark, home after dark, lock my bike, leave my bike,
  leave a bike, in one piece, cashpoint, cash machine, walk from the tube, walk from the station, unsafe, crime,
  criminal, dangerous, danger, dodgy, sketchy, sketch, rough, rougher, roughest, ropey, shady, seedy, scary, dicey, sus,
  iffy, lairy, no go, no go area, mugged, mugging, mugger, robbed, robbery, robberies, burgled, burglary, burglaries,
  burglar, break in, broken into, theft, thieves, thief, stolen, nicked, pinched, snatched, offences, snatching,
  pickpocket, pickpocketing, stabbed, stabbing, shanked, knife, knives, knifed, gang, violence, violent, assault,
  assaulted, attacked, harassed, harassment, catcalling, hassled, murder, shooting, drug, drug dealing, dealer,
  antisocial, anti social, asb, vandalism, threatening, intimidating, war zone, warzone, ghetto, roadmen,
  bad reputation, hate crime, get hurt, lawless, yob, thug, creepy, menacing, stabby, merked, murked, chefed, shank,
  grimy, nasty at night, get robbed, crackheads, junkies, druggies, wrong uns, dodgey, sketchiest, dodgiest, dodgier,
  sketchier, get shot, getting shot, get jumped, getting jumped, get mugged, phone nicked, phone snatched, phone theft,
  bike theft, trouble spot, feel threatened, feel uneasy, feel nervous, unsavoury, on edge, loitering, muggings,
  no go zone, bandit country, wild west, roughness, safer, less crime, lower crime, less dodgy, less rough,
  less dangerous, more secure
price: >-
  price, pricing, priced, cheap, cheapest, cheaply, cheapish, affordable, affordability, afford, inexpensive, bargain,
  value for money, good value, best value, better value, decent value, cost, cost of living, rent, rental, house price,
  property price, housing cost, on a budget, tight budget, low budget, small budget, budget friendly, shoestring, skint,
  broke, bang for, for your money, wallet, flats go for, houses go for, rooms go for, homes go for, places go for,
  they go for, going rate, pay less, sell for, save money, within my means, money go further, money goes further,
  set me back, reasonably priced, pennies, for value, on value, people can afford, for less, out of my price range,
  price range, budget version, poor mans, cheap end, no money, not much money, little money, expensive, pricey, pricy,
  pricier, priciest, dear, dearer, dearest, costly, overpriced, unaffordable, extortionate, rip off, ripoff, steep,
  spenny, arm and a leg, break the bank, breaking the bank, bankrupt, fortune, cost a bomb, priced out, eye watering,
  through the nose, kidney, millionaire, silly money, daylight robbery, price tag, deep pockets, cost the earth,
  remortgage, big bucks, mega bucks, megabucks, pretty penny, bleed me dry, rinsed, cost a packet, a packet, minted,
  extortion, astronomical, sky high, exorbitant, spendy, exxy, cheaper, less expensive, less pricey, more affordable,
  less money, lower rent, costs less, cost less, less dear, half the price, too expensive, too pricey, too dear
transit-location: >-
  transport, transportation, transit, public transport, transport link, tube, underground, overground, dlr, train, rail,
  railway, bus, buses, night bus, night tube, tram, metro, subway, well connected, connected, connection, connectivity,
  link, commutable, get around, getting around, get about, getting about, get into town, getting into town, get to town,
  into town, into central, to central, get to central, get to the centre, close to the centre, near the centre,
  into the centre, near a station, near the station, close to a station, close to the station, good commute,
  easy commute, short commute, quick commute, for commuting, for commuters, without a car, need a car, elizabeth line,
  crossrail, tube line, tube station, train station, northern line, central line, victoria line, jubilee line,
  piccadilly line, district line, ptal, easy to get to, easy to reach, easy to get in, get in and out, getting to work,
  get to work, getting anywhere, get anywhere, dont drive, no car, getting to town, getting in and out, get to the city,
  into the city, getting into central, transport wise, well served by trains, well linked, on the tube, on the map,
  step free, nearest station, journey into town, journey time, to the airport, cut off, isolated, middle of nowhere,
  in the sticks, hard to get to, pain to get to, far out, badly connected, back of beyond, trek, schlep,
  better connected, better transport, closer in, more central, nearer the centre, closer to the centre
nightlife: >-
  nightlife, night life, night out, nights out, going out, go out, bar, pub, club, clubbing, clubber, nightclub,
  night club, party, partying, parties, cocktail, drink, drinking, pint, beer, boozer, booze, brewery, breweries,
  taproom, rave, raving, dancing, dance, dj, late night venue, lively, liveliest, buzzing, buzzy, buzz, pub crawl,
  on the lash, on the town, bevvy, bevvies, sesh, gastropub, wine bar, open late, stay open, stays open, open past,
  open after, after hours, stag, revellers, live music, gig, music venue, music scene, party scene, bar scene,
  social scene, let my hair down, on the razz, night owl, do in the evening, do at night, evening out, night scene,
  nightspot, watering hole, poppin, buzzin, motives, knees up, piss up, big night, get lit, night spot, craic at night,
  party animal, a few drinks, few jars, nightcap, last orders, late licence, late bar, dancefloor, dance floor, tipple,
  night on the tiles, pub scene, clubland, speakeasy, dead at night, dead after, dead in the evening, shuts early,
  shut early, livelier, more lively, more nightlife, more going on, buzzier, more bars, more pubs, better nightlife
dining: >-
  eating out, eat out, eat, eating, eats, food, foodie, restaurant, dining, dine, dinner, lunch, brunch, breakfast,
  cafe, caff, coffee, coffee shop, flat white, takeaway, take away, takeout, street food, food scene, food market,
  cuisine, curry, curries, curry house, pizza, sushi, ramen, burger, kebab, bakery, bakeries, bistro, eatery, eateries,
  grub, scran, nosh, munch, meal, michelin, vegan, vegetarian, bite, roast, culinary, dim sum, tapas, chippy,
  gastronomy, nom, noms, chow, tucker, eat well, fry up, greasy spoon, supper, places to eat, place to eat, eat round,
  food wise, fine dining, pho, noodles, bagel, gourmet, gastro, deli, brasserie, sunday lunch, chicken shop, chip shop,
  kebab shop, pie shop, sandwich shop, cake shop, better food, more restaurants, more cafes
shopping: >-
  shopping, shop, store, supermarket, grocery, groceries, grocer, greengrocer, market, high street, boutique, mall,
  retail, retail therapy, shopping centre, food shop, food shopping, weekly shop, big shop, waitrose, tesco, sainsburys,
  lidl, aldi, clothes, charity shop, vintage, thrift, thrifting, bookshop, butcher, shopaholic, errands, shopper,
  pint of milk, buy clothes, department store, independent shops, corner shop, retail park, shopping wise, browse,
  shoppers, more shops, better shops, better shopping
green-nature: >-
  green, greenest, greenery, green space, greenspace, open space, outdoor space, park, parkland, leafy, leafiest, tree,
  tree lined, nature, wood, woodland, forest, heath, gardens, grass, countryside, outdoors, outdoorsy, wildlife,
  fresh air, a common, the common, commons, meadow, marshes, nature reserve, walk the dog, walk my dog, walk our dog,
  walk a dog, dog walk, dog walking, picnic, somewhere to run, go running, go for a run, places to run, for running,
  for runners, jog, jogging, parkrun, lido, air quality, the air, clean air, nice walks, long walks, a runner,
  keen runner, dog owner, i run, dog friendly, bit of green, patch of grass, stretch my legs, green bits, greenness,
  foliage, verdant, wetlands, kick a ball, open air, concrete, concrete jungle, pollution, polluted, smog, greener,
  leafier, more green, more parks, more trees, more greenery, more green space
quiet: >-
  quiet, quietest, quietness, peaceful, peace, peace and quiet, calm, calmest, tranquil, tranquillity, serene, sleepy,
  silent, silence, chilled, chill, laid back, low key, relaxed, restful, sleep, sleeping, light sleeper, kip, shut eye,
  lie in, early night, hear myself think, slow pace, slower pace, earplug, some rest, any rest, decent nights sleep,
  nights sleep, windows open, hear a pin drop, birdsong, hushed, undisturbed, quietish, noise, noisy, noisier, noisiest,
  loud, louder, loudest, racket, din, rowdy, raucous, hectic, chaotic, chaos, manic, frantic, siren, traffic,
  flight path, kept awake, keep me awake, keep me up, kept up, woken, hustle and bustle, hustle, bustle, noisiness,
  sirens, aircraft noise, plane noise, din at night, kept up all night, thumping, blaring, noisy neighbours, quieter,
  calmer, less noisy, less noise, more peaceful, less busy, less hectic, more quiet
touristy: >-
  tourist, touristy, tourism, touristic, tourist trap, tourist crowd, sightseer, sightseeing, day tripper, daytripper,
  tripper, holidaymaker, selfie, selfie stick, tour group, tour bus, tour buses, coach party, coach parties, coachload,
  coach load, souvenir, souvenir shop, instagrammer, influencer, out of towner, wheelie suitcase, full of visitors,
  many visitors, of visitors, grockle, emmets, out of towners, rubberneckers, off the beaten track, off the beaten path
multicultural: >-
  diverse, diversity, multicultural, multi cultural, multiculturalism, multiethnic, multi ethnic, cosmopolitan,
  melting pot, mix of people, mix of cultures, mix of backgrounds, cultural mix, ethnic mix, different cultures,
  many cultures, lots of cultures, of cultures, all cultures, different backgrounds, all backgrounds,
  all over the world, nationalities, mixed community, mixed area, ethnically mixed, ethnically diverse,
  culturally diverse, culturally mixed, all walks of life, cultural melting pot, cultural diversity, cultural variety,
  cultural backgrounds, culturally varied, dozen languages, many languages, different languages, every language,
  people from all over, people from everywhere, every background, every culture, monocultural, homogeneous, homogenous,
  monoculture, more diverse, more multicultural, more mixed
schools: >-
  school, schooling, primary, primaries, secondary, secondaries, primary school, secondary school, ofsted, catchment,
  education, educate, nursery, nurseries, grammar, academy, academies, sixth form, gcse, comprehensive, comps,
  reception, league table, preschool, school for kids, school for the kids, school for my kids, school for our kids,
  skool, better schools
family: >-
  family life, family friendly, families, familys, family area, family oriented, family orientated, family feel,
  family vibe, for family, child friendly, kid friendly, baby friendly, for kids, for children, for toddlers,
  for babies, for teenagers, for young kids, for young children, for small children, for little ones, raise a family,
  raising a family, start a family, starting a family, raise kids, raising kids, raise children, raising children,
  raise a child, raise a kid, raise our, raise my, raise a baby, raise them, raise two, bring up, bringing up, grow up,
  playground, play area, playgroup, soft play, pram, buggy, buggies, pushchair, nappy valley, yummy mummy,
  yummy mummies, baby group, other parents, sprog, raise toddlers, raise a toddler, raise babies, raise little ones,
  raise teenagers, raise twins, raising toddlers, raising a child, raising a baby, for youngsters, for tots,
  for kiddies, for parents, for new parents, for young families, kids be happy, children be happy, young family,
  settle down with kids, suit children, suit kids, suits children, suits kids, suit a family, suit families,
  good with kids, kids can play, more family friendly
posh: >-
  posh, poshest, poshness, upmarket, up market, upscale, affluent, affluence, wealthy, wealth, wealthiest, rich people,
  rich area, richest, well off, well to do, well heeled, fancy area, fanciest, swanky, swish, ritzy, classy, glitzy,
  exclusive, prestigious, luxury, luxurious, high end, snobby, snooty, snobbish, snob, stuck up, pretentious, la di da,
  lah di dah, hoity toity, toff, sloaney, sloane ranger, bougie, boujee, boujie, bourgeois, chi chi, middle class,
  upper class, old money, moneyed, monied, range rover, chelsea tractor, gilet, red trousers, genteel, plummy, rah,
  up itself, elegant, mansion, silver spoon, somewhere fancy, bit fancy, very fancy, too fancy, it fancy, toffee nosed,
  posho, hooray henry, hooray henries, yuppie, well posh, high class, blue blood, double barrelled, waitrose crowd,
  waitrose types, bankers, millionaires row, snootiness, terribly grand, very grand, rather grand, a bit grand,
  too grand, la de da, lah de dah, old etonian, public schoolboy, hedge fund, oligarch, snobbery, gentry, upper crust,
  top drawer, posher, fancier, more upmarket, classier, wealthier, smarter, richer
cultured: >-
  culture, cultured, cultural, art, arty, artsy, artiest, artistic, artist, art scene, arts scene, gallery, galleries,
  museum, theatre, theater, cinema, exhibition, concert, opera, ballet, creative, creativity, bohemian, boho,
  street art, culture vulture, comedy, comedy club, literary, highbrow, indie film, poetry, see a play, see a show,
  catch a show, catch a play, plays, culturally, gallery scene, arthouse, fringe theatre, art house, sculpture,
  live performance, culture wise, stand up comedy, jazz, foreign film, classical music, recital, cultural desert,
  cultural wasteland, artier, more arty, more culture, more cultured
live: >-
  living there, good place to live, nice place to live, good to live, nice to live, place to live, liveable, livable,
  quality of life, worth living, worth moving, good area to live, sense of community, community feel
general: >-
  overall feel, nice, nicest, nicer, lovely, pleasant, pretty area, prettiest, charming, dump, grim, shithole, run down,
  rundown, friendly, any good, good area, decent area, bad area
