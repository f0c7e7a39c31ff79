(define (domain woodcutter)
  (:requirements :typing :negative-preconditions :action-costs :numeric-fluents)
  (:types place tool)
  (:constants axe - tool)
  (:predicates (at ?p - place) (lies ?t - tool ?p - place) (has ?t - tool) (wooded ?p - place))
  (:functions (total-cost) (distance ?from ?to - place) (wood))
  (:action walk
    :parameters (?from ?to - place)
    :precondition (at ?from)
    :effect (and (not (at ?from)) (at ?to) (increase (total-cost) (distance ?from ?to))))
  (:action take
    :parameters (?t - tool ?p - place)
    :precondition (and (at ?p) (lies ?t ?p) (not (has ?t)))
    :effect (and (has ?t) (not (lies ?t ?p)) (increase (total-cost) 1)))
  (:action chop
    :parameters (?p - place)
    :precondition (and (at ?p) (wooded ?p) (has axe))
    :effect (and (increase (wood) 1) (increase (total-cost) 2))))
