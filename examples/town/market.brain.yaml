# The stalls stand for a while, and are gone. Nobody is told: citizens see them, or hear of them.
wits: 1
name: market

published: {until: 0.0}
global: {markets: 0, market_sales: 0}
events: {sale: int}

experts:
  till:
    importance: sale.pending
    do:
      - sequence: [{receive: sale}, {set: global.market_sales += 1}]

behaviors:
  main:
    - set: [until = time + global.market_lasts, global.markets += 1]
    - wait: global.market_lasts
    - despawn
