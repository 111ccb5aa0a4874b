# Requests that no data covers, although their words suggest an aspect that it does.
no_data: night bus, night buses, bus fare, tube fare, train fare, parking permit, catchment, service charge, ground rent
