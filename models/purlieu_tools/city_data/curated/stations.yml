# The files' spellings that differ from the name on the platform, or from each other.
renamed:
  Heathrow Terminal 4 Rail: Heathrow Terminal 4
  Heathrow Terminal 5 Rail: Heathrow Terminal 5
  Heathrow Terminals 2 & 3 Rail: Heathrow Terminals 2 & 3
  Kensington (Olympia): Kensington Olympia
  London Blackfriars: Blackfriars
  London Cannon Street: Cannon Street
  London Charing Cross: Charing Cross
  London Euston: Euston
  London Fenchurch Street: Fenchurch Street
  London Kings Cross: King's Cross St Pancras
  London Liverpool Street: Liverpool Street
  London Marylebone: Marylebone
  London Paddington: Paddington
  London St Pancras International: King's Cross St Pancras
  London Victoria: Victoria
  London Waterloo: Waterloo
  London Waterloo East: Waterloo East
  New Cross ELL: New Cross
  Queens Park (London): Queen's Park
  Shepherds Bush: Shepherd's Bush

# Stations that the files misplace, and the busier of two that share a name.
positions:
  Bethnal Green: [51.5272, -0.0555]
  Hammersmith: [51.4927, -0.2240]
  Langdon Park: [51.5152, -0.0142]
  Lea Bridge: [51.5665, -0.0366]

# The area that a Londoner would give for a station, where its name and position suggest another.
areas:
  Arsenal: Highbury
  Avenue Road: Beckenham
  Baker Street: Marylebone
  Bank: City of London
  Barons Court: West Kensington
  Battersea Power Station: Nine Elms
  Beckenham Hill: Bellingham
  Birkbeck: Beckenham
  Blackhorse Road: Walthamstow
  Bond Street: Mayfair
  Bruce Grove: Tottenham
  Camden Road: Camden Town
  Cannon Street: City of London
  Canons Park: Stanmore
  Chancery Lane: Holborn
  Clapham South: Clapham
  Clapton: Upper Clapton
  Cyprus: Beckton
  Dundonald Road: Wimbledon
  Edgware Road: Marylebone
  Embankment: Charing Cross
  Enfield Chase: Enfield Town
  Euston: Somerstown
  Euston Square: Bloomsbury
  Fairlop: Barkingside
  Fenchurch Street: City of London
  Fieldway: New Addington
  Finchley Central: Finchley
  Finchley Road: Swiss Cottage
  Gallions Reach: Beckton
  Gloucester Road: South Kensington
  Green Park: Mayfair
  Hackney Downs: Hackney
  Harrington Road: South Norwood
  Harrow-on-the-Hill: Harrow
  Haydons Road: Wimbledon
  Hayes and Harlington: Hayes (Hillingdon)
  Headstone Lane: Hatch End
  Heathrow Terminal 4: Hatton
  Heathrow Terminals 2 and 3: Hatton
  Highbury and Islington: Highbury
  Kensington Olympia: West Kensington
  Kew Bridge: Brentford
  King's Cross St Pancras: King's Cross
  Ladbroke Grove: North Kensington
  Lancaster Gate: Bayswater
  Latimer Road: North Kensington
  Leicester Square: Covent Garden
  Liverpool Street: City of London
  Lloyd Park: South Croydon
  Loughborough Junction: Brixton
  Mansion House: City of London
  Marble Arch: Marylebone
  Meridian Water: Edmonton
  Monument: City of London
  Moorgate: City of London
  Morden Road: Merton Park
  Mornington Crescent: Camden Town
  North Greenwich: Greenwich Peninsula
  Northfields: Ealing
  Norwood Junction: South Norwood
  Oxford Circus: Soho
  Phipps Bridge: Mitcham
  Piccadilly Circus: Soho
  Pudding Mill Lane: Stratford
  Putney Bridge: Fulham
  Queenstown Road: Battersea
  Queensway: Bayswater
  Rectory Road: Stoke Newington
  Royal Oak: Bayswater
  Russell Square: Bloomsbury
  Sloane Square: Chelsea
  South Hampstead: Swiss Cottage
  Southwark: Bankside
  St James Street: Walthamstow
  St James's Park: Westminster
  St Paul's: City of London
  Stamford Brook: Chiswick
  Tottenham Court Road: Soho
  Totteridge and Whetstone: Whetstone
  Turnham Green: Chiswick
  Wandsworth Road: Clapham
  Warren Street: Fitzrovia
  Westbourne Park: Notting Hill
  White Hart Lane: Tottenham
  Willesden Junction: Harlesden
  Wood Street: Walthamstow
  Woodgrange Park: Forest Gate
