% Give each guard a post: cover what matters most first, and then march as little as can be.

guard(G) :- stands(watch_house,_,G,_).
burning :- fire(watch_house,_,true).
market_day :- market(watch_house,_,true).

% wants(Post, Guards, Importance)
wants("fire",3,4) :- burning.
wants("square",2,3) :- market_day.
wants("west_gate",1,2). wants("east_gate",1,2).
wants("street",2,1).
wants("barracks",5,0).

{ posted(G,P) : wants(P,_,_) } = 1 :- guard(G).
:- wants(P,Most,_), #count { G : posted(G,P) } > Most.

% Whatever happens, somebody keeps a gate.
:- guard(_), not posted(_,"west_gate"), not posted(_,"east_gate").

:~ wants(P,Wanted,Importance), Importance > 0, N = 1..Wanted, #count { G : posted(G,P) } < N. [1@Importance,P,N]

% Roughly where the posts lie from west to east, in tens of metres.
lies("west_gate",0). lies("street",4). lies("fire",4). lies("square",5). lies("barracks",6). lies("east_gate",9).
:~ stands(watch_house,_,G,From), posted(G,To), From != To, lies(From,A), lies(To,B). [1+|A-B|@0,G]

setOnActuator(posts(watch_house,objectIndex(I),G,P)) :- posted(G,P), objectIndex(posts,I).
