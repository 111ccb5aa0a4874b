# A place is in a region if it is on that bank of the Thames (where one is given), and in one of its boroughs or
# postcode districts (a regular expression). Central London is fare zone 1.
north:
  - {bank: north, boroughs: [Barnet, Enfield, Haringey], districts: 'N\d+C?|NW[1235689]'}
north-west:
  - {bank: north, boroughs: [Brent, Harrow], districts: 'NW\d+|HA\d|W9'}
north-east:
  - {bank: north, boroughs: [Waltham Forest, Redbridge], districts: 'N(9|15|16|17|18)|E5|EN3|RM[1-5]'}
east:
  - {bank: north, boroughs: [Tower Hamlets, Newham, Waltham Forest, Redbridge, Barking and Dagenham, Havering, Hackney]}
west:
  - {bank: north, boroughs: [Kensington and Chelsea, Hammersmith and Fulham, Ealing, Hounslow, Hillingdon], districts: 'W[29]|W10|NW10'}
  - {bank: north, boroughs: [Richmond upon Thames, Harrow]}
  - {districts: 'TW\d+|SW1[34]'}
south:
  - {bank: south, districts: '.*'}
south-east:
  - {bank: south, boroughs: [Southwark, Lewisham, Greenwich, Bexley, Bromley], districts: 'SE\d+'}
south-west:
  - {bank: south, boroughs: [Wandsworth, Merton, Kingston upon Thames, Richmond upon Thames, Sutton], districts: 'SW\d+'}
