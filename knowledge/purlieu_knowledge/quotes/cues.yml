# Word prefixes (regexes) for each aspect. A cue never creates an opinion: it only confirms one that the model found,
# before it is quoted. The rules for price are in eligibility.py.
general: >-
  nice lov beaut charm great good pleasant pretty friendly vibran trendy cool wonderful fantastic amazing best favou?rite
  gorgeous quaint fun lively character attractive delight excellent brilliant cute elegant hip interesting terrific super
  avoid grim dump dirty run.?down shabby ugly awful horri terrible depress bor dull soulless shit bad worst grott scruff
  dreary bleak nasty unpleasant filth hate seedy drab tatty
live: liv home mov settle stay
safety: >-
  safe unsafe secur danger crim dodg rough sketch seed shad mug rob stab shoot shot gang scar threat intimidat trouble
  violen theft thie stole burgl break.?in pickpocket drug assault attack carjack murder uneas nervous worr afraid fear
  fight iffy sleaz harass gun police comfortable uncomfortable
quiet: quiet peace calm tranquil sleepy seren silen nois loud busy bustl traffic hectic crowd siren racket deafen
transit-location: >-
  tube station metro subway underground overground train bus tram dlr line transport transit commut connect central cent[er]
  locat convenien walk access far remote isolat link way
dining: restaur rest[ae]ura caf[eé] eat food din[ei] brunch cuisine bak take.?away coffee curry bistro meal lunch
nightlife: pub bar club night music gig party theat drink cocktail entertainment venue
shopping: shop store market supermarket grocer boutique mall retail
green-nature: >-
  (?<!leisure\s)(?<!retail\s)(?<!business\s)(?<!car\s)park(s|land)?\b gardens garden\ssquare green leaf tree heath common
  wood forest river canal natur trail meadow lake arboretum
touristy: touris sight site attraction landmark monument museum palace
multicultural: divers multi ethnic cosmopolitan international cultur mix communit
schools: school(?!\s(group|trip|part)) primar nurser ofsted teach catchment
family: famil(y|ies) child kid playground pram stroller bab toddler
posh: >-
  posh up.?scale up.?market affluent wealth rich exclusive elegant fancy swank ritz prestig class smart chic luxur
  well.?heeled mansion depriv poor
cultured: museum galler theat art cultur concert exhibit opera cinema music histor
