# Word lists for quotes, highlights and features. Words are matched by lemma.
function: >-
  a about above across after again all almost along also although always am among an and any anyone anything anywhere are
  around as at away be because been being both but by can come could did do does each either else enough especially etc
  even ever every everyone everything everywhere extremely fairly feel feels felt few find for found from further get
  give go going got had has have having he her here his how however i i'd i'm i've if in including incredibly indeed into
  is it its itself just like look looking lot made make many may me more most much must my need of off offer offering
  offers on once one only onto or other our out over own overall plenty provide quite rather really right said say see
  seem seemed several she should so some something somewhere still such super sure take than that the their them then
  there these they thing think this those though through to too totally truly up us very want was way we we're well were
  what when where whether which while whilst who will with within would yet you you'd you'll you're your
  two three four five six seven eight nine ten fifteen twenty
# Praise or abuse that fits any area, and the words of directions.
generic: >-
  amazing awesome beautiful best brilliant cool delightful enjoy enjoyed excellent fab fabulous fantastic favourite
  favorite fine fun good gorgeous great ideal ideally interesting liked love loved lovely nice perfect perfectly pleasant
  recommend recommended superb terrific wonderful highly definitely absolutely
  avoid awful crap fuck fucking hate horrible shit terrible worst yea yeah yep literally personally
  area borough city corner district heart located location neighborhood neighbourhood part place situated spot town zone
  north south east west central centre center local
  access accessible close closest convenient conveniently distance doorstep easily easy far foot handy less connected rest min mins
  minute near nearby nearest next quick quickly reach short step stop stroll walk walkable walking block couple
  metro station subway tube underground
# Estate agents' words. Each lowers a quote's score.
advertising: >-
  abundance allure amenities array atmosphere blend boast boasts bustling captivating charm charming desirable discover
  dynamic eclectic embrace enchanting energy experience explore exploring gem haven hub immerse indulge myriad nestled
  oasis paradise plethora prime renowned retreat sought stunning tapestry thriving trendy unique variety vibe vibrant
  welcome
# Nouns that end the name of a venue, and that writers often leave in lower case: "Ashby market".
venue_heads: >-
  abbey academy arena avenue bridge brewery canal castle cathedral cemetery cinema circle common dock farm field forest
  gallery garden hall heath lane library lido lock mall marina market marsh museum observatory palace park pier pond quay
  reservoir road square stadium street theater theatre village wetlands wharf wood yard zoo
# A name with one of these words is a means of transport, accommodation or a chain store.
excluded_name_words: >-
  airbnb airport apartment bus dlr express hilton hostel hotel inn line marriott metro novotel overground rail railway
  sheraton station subway terminal thameslink train tram travelodge tube underground zone aldi asda costa cvs iceland
  lidl mcdonald morrison nando nero pret safeway sainsbury spencer starbuck teeter tesco waitrose hospital eurostar planet buy
# Capitalised words that do not end the name of a place.
non_place_names: >-
  monday tuesday wednesday thursday friday saturday sunday january february march april may june july august september
  october november december christmas summer english british french irish polish turkish portuguese chinese japanese thai
  greek spanish lebanese vietnamese jewish tudor michelin england britain europe uk usa grade royal high asian
# Parts of a home. What people write about an area is no evidence for them.
home_features: >-
  balcony bath bathroom bedroom bills dishwasher drive driveway ensuite flat furnished garage garden house kitchen
  landlord lift loft patio pets terrace unfurnished
# Words for a source that don't identify one.
source_kinds: >-
  answers clients comments customers data file forum opinions people posts quotes residents respondents responses results
  reviews source survey tenants users
# Words around a requested feature that are not part of it.
wish: >-
  access area close decent easy good great local lovely near nearby neighbourhood nice place proper real walking distance
