package dev.logwright.lab.cluster;

import java.util.Map;
import java.util.TreeMap;

/** Where a lab's brokers depart from Kafka's defaults, unless the user says otherwise. */
final class ClassroomSettings {
    /** A group forms at once, may notice a dead member soon, and keeps its offsets in few enough folders to look at. */
    static final Map<String, String> GROUPS = Map.of(
            "group.initial.rebalance.delay.ms", "0",
            "group.min.session.timeout.ms", "1000",
            "offsets.topic.num.partitions", "5");

    private static final int USUAL_REPLICAS = 3;

    /** Kafka waits 18 s for a session and 5 minutes to restore a preferred leader, which no class would sit through. */
    private static final Map<String, String> TIMEOUTS = Map.of(
            "zookeeper.session.timeout.ms", "3000",
            "replica.lag.time.max.ms", "5000",
            "replica.socket.timeout.ms", "5000",
            "leader.imbalance.check.interval.seconds", "10",
            // ZooKeeper starts at the same moment as the brokers, and on a slow machine it may be the last.
            "zookeeper.connection.timeout.ms", "15000");

    private ClassroomSettings() {}

    /** Returns settings under which {@code acks=all} survives the loss of a broker, if there are enough for that. */
    static Map<String, String> forCluster(int brokers) {
        var settings = new TreeMap<>(TIMEOUTS);
        int replicas = Math.min(brokers, USUAL_REPLICAS);
        settings.put("default.replication.factor", Integer.toString(replicas));
        settings.put("min.insync.replicas", Integer.toString(Math.max(1, replicas - 1)));
        return settings;
    }
}
