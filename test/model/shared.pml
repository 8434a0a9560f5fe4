/*
 * Shared tokens and permits on three nodes, for one key.
 *
 * As in token.pml, a request that was sent may run at any later moments or never, and its reply may be
 * lost. An owner's hold on a node is a share, or the whole key if the owner is exclusive.
 *
 * searches.ts sets the bounds:
 *   OWNERS, KIND_1 to KIND_3  how many owners there are, and whether each is EXCLUSIVE, SHARER or PERMIT
 *   PERMITS     the semaphore's limit
 *   LIMIT       no counter goes higher. 0 leaves the counters out, to search exclusion alone.
 *   EARLY_LOSS  1: a hold may vanish whenever it is in another's way. Tokens must rise all the same.
 *               0: it lasts while its owner counts on it, and then holders must exclude each other.
 *   RENEWING    1: owner 1 renews its lease, after which it counts only on the nodes that confirmed.
 *
 * The switches that make the protocol wrong:
 *   COUNT_PER_NODE     any majority of grants will do, whatever their permit numbers
 *   RENEW_ANY_NUMBER   a node confirms a renewal of a share that has another permit number
 *   SKIP_RAISE         the highest counter heard is issued at once
 *   RAISE_FROM_ABOVE   a node agrees to raise a share whose recorded value is above the token
 */

#define NODES 3
#define MAJORITY 2

#define EXCLUSIVE 1
#define SHARER 2
#define PERMIT 3

#define max(a, b) ((a) > (b) -> (a) : (b))

/* Permit numbers start at 1. The holds of the other kinds all have number 1, which means nothing. */
typedef Hold {
  byte number;              /* 0 if there is no hold */
  byte value                /* the counter when it was granted */
}
typedef Node {
  byte counter;
  Hold holds[OWNERS]
}
Node nodes[NODES];

mtype = { idle, asking, raising, holding, renewing };
typedef Owner {
  mtype phase = idle;
  byte token;
  byte number;
  Hold heard[NODES];        /* each node's reply */
  bool countsOn[NODES]      /* the nodes whose hold may not expire yet */
}
Owner owners[OWNERS];

#define node nodes[n]
#define me owners[o]
#define mine node.holds[o]
#define name (n + 'A')
#define kindOf(p) (p == 0 -> KIND_1 : (p == 1 -> KIND_2 : KIND_3))
#define isIssued(p) (owners[p].phase == holding || owners[p].phase == renewing)
#define isOver (isIssued(0) && isIssued(1) && isIssued(OWNERS - 1))

/* Whether owner o, with permit number `ours`, and owner p, with `theirs`, must be kept apart. */
#define conflict(p, ours, theirs) (p != o && (kindOf(o) == EXCLUSIVE || kindOf(p) == EXCLUSIVE || \
  (kindOf(o) == PERMIT && kindOf(p) == PERMIT && ours == theirs)))

/* On the node. */

#define isInTheWay(p, wanted) (node.holds[p].number && conflict(p, wanted, node.holds[p].number))
#define blocks(p, wanted) (isInTheWay(p, wanted) && !EARLY_LOSS && owners[p].countsOn[n])
#define isFree(wanted) (!blocks(0, wanted) && !blocks(1, wanted) && !blocks(OWNERS - 1, wanted))

/* Any free number may be picked, which covers every start that a client can give. A resent request keeps
   its number, unless the share that it was granted has gone meanwhile. */
#define mayPick(wanted) (wanted <= (kindOf(o) == PERMIT -> PERMITS : 1) && isFree(wanted) && \
  (!mine.number || mine.number == wanted || EARLY_LOSS || !me.countsOn[n]))
#define mayAcquire(wanted) (me.phase != idle && !isOver && (!LIMIT || node.counter < LIMIT) && mayPick(wanted))

inline acquire(wanted, isHeard) {
  for (p : 0 .. OWNERS - 1) {
    if
    :: isInTheWay(p, wanted) ->
       printf("node %c no longer has owner %d's hold\n", name, p + 1);
       node.holds[p].number = 0;
       node.holds[p].value = 0
    :: else
    fi
  }
  p = 0;
  if :: LIMIT -> node.counter++ :: else fi;
  mine.number = wanted;
  mine.value = (kindOf(o) == EXCLUSIVE || isIssued(o) -> 0 : node.counter); /* kept only where it is read */
  printf("node %c grants owner %d", name, o + 1);
  if :: kindOf(o) == PERMIT -> printf(" permit %d", wanted) :: else fi;
  if :: LIMIT -> printf(" with counter %d", node.counter) :: else fi;
  if
  :: isHeard && me.phase == asking && !me.heard[n].number ->
     me.heard[n].number = wanted;
     me.heard[n].value = node.counter;
     me.countsOn[n] = !EARLY_LOSS;
     printf("\n")
  :: else -> printf(", unheard\n")
  fi
}

#ifdef RAISE_FROM_ABOVE
#define notAbove (kindOf(o) != EXCLUSIVE || node.counter <= me.token)
#else
#define notAbove ((kindOf(o) == EXCLUSIVE -> node.counter : mine.value) <= me.token)
#endif
#define mayRaise (LIMIT && me.phase == raising && !me.heard[n].number && mine.number == me.number && notAbove)

inline raise() {
  printf("node %c, at %d, agrees to owner %d's raise to %d", name, node.counter, o + 1, me.token);
  node.counter = max(node.counter, me.token)
}

