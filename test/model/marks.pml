/*
 * How three nodes find out that they have forgotten, and how a first start is told from that.
 *
 * The promise is the one that recovery.pml builds on: a node that has forgotten a grant makes no other
 * while the first may still be counted on. The nodes are alike, so node A grants, once, and that lease
 * lasts to the end: a recovery that starts after the grant never ends.
 *
 * One locker is followed read by read, and may be slow anywhere. The others are any number of lockers,
 * new or running, that look at all nodes in one instant, and may be slow to found them afterwards.
 *
 * One case is open by design, and the search stops there: the lease is running, and no node shows that it
 * has been used, as each is blank or has no mark.
 *
 * searches.ts sets the bound, RESTARTS, and the switches that make the protocol wrong:
 *   NO_PROCESS_CHECK    a mark is believed whichever process it names
 *   KEEP_CONNECTION     a request reaches a new process before its locker has read the mark there
 *   FOUND_ON_MAJORITY   a majority of blank nodes is enough to found
 *   FOUND_ON_ONE_LOOK   a locker founds without reading every mark a second time
 */

#define NODES 3
#define MAJORITY 2

mtype = { missing, blank, founded, forgot };

typedef Node {
  mtype mark = missing;
  byte id;                  /* the mark's, or the last that it had */
  byte foundedWith;         /* the set of ids, if the mark is `founded` */
  bool namesOtherProcess;
  bool isRecovering
}
Node nodes[NODES];

/* What the locker knows of one node. */
typedef View {
  byte id;                  /* of the mark that it last read, or 0 */
  bool isConnected;         /* it has read the mark from the process that is running now */
  bool isBlank;             /* and still recovering */
  byte foundedWith;
  bool isConfirmed          /* read again, and still fit to found, since it last saw any id change */
}
View views[NODES];

byte othersIds;             /* the set of ids that other lockers have decided to found, or 0 */
byte restarts;

mtype:grant = { none, kept, forgotten };
mtype:grant grant = none;
bool outlastsLease;         /* node A's recovery started after its grant */

#define node nodes[n]
#define view views[n]
#define name (n + 'A')

/* A set of ids is a number with one digit for each node. */
#define BASE 6
#define idsOf(all) (all[0].id + BASE * all[1].id + BASE * BASE * all[2].id)
#define digit(ids, n) (ids / (n == 0 -> 1 : (n == 1 -> BASE : BASE * BASE)) % BASE)

#define looksUnused(n) (nodes[n].mark == missing || nodes[n].mark == blank)
#define isSearched (grant == none || !looksUnused(0) || !looksUnused(1) || !looksUnused(2))

#ifdef NO_PROCESS_CHECK
#define isSound(n) (nodes[n].mark != missing)
#else
#define isSound(n) (nodes[n].mark != missing && !nodes[n].namesOtherProcess)
#endif

#ifdef KEEP_CONNECTION
#define isAccepted (node.mark != missing && view.id == node.id)
#else
#define isAccepted (node.mark != missing && view.id == node.id && view.isConnected)
#endif

inline printState() {
  if
  :: node.mark == blank -> printf(" as blank\n")
  :: node.mark == founded -> printf(" as founded\n")
  :: else -> printf(" as having forgotten\n")
  fi
}

inline startRecovery(state) {
  if :: !isSound(n) -> node.id++ :: else fi;
  node.mark = state;
  node.foundedWith = 0;
  node.namesOtherProcess = false;
  node.isRecovering = true;
  if :: n == 0 -> outlastsLease = grant != none :: else fi;
  printf(" marks node %c", name);
  printState()
}

inline found(ids) {
  node.mark = founded;
  node.foundedWith = ids;
  node.isRecovering = false;
  printf(" founds node %c\n", name)
}

/* The locker. */

