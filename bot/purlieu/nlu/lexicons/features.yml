# Other words that the chat model sees as features.
region: >-
  north, south, east, west, central, northeast, northwest, southeast, southwest, ne, nw, se, sw

# Well-known places, each of which is outside the city unless its gazetteer says otherwise.
external_place: >-
  aberdeen, altrincham, amersham, ancoats, ashford, aylesbury, basildon, basingstoke, bedford, belfast, berkshire,
  birmingham, blackburn, blackpool, bolton, borehamwood, bournemouth, bracknell, bradford, braintree, brentwood,
  brighton, bristol, buckinghamshire, cambridge, canterbury, cardiff, carlisle, chatham, chelmsford, cheltenham,
  cheshire, chester, chigwell, chorlton, colchester, cornwall, cotswolds, coventry, crawley, dartford, derby, devon,
  didsbury, digbeth, doncaster, dorset, dover, dundee, durham, eastbourne, edgbaston, edinburgh, epsom, esher, essex,
  exeter, folkestone, gatwick, glasgow, gloucester, gravesend, guildford, hampshire, harlow, harpenden, harrogate,
  hastings, hatfield, headingley, hemel hempstead, hertford, hertfordshire, high wycombe, hitchin, hove, huddersfield,
  hull, inverness, ipswich, jesmond, kent, lancashire, lancaster, leeds, leicester, leith, lincoln, liverpool, london,
  luton, maidenhead, maidstone, manchester, margate, middlesbrough, milton keynes, moseley, moss side, newcastle,
  newport, norfolk, northampton, northern quarter, norwich, nottingham, oldham, oxford, peterborough, plymouth,
  portsmouth, reigate, rochdale, rochester, salford, salisbury, sevenoaks, sheffield, slough, solihull, somerset,
  southampton, southend on sea, st albans, staines, stansted, stevenage, stockport, stoke on trent, stratford upon avon,
  stratford on avon, kingston upon hull, suffolk, sunderland, surrey, sussex, sutton coldfield, swansea, swindon,
  tonbridge, toxteth, tunbridge wells, wakefield, warrington, warwick, watford, weybridge, whitstable, wigan,
  winchester, windsor, woking, wolverhampton, worcester, worthing, york, yorkshire, scotland, wales, ireland, amsterdam,
  athens, atlanta, auckland, austin, baltimore, bangkok, barcelona, beijing, berlin, boston, bronx, brooklyn, brussels,
  budapest, california, cape town, chicago, copenhagen, cork, dallas, delhi, denver, dubai, dublin, florida,
  greenwich village, hamburg, harlem, hollywood, hong kong, houston, istanbul, kreuzberg, lagos, lisbon, los angeles,
  madrid, manhattan, marais, melbourne, miami, milan, montmartre, montreal, moscow, mumbai, munich, new york, nyc, oslo,
  paris, philadelphia, prague, rome, san francisco, seattle, seoul, shanghai, singapore, stockholm, sydney, texas,
  tokyo, toronto, vancouver, vienna, virginia, warsaw, washington, williamsburg, zurich, australia, brazil, canada,
  china, france, germany, india, italy, jamaica, japan, nigeria, pakistan, poland, portugal, spain, usa, atlantis,
  gotham, hogsmeade, hogwarts, mordor, narnia, springfield, walford, park slope, clifton, stockbridge, kemptown,
  upper east side, upper west side, le marais
