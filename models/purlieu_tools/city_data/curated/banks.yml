# The boroughs south of the Thames.
south:
  [Bexley, Bromley, Croydon, Greenwich, Kingston upon Thames, Lambeth, Lewisham, Merton, Richmond upon Thames, Southwark, Sutton,
   Wandsworth]
# Richmond lies on both banks. This outline follows the river round its Middlesex side, from Isleworth to Hampton.
north_of_the_river:
  [[51.4700, -0.3205], [51.4622, -0.3172], [51.4574, -0.3070], [51.4505, -0.3035], [51.4470, -0.3100], [51.4458, -0.3200],
   [51.4435, -0.3270], [51.4380, -0.3305], [51.4310, -0.3225], [51.4250, -0.3075], [51.4112, -0.3088], [51.4000, -0.3100],
   [51.3890, -0.3230], [51.3890, -0.4200], [51.4700, -0.4200]]
