name: London
aliases: [Greater London, LDN]
currency: £
platforms_note: >-
  Step-free access and the Night Tube are from TfL's station list of Nov 2021, so lifts opened since then are missing.
  I count the DLR, trams and the Elizabeth line as step-free, and have nothing on the Overground or National Rail.
  Step-free means street to platform, not onto the train. The Night Tube runs on Friday and Saturday nights only.
# A walk or a bus between this region and the rest has to go by a bridge or a foot tunnel.
river:
  far_side: south
  bridges:
    Woolwich tunnel: [51.4965, 0.0622]
    Greenwich tunnel: [51.4850, -0.0098]
    Tower: [51.5055, -0.0754]
    London: [51.5079, -0.0877]
    Southwark: [51.5089, -0.0941]
    Blackfriars: [51.5097, -0.1044]
    Waterloo: [51.5086, -0.1169]
    Hungerford: [51.5061, -0.1201]
    Westminster: [51.5008, -0.1219]
    Lambeth: [51.4946, -0.1231]
    Vauxhall: [51.4875, -0.1269]
    Chelsea: [51.4846, -0.1498]
    Albert: [51.4823, -0.1667]
    Battersea: [51.4811, -0.1725]
    Wandsworth: [51.4650, -0.1880]
    Putney: [51.4668, -0.2131]
    Hammersmith: [51.4883, -0.2302]
    Chiswick: [51.4731, -0.2698]
    Kew: [51.4870, -0.2874]
    Richmond: [51.4574, -0.3070]
    Teddington Lock: [51.4303, -0.3220]
    Kingston: [51.4112, -0.3088]
# Aircraft are low within `approach_km` of either end of a runway.
airports:
  Heathrow:
    approach_km: 16
    runways:
      - [[51.4775, -0.4850], [51.4777, -0.4333]]
      - [[51.4648, -0.4823], [51.4650, -0.4341]]
  London City Airport:
    approach_km: 4
    runways:
      - [[51.5055, 0.0447], [51.5049, 0.0660]]
