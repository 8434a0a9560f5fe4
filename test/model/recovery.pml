/*
 * One holder at a time on three nodes that forget: two owners acquire one key, renew, reclaim and restore.
 * Any node may forget at any moment, any number of times. marks.pml shows that it then recovers before it
 * grants again, so here its recovery starts at once.
 *
 * There is no clock. A lease is won and renewed in numbered rounds, and a round's time runs out at any
 * moment after its owner's earlier rounds. A key outlasts the round that set it, and a recovery outlasts
 * every round that had started before it: that is "a lease of up to recoveryMs". A release is a lease
 * whose rounds all run out. A request may run late, repeatedly or never.
 *
 * A lease reclaims, and counts a recovering node's yes, only where it has a vote that has not run out.
 * Anywhere else the node may have forgotten a grant that another owner still counts on.
 *
 * Left out, because it can only refuse: a reclaim's test of the counter. Every reply is heard, as a vote
 * only ever allows its owner more.
 *
 * searches.ts sets the bounds:
 *   ROUNDS_1, ROUNDS_2  each owner's rounds: the first acquires, and the others renew
 *   RESTARTING          how many of the nodes ever forget
 * and the switches that make the protocol wrong:
 *   NO_RECOVERY         a node that has forgotten grants at once
 *   COUNT_ANY_RECLAIM   any live lease may reclaim, also where it has no vote
 *   RECLAIM_WHEN_OVER   a lease may reclaim where its vote has run out
 */

#define NODES 3
#define MAJORITY 2

#define max(a, b) ((a) > (b) -> (a) : (b))

/* Wherever a round is recorded, 0 stands for one that has run out. */
typedef Node {
  bool isRecovering;
  byte outlasts[2];         /* by owner: the round that this recovery must outlast */
  byte holder;              /* 0, or the owner's number */
  byte holderRound          /* the round that the key must outlast */
}
Node nodes[NODES];

typedef Owner {
  byte round;               /* the latest that it has started */
  byte confirmed;           /* the latest that a majority agreed to */
  byte runOut;              /* the latest whose time has run out */
  byte vote[NODES];         /* the latest round in which each node's yes was counted */
  bool wasVoter[NODES]      /* the node's vote had not run out when the latest request was sent to it */
}
Owner owners[2];

#define node nodes[n]
#define me owners[o - 1]
#define rival owners[2 - o]
#define name (n + 'A')
#define holds(owner) (owner.confirmed > owner.runOut)
#define running(owner, number) ((number) > owner.runOut -> (number) : 0)

/* Requests are sent when a round starts, and again to a node whose mark has changed. */
#if defined(COUNT_ANY_RECLAIM)
#define send(owner) owner.wasVoter[n] = holds(owner)
#elif defined(RECLAIM_WHEN_OVER)
#define send(owner) owner.wasVoter[n] = owner.wasVoter[n] || owner.vote[n]
#else
#define send(owner) owner.wasVoter[n] = owner.vote[n] > 0
#endif

/* A key expires only when another wants it: any earlier would only cause refusals. */
#define isFree (node.holder == o || !node.holderRound)
#define mayReclaim (node.isRecovering && me.wasVoter[n])

inline take(number) {
  node.holderRound = max((node.holder == o -> node.holderRound : 0), running(me, number));
  node.holder = o;
  if
  :: (!node.isRecovering || me.wasVoter[n]) && running(me, number) > me.vote[n] ->
     me.vote[n] = number;
     send(me);
     printf("\n")
  :: else -> printf(", which is not counted\n")
  fi
}

/* What node n does with the requests of owner o. */
proctype Requests(byte o, n) {
end:
  do
  :: d_step {
       me.round > 0 && !node.isRecovering && isFree ->
       printf("node %c grants owner %d", name, o);
       take(1)
     }
  :: d_step {
       me.round > 1 && (node.holder == o || mayReclaim) ->
       if
       :: node.holder == o -> printf("node %c renews owner %d's key", name, o)
       :: else -> printf("node %c lets owner %d reclaim the key", name, o)
       fi;
       take(me.round)
     }
  :: d_step {
       me.confirmed > 0 && isFree ->
       printf("node %c restores owner %d's key", name, o);
       take(me.confirmed)
     }
  od
}

inline forget() {
#ifndef NO_RECOVERY
  node.isRecovering = true;
  node.outlasts[0] = running(owners[0], owners[0].round);
  node.outlasts[1] = running(owners[1], owners[1].round);
#endif
  send(owners[0]);
  send(owners[1])
}

/* What else happens to node n. */
proctype Life(byte n) {
end:
  do
  :: d_step { node.holder = 0; node.holderRound = 0; forget(); printf("node %c restarts without the key\n", name) }
  :: d_step { node.holder -> forget(); printf("node %c restarts from a snapshot that has the key\n", name) }
  :: d_step {
       node.isRecovering && !node.outlasts[0] && !node.outlasts[1] ->
       node.isRecovering = false;
       printf("node %c ends its recovery\n", name)
     }
  od
}

#define agrees(n) (me.vote[n] == me.round)
#define alone (!holds(rival))
#ifndef PROMISE
#define PROMISE alone
#endif

proctype Lease(byte o) {
  byte n;
end:
  do
  /* Also after the lease has run out, as a holder that wakes from a suspend asks the nodes. */
  :: d_step {
       me.round == me.confirmed && me.round < (o == 1 -> ROUNDS_1 : ROUNDS_2) ->
       me.round++;
       for (n : 0 .. NODES - 1) { send(me) }
       n = 0;
       printf("owner %d starts round %d\n", o, me.round)
     }
  :: d_step {
       me.round > me.confirmed && agrees(0) + agrees(1) + agrees(2) >= MAJORITY ->
       me.confirmed = me.round;
       printf("owner %d holds\n", o);
       assert(PROMISE)
     }
  :: d_step {
       me.runOut < me.round ->
       me.runOut++;
       for (n : 0 .. NODES - 1) {
         me.vote[n] = running(me, me.vote[n]);
         node.outlasts[o - 1] = running(me, node.outlasts[o - 1]);
         if :: node.holder == o -> node.holderRound = running(me, node.holderRound) :: else fi
       }
       n = 0;
       printf("owner %d's round %d runs out\n", o, me.runOut)
     }
  od
}

init {
  byte n;
  atomic {
    for (n : 0 .. NODES - 1) {
      if :: n < RESTARTING -> run Life(n) :: else fi;
      run Requests(1, n);
      run Requests(2, n)
    }
    run Lease(1);
    run Lease(2)
  }
}
