package dev.logwright.coordination.zookeeper.simulated;

import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.Znode;
import dev.logwright.coordination.zookeeper.ZooKeeperException;
import dev.logwright.coordination.zookeeper.ZooKeeperPaths;
import dev.logwright.runtime.simulated.SimulatedLoop;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A whole ensemble, on a simulation's loop. It begins up, and with nothing but the root. */
public final class SimulatedZooKeeper {
    private static final int SHORTEST_SESSION_MILLIS = 1_000;
    private static final int LONGEST_SESSION_MILLIS = 20_000;
    private static final int USUAL_LONGEST_LAG_MILLIS = 10;
    private static final double SPURIOUS_EVENT_PROBABILITY = 0.02;

    private final SimulatedLoop loop;
    private final SplittableRandom random;
    private final Tree tree = new Tree();
    private final Map<String, ZooKeeperLink> links = new LinkedHashMap<>();
    private final Set<ServerSession> sessions = new LinkedHashSet<>();
    private final List<Consumer<AppliedWrite>> observers = new ArrayList<>();
    private final List<BiConsumer<String, ZooKeeperException>> refusalObservers = new ArrayList<>();
    private int longestLagMillis = USUAL_LONGEST_LAG_MILLIS;
    private long zxidOnEveryServer;
    private long lastSessionId;
    private boolean up = true;

    /** A session's timeout is brought to between 1 and 20 seconds, as a real ensemble has bounds of its own. */
    public SimulatedZooKeeper(SimulatedLoop loop, long seed) {
        this.loop = loop;
        this.random = new SplittableRandom(seed);
    }

    /** Returns the link of the node with this name: the same one each time. */
    public ZooKeeperLink link(String node) {
        return links.computeIfAbsent(node, name -> new ZooKeeperLink(this, name, random.split()));
    }

    /** Takes the ensemble down. Every connection breaks, but the data stays, and no session expires meanwhile. */
    public void stop() {
        up = false;
        sessions().forEach(ServerSession::disconnect);
    }

    /** Brings it up again. Each session, even one that its client has given up, gets a whole new timeout. */
    public void start() {
        if (!up) {
            up = true;
            sessions.forEach(ServerSession::touch);
        }
    }

    /** Sets how long a write can take to show in other sessions' reads and watches. */
    public void setLongestLag(int millis) {
        longestLagMillis = millis;
    }

    /** Reads a node as it really is now. */
    public Optional<Znode> read(String path) {
        return tree.read(path, tree.zxid());
    }

    public List<String> children(String path) {
        return tree.children(path, tree.zxid());
    }

    /** Writes at once and from no session, as an operator with a shell might. A step that cannot be made throws. */
    public void write(Op... ops) {
        apply(List.of(ops), "operator", Znode.PERSISTENT, false);
    }

    /** Calls {@code observer} just after each write has been made, before any session can know of it. */
    public void observe(Consumer<AppliedWrite> observer) {
        observers.add(observer);
    }

    /** Calls {@code observer} for each write that is not made, with the name of the link that it came by. */
    public void observeRefusals(BiConsumer<String, ZooKeeperException> observer) {
        refusalObservers.add(observer);
    }

    SimulatedLoop loop() {
        return loop;
    }

    Tree tree() {
        return tree;
    }

    boolean isUp() {
        return up;
    }

    List<ServerSession> sessions() {
        return List.copyOf(sessions);
    }

    ServerSession openSession(ZooKeeperLink link, int wantedMillis) {
        int timeoutMillis = Math.max(SHORTEST_SESSION_MILLIS, Math.min(wantedMillis, LONGEST_SESSION_MILLIS));
        var session = new ServerSession(this, link, ++lastSessionId, timeoutMillis);
        sessions.add(session);
        return session;
    }

    void remove(ServerSession session) {
        sessions.remove(session);
        List<Op> deletions = tree.ephemeralsOf(session.id()).stream()
                .<Op>map(path -> new Op.Delete(path, Op.ANY_VERSION))
                .toList();
        if (!deletions.isEmpty()) {
            apply(deletions, session.link().name(), session.id(), true);
        }
    }

    void apply(List<Op> ops, String node, long sessionId, boolean endsSession) {
        try {
            tree.write(ops, sessionId);
        } catch (ZooKeeperException refusal) {
            refusalObservers.forEach(observer -> observer.accept(node, refusal));
            throw refusal;
        }
        var write = new AppliedWrite(tree.zxid(), node, sessionId, ops, endsSession);
        loop.schedule(longestLagMillis, () -> {
            zxidOnEveryServer = Math.max(zxidOnEveryServer, write.zxid());
            tree.forgetBefore(zxidOnEveryServer);
        });
        Set<String> changed = changedBy(ops);
        sessions.forEach(session -> session.onChanged(changed));
        observers.forEach(observer -> observer.accept(write));
    }

    /** Picks how far the server that answers a read has got. */
    long someZxidFrom(long seenZxid) {
        return random.nextLong(Math.max(seenZxid, zxidOnEveryServer), tree.zxid() + 1);
    }

    int nextLag() {
        return random.nextInt(longestLagMillis + 1);
    }

    boolean firesSpuriously() {
        return random.nextDouble() < SPURIOUS_EVENT_PROBABILITY;
    }

    private static Set<String> changedBy(List<Op> ops) {
        Set<String> paths = new LinkedHashSet<>();
        for (Op op : ops) {
            if (!(op instanceof Op.Check)) {
                paths.add(op.path());
            }
            if (op instanceof Op.Create || op instanceof Op.Delete) {
                paths.add(ZooKeeperPaths.parentOf(op.path()));
            }
        }
        return paths;
    }
}
