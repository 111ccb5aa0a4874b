# Additions to TfL's list of Tube stations of November 2021, from general knowledge and not from a published table.

# The list's names that differ from ours.
renamed:
  Heathrow Terminals 1-2-3: Heathrow Terminals 2 and 3
  Kensington (Olympia): Kensington Olympia

# Every station on these is step-free from the street to the platform.
step_free_lines: [DLR, Tram, Elizabeth line]

# The list marks a whole station, so the Night Tube is assigned to whichever of these lines stop there.
night_lines: [Central line, Jubilee line, Northern line, Piccadilly line, Victoria line]

corrections:
  Bakerloo line:
    not_step_free: [Charing Cross]
  Central line:
    night_tube: [North Acton]
  Jubilee line:
    night_tube: [Canning Town]
    step_free: [Waterloo]
  Northern line:
    night_tube: [Kentish Town, Woodside Park]
    # Night trains run via Charing Cross only, and not to Mill Hill East or Battersea.
    no_night_tube: [Bank, King's Cross St Pancras, London Bridge, Mill Hill East, Battersea Power Station, Nine Elms]
    step_free: [Battersea Power Station, Nine Elms]
    not_step_free: [Charing Cross]
  Piccadilly line:
    night_tube: [Heathrow Terminal 5, Turnham Green]
    no_night_tube: [Heathrow Terminal 4, North Ealing]
  Victoria line:
    step_free: [Victoria]
