package dev.logwright.interop;

import static org.awaitility.Awaitility.await;

import dev.logwright.lab.cluster.Action;
import dev.logwright.lab.cluster.LocalCluster;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;

/** One fault of a broker or of ZooKeeper, in a cluster that was healthy. */
public final class Outage {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /** Each look at the registrations costs a session of its own. */
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);

    /** Twice the lab's session timeout, so that the brokers give their sessions up. */
    private static final Duration ZOOKEEPER_OUTAGE = Duration.ofSeconds(6);

    private final LocalCluster cluster;
    private final Action remedy;
    private final String id;
    private final Map<String, Long> oldSessions;
    private final long began;

    /** Strikes the broker with this number, or {@link LocalCluster#ZOOKEEPER}. */
    public Outage(LocalCluster cluster, Action fault, String id) throws Exception {
        this.cluster = cluster;
        this.id = id;
        remedy = switch (fault) {
            case KILL, STOP -> Action.START;
            case PAUSE -> Action.RESUME;
            case ISOLATE -> Action.HEAL;
            case START, RESUME, HEAL -> throw new IllegalArgumentException(fault + " is not a fault");
        };
        oldSessions = sessions();
        began = System.nanoTime();
        cluster.apply(fault, id);
    }

    /** The time is {@link System#nanoTime}'s. */
    long began() {
        return began;
    }

    /** Ends it now, whether or not a session has run out. */
    public void end() throws Exception {
        cluster.apply(remedy, id);
    }

    /**
     * Lets the victims' sessions run out, ends it, and waits for their new ones. Until then the cluster only looks
     * healthy, and the next fault would strike in the midst of its recovery.
     */
    public void endOnceNoticed() throws Exception {
        boolean ofZooKeeper = id.equals(LocalCluster.ZOOKEEPER);
        if (ofZooKeeper) {
            until("the sessions to run out", () -> System.nanoTime() - began > ZOOKEEPER_OUTAGE.toNanos());
        } else {
            until(
                    "a cluster without broker " + id,
                    () -> hasAnotherController() && !sessions().containsKey(id));
        }
        end();
        Set<String> victims = ofZooKeeper ? oldSessions.keySet() : Set.of(id);
        until("new sessions for brokers " + victims, () -> {
            Map<String, Long> now = sessions();
            return victims.stream()
                    .allMatch(each -> now.containsKey(each) && !now.get(each).equals(oldSessions.get(each)));
        });
    }

    /** Asks the survivors, through the lab. A client might ask the paused broker, and wait. */
    private boolean hasAnotherController() {
        Integer controller = cluster.status().controller();
        return controller != null && !controller.toString().equals(id);
    }

    private Map<String, Long> sessions() throws Exception {
        return Registrations.read(cluster.zooKeeperAddress().orElseThrow());
    }

    private static void until(String what, Callable<Boolean> condition) {
        await(what).atMost(PATIENCE).pollInterval(BETWEEN_LOOKS).until(condition);
    }
}
