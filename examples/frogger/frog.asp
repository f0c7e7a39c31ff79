% Look three hops ahead, and take the first of those that end nearest to the goal unharmed.

time(1..3).
move(0,0). move(-1,0). move(1,0). move(0,-1). move(0,1).
{ hop(Down,Right,T) : move(Down,Right) } = 1 :- time(T).

% Rows and columns are followed apart, which keeps the ground program small.
in_row(R,0) :- row(frog,objectIndex(I),R), currentBrainID(I).
in_column(C,0) :- column(frog,objectIndex(I),C), currentBrainID(I).
in_row(R+Down,T) :- in_row(R,T-1), hop(Down,_,T).
in_column(C+Right,T) :- in_column(C,T-1), hop(_,Right,T).
:- in_row(R,_), |R-4| > 4.
:- in_column(C,_), |C-7| > 7.

% Odd lanes drive to the right and even ones to the left, half a cell in the time of a hop.
% A car threatens a cell from before the frog lands there until it could have left again.
lane(1,1). lane(2,-1). lane(3,1). lane(5,1). lane(6,-1). lane(7,1).
reach(1,-1..1). reach(2,0..2). reach(3,0..2).
danger(R,C+Way*Ahead,T) :- road(street,_,R,C,true), lane(R,Way), reach(T,Ahead).
% Cars appear at the ends of the lanes without warning.
danger(R,C,T) :- lane(R,_), time(T), C = 0..14, |C-7| > 4.
hit(T) :- in_row(R,T), in_column(C,T), danger(R,C,T).

% Survive, above all the next hop; then get on; then keep to the middle and save your legs.
:~ hit(T). [(4-T)*(4-T)@3,T]
:~ in_row(R,T), time(T), goal(frog,_,Goal). [|R-Goal|@2,T]
:~ in_column(C,3). [2*|C-7|@1]
:~ hop(_,Right,T), Right != 0. [1@1,T]

setOnActuator(hop_down(frog,objectIndex(I),Down)) :- hop(Down,_,1), objectIndex(hop,I).
setOnActuator(hop_right(frog,objectIndex(I),Right)) :- hop(_,Right,1), objectIndex(hop,I).
