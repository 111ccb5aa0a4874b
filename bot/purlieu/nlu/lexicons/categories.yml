# The words for each category of named place, in lower case without apostrophes. Plurals are found too.
school: school
primary_school: primary, primaries, primary school, infant school, junior school, elementary, elementary school, reception
secondary_school: >-
  secondary, secondaries, secondary school, high school, senior school, comprehensive, comps, grammar, grammar school,
  sixth form, gcse
nursery: nursery, nurseries, preschool, pre - school, childcare, daycare, creche, nursery school
gp: gp, doctor, surgery, surgeries, medical centre, health centre, medical practice
dentist: dentist, dental, dental surgery, dental surgeries
pharmacy: pharmacy, pharmacies, chemist, drugstore, boots
supermarket: >-
  supermarket, grocery, groceries, grocer, shop, shopping, store, tesco, sainsburys, lidl, aldi, waitrose, asda,
  morrisons
gym: gym, leisure centre, sports centre, fitness, work out, swimming pool, pool
library: library, libraries
park: park, green space, playground, common, open space, walk the dog
pub: pub, bar, boozer, pint
cafe: cafe, café, coffee, coffee shop, caff, brunch
restaurant: restaurant, eat, dinner, takeaway
cinema: cinema, movie, movie theater, film
theatre: theatre, theater
station: station, tube, train, underground, overground, dlr, metro, tube stop
