% A guard takes the cheapest stance that is open to it.
near :- enemyDistance(guard,_,_,D), D < 5.
stance("fight") | stance("hide") | stance("flee").
:- stance("hide"), near.
:~ stance("fight"), guardHealth(guard,_,H). [100-H@1]
:~ stance("flee"). [50@1]
setOnActuator(guardStance(guard,objectIndex(I),S)) :- stance(S), currentBrainID(I).
