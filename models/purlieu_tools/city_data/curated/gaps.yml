# Large green spaces that the parks file lacks, and the areas beside each, whose park figures would mislead.
unmapped_green:
  Epping Forest: [Chingford, Highams Park, Snaresbrook, Upper Walthamstow, Woodford Green]
  Hainault Forest: [Hainault]
  Kew Gardens: [Kew]
  Lesnes Abbey Woods: [Abbey Wood, Lessness Heath]
  Oxleas Wood: [Falconwood, Shooter's Hill]
  Petts Wood and Scadbury Park: [Chislehurst, Petts Wood]
  Ruislip Woods: [Northwood, Ruislip]
  Stanmore Common and Bentley Priory: [Stanmore]
  Trent Park: [Cockfosters]
  Walthamstow Wetlands: [Walthamstow, Walthamstow Village]
