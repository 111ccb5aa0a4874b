name: Washington DC
aliases: [Washington, DC, D.C., Washington D.C., District of Columbia]
currency: $
