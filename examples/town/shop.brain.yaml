# A shop trades until there is a fire in the street. Then it turns its customers out.
wits: 1
name: shop

published: {shut_by: entity}
global: {shop_sales: 0}
blackboard: {takings: 0}
events: {sale: int, alarm: {type: entity, capacity: 1}}

senses:
  flames: {vision: {of: fire, range: 40, every: 30}}

experts:
  till:
    importance: sale.pending
    do:
      - sequence: [{receive: sale}, {set: takings += sale.value; global.shop_sales += 1}]

behaviors:
  main:
    - wait_until: flames.sensed
    - set: shut_by = flames.target
    - {send: alarm, value: flames.target, within: 6}
    - wait_until: "!flames.sensed"
    - set: shut_by = none
