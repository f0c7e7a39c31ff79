# What a citizen does inside a shop, or among the market's stalls.
wits: 1
include: news.brain.yaml

published:                # what it reads of a shop
  shut_by: entity         # the fire that has shut it, if any

events:
  sale: int               # sent to the shop

blackboard:
  wasted_trips: 0

behaviors:
  visit:
    parameters: {shop: entity, price: int}
    do:
      states:
        at_the_door:
          update: {check: alive(shop) && !shop.shut_by}
          transitions: [{to: browsing, on: success}, {to: turned_away, on: failure}]
        turned_away:
          update: [{set: wasted_trips += 1}, {note_fire: shop.shut_by}]
          transitions: [{to: failure, on: done}]
        browsing:
          update: {timeout: 3s, do: {browse: {around: shop}}}
          transitions:
            - {to: haggling, on: done, if: shop == market && sociable > 1}
            - {to: queueing, on: done}
        haggling:
          update: haggle
          transitions: [{to: queueing, on: done}]
        queueing:
          enter: gossip
          update: queue
          transitions: [{to: paying, on: done}]
        paying:
          update: [pay, {send: sale, to: shop, value: price}]
          transitions: [{to: success, on: success}, {to: failure, on: failure}]
