# How a citizen gets what it wants. Nobody wrote "work, then buy bread, then go home": the planner
# finds that from what each action needs and gives. Costs are seconds, and a coin counts as two.
wits: 1
include: [shopping.brain.yaml, news.brain.yaml]

blackboard:
  coins: 3
  loaves: 0
  logs: 0
  fed: false
  warm: false
  rested: false
  meals: 0

behaviors:
  errand:
    parameters: [done]    # the key that is to become true
    do:
      - set: done = false
      # A change in what it knows breaks the plan at once, so there is little else to recheck.
      - plan: {goal: done, actions: [living, shops, market_day], reach: 6, recheck: 30s}

action_sets:
  living:
    select:
      hall: {nearest: town_hall, to: home}        # the middle of its own ward
      house: {nearest: house, to: home}
      mill: {nearest: mill, to: house}
      copse: {nearest: copse, to: hall}
    move: {rate: 1 / 3, do: {travel: destination.position}}
    actions:
      work: {needs: at(mill), effects: coins += 4, cost: 5, do: work}
      gather: {needs: at(copse), effects: logs += 1, cost: 9, do: gather}
      forage:             # a poor meal, for when nothing is to be bought
        needs: at(copse)
        effects: fed = true
        after: hunger += 40
        cost: 45
        do: gather
      eat_at_home:
        needs: loaves > 0 && at(house)
        effects: [loaves -= 1, fed = true]
        after: [hunger = 100, meals += 1]
        do: eat
      stoke:
        needs: logs > 0 && at(house)
        effects: [logs -= 1, warm = true]
        after: warmth = 100
        do: stoke
      sleep: {needs: at(house), effects: rested = true, after: energy = 100, do: sleep}

  shops:
    if: "!knows_of_fire"  # whoever has not heard walks there in vain
    select:
      bakery: {nearest: bakery, to: hall}
      tavern: {nearest: tavern, to: hall}
      woodyard: {nearest: woodyard, to: hall}
    actions:
      buy_bread:
        needs: coins >= 3 && at(bakery)
        effects: [coins -= 3, loaves += 1]
        cost: 6
        do: {visit: {shop: bakery, price: 3}}
      buy_logs:
        needs: coins >= 2 && at(woodyard)
        effects: [coins -= 2, logs += 1]
        cost: 4
        do: {visit: {shop: woodyard, price: 2}}
      dine:
        needs: coins >= 5 && at(tavern)
        effects: [coins -= 5, fed = true]
        after: [hunger = 100, meals += 1]
        cost: 10
        do: [{visit: {shop: tavern, price: 5}}, eat]

  market_day:
    if: knows_of_market
    actions:
      buy_cheap_bread:
        needs: coins >= 1 && at(market)
        effects: [coins -= 1, loaves += 1]
        cost: 2
        do: {visit: {shop: market, price: 1}}
      buy_cheap_logs:
        needs: coins >= 1 && at(market)
        effects: [coins -= 1, logs += 1]
        cost: 2
        do: {visit: {shop: market, price: 1}}
