% What Bob's sensors tell of the kitchen.

thing(I,water,X,Z) :- water_x(_,objectIndex(I),X), water_z(_,objectIndex(I),Z),
                      lifted(_,objectIndex(I),false).
thing(I,machine,X,Z) :- machine_x(_,objectIndex(I),X), machine_z(_,objectIndex(I),Z).
thing(I,sofa,X,Z) :- sofa_x(_,objectIndex(I),X), sofa_z(_,objectIndex(I),Z).

% The state before the first action.
stands(X,Z,0) :- bob_x(_,_,X), bob_z(_,_,Z).
holds(Cup,0) :- cup(_,_,Cup).
