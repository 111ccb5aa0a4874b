# Areas whose names often mean something else. The sentence decides which is meant.
government: [Capitol Hill, Foggy Bottom]
person: [Logan, Shaw, Carver, Douglass, Langston, Chevy Chase]
venue: [Anacostia]
abroad: [Bellevue, Brentwood, Capitol Hill, Chinatown, Downtown, Forest Hills, Georgetown, Lincoln Park, Mayfair,
  West End]
# Places that are often discussed beside these areas, and lie outside the city.
outside: [Arlington, Alexandria, Ballston, Bethesda, Clarendon, College Park, Crystal City, Fairfax, Falls Church,
  Hyattsville, McLean, Montgomery County, MoCo, National Harbor, NoVa, Old Town, Pentagon City, PG County, Reston,
  Rockville, Rosslyn, Silver Spring, Tysons, Wheaton]
