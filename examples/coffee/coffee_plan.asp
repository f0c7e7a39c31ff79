% The shortest walk that ends with a cup of coffee drunk on the sofa.

time(1..6).

% chore(Action, where, the cup before, the cup after)
chore("FillCup",water,"empty","water").
chore("BrewCoffee",machine,"water","coffee").
chore("DrinkCoffee",sofa,"coffee","empty").

% Until he has drunk, Bob walks to something or does a chore.
{ walk(I,T) : thing(I,_,_,_) ; do(A,T) : chore(A,_,_,_) } = 1 :- time(T), not drunk(T-1).

% What that changes, and what stays.
walks(T) :- walk(_,T).
works(T) :- do(_,T).
stands(X,Z,T) :- walk(I,T), thing(I,_,X,Z).
stands(X,Z,T) :- stands(X,Z,T-1), time(T), not walks(T).
holds(After,T) :- do(A,T), chore(A,_,_,After).
holds(Cup,T) :- holds(Cup,T-1), time(T), not works(T).
drunk(T) :- do("DrinkCoffee",T).
drunk(T) :- drunk(T-1), time(T).

% What a chore needs.
beside(Kind,T) :- stands(X,Z,T), thing(_,Kind,X,Z).
:- do(A,T), chore(A,Kind,_,_), not beside(Kind,T-1).
:- do(A,T), chore(A,_,Before,_), not holds(Before,T-1).

:- not drunk(6).

% The fewest steps, and then no idle walks.
:~ walk(I,T), thing(I,_,X,Z), stands(FromX,FromZ,T-1). [|X-FromX|+|Z-FromZ|@2,T]
:~ walks(T). [1@1,T]

applyAction(T,A) :- do(A,T).
applyAction(T,"WalkTo") :- walks(T).
actionArgument(T,"Thing",I) :- walk(I,T).
actionArgument(T,"X",X) :- walks(T), stands(X,_,T).
actionArgument(T,"Z",Z) :- walks(T), stands(_,Z,T).
