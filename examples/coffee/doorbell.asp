% Go to the nearest door, and open it.

door(I,X,Z) :- door_x(_,objectIndex(I),X), door_z(_,objectIndex(I),Z).
{ answer(I) : door(I,_,_) } = 1.
:~ answer(I), door(I,X,Z), bob_x(_,_,FromX), bob_z(_,_,FromZ). [|X-FromX|+|Z-FromZ|@1]

applyAction(1,"WalkTo").
actionArgument(1,"Thing",I) :- answer(I).
actionArgument(1,"X",X) :- answer(I), door(I,X,_).
actionArgument(1,"Z",Z) :- answer(I), door(I,_,Z).
applyAction(2,"OpenDoor").