#define looksFit(n) (views[n].isBlank || views[n].foundedWith && views[n].foundedWith == idsOf(views))
#if defined(FOUND_ON_MAJORITY)
#define mayFound (views[0].isConfirmed + views[1].isConfirmed + views[2].isConfirmed >= MAJORITY)
#elif defined(FOUND_ON_ONE_LOOK)
#define mayFound (looksFit(0) && looksFit(1) && looksFit(2))
#else
#define mayFound (views[0].isConfirmed && views[1].isConfirmed && views[2].isConfirmed)
#endif

proctype Locker(byte n) {
  bool isSame;
end:
  do
  :: d_step {
       isSearched ->
       printf("locker 1");
       if
       :: node.mark == missing && !view.id -> startRecovery(blank)
       :: else ->
          if
          :: !isSound(n) || view.id && view.id != node.id && node.mark != forgot -> startRecovery(forgot)
          :: else -> printf(" reads node %c", name); printState()
          fi
       fi;
       isSame = view.id == node.id;
       if
       :: !isSame -> views[0].isConfirmed = false; views[1].isConfirmed = false; views[2].isConfirmed = false
       :: else
       fi;
       view.id = node.id;
       view.isConnected = true;
       view.isBlank = node.mark == blank && node.isRecovering;
       view.foundedWith = node.foundedWith;
       view.isConfirmed = isSame && views[0].id && views[1].id && views[2].id && looksFit(n);
       isSame = false
     }
  :: d_step {
       isSearched && mayFound && isAccepted && node.mark == blank ->
       printf("locker 1");
       found(idsOf(views))
     }
  od
}

/* The other lockers. */

#define isFit(n) (isSound(n) && \
  (nodes[n].mark == blank && nodes[n].isRecovering || nodes[n].foundedWith == idsOf(nodes)))

proctype Others(byte n) {
end:
  do
  :: d_step { isSearched && node.mark == missing -> printf("locker 2, which is new,"); startRecovery(blank) }
  :: d_step {
       isSearched && node.id && (node.mark == blank || !isSound(n)) ->
       printf("locker 2");
       startRecovery(forgot)
     }
  :: d_step {
       isSearched && n == 0 && isFit(0) && isFit(1) && isFit(2) ->
       othersIds = idsOf(nodes);
       printf("locker 2 decides to found\n")
     }
  :: d_step {
       isSearched && node.mark == blank && isSound(n) && digit(othersIds, n) == node.id ->
       printf("locker 2");
       found(othersIds)
     }
  od
}

/* The node. */

#define mayRestart (isSearched && restarts < RESTARTS && node.mark != missing)

#define remembers (grant != forgotten)
#ifndef PROMISE
#define PROMISE remembers
#endif

inline restart() {
  restarts++;
  view.isConnected = false;
  if :: n == 0 && grant == kept -> grant = forgotten :: else fi
}

proctype Life(byte n) {
end:
  do
  :: d_step {
       isSearched && n == 0 && grant != kept && (isSound(n) || isAccepted) && !node.isRecovering ->
       printf("node A grants the key to owner %d\n", (grant == none -> 1 : 2));
       assert(PROMISE);
       grant = kept
     }
  :: d_step {
       isSearched && node.isRecovering && !(n == 0 && outlastsLease) ->
       node.isRecovering = false;
       printf("node %c ends its recovery\n", name)
     }
  /* A flush is the same, as no request runs where the mark is missing. */
  :: d_step {
       mayRestart ->
       restart();
       node.mark = missing;
       node.foundedWith = 0;
       node.namesOtherProcess = false;
       node.isRecovering = false;
       printf("node %c restarts blank\n", name)
     }
  /* So does a promoted replica. An older snapshot's mark names another process just as this one does. */
  :: d_step {
       mayRestart ->
       restart();
       node.namesOtherProcess = true;
       printf("node %c restarts from a snapshot that has its mark, but not the key\n", name)
     }
  od
}

init {
  byte n;
  atomic {
    for (n : 0 .. NODES - 1) { run Life(n); run Locker(n); run Others(n) }
  }
}
