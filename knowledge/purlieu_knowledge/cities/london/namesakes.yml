# Areas whose names often mean something else. The sentence decides which is meant.
club: [Barnet, Brentford, Charlton, Chelsea, Crystal Palace, Dagenham, Fulham, Leyton, Millwall, Tottenham, West Ham,
  Wimbledon]
government: [Westminster]
event: [Wimbledon, Wembley, Twickenham]
person: [Chelsea, Victoria, Angel, Lee, Shirley, Preston, Sutton, Kingston, Charlton, Beckton, Hayes, Hampton]
venue: [Bayswater, Belgravia, Bloomsbury, Chelsea, Kensington, Knightsbridge, Marylebone, Mayfair, Paddington,
  Park Royal, Soho, St Giles, Victoria, Westminster, Hoxton, Stratford]
abroad: [Camden, Chelsea, Chinatown, Croydon, Epping, Greenwich, Kensington, Kingston, Richmond, Soho, Stratford, Victoria,
  Waterloo, Westminster]
# Places that are often discussed beside these areas, and lie outside the city.
outside: [Essex, Kent, Surrey, Hertfordshire, Watford, Windsor, Guildford, Woking, St Albans, Dartford, Epsom, Staines,
  Loughton, Chelmsford, Basildon, Stevenage, Crawley, Margate]
