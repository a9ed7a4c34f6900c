package dev.logwright.coordination.zookeeper.simulated;

import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.coordination.zookeeper.ZooKeeperException;
import dev.logwright.coordination.zookeeper.ZooKeeperException.Kind;
import dev.logwright.runtime.EventLoop;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;

/** One node's way to the ensemble, and what a test can do to it. It outlives the node's processes and their sessions. */
public final class ZooKeeperLink {
    private static final int USUAL_LONGEST_DELAY_MILLIS = 2;
    private static final int SHORTEST_RETRY_MILLIS = 20;
    private static final int LONGEST_RETRY_MILLIS = 400;

    private final SimulatedZooKeeper ensemble;
    private final String name;
    private final RandomGenerator random;
    private final Set<Traffic> held = EnumSet.noneOf(Traffic.class);
    private final Map<Traffic, Integer> longestDelays = new EnumMap<>(Traffic.class);
    private final List<Predicate<List<Op>>> repliesToLose = new ArrayList<>();
    private double replyLoss;
    private boolean cut;

    ZooKeeperLink(SimulatedZooKeeper ensemble, String name, RandomGenerator random) {
        this.ensemble = ensemble;
        this.name = name;
        this.random = random;
    }

    /** Gives a process its connector. Heartbeats and callbacks run on {@code loop}, so they stop when it does. */
    public ZooKeeper.Connector connector(EventLoop loop) {
        return (timeoutMillis, listener) -> {
            var session = new CompletableFuture<ZooKeeper>();
            long giveUpAt = ensemble.loop().monotonicMillis() + timeoutMillis;
            loop.schedule(nextDelay(Traffic.REQUESTS), () -> connect(loop, timeoutMillis, listener, giveUpAt, session));
            return session;
        };
    }

    /** Lets nothing through, not even heartbeats, and tells neither end. */
    public void cut() {
        cut = true;
    }

    public void restore() {
        cut = false;
        sessions().forEach(ServerSession::resume);
    }

    /** Breaks the connection, with whatever is under way. The client connects again, to the same session. */
    public void dropConnection() {
        sessions().forEach(ServerSession::disconnect);
    }

    /** Expires the node's sessions now, as if the ensemble had not heard from it. */
    public void expireSessions() {
        sessions().forEach(ServerSession::expire);
    }

    /** Keeps one kind of traffic waiting until it is released. Heartbeats go on, so the session stays healthy. */
    public void hold(Traffic traffic) {
        held.add(traffic);
    }

    public void release(Traffic traffic) {
        held.remove(traffic);
        sessions().forEach(ServerSession::resume);
    }

    /** Delays each message of one kind by up to this much, at random. They stay in order. */
    public void delay(Traffic traffic, int longestMillis) {
        longestDelays.put(traffic, longestMillis);
    }

    /** The next successful write that matches is made, and then the connection breaks in place of its reply. */
    public void loseNextReplyTo(Predicate<List<Op>> write) {
        repliesToLose.add(write);
    }

    /** As {@link #loseNextReplyTo}, for each write with this probability. */
    public void loseReplies(double probability) {
        replyLoss = probability;
    }

    /** Ends every fault of this link. */
    public void heal() {
        held.clear();
        longestDelays.clear();
        repliesToLose.clear();
        replyLoss = 0;
        restore();
    }

    String name() {
        return name;
    }

    boolean isCut() {
        return cut;
    }

    boolean carries(Traffic traffic) {
        return !cut && !held.contains(traffic);
    }

    boolean reachesEnsemble() {
        return !cut && ensemble.isUp();
    }

    int nextDelay(Traffic traffic) {
        return random.nextInt(longestDelays.getOrDefault(traffic, USUAL_LONGEST_DELAY_MILLIS) + 1);
    }

    int nextRetryDelay() {
        return random.nextInt(SHORTEST_RETRY_MILLIS, LONGEST_RETRY_MILLIS);
    }

    boolean tossCoin() {
        return random.nextBoolean();
    }

    boolean losesReplyTo(List<Op> ops) {
        for (int i = 0; i < repliesToLose.size(); i++) {
            if (repliesToLose.get(i).test(ops)) {
                repliesToLose.remove(i);
                return true;
            }
        }
        return random.nextDouble() < replyLoss;
    }

    private void connect(
            EventLoop loop,
            int timeoutMillis,
            ZooKeeper.Listener listener,
            long giveUpAt,
            CompletableFuture<ZooKeeper> session) {
        if (reachesEnsemble()) {
            ServerSession server = ensemble.openSession(this, timeoutMillis);
            session.complete(new ClientSession(loop, server, new ClientLine(loop, ensemble.loop(), server, listener)));
        } else if (ensemble.loop().monotonicMillis() >= giveUpAt) {
            session.completeExceptionally(new ZooKeeperException(
                    Kind.CONNECTION_LOST, ZooKeeperException.NO_STEP, name + " cannot reach the simulated ensemble"));
        } else {
            loop.schedule(nextRetryDelay(), () -> connect(loop, timeoutMillis, listener, giveUpAt, session));
        }
    }

    private List<ServerSession> sessions() {
        return ensemble.sessions().stream()
                .filter(session -> session.link().equals(this))
                .toList();
    }
}