#ifdef RENEW_ANY_NUMBER
#define mayRenew (me.phase == renewing && mine.number)
#else
#define mayRenew (me.phase == renewing && mine.number == me.number)
#endif

/* What node n does with the requests of owner o. */
proctype Requests(byte o, n) {
  byte p;
end:
  do
  :: d_step { mayAcquire(1) -> acquire(1, true) }
  :: d_step { mayAcquire(1) -> acquire(1, false) }
  :: d_step { mayAcquire(2) -> acquire(2, true) }
  :: d_step { mayAcquire(2) -> acquire(2, false) }
  :: d_step { mayRaise -> raise(); me.heard[n].number = me.number; me.countsOn[n] = !EARLY_LOSS; printf("\n") }
  :: d_step { mayRaise -> raise(); printf(", unheard\n") }
  :: d_step {
       mayRenew && !me.heard[n].number ->
       me.heard[n].number = me.number;
       me.countsOn[n] = true;
       printf("node %c confirms owner %d's renewal\n", name, o + 1)
     }
  od
}

/* Another sharer, or the holder of another permit, comes and goes on node n. A proposal that lifts the
   counter does no more than this. */
proctype Others(byte n) {
end:
  do
  :: d_step {
       !isOver && node.counter < LIMIT ->
       if :: KIND_1 == EXCLUSIVE -> node.holds[0].number = 0 :: else fi;
       node.counter++;
       printf("node %c grants somebody else a share with counter %d\n", name, node.counter)
     }
  od
}

/* In the client. */

#ifdef COUNT_PER_NODE
#define granted(n, wanted) (me.heard[n].number > 0)
#else
#define granted(n, wanted) (me.heard[n].number == wanted)
#endif
#define hasMajority(wanted) (granted(0, wanted) + granted(1, wanted) + granted(2, wanted) >= MAJORITY)

/* From here on, `heard` has a number for the nodes that stand at the token. */
inline pick(wanted) {
  me.number = wanted;
  me.token = max(me.heard[0].value, max(me.heard[1].value, me.heard[2].value));
  for (i : 0 .. NODES - 1) {
    me.heard[i].number = (granted(i, wanted) && me.heard[i].value == me.token -> wanted : 0);
    me.heard[i].value = 0
  }
  i = 0;
  me.phase = raising;
  if :: LIMIT -> printf("owner %d picks %d, the highest that it heard\n", o + 1, me.token) :: else fi
}

#ifdef SKIP_RAISE
#define mayIssue true
#else
#define mayIssue hasMajority(me.number)
#endif

/* The promises. A search for one kind of counterexample checks only that one. */
#define rivals(p) conflict(p, me.number, owners[p].number)
#define forAll(holds) (holds(0) && holds(1) && holds(OWNERS - 1))
#define differsFrom(p) (!isIssued(p) || !rivals(p) || owners[p].token != me.token)
#define isAbove(p) (!(earlier & 1 << p) || !rivals(p) || owners[p].token < me.token)
#define excludes(p) (!isIssued(p) || !rivals(p))
#define hasPermit(p) (p < OWNERS && kindOf(p) == PERMIT && isIssued(p % OWNERS))

#define unique (!LIMIT || forAll(differsFrom))
#define rising (!LIMIT || forAll(isAbove))
#define alone (EARLY_LOSS || forAll(excludes))
#define limited (EARLY_LOSS || hasPermit(0) + hasPermit(1) + hasPermit(2) <= PERMITS)
#ifndef PROMISE
#define PROMISE (unique && rising && alone && limited)
#endif

proctype Lease(byte o) {
  byte i;
  byte earlier;             /* a bit for each owner that had its token when this one started */
  d_step {
    /* Owners of one kind are alike, so they may as well start in order. */
    o == 0 || kindOf(o) != kindOf(o - 1) || owners[o - 1].phase != idle ->
    for (i : 0 .. OWNERS - 1) { earlier = earlier | (LIMIT && isIssued(i)) << i }
    i = 0;
    me.phase = asking;
    printf("owner %d starts\n", o + 1)
  }
  if
  :: d_step { hasMajority(1) -> pick(1) }
  :: d_step { hasMajority(2) -> pick(2) }
  fi;
  d_step {
    mayIssue ->
    me.phase = holding;
    if
    :: LIMIT -> printf("owner %d is issued token %d\n", o + 1, me.token)
    :: else -> printf("owner %d holds\n", o + 1)
    fi;
    assert(PROMISE);
    for (i : 0 .. NODES - 1) { me.heard[i].number = 0; nodes[i].holds[o].value = 0 }
    i = 0;
    earlier = 0
  }
  do
  :: d_step { RENEWING && o == 0 && me.phase == holding -> me.phase = renewing }
  :: d_step {
       me.phase == renewing && hasMajority(me.number) ->
       for (i : 0 .. NODES - 1) { me.countsOn[i] = me.heard[i].number > 0; me.heard[i].number = 0 }
       i = 0;
       me.phase = holding;
       printf("owner %d has renewed\n", o + 1)
     }
  od
}

init {
  byte n, o;
  atomic {
    for (o : 0 .. OWNERS - 1) {
      for (n : 0 .. NODES - 1) { run Requests(o, n) }
      run Lease(o)
    }
    for (n : 0 .. NODES - 1) { run Others(n) }
  }
}
